"""gen_radix.py P: the mixed-radix encodings of poly.h, in place and with no division.

Each pass merges neighbouring digits and sheds the low bytes. Its bounds are public, so it is a loop
of its own with its constants built in.
"""

import sys
from collections.abc import Callable
from typing import NamedTuple

from sets import MODULUS

from mupq.gen.ir import Block, Value, constant, op
from mupq.gen.ntt import halves
from mupq.gen.routine import Pointer, Routine
from mupq.gen.text import print_functions

SHED_LIMIT = 16384

# Turns a word of two coefficients into their digits, or back.
Convert = Callable[[Value], Value]


def unchanged(word: Value) -> Value:
    return word


class Pair(NamedTuple):
    """The bounds of two digits. A second bound of 1 stands for no digit."""

    first: int
    second: int
    limit: int = SHED_LIMIT

    def shed(self) -> tuple[int, int]:
        """How many bytes they shed, and the bound of the digit that is left."""
        size, bound = 0, self.first * self.second
        while bound >= self.limit:
            size, bound = size + 1, -(-bound // 256)
        return size, bound


class Pass(NamedTuple):
    offset: int  # of its bytes
    pairs: int  # that are regular
    regular: Pair
    last: Pair

    def pointers(self, poly: int, first: int, count: int) -> list[Pointer]:
        """At pair `first`: r0 its word, r1 the digit that it leaves, r2 its bytes."""
        size = self.regular.shed()[0]
        return [
            Pointer(poly, 4 * count, 4 * first, "r0"),
            Pointer(poly, 2 * count, 2 * first, "r1"),
            Pointer(1 - poly, size * count, self.offset + size * first, "r2"),
        ]

    @property
    def unroll(self) -> int:
        return 8 if self.pairs > 128 else 4

    def tail(self) -> list[Pair]:
        """The pairs that no loop takes."""
        looped = self.pairs // self.unroll * self.unroll
        return [self.regular] * (self.pairs - looped) + [self.last]


def passes(digits: int, bound: int) -> list[Pass]:
    result, last_bound, offset = [], bound, 0
    while digits > 1:
        last = Pair(last_bound, 1) if digits % 2 else Pair(bound, last_bound)
        this = Pass(offset, (digits - 1) // 2, Pair(bound, bound), last)
        (size, bound), (last_size, last_bound) = this.regular.shed(), last.shed()
        digits, offset = (digits + 1) // 2, offset + this.pairs * size + last_size
        result.append(this)
    top = Pair(last_bound, 1, limit=2)
    return [*result, Pass(offset, 0, top, top)]


def merge(pairs: list[Pair], convert: Convert) -> Block:
    block, size = Block(), pairs[0].shed()[0]
    for i, pair in enumerate(pairs):
        word = convert(block.load("r0", 4 * i))
        weights = halves(1, pair.first if pair.second > 1 else 0)
        value = op("smuad", word, constant(weights))
        if shed := pair.shed()[0]:
            block.store("r2", size * i, value, {1: "b", 2: "h"}[shed])
            value = value >> 8 * shed
        block.store("r1", 2 * i, value, "h")
    return block


def divide(value: Value, largest: int, m: int) -> Value:
    """With a reciprocal that is e / m too high, the quotient is exact while value e < 2^bits."""
    bits = next(bits for bits in range(32, 64) if largest * (-(2**bits) % m) < 2**bits)
    reciprocal = -(-(2**bits) // m)
    if max(reciprocal, largest) >= 2**31:
        raise OverflowError(f"dividing {largest} by {m} takes more than 31 bits")
    quotient = op("smmul", value, constant(reciprocal))
    return quotient >> bits - 32 if bits > 32 else quotient


def split_pair(value: Value, pair: Pair) -> Value:
    """Remainder and quotient as one word. A string that packing cannot give may have a quotient
    beyond its bound, but not beyond twice that."""
    size, bound = pair.shed()
    largest = 256**size * bound - 1
    if largest < pair.first:
        return value
    quotient = divide(value, largest, pair.first)
    word = op("mla", quotient, constant(2**16 - pair.first), value)
    if pair.second == 1 or largest // pair.first < pair.second:
        return word
    if largest // pair.first >= 2 * pair.second:
        raise OverflowError(f"one subtraction does not reduce the quotient of {pair}")
    return op("sel", op("usub16", word, constant(halves(-1, pair.second))), word)


def split(pairs: list[Pair], convert: Convert) -> Block:
    """From the end, so that no digit is overwritten before it is read."""
    block, size = Block(), pairs[0].shed()[0]
    for i, pair in reversed(list(enumerate(pairs))):
        shed, bound = pair.shed()
        parts = [block.load("r2", size * i, {1: "b", 2: "h"}[shed])] if shed else []
        parts += [block.load("r1", 2 * i, "h")] if bound > 1 else []
        value = op("orr.w", *parts, f"lsl #{8 * shed}") if parts[1:] else parts[0]
        block.store("r0", 4 * i, convert(split_pair(value, pair)))
    return block


def packer(name: str, plan: list[Pass], convert: Convert) -> Routine:
    routine = Routine(name, 2)
    for this in plan:
        tail = this.tail()
        if looped := this.pairs + 1 - len(tail):
            block = merge([this.regular] * this.unroll, convert)
            routine.loop("pairs", block, this.pointers(1, 0, this.unroll), looped // this.unroll)
        routine.loop("last pairs", merge(tail, convert), this.pointers(1, looped, 0), 1)
        convert = unchanged
    return routine


def unpacker(name: str, plan: list[Pass], finish: Convert) -> Routine:
    routine = Routine(name, 2)
    for this in reversed(plan):
        tail, convert = this.tail(), finish if this is plan[0] else unchanged
        looped = this.pairs + 1 - len(tail)
        routine.loop("last pairs", split(tail, convert), this.pointers(0, looped, 0), 1)
        if looped:
            block = split([this.regular] * this.unroll, convert)
            pointers = this.pointers(0, looped - this.unroll, -this.unroll)
            routine.loop("pairs", block, pointers, looped // this.unroll)
    return routine


def main(p: int) -> None:
    q = MODULUS[p]
    full, rounded, centre = passes(p, q), passes(p, (q + 2) // 3), halves(q // 2, q // 2)

    def from_centred(word: Value) -> Value:
        return op("uadd16", word, constant(centre))

    def to_centred(word: Value) -> Value:
        return op("usub16", word, constant(centre))

    def thirds(word: Value) -> Value:
        """3 * 21846 = 2^16 + 2, so a product's top half is the third of a number below 2^15."""
        third, offset = constant(21846), constant((q // 2 + 1) * 21846)
        low, high = (op(f"smla{lane}b", word, third, offset) for lane in "bt")
        return op("pkhtb", high, low, "asr #16")

    def triples(word: Value) -> Value:
        return to_centred(op("add.w", word, word, "lsl #1"))

    print_functions(
        packer("rq_pack", full, from_centred),
        unpacker("rq_unpack", full, to_centred),
        packer("rq_pack_rounded", rounded, thirds),
        unpacker("rq_unpack_rounded", rounded, triples),
    )


if __name__ == "__main__":
    main(int(sys.argv[1]))
