"""Whether a claim about terms holds for all inputs. False means only that it was not shown."""

from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress

from mupq.prove.bits import Bit, Bits, TooLong
from mupq.prove.evaluate import extremes
from mupq.prove.forms import Atom, Kind, Term, Value, cone, is_raw, key, lone, span
from mupq.prove.ranges import tight
from mupq.prove.residues import Leftovers, Residues
from mupq.prove.terms import mod

Pair = tuple[Value, Value]


def _width(*values: Value) -> int:
    """Enough bits to tell any of these apart."""
    ends = [end for x in values for end in span(x)]
    return max(max(end, ~end).bit_length() for end in ends) + (min(ends) < 0)


def _shallow(x: Value) -> bool:
    """Whether it is worth looking for a small set of inputs under x."""
    budget = iter(range(400))
    return len(cone([x], lambda atom: next(budget, None) is not None)) < 400


def inputs_of(x: Value) -> frozenset[Atom]:
    return frozenset(atom for atom in cone([x]) if not atom.args)


class Decider:
    """Remembers what it has worked out, for the cases of one contract."""

    def __init__(self) -> None:
        self._bits = Bits()
        self._residues: dict[int, Residues] = {}
        self._leftovers: dict[int, Leftovers] = {}

    def range_of(self, x: Value, lo: int, hi: int) -> tuple[int, int]:
        """An interval that holds x, and lies within lo to hi if that can be shown."""
        found = span(x)
        if found[0] < lo or found[1] > hi:
            found = tight(x)
        if (found[0] < lo or found[1] > hi) and _shallow(x):
            found = extremes(x) or found
        return found

    def congruent(self, a: Value, b: Value, q: int) -> bool:
        if q not in self._residues:
            self._residues[q] = Residues(q)
        if not self._residues[q].of(a - b):
            return True
        return _shallow(a) and extremes(mod(a - b, q)) == (0, 0)

    def is_polynomial(self, x: Value, q: int) -> bool:
        """Whether x is, modulo q, some polynomial in the inputs."""
        if q not in self._leftovers:
            self._leftovers[q] = Leftovers(q)
        return not self._leftovers[q].has_any(x)

    def prepare(self, got: Sequence[Value], wanted: Sequence[Value]) -> None:
        """For many calls of `equal`. The standard goes first, so that it names the variables."""
        if any(map(is_raw, wanted)):
            with suppress(TooLong):
                self._bits.prepare(wanted)
                self._bits.prepare(got)

    def equal(self, a: Value, b: Value) -> bool:
        if key(a) == key(b):
            return True
        if not is_raw(b) and _shallow(a) and (found := extremes(a - b)):
            return found == (0, 0)
        try:
            return not any(map(self._may_be_set, self._differences(a, b)))
        except TooLong:
            return False

    def _differences(self, a: Value, b: Value) -> list[Bit]:
        count = _width(a, b)
        self._bits.prepare([a, b])
        return [
            x ^ y for x, y in zip(self._bits.of(a, count), self._bits.of(b, count), strict=True)
        ]

    def _may_be_set(self, bit: Bit) -> bool:
        if not bit:
            return False
        x = self._bits.as_term(bit)
        return x is None or not _shallow(x) or extremes(x) != (0, 0)

    def _conditions(self, x: Value) -> tuple[list[Bit], list[Pair]]:
        """x is 0 exactly if all of these bits are, and all of these pairs are equal."""
        bits: list[Bit] = []
        pairs: list[Pair] = []
        waiting = [(x, -1)]
        while waiting:
            x, mask = waiting.pop()
            whole = (1 << _width(x)) - 1
            mask &= whole
            atom = lone(x)
            if not mask:
                continue
            if mask == whole and (tested := _tested_for_zero(x)) is not None:
                waiting.append((tested, -1))
            elif atom and atom.kind is Kind.DIFFERS and mask == whole:
                pairs += zip(atom.args[::2], atom.args[1::2], strict=True)
            elif atom and atom.kind is Kind.OR:
                waiting += [(y, mask) for y in atom.args]
            elif atom and atom.kind is Kind.AND and isinstance(atom.args[1], int):
                waiting.append((atom.args[0], mask & atom.args[1]))
            elif atom and atom.raw and _cuts_bits(atom):
                waiting.append(
                    (atom.args[0], mask * atom.detail if atom.kind is Kind.FLOOR else mask)
                )
            else:
                every = self._bits.of(x, mask.bit_length())
                bits += [bit for i, bit in enumerate(every) if mask >> i & 1]
        return bits, pairs

    def zero_exactly_if(self, x: Value, pairs: Sequence[Pair]) -> str:
        """Why x is not shown to be 0 for just those inputs on which each pair is equal, or ""."""
        try:
            return self._match(*self._conditions(x), pairs)
        except TooLong:
            return "is too tangled to compare"

    def _match(self, bits: list[Bit], tested: Sequence[Pair], pairs: Sequence[Pair]) -> str:
        shared = {(key(a), key(b)) for a, b in tested} & {(key(a), key(b)) for a, b in pairs}
        for a, b in tested:
            if (key(a), key(b)) not in shared:
                bits += self._differences(a, b)
        unmatched = {bit for bit in bits if bit}
        by_feature: dict[Hashable, list[Bit]] = {}
        for bit in unmatched:
            for variable in bit - {0}:
                by_feature.setdefault(variable, []).append(bit)

        def match(bit: Bit, features: Iterable[Hashable]) -> bool:
            for other in (other for feature in features for other in by_feature.get(feature, ())):
                if not self._may_be_set(bit ^ other):
                    unmatched.discard(other)
                    return True
            return False

        left = [
            (index, bit)
            for index, (a, b) in enumerate(pairs)
            if (key(a), key(b)) not in shared
            for bit in self._differences(a, b)
            if bit and not match(bit, bit)
        ]
        for bit in unmatched if left else ():
            by_feature.setdefault(self._inputs(bit), []).append(bit)
        for index, bit in left:
            if not match(bit, [self._inputs(bit)]) and self._may_be_set(bit):
                return f"may be 0 although pair {index} differs"
        return "may not be 0 although all pairs are equal" * any(map(self._may_be_set, unmatched))

    def _inputs(self, bit: Bit) -> frozenset[Atom]:
        x = self._bits.as_term(bit)
        return frozenset() if x is None else inputs_of(x)


def _cuts_bits(atom: Atom) -> bool:
    is_cut = atom.kind in (Kind.FLOOR, Kind.MOD) and not atom.detail & atom.detail - 1
    return is_cut and span(atom.args[0])[0] >= 0


def _tested_for_zero(x: Value) -> Value | None:
    """y, if x is 1 - is_zero(y), or the top bit of the word y | -y."""
    if (atom := lone(1 - x)) and atom.kind is Kind.IS_ZERO:
        return atom.args[0]
    if isinstance(x, Term) and len(x.parts) == 1 and not x.const and not lone(x):
        return next(iter(x.parts)).term
    if (atom := lone(x)) and atom.kind is Kind.FLOOR and atom.detail == 1 << 31:
        either = lone(atom.args[0])
        if either and either.kind is Kind.OR and either.hi < 1 << 32:
            negated, plain = either.args
            if key(mod(negated + plain, 1 << 32)) == 0:
                return plain
    return None
