"""Numbers in several words. Each remainder is written out as y - m (y // m), and the quotients stay
as variables: a carry leaves one word as it enters the next, so in a right result all cancel."""

from collections import Counter
from collections.abc import Hashable

from mupq.prove.forms import Atom, Kind, Value
from mupq.prove.ranges import dividend
from mupq.prove.terms import cuts, floor

Polynomial = dict[tuple[int, ...], int]
"""The factor of each product of variables. Those below 0 are quotients, and the others atoms."""


class Carries:
    def __init__(self) -> None:
        self._known: dict[Atom, Polynomial] = {}
        self._quotients: dict[Hashable, int] = {}

    def is_multiple(self, x: Value, q: int) -> bool:
        return not any(factor % q for factor in self._of(x).values())

    def _of(self, x: Value) -> Polynomial:
        """Equal to x over the integers."""
        total = Counter[tuple[int, ...]]({(): x if isinstance(x, int) else x.const})
        for atom, factor in () if isinstance(x, int) else x.parts.items():
            if atom not in self._known:
                self._known[atom] = self._of_atom(atom)
            total.update({monomial: factor * c for monomial, c in self._known[atom].items()})
        return {monomial: c for monomial, c in total.items() if c}

    def _of_atom(self, atom: Atom) -> Polynomial:
        if atom.kind is Kind.SAME:
            return self._of(atom.args[0])
        if atom.kind is Kind.PRODUCT:
            first, second = map(self._of, atom.args)
            total = Counter[tuple[int, ...]]()
            for a, c in first.items():
                total.update({tuple(sorted(a + b)): c * d for b, d in second.items()})
            return total
        if atom.kind is Kind.FLOOR:
            return self._quotient(self._of(dividend(atom)), atom.detail)
        if atom.kind is Kind.MOD and atom not in cuts(whole := floor(dividend(atom), atom.detail)):
            return self._of(dividend(atom) - whole * atom.detail)
        return {(atom.serial,): 1}

    def _quotient(self, y: Polynomial, m: int) -> Polynomial:
        """Dividends that differ by a multiple of m share one variable."""
        whole = Counter({monomial: c // m for monomial, c in y.items()})
        if rest := frozenset((monomial, c % m) for monomial, c in y.items() if c % m):
            whole[(self._quotients.setdefault((rest, m), -1 - len(self._quotients)),)] += 1
        return whole
