"""Terms bit by bit. A bit is an XOR of variables, and each AND of two such bits is one variable, so
circuits that differ only in how they order, share and negate their XORs come out the same."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import TypeAlias

from mupq.prove.forms import Atom, Kind, Term, Value, cone, key
from mupq.prove.terms import field, mod

Bit: TypeAlias = frozenset[int]
ZERO: Bit = frozenset()
ONE: Bit = frozenset({0})
_LONGEST = 256


class TooLong(Exception):
    """A circuit has strayed from the one that it should equal, and its bits grow without end."""


class Bits:
    def __init__(self) -> None:
        self._meanings: list[tuple[Term, int] | tuple[Bit, Bit] | None] = [None]
        """Each variable is a bit of a term, an AND, or an output of chi, which is None."""
        self._leaves: dict[Hashable, Bit] = {}
        self._ands: dict[frozenset[Bit], tuple[int, ...]] = {}
        self._partners: dict[Bit, list[Bit]] = {}
        """What chi has ANDed each bit with."""
        self._atoms: dict[Atom, list[Bit]] = {}

    def _variable(self, meaning: tuple[Term, int] | tuple[Bit, Bit] | None) -> Bit:
        self._meanings.append(meaning)
        return frozenset((len(self._meanings) - 1,))

    def _leaf_bits(self, x: Term, count: int) -> list[Bit]:
        names = [(key(x), i) for i in range(count)]
        for name in names:
            if name not in self._leaves:
                self._leaves[name] = self._variable((x, name[1]))
        return [self._leaves[name] for name in names]

    def _and(self, a: Bit, b: Bit, named_with: Bit | None = None) -> Bit:
        """If this AND is new, the new variable stands for its XOR with `named_with`. That is only
        a change of basis, and it keeps each round of Keccak as short as the first."""
        rest = ZERO
        if 0 in a:
            a, rest = a ^ ONE, b
        if 0 in b:
            b, rest = b ^ ONE, rest ^ a
        if not a or not b or a == b:
            return rest ^ a if a == b else rest
        pair = frozenset((a, b))
        if pair not in self._ands:
            if named_with is None:
                known = self._absorbed(a, b) or self._absorbed(b, a)
                self._ands[pair] = tuple(known or self._variable((a, b)))
            else:
                self._partners.setdefault(a, []).append(b)
                self._partners.setdefault(b, []).append(a)
                self._ands[pair] = tuple(self._variable(None) ^ named_with ^ rest)
        return rest.symmetric_difference(self._ands[pair])

    def _absorbed(self, a: Bit, b: Bit) -> Bit | None:
        """a & b, if a differs from the operand of a known AND with b by a product that b decides.
        A chi that works in place relies on that."""
        for c in self._partners.get(b, ()):
            both = frozenset(self._ands[frozenset((b, c))])
            # Each of b c, b ~c, ~b c and b | c, with what is left of it under b.
            products = ((both, both), (both ^ b, both ^ b), (both ^ c, ZERO), (both ^ b ^ c, b))
            for term, masked in products:
                near = a ^ term
                found = self._ands.get(frozenset((near - ONE, b)))
                if found is not None:
                    return (masked ^ b if 0 in near else masked).symmetric_difference(found)
        return None

    def of(self, x: Value, count: int) -> list[Bit]:
        """The lowest bits of x, in two's complement."""
        if isinstance(x, int):
            return [ONE if x >> i & 1 else ZERO for i in range(count)]
        const, taken, fields = x.const, 0, []
        for atom, factor in x.parts.items():
            size = abs(factor)
            position = size.bit_length() - 1
            width = atom.hi.bit_length() if atom.lo >= 0 else count
            place = ((1 << width) - 1) * size
            if size & size - 1 or taken & place:
                return self._leaf_bits(x, count)
            taken |= place
            const -= place * (factor < 0)  # -a is ~a less all ones
            fields.append((atom, position, min(width, count - position), factor < 0))
        if const & taken & (1 << count) - 1:
            return self._leaf_bits(x, count)
        result = self.of(const, count) if const else [ZERO] * count
        for atom, position, width, inverted in fields:
            if width > 0:
                own = self._of_atom(atom, width)
                result[position : position + width] = [b ^ ONE for b in own] if inverted else own
        return result

    def _of_atom(self, atom: Atom, count: int) -> list[Bit]:
        if atom.lo < 0:
            return self._compute(atom, count)
        if atom not in self._atoms:
            self._atoms[atom] = self._compute(atom, atom.hi.bit_length())
        return self._atoms[atom][:count]

    def _compute(self, atom: Atom, count: int) -> list[Bit]:
        kind, args = atom.kind, atom.args
        if kind is Kind.GATHER:
            source = self.of(args[0], max(atom.detail) + 1)
            return [source[position] for position in atom.detail]
        if kind is Kind.FLOOR and not atom.detail & atom.detail - 1:
            dropped = atom.detail.bit_length() - 1
            return self.of(args[0], count + dropped)[dropped:]
        if kind is Kind.SAME or (kind is Kind.MOD and not atom.detail & atom.detail - 1):
            return self.of(args[0], count)
        if kind not in (Kind.XOR, Kind.AND, Kind.OR, Kind.CHI):
            return self._leaf_bits(atom.term, count)
        rows = zip(*(self.of(x, count) for x in args), strict=True)
        if kind is Kind.XOR:
            sums = [a ^ b for a, b in rows]
            if max(map(len, sums)) > _LONGEST:
                raise TooLong
            return sums
        if kind is Kind.AND:
            return [self._and(a, b) for a, b in rows]
        if kind is Kind.OR:
            return [self._and(a, b) ^ a ^ b for a, b in rows]
        return [a ^ self._and(b ^ ONE, c, a) for a, b, c in rows]

    def prepare(self, values: Sequence[Value]) -> None:
        """Work through a deep circuit from its inputs, and keep only the bits of its outputs."""
        atoms = cone(values, lambda atom: atom.raw and atom not in self._atoms)

        def parts(terms: Sequence[Value]) -> list[Atom]:
            return [atom for x in terms if isinstance(x, Term) for atom in x.parts]

        uses = Counter(parts([*values, *(x for atom in atoms for x in atom.args)]))
        passing = {atom for atom in atoms if atom.args and atom.lo >= 0}
        for atom in atoms:
            if atom in passing:
                self._of_atom(atom, 0)
                for used in parts(atom.args):
                    uses[used] -= 1
                    if not uses[used] and used in passing:
                        self._atoms.pop(used, None)

    def as_term(self, bit: Bit, depth: int = 4) -> Value | None:
        """None if it is too deep a circuit."""
        total: Value = 0
        for variable in sorted(bit):
            meaning = self._meanings[variable]
            if not variable:
                total += 1
            elif meaning is None or not depth:
                return None
            elif isinstance(meaning[1], int):
                assert isinstance(meaning[0], Term)
                total += field(meaning[0], meaning[1], 1)
            else:
                a, b = (self.as_term(x, depth - 1) for x in meaning if isinstance(x, frozenset))
                if a is None or b is None:
                    return None
                total += a * b
        return mod(total, 2)
