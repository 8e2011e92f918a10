"""Facts about numbers alone, on which the meaning of a contract rests."""

from collections.abc import Callable, Sequence

from mupq.prove.evaluate import exact_extremes, extremes
from mupq.prove.forms import Value, unknown
from mupq.prove.verdicts import Refuted, Undecided


def lemma(claim: str, zero: Callable[..., Value], ranges: Sequence[tuple[int, int]]) -> None:
    """The contract fails unless `zero` gives 0 for all numbers in these ranges. All are tried."""
    x = zero(*(unknown((claim, n), lo, hi) for n, (lo, hi) in enumerate(ranges)))
    if extremes(x) != (0, 0):
        verdict = Refuted if (isinstance(x, int) or any(exact_extremes(x))) else Undecided
        raise verdict(f"the contract needs that {claim}")
