"""Intervals for z x - k q and a b - k q, where k only estimates the quotient from the top bits of
the factors. The parts are far larger than their sum, and cancel only several definitions down.

Every step rewrites the sum as an equal one over the rationals, with a bounded error. So each gives
a true interval, and the order of the steps decides only how narrow the best of them is."""

from collections.abc import Set
from itertools import permutations
from math import log2

from mupq.prove.forms import Atom, Kind, Term, Value, span

_ONE = 1 << 192  # the fixed point of the factors below
_MOST_STEPS = 8
GAIN = 2
"""A sum that is this much narrower than its parts has cancelled."""

Interval = tuple[int, int]


def _under(atom: Atom) -> Set[Atom]:
    """The parts of what it stands for, or is a quotient of."""
    y = atom.args[0] if atom.kind in (Kind.FLOOR, Kind.SAME) else 0
    return frozenset() if isinstance(y, int) else y.parts.keys()


def _is_of_product(atom: Atom) -> bool:
    return atom.kind is Kind.FLOOR and [a.kind for a in _under(atom)] == [Kind.PRODUCT]


def has_estimate(x: Term) -> bool:
    """Whether a quotient in x is of a product that x lacks, or meets the rest of x further down."""
    for atom in x.parts:
        for inner in _under(atom) if atom.kind is Kind.FLOOR else ():
            if inner in x.parts:
                found = inner.kind is Kind.FLOOR
            elif inner.kind is Kind.PRODUCT:
                found = _is_of_product(atom)
            else:
                found = not _under(inner).isdisjoint(x.parts) or (
                    inner.kind is Kind.SAME
                    and any(a.kind is Kind.SAME and inner in _under(a) for a in x.parts)
                )
            if found:
                return True
    return False


def _times(a: Interval, b: Interval) -> Interval:
    ends = [u * v for u in a for v in b]
    return min(ends), max(ends)


def _width(x: Value) -> int:
    return 0 if isinstance(x, int) else x.hi - x.lo


class _Sum:
    """Multiples of atoms, plus some number from `lo` to `hi`. All are in units of 1 / _ONE."""

    def __init__(self, *terms: tuple[int, Value]) -> None:
        self.parts: dict[Atom, int] = {}
        self.lo = self.hi = 0
        for factor, x in terms:
            self._add(factor, x)

    def _add(self, factor: int, x: Value) -> None:
        const = factor * (x if isinstance(x, int) else x.const)
        self._add_error((const, const))
        for atom, times in () if isinstance(x, int) else x.parts.items():
            self.parts[atom] = self.parts.get(atom, 0) + factor * times

    def _add_error(self, error: Interval) -> None:
        self.lo += error[0]
        self.hi += error[1]

    def _interval(self) -> Interval:
        lo, hi = self.lo, self.hi
        for atom, factor in self.parts.items():
            lo += factor * (atom.lo if factor > 0 else atom.hi)
            hi += factor * (atom.hi if factor > 0 else atom.lo)
        return lo, hi

    def _open(self, atom: Atom) -> bool:
        """y // m is (y - e) / m, with 0 <= e < m."""
        m = atom.detail if atom.kind is Kind.FLOOR else 1
        unit, inexact = divmod(self.parts[atom], m)
        if inexact:
            return False
        del self.parts[atom]
        self._add(unit, atom.args[0])
        self._add_error(_times((-unit, -unit), (0, m - 1)))
        return True

    def _pair(self, products: list[Atom]) -> bool:
        """f u w + g t v is f (u - m t) w + t (f m w + g v), for any m. If t is the top of u, and
        the two products nearly cancel, then both brackets are small."""
        fine, coarse = sorted(products, key=lambda atom: abs(self.parts[atom]))[-2:]
        f, g = self.parts[fine], self.parts[coarse]
        if abs(g) <= abs(f):
            return False
        for u, w in permutations(fine.args):
            for t, v in permutations(coarse.args):
                if not 0 < _width(t) <= _width(u):
                    continue
                m = 1 << round(log2(_width(u)) - log2(_width(t)))
                lo, hi = _Sum((_ONE, u), (-m * _ONE, t)).best()
                if hi - lo < 2 * m * _ONE:
                    low = _times((-(-lo // _ONE), hi // _ONE), span(w))
                    self._add_error(_times((f, f), low))
                    self._add_error(_times(span(t), _Sum((f * m, w), (g, v)).best()))
                    del self.parts[fine], self.parts[coarse]
                    return True
        return False

    def _step(self, width: int) -> bool:
        """Rewrite a large part, if any: first the quotients of products, and then the newest."""
        large = [a for a, f in self.parts.items() if abs(f) * (a.hi - a.lo) << 20 > width]
        products = [atom for atom in large if atom.kind is Kind.PRODUCT]
        for atom in sorted(
            large, key=lambda atom: (_is_of_product(atom), atom.serial), reverse=True
        ):
            if atom.kind in (Kind.FLOOR, Kind.SAME):
                return self._open(atom)
            if atom.kind is Kind.PRODUCT and len(products) > 1 and self._pair(products):
                return True
        return False

    def best(self) -> Interval:
        """It stops once the sum has cancelled and a step gains nothing more."""
        least, most = lo, hi = self._interval()
        apart = hi - lo
        for _ in range(_MOST_STEPS):
            if not self._step(hi - lo):
                break
            lo, hi = self._interval()
            if lo <= least and hi >= most and GAIN * (most - least) < apart:
                break
            least, most = max(least, lo), min(most, hi)
        return least, most


def estimated(x: Term) -> Interval:
    lo, hi = _Sum((_ONE, x)).best()
    return -(-lo // _ONE), hi // _ONE
