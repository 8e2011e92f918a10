"""gen_transform.py P METHOD PART: the routines of transform.h, modulo q itself.

PART is `sizes` for a header, or the value of UNROLL for the code.
Lanes are neighbouring coefficients.
The method `leading` gives only the first terms of the product, for leading.c.
"""

import sys
from collections.abc import Sequence

from dft import dft
from lanes import GROWTH, SLACK, Field, Lanes, Pair
from passes import Layer, Plan, column_pass, columns_at_once, convolve, point_loop
from sets import MODULUS

from mupq.gen.ir import LANE_MAX, Block, Value, constant, op, require
from mupq.gen.ntt import centred, halves
from mupq.gen.routine import Pointer, Routine
from mupq.gen.text import print_defines, print_functions

# By method and p: the primes of the column pass, the radices of the layers, a point's words.
PLANS = {
    ("speed", 653): ((2, 5), (3, 2), 11),
    ("speed", 761): ((2, 5), (3, 3), 9),
    ("speed", 857): ((2, 7), (3, 3), 7),
    ("leading", 653): ((2, 7), (3,), 11),
    ("leading", 761): ((2, 5), (3, 3), 6),
    ("leading", 857): ((7,), (3, 3), 9),
    ("rader", 761): ((17,), (3, 3), 5),
    ("mixed", 761): ((2, 5), (3, 3, 3), 3),
}
LEADING_TERMS = 256

# The diagonals of a small polynomial's matrix lie in -2..2, and are stored plus this.
BIAS = 2


def spread(routine: Routine, plan: Plan, p: int, terms: int) -> None:
    """Coefficient k of f, and the next, give diagonal k + 1 - p; and diagonal k if k < terms."""
    wrapped = 4 * plan.words - 2 * (p - 1)

    def body(block: Block, i: int, first: int) -> None:
        x, following = block.load("r1", 4 * i), block.load("r1", 4 * i + 4)
        later = op("orr.w", x >> 8, following, "lsl #24")
        # Bytes 0, 1, 1, 2 and then 2, 3, 3, 4.
        threes = op("pkhbt", x, x, "lsl #8"), op("pkhtb", later, x, "asr #16")
        for at, three in zip((8 * i, 8 * i + 4), threes, strict=True):
            pair = op("sxtab16", constant(halves(BIAS, BIAS)), three)
            block.store("r0", wrapped + at, op("sxtab16", pair, three, "ror #8"))
            if first < terms // 4:
                block.store("r0", at, pair)

    routine.stream(body, terms // 4, (8, 4))
    if terms < p:
        routine.stream(body, p // 4, (8, 4), terms // 4)


def tiny_weights(root: int, n: int, q: int) -> tuple[int, list[int]]:
    """A scale that makes the powers of the root small, and those powers. They add up to zero."""

    def powers(scale: int) -> list[int]:
        rest = [centred(scale * root**k, q) for k in range(1, n)]
        return [-sum(rest), *rest]

    scale = min(range(1, q // 2), key=lambda s: sum(map(abs, powers(s))))
    return scale, powers(scale)


def tiny_dft(xs: Sequence[Value], weights: Sequence[int]) -> dict[int, Value]:
    """The transform of n or 2n biased diagonals, where `weights` has the n-th roots of unity.

    Products of such small numbers need no reduction. So a word can be read as the one number
    low + 2^16 high, and one plain instruction serves both lanes. Adding 2^15 and then flipping
    that bit returns what a negative low lane has borrowed.
    """
    n, outputs = len(weights), {}
    groups = [xs]
    if len(xs) > n:
        pairs = [
            [op(how, xs[2 * k], xs[2 * k - n]) for how in ("add.w", "sub.w")] for k in range(n)
        ]
        groups = list(zip(*pairs, strict=True))
    for parity, ys in enumerate(groups):
        bias = 0 if parity else halves(len(xs) * BIAS, len(xs) * BIAS)
        total, differences = op("add.w", ys[0], constant(2**15 - bias)), {}
        for k in range(1, n):
            total, differences[k] = op("add.w", total, ys[k]), op("sub.w", ys[k], ys[0])
        for j in range(n):
            if j:
                total = constant(2**15)
                for k, difference in differences.items():
                    weight = weights[j * k % n]
                    how = "mla" if weight > 0 else "mls"
                    total = op(how, difference, constant(abs(weight)), total)
            outputs[j if j % len(groups) == parity else j + n] = op("eor.w", total, "#0x8000")
    return outputs


def tiny_columns(routine: Routine, plan: Plan) -> tuple[int, Sequence[int]]:
    """The column pass for the diagonals. Returns its bound, and the scale that each row took."""
    block, n, count = Block(), plan.primes[-1], columns_at_once(plan)
    scale, weights = tiny_weights(plan.constants(0)[plan.rows // n], n, plan.field.q)
    for i in range(count):
        offsets = [4 * (i + row * plan.row_words) for row in range(plan.rows)]
        for row, y in tiny_dft([block.load("r0", at) for at in offsets], weights).items():
            block.store("r0", offsets[row], y)
    routine.loop("columns, unreduced", block, [Pointer(0, 4 * count)], plan.row_words // count)
    bound = plan.rows // n * BIAS * sum(map(abs, weights))
    require(bound, LANE_MAX, "an unreduced column")
    return bound, [scale if row % n else 1 for row in range(plan.rows)]


def small_columns(routine: Routine, plan: Plan) -> tuple[int, Sequence[int]]:
    """The same with reduced products, which is shorter for many rows. Row 0 takes the bias."""
    code = Lanes(plan.field)
    xs = [code.load("r0", row * plan.row_words, 2 * BIAS) for row in range(plan.rows)]
    ys = dft(code, xs, plan.constants(0)[1], plan.primes)
    bias = BIAS * plan.rows
    ys[0] = code.sub(ys[0], Pair(constant(halves(bias, bias), packed=True)))
    bounds = [code.store("r0", row * plan.row_words, y) for row, y in enumerate(ys)]
    routine.loop("columns", code.block, [Pointer(0, 4)], plan.row_words)
    return max(bounds), [1] * plan.rows


def forward_small(routine: Routine, plan: Plan) -> int:
    """Its last layer also divides by all that the other passes multiply with."""
    bound, scales = (small_columns if plan.rows == 17 else tiny_columns)(routine, plan)
    *layers, last = (Layer(plan, depth) for depth in range(len(plan.radices)))
    for layer in layers:
        bound = layer.forward(routine, bound)
    inverses = [pow(scale * plan.points, -1, plan.field.q) for scale in scales]
    return last.forward_scaled(routine, bound, inverses)


def forward(routine: Routine, plan: Plan, powers: range) -> int:
    limit = (GROWTH - sum(radix - 1 for radix in plan.radices)) * plan.field.half
    limit += SLACK // 2
    bound = column_pass(routine, plan, plan.field.half, limit, powers)
    for depth in range(len(plan.radices)):
        bound = Layer(plan, depth).forward(routine, bound)
    return bound


def multiply(routine: Routine, plan: Plan, bound: int, small_bound: int) -> int:
    """Odd coefficients come from crosswise products of words. Even ones need the words of one
    operand moved by a lane."""
    code = Lanes(plan.field)
    a = [code.load("r0", i, bound) for i in range(plan.width)]
    before = [code.dot_encoded(a[-1:], [code.block.table(0)]), *a]

    def taps(i: int) -> list[tuple[str, Value]]:
        word = code.register(a[i])
        moved = op("pkhbt", word, code.register(before[i]))  # afresh for each tile
        return [("d", moved), ("dx", word)]

    small = [code.load("r1", i, small_bound) for i in range(plan.width)]
    return point_loop(routine, plan, code, convolve(code, small, taps, bound))


def inverse(routine: Routine, plan: Plan, bound: int, powers: range, final: int) -> None:
    """Sums of `final` or less are left unreduced."""
    for depth in reversed(range(len(plan.radices))):
        limit = LANE_MAX // (plan.radices[depth - 1] if depth else 4)
        bound = Layer(plan, depth).inverse(routine, bound, limit)
    column_pass(routine, plan, bound, final, powers, inverse=True)


def main(p: int, method: str, part: str) -> None:
    plan = Plan(Field(MODULUS[p], method == "mixed"), *PLANS[method, p], part == "1")
    whole = method != "leading"
    prefix, terms = ("ntt", p) if whole else ("leading", LEADING_TERMS)

    # Operand and product are both taken as starting some rows below 0, to centre the product.
    rows_in, rows_out = (-(-length // (2 * plan.row_words)) for length in (p, terms + whole))
    start = -(rows_out // 2)
    if part == "sizes":
        filled = 2 * rows_in * plan.row_words
        print_defines(BIAS=BIAS, LENGTH=2 * plan.words, INPUT_LENGTH=filled)
        return

    arguments = {"spread": 2, "small": 1, "forward": 1, "multiply": 2, "inverse": 1}
    routines = {name: Routine(f"{prefix}_{name}", count) for name, count in arguments.items()}
    spread(routines["spread"], plan, p, terms)
    half, loose, transformed = plan.field.half, plan.field.loose, plan.field.transformed
    small_bound = forward_small(routines["small"], plan)
    bound = forward(routines["forward"], plan, range(start, start + rows_in))
    require(bound, transformed, "a transform")
    require(multiply(routines["multiply"], plan, transformed, small_bound), loose, "a product")
    final = half if whole else LANE_MAX
    inverse(routines["inverse"], plan, loose, range(start, start + rows_out), final)
    print_functions(*routines.values())


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2], sys.argv[3])
