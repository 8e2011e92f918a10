"""Print the rounds of Keccak-f[1600] as assembly macros, for permute.S to put together.

The argument names a tuning of plan.py.
"""

import re
import sys
from collections.abc import Iterable

from plan import FRAME, PLANS
from rounds import xor_constant

from mupq.gen.allocate import ANYWHERE, Block, Places, place_backwards, place_block, place_loop
from mupq.gen.keccak import EVEN, ROUND_CONSTANTS, print_constants
from mupq.gen.text import print_macro

PLAN = PLANS[sys.argv[1]]
PERIOD = 4  # passes of the inner round before every word is back in its place
INNER = range(1, 23)
CLOSING = (len(INNER) - 1) % PERIOD  # the pass that the last round follows
FIXED = {name: f"[sp, #{4 * i}]" for i, name in enumerate(FRAME, PLAN.room.stack_slots)}
SPARSE_ARGUMENTS = {"seed": "r1", "A40e": "r0", "A40o": "r3", "A04o": "r12", "A13o": "lr"}


def packed_constant(number: int) -> int:
    """Bit 31 is the even word, bit 30 says that rounds remain, and the rest is the odd word."""
    odd = PLAN.inner.odd_constant(number)
    assert odd % 4 == 0
    return ROUND_CONSTANTS[number][EVEN] << 31 | (number != INNER[-1]) << 30 | odd >> 2


def looped_pass(block: Block, index: int) -> Iterable[str]:
    """The closing pass moves the table pointer on, and leaves the carry set if rounds remain."""
    closing = index == CLOSING
    offset = 4 * ((index - CLOSING - 1) % PERIOD + 1)
    texts = {
        "rc": f"ldr.w   {{0}}, [{{1}}, #{offset}]" + "!" * closing,
        "advance": f"str.w   {{1}}, {FIXED['table']}" * closing,
        "a00e": f"{'eors' if closing else 'eor':8}{{0}}, {{1}}, {{2}}, lsr #31",
        "u00o": "eor     {0}, {1}, {2}, lsl #2",
    }
    return block.lines(texts)


def unrolled_pass(block: Block, number: int) -> Iterable[str]:
    texts = {
        "a00e": xor_constant(ROUND_CONSTANTS[number][EVEN]),
        "u00o": xor_constant(PLAN.inner.odd_constant(number)),
    }
    lines = block.lines(texts | dict.fromkeys(("table", "rc", "advance"), ""))
    return (line for line in lines if not re.search(r"mov.w +(\w+), \1 ", line))


def main() -> None:
    arguments = Places(SPARSE_ARGUMENTS, {}, {})
    sparse = place_block(PLAN.schedule("sparse"), PLAN.room, FIXED, arguments, ANYWHERE)
    dense = place_backwards(PLAN.schedule("dense"), PLAN.room, FIXED, sparse.exit())
    start = sparse.exit().renamed(PLAN.inner.program.carried)
    passes = place_loop(PLAN.schedule("inner"), PLAN.room, FIXED, start, PERIOD)
    end = passes[(CLOSING + 1) % PERIOD].entry()
    last = place_block(PLAN.schedule("last"), PLAN.room, FIXED, end, ANYWHERE)

    print(f"#define SCRATCH_BYTES {4 * (PLAN.room.stack_slots + 1)}")
    print(f"#define DENSE_STATE {dense.entry().registers['state']}")
    print(f"#define TABLE_POINTER {FIXED['table']}")
    print(f"#define TABLE_BIAS {4 * (PERIOD - CLOSING)}\n")
    print_constants(map(packed_constant, INNER))
    print_macro("sparse_first_round", sparse.lines())
    print_macro("dense_first_round", dense.lines())
    for index, block in enumerate(passes):
        print_macro(f"inner_pass_{index}", looped_pass(block, index))
    unrolled = (unrolled_pass(passes[i % PERIOD], number) for i, number in enumerate(INNER))
    print_macro("inner_rounds_unrolled", (line for lines in unrolled for line in lines))
    print_macro("last_round", last.lines())


if __name__ == "__main__":
    main()
