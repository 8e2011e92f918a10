"""What the way that a branch went says about the unknowns under its condition."""

from collections.abc import Hashable

from mupq.prove.forms import Atom, Kind, Term, Value
from mupq.prove.ranges import tight


class Impossible(Exception):
    """No input takes this path."""


class Facts:
    """Intervals that hold on one path. The terms themselves keep those that hold on all."""

    def __init__(self) -> None:
        self.atoms: dict[Atom, tuple[int, int]] = {}
        self._sums: dict[Hashable, tuple[int, int]] = {}

    def of_atom(self, atom: Atom) -> tuple[int, int]:
        return self.atoms.get(atom, (atom.lo, atom.hi))

    def _ends(self, x: Term) -> dict[Atom, list[int]]:
        return {a: sorted(f * end for end in self.of_atom(a)) for a, f in x.parts.items()}

    def of(self, x: Value) -> tuple[int, int]:
        lo, hi = tight(x)
        if isinstance(x, Term) and self._sums:
            summed = [sum(column) for column in zip(*self._ends(x).values(), strict=True)]
            for least, most in (summed, self._sums.get(frozenset(x.parts.items()), summed)):
                lo, hi = max(lo, least + x.const), min(hi, most + x.const)
        return lo, hi

    def learn(self, x: Value, lo: int, hi: int) -> "Facts":
        """That x lies from lo to hi."""
        least, most = self.of(x)
        lo, hi = max(lo, least), min(hi, most)
        if lo > hi:
            raise Impossible
        if isinstance(x, Term) and (lo, hi) != (least, most):
            lo, hi, ends = lo - x.const, hi - x.const, self._ends(x)
            self._sums[frozenset(x.parts.items())] = lo, hi
            self._sums[frozenset((atom, -f) for atom, f in x.parts.items())] = -hi, -lo
            least, most = (sum(column) for column in zip(*ends.values(), strict=True))
            for atom, factor in x.parts.items():
                low, high = lo - most + ends[atom][1], hi - least + ends[atom][0]
                low, high = (low, high) if factor > 0 else (high, low)
                self._narrow(atom, -(-low // factor), high // factor)
        return self

    def _narrow(self, atom: Atom, lo: int, hi: int) -> None:
        least, most = self.of_atom(atom)
        lo, hi = max(lo, least), min(hi, most)
        if lo > hi:
            raise Impossible
        if (lo, hi) == (least, most):
            return
        self.atoms[atom], m = (lo, hi), atom.detail
        if atom.kind not in (Kind.SAME, Kind.FLOOR, Kind.MOD, Kind.IS_ZERO):
            return
        least, most = self.of(x := atom.args[0])
        if atom.kind is Kind.SAME:
            self.learn(x, lo, hi)
        elif atom.kind is Kind.FLOOR:
            self.learn(x, lo * m, hi * m + m - 1)
        elif atom.kind is Kind.MOD:
            least += 0 if lo <= least % m <= hi else (lo - least) % m
            most -= 0 if lo <= most % m <= hi else (most - hi) % m
            self.learn(x, least, most)
        elif lo:
            self.learn(x, 0, 0)
        else:
            self.learn(x, least + (least == 0), most - (most == 0))
