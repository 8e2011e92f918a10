"""Facts about numbers alone, on which the meaning of a contract rests."""

from collections.abc import Callable, Sequence

from mupq.prove.decide import Decider
from mupq.prove.evaluate import exact_extremes, extremes
from mupq.prove.forms import Kind, Term, Value, linear, lone, unknown
from mupq.prove.verdicts import Refuted, Undecided


def lemma(claim: str, zero: Callable[..., Value], ranges: Sequence[tuple[int, int]]) -> None:
    """The contract fails unless `zero` gives 0 for all numbers in these ranges. All are tried."""
    x = zero(*(unknown((claim, n), lo, hi) for n, (lo, hi) in enumerate(ranges)))
    if extremes(x) != (0, 0):
        verdict = Refuted if (isinstance(x, int) or any(exact_extremes(x))) else Undecided
        raise verdict(f"the contract needs that {claim}")


def reduced_from(values: Sequence[Value], q: int, within: int, modulo: int) -> None:
    """The contract fails unless each value is congruent modulo q to a number of size at most
    `within` that is exact modulo `modulo`. That number is the value less its multiples of q."""
    decider = Decider()
    for i, x in enumerate(values):
        while (atom := lone(x)) and atom.kind is Kind.SAME:
            x = atom.args[0]
        if isinstance(x, Term):
            x = linear({atom: f for atom, f in x.parts.items() if f % q}, x.const)
        lo, hi = decider.range_of(x, -within, within)
        if max(-lo, hi) > within or not decider.is_polynomial(x, modulo):
            raise Undecided(
                f"before its reduction modulo {q}, number {i} must be exact modulo {modulo} and"
                f" within {within}; its range is [{lo}, {hi}]"
            )
