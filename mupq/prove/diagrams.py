"""Binary decision diagrams, for one verdict on many inputs that a carry runs through.

Equal functions are the same node. Later inputs lie nearer the root, so that a sum only ever adds to
the top of its carry's diagram."""

import sys
from collections.abc import Sequence

from mupq.prove.evaluate import Program, program
from mupq.prove.forms import Atom, Kind, Value, cone, span

_MOST_STEPS = 2_000_000
_MOST_VARIABLES = 20_000
_decided: dict[Program, bool] = {}
"""Implementations often share a kernel."""


class _TooLarge(Exception):
    pass


class _Diagrams:
    """A node is a number: 0 and 1 are the constants. A word is a list of nodes, lowest bit first,
    whose last is its sign."""

    def __init__(self) -> None:
        self._nodes = [(0, 0, 0), (0, 1, 1)]  # the variable, and the nodes if it is 0 and if 1
        self._numbers: dict[tuple[int, int, int], int] = {}
        self._chosen: dict[tuple[int, int, int], int] = {}
        self._words: dict[Atom, list[int]] = {}
        self._variables = 0

    def _node(self, *node: int) -> int:
        variable, low, high = node
        if low == high:
            return low
        number = self._numbers.setdefault((variable, low, high), len(self._nodes))
        if number == len(self._nodes):
            self._nodes.append((variable, low, high))
        return number

    def choose(self, f: int, g: int, h: int) -> int:
        """g if f, else h."""
        if f < 2 or g == h:
            return g if f else h
        if (g, h) == (1, 0):
            return f
        found = self._chosen.get((f, g, h))
        if found is None:
            if len(self._chosen) > _MOST_STEPS:
                raise _TooLarge
            (a, f0, f1), (b, g0, g1), (c, h0, h1) = self._nodes[f], self._nodes[g], self._nodes[h]
            top = max(a, b, c)
            low = self.choose(f0 if a == top else f, g0 if b == top else g, h0 if c == top else h)
            high = self.choose(f1 if a == top else f, g1 if b == top else g, h1 if c == top else h)
            found = self._chosen[f, g, h] = self._node(top, low, high)
        return found

    def _xor(self, a: int, b: int) -> int:
        a, b = min(a, b), max(a, b)
        return self.choose(a, self.choose(b, 0, 1), b) if a else b

    def _add(self, a: Sequence[int], b: Sequence[int], carry: int) -> list[int]:
        total = []
        for x, y in zip(a, b, strict=True):
            differ = self._xor(x, y)
            total.append(self._xor(differ, carry))
            carry = self.choose(differ, carry, x)
        return total

    def word(self, x: Value, count: int) -> list[int]:
        total = [(x if isinstance(x, int) else x.const) >> i & 1 for i in range(count)]
        parts = () if isinstance(x, int) else x.parts.items()
        for atom, factor in sorted(parts, key=lambda part: part[0].serial):
            own = self._words[atom]
            for at in range(min(count, factor.bit_length())):
                if abs(factor) >> at & 1:
                    shifted = ([0] * at + own + own[-1:] * count)[:count]
                    if factor < 0:
                        shifted = [self.choose(bit, 0, 1) for bit in shifted]
                    total = self._add(total, shifted, int(factor < 0))
        return total

    def define(self, atom: Atom) -> None:
        kind, count = atom.kind, _bits(atom.term)
        if kind is Kind.INPUT and atom.lo == 0 and not atom.hi & atom.hi + 1:
            first, self._variables = self._variables + 1, self._variables + count - 1
            word = [*(self._node(first + i, 0, 1) for i in range(count - 1)), 0]
        elif kind in (Kind.FLOOR, Kind.MOD) and not atom.detail & atom.detail - 1:
            cut = atom.detail.bit_length() - 1
            if kind is Kind.FLOOR:
                word = self.word(atom.args[0], cut + count)[cut:]
            else:
                word = [*self.word(atom.args[0], cut), 0]
        elif kind is Kind.SAME:
            word = self.word(atom.args[0], count)
        elif kind is Kind.IS_ZERO:
            word = [1, 0]
            for bit in self.word(atom.args[0], _bits(atom.args[0])):
                word[0] = self.choose(bit, 0, word[0])
        elif kind in (Kind.AND, Kind.OR, Kind.XOR):
            pairs = zip(*(self.word(x, count) for x in atom.args), strict=True)
            word = [
                self._xor(a, b)
                if kind is Kind.XOR
                else self.choose(a, *((b, 0), (1, b))[kind is Kind.OR])
                for a, b in pairs
            ]
            word[-1] = 0
        elif kind is Kind.PRODUCT and (0, 1) in map(span, atom.args):
            flag, other = sorted(atom.args, key=lambda x: span(x) != (0, 1))
            (condition,) = self.word(flag, 1)
            word = [self.choose(condition, y, 0) for y in self.word(other, count)]
        elif kind is Kind.GATHER:
            source = self.word(atom.args[0], max(atom.detail) + 1)
            word = [*(source[at] for at in atom.detail), 0]
        else:
            raise _TooLarge
        if self._variables > _MOST_VARIABLES:
            raise _TooLarge
        self._words[atom] = word


def _bits(x: Value) -> int:
    return max(max(end, ~end).bit_length() for end in span(x)) + 1


def are_equal(a: Value, b: Value) -> bool:
    """False if they are not, or if the diagrams grow too large."""
    shape = program(a - b)[1]
    if shape not in _decided:
        _decided[shape] = _compare(a, b)
    return _decided[shape]


def _compare(a: Value, b: Value) -> bool:
    diagrams, limit = _Diagrams(), sys.getrecursionlimit()
    sys.setrecursionlimit(limit + _MOST_VARIABLES)
    try:
        for atom in cone([a, b]):
            diagrams.define(atom)
        count = max(_bits(a), _bits(b))
        return diagrams.word(a, count) == diagrams.word(b, count)
    except _TooLarge:
        return False
    finally:
        sys.setrecursionlimit(limit)
