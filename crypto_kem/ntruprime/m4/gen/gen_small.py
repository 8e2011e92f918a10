"""gen_small.py P: the conversions to and from small polynomials that poly.h declares."""

import sys

from sets import MODULUS

from mupq.gen.ir import Block, constant, op
from mupq.gen.ntt import plantard
from mupq.gen.routine import Routine
from mupq.gen.text import print_functions

P = int(sys.argv[1])
ONES = 0x01010101


def pack(block: Block, i: int, first: int) -> None:
    fields = op("uadd8", block.load("r1", 4 * i), constant(ONES))
    if first + i < P // 4:  # the product gathers four fields in its top byte
        fields = fields * 0x01041040 >> 24
    block.store("r0", i, fields, "b")


def unpack(block: Block, i: int, first: int) -> None:
    byte = block.load("r1", i, "b")
    if first + i < P // 4:
        apart = op("orr.w", byte, byte, "lsl #12")
        fields = op("and.w", op("orr.w", apart, apart, "lsl #6"), f"#{3 * ONES}")
        block.store("r0", 4 * i, op("usub8", fields, constant(ONES)))
    else:
        block.store("r0", 4 * i, op("usub8", op("and.w", byte, "#3"), constant(1)))
        for k in range(1, -P % 32 // 4 + 1):
            block.store("r0", 4 * (i + k), constant(0))


def from_triple(block: Block, i: int, _: int) -> None:
    """3x - kq is centred for the integer k nearest to 3x / q. As q is 1 modulo 3, it leaves -k.
    The estimate of 3x / q is off by under 2^-15, and that is at least 1 / 2q from any tie."""
    words, spaced = [block.load("r1", 8 * i + at) for at in (0, 4)], []
    ratio = constant(plantard(-3, MODULUS[P]))
    for lane in "bt":
        low, high = (op(f"smlaw{lane}", ratio, word, constant(2**15)) for word in words)
        spaced.append(op("uxtb16", op("pkhtb", high, low, "asr #16")))
    block.store("r0", 4 * i, op("orr.w", *spaced, "lsl #8"))


if __name__ == "__main__":
    for body, sizes in ((pack, (1, 4)), (unpack, (4, 1)), (from_triple, (4, 8))):
        routine = Routine(f"small_{body.__name__}", 2)
        routine.stream(body, P // 4 + 1, sizes)
        print_functions(routine)
