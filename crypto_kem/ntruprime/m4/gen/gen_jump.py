"""gen_jump.py P PART: a part of the inversion modulo q. PART is `code`, or `sizes` for a header.

Lanes are the same coefficient of two polynomials. invert.c has the contracts.
"""

import sys
from typing import NamedTuple

from lanes import Field, Lanes, barrett_bound
from passes import Layer, Plan, column_pass, convolve, point_loop
from sets import MODULUS

from mupq.gen.ir import LANE_MAX, Block, Value, constant, require
from mupq.gen.ntt import halves
from mupq.gen.routine import Pointer, Routine
from mupq.gen.text import print_defines, print_functions

# By p: the number of rows, the radices of the layers, a point's words.
PLANS = {653: ((7,), (3, 2, 2), 8), 761: ((5,), (2, 3, 3, 3), 3), 857: ((7,), (3, 3, 2), 7)}
HOP = 5  # steps; filter.S has registers for no more


class Word(NamedTuple):
    """The coefficients of f and g at one power of x, until they are joined."""

    f: Value  # in the low lane
    g: Value  # in the top lane


def hop(field: Field) -> Routine:
    """HOP division steps in registers, on the leading words and on the two columns of a matrix."""
    block, q = Block(), field.q
    op, zero = block.op, constant(0)
    montgomery = constant(halves(-pow(q, -1, 2**16) % 2**16, q))
    require((2 * field.loose**2 + 2**15 * q) >> 16, field.loose, "a step")

    def step(words: list[Value], turn: Value, pivot: Value) -> list[Word]:
        """After any exchange, g becomes f0 g - g0 f. Every g takes the same factor of 2^-16."""
        result = []
        for word in words:
            turned = op("ror.w", word, turn)
            g = op("smusdx", pivot, turned)
            result.append(Word(turned, op("smlabt", op("smulbb", g, montgomery), montgomery, g)))
        return result

    def join(words: list[Word]) -> list[Value]:
        """Lowest power first, with g times x."""
        fs, gs = [*(w.f for w in words), zero], [zero, *(w.g for w in words)]
        return [op("pkhbt", f, g) for f, g in zip(fs, gs, strict=True)]

    minus_delta = block.load("r0", 8 * HOP)
    leading = [block.load("r1", 4 * i) for i in range(HOP)]
    columns = [[constant(halves(1, 0))], [constant(halves(0, 1))]]
    for last in [False] * (HOP - 1) + [True]:
        nonzero = op("sub.w", zero, leading[-1], "lsr #16")
        exchange = op("asr.w", op("and.w", nonzero, minus_delta), "#31")
        turn = op("and.w", exchange, "#16")
        minus_delta = op("sub.w", op("sub.w", op("eor.w", minus_delta, exchange), exchange), "#1")
        pivot = op("ror.w", leading[-1], turn)
        leading = join(step(leading, turn, pivot))[1:-1]
        if not last:
            columns = [join(step(column, turn, pivot)) for column in columns]
            continue
        for t, pair in enumerate(zip(*columns, strict=True)):
            first, second = step(list(pair), turn, pivot)
            block.store("r0", 4 * t, op("pkhbt", first.f, second.f, "lsl #16"))
            block.store("r0", 4 * (HOP + t), op("pkhtb", second.g, first.g, "asr #16"))
    block.store("r0", 8 * HOP, minus_delta)
    routine = Routine("hop_matrix", 2)
    routine.loop("steps", block, [Pointer(0, 0), Pointer(1, 0)], 1)
    return routine


def columns(plan: Plan, inverse: bool) -> Routine:
    routine = Routine("jump_columns_inverse" if inverse else "jump_columns", 1)
    half = plan.field.half
    column_pass(routine, plan, half if inverse else 1, half, range(plan.rows), inverse)
    return routine


def forward(plan: Plan) -> tuple[Routine, int]:
    routine, bound = Routine("jump_forward", 2, plan.rows), plan.field.loose
    for depth in range(len(plan.radices)):
        bound = Layer(plan, depth, source=0 if depth else 1).forward(routine, bound)
    return routine, bound


def reduce(plan: Plan) -> Routine:
    routine, code = Routine("jump_reduce", 1), Lanes(plan.field)
    for i in range(6):
        code.store("r0", i, code.load("r0", i, LANE_MAX), plan.field.half)
    routine.loop("reduce", code.block, [Pointer(0, 24)], plan.row_words // 6)
    return routine


def apply(plan: Plan, matrix_bound: int) -> Routine:
    routine, code = Routine("jump_apply", 3, plan.rows), Lanes(plan.field)
    data = [code.load("r0", i, plan.field.loose) for i in range(plan.width)]

    def taps(i: int) -> list[tuple[str, Value]]:
        return [("d", code.block.load(row, 4 * i)) for row in ("r1", "r2")]

    outputs = convolve(code, data, taps, matrix_bound)
    require(point_loop(routine, plan, code, outputs), plan.field.loose, "a product")
    return routine


def inverse(plan: Plan) -> Routine:
    routine, bound = Routine("jump_inverse", 3, plan.rows), plan.field.loose
    source, half = 1, plan.field.half
    for depth in reversed(range(1, len(plan.radices))):
        limit = LANE_MAX // plan.radices[depth - 1]
        bound, source = Layer(plan, depth, source, 2).inverse(routine, bound, limit), 2
    Layer(plan, 0, 2, 0).inverse(routine, bound, half, add=(plan.rows - 1) * half)
    return routine


def main(p: int, part: str) -> None:
    plan = Plan(Field(MODULUS[p]), *PLANS[p])
    field = plan.field
    if part == "sizes":
        longest = (plan.row_words - 1) // HOP
        hops = -(-(2 * p - 1) // HOP)
        jumps = -(-hops // longest)
        print_defines(HOP=HOP, JUMP=HOP * -(-hops // jumps), ROWS=plan.rows)
        print_defines(ROW_WORDS=plan.row_words, BUFFER_WORDS=2 * (plan.row_words + 2 * HOP))
        return
    require(barrett_bound(2 * HOP * field.loose**2, field.q), field.loose, "filter.S")
    rows, bound = forward(plan)
    routines = (columns(plan, False), rows, reduce(plan), apply(plan, bound), inverse(plan))
    print_functions(hop(field), *routines, columns(plan, True))


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
