"""Arithmetic modulo q on two 16-bit lanes to a register, which knows the bound of every value.

A sum that could leave its lane has an operand reduced first, and any other overflow stops the
generator. So the code has only the reductions that its worst case needs.
"""

from collections.abc import Sequence
from typing import NamedTuple

from mupq.gen.ir import LANE_MAX, WORD_MAX, Block, Value, constant, require
from mupq.gen.ntt import centred, halves, plantard

# A Plantard product's fraction is up to 1.25 units of 2^-16 too low (see modq.inc). The sum of
# this many still rounds to the centred residue.
MAX_PLANTARD_TERMS = 3

# A general operand's transform is within GROWTH q/2, plus the SLACK of Barrett's reductions.
GROWTH, SLACK = 11, 64


class Pair(NamedTuple):
    value: Value | None  # None for zero
    negated: bool = False  # the register holds minus the pair

    @property
    def bound(self) -> int:
        return int(self.value.bound) if self.value else 0

    def __neg__(self) -> "Pair":
        return self._replace(negated=not self.negated)


ZERO = Pair(None)


class Field(NamedTuple):
    q: int
    barrett: bool = False  # take every product by dual multiplies and Barrett's reduction

    @property
    def half(self) -> int:
        return self.q // 2

    @property
    def loose(self) -> int:
        """The bound that routines promise for a sum that is reduced, but not exactly. It is below
        q, so 0 has one form."""
        return self.q * 2 // 3

    @property
    def transformed(self) -> int:
        """The bound of a general operand's transform."""
        return GROWTH * self.half + SLACK

    def is_dual(self, terms: int) -> bool:
        return self.barrett or terms > MAX_PLANTARD_TERMS

    def encode(self, weights: Sequence[int]) -> list[int]:
        """The words that stand for the constants of one sum of products."""
        if not self.is_dual(len(weights)):
            return [plantard(weight, self.q) for weight in weights]
        small = [*(centred(weight, self.q) for weight in weights), 0]
        return [halves(small[i], small[i + 1]) for i in range(0, len(weights), 2)]


def barrett_bound(bound: int, q: int) -> int:
    """What is left of x, at most, once x - q round(x round(2^32 / q) / 2^32) replaces it."""
    require(bound, WORD_MAX, "a sum of products")
    return (q * 2**31 + bound * abs(q * plantard(1, q) - 2**32)) >> 32


class Lanes:
    def __init__(self, field: Field) -> None:
        self.field, self.block = field, Block()

    def load(self, pointer: str, word: int, bound: int) -> Pair:
        return Pair(self.block.load(pointer, 4 * word, bound=bound))

    def store(self, pointer: str, word: int, x: Pair, limit: int = LANE_MAX) -> int:
        """Store x, reduced if it could exceed the limit. Returns the bound of what is stored."""
        while x.bound > limit:
            x = self.reduce(x)
        self.block.store(pointer, 4 * word, self.register(x))
        return x.bound

    def register(self, x: Pair) -> Value:
        if x.value is None:
            return constant(0)
        return self.block.op("ssub16", constant(0), x.value) if x.negated else x.value

    def add(self, a: Pair, b: Pair) -> Pair:
        if a.value is None or b.value is None:
            return b if a.value is None else a
        if a.bound + b.bound > LANE_MAX:
            larger, other = (a, b) if a.bound > b.bound else (b, a)
            return self.add(self.reduce(larger), other)
        if a.negated and not b.negated:
            return self.add(b, a)
        mnemonic = "sadd16" if a.negated == b.negated else "ssub16"
        return Pair(self.block.op(mnemonic, a.value, b.value), a.negated)

    def sub(self, a: Pair, b: Pair) -> Pair:
        return self.add(a, -b)

    def total(self, xs: Sequence[Pair]) -> Pair:
        result = ZERO
        for x in xs:
            result = self.add(result, x)
        return result

    def reduce(self, x: Pair) -> Pair:
        """The centred residue."""
        result = self._products([x], [1])
        require(result.bound, self.field.half, "a reduction")
        return result

    def dot(self, xs: Sequence[Pair], weights: Sequence[int]) -> Pair:
        """A sum of products by constants. Zeros cost nothing."""
        terms = [(x, w) for x, w in zip(xs, weights, strict=True) if x.value is not None]
        return self._products(*zip(*terms, strict=True)) if terms else ZERO

    def _products(self, xs: Sequence[Pair], weights: Sequence[int]) -> Pair:
        signed = [-w if x.negated else w for x, w in zip(xs, weights, strict=True)]
        words = [constant(word) for word in self.field.encode(signed)]
        largest = max(abs(centred(weight, self.field.q)) for weight in weights)
        return self.dot_encoded([x._replace(negated=False) for x in xs], words, largest)

    def dot_encoded(self, xs: Sequence[Pair], words: Sequence[Value], largest: int = 0) -> Pair:
        """The same for constants in the form of Field.encode, none above `largest` if given."""
        values = [self.register(x) for x in xs]
        if not self.field.is_dual(len(xs)):
            return self._plantard(values, words)
        bound = sum(x.bound for x in xs) * (largest or self.field.half)
        return self.pack([self._dual_sum(values, words, lane) for lane in "bt"], bound)

    def _plantard(self, xs: Sequence[Value], words: Sequence[Value]) -> Pair:
        op = self.block.op
        sums = [op(f"smulw{lane}", words[0], xs[0]) for lane in "bt"]
        for x, word in zip(xs[1:], words[1:], strict=True):
            sums = [op(f"smlaw{lane}", word, x, s) for lane, s in zip("bt", sums, strict=True)]
        low, high = (op("smlabb", s, constant(self.field.q), constant(2**15)) for s in sums)
        return Pair(op("pkhtb", high, low, "asr #16", bound=self.field.half))

    def _dual_sum(self, xs: Sequence[Value], words: Sequence[Value], lane: str) -> Value:
        """One lane of the sum, as a 32-bit number."""
        op = self.block.op
        so_far: list[Value] = []
        for i, word in enumerate(words):
            x, *rest = xs[2 * i : 2 * i + 2]
            if rest:
                both = self.gather(x, rest[0], lane)
                so_far = [op("smlad" if so_far else "smuad", both, word, *so_far)]
            else:
                so_far = [op(f"{'smla' if so_far else 'smul'}{lane}b", x, word, *so_far)]
        return so_far[0]

    def gather(self, first: Value, second: Value, lane: str) -> Value:
        """The bottom ("b") or top ("t") lanes of two registers, as one."""
        if lane == "b":
            return self.block.op("pkhbt", first, second, "lsl #16")
        return self.block.op("pkhtb", second, first, "asr #16")

    def pack(self, sums: Sequence[Value], bound: int) -> Pair:
        """Reduce two 32-bit sums of at most `bound`, by Barrett's method, and join them."""
        op, q = self.block.op, self.field.q
        low, high = (
            op("mls", op("smmulr", s, constant(plantard(1, q))), constant(q), s) for s in sums
        )
        return Pair(op("pkhbt", low, high, "lsl #16", bound=barrett_bound(bound, q)))
