"""Print multiply.h's two functions for p = 761, by Toom-4 over three levels of Karatsuba.

Both operands are cut into four parts of 192 and evaluated at seven points. The general operand's
values are reduced modulo q, so the seven products are exact in 32 bits, and mupq.gen.polymul writes
their multiplier. That reduction also divides each value by its point's Lagrange denominator, which
leaves interpolation with shifts and additions alone, and no reduction before the last.
"""

from collections.abc import Sequence
from functools import partial

from mupq.gen.ir import Value, constant, op
from mupq.gen.ntt import plantard
from mupq.gen.polymul import formulas
from mupq.gen.polymul.assembly import exact_multiplier
from mupq.gen.polymul.sweep import Array, Job, sweep
from mupq.gen.text import advance, print_functions

P, Q = 761, 4591
PART = 192
PART_MULTIPLIER = "rq_multiply_part"
STACK = 1516  # the bytes that rq_multiply takes, and wipes
RECIPROCAL = round(2**32 / Q)

# The points, in the order of everything below: 0, 1, -1, 2, -2, 1/2, infinity. Each number is the
# value there of that point's polynomial in `interpolate`; at 1/2 it is 64 times the value.
DENOMINATORS = (-4, -6, 18, 72, -120, 90, 2)
POINTS = len(DENOMINATORS)

# The layout of an rq_poly, in words. Each point has a slot for its product, which becomes one
# coefficient in y = x^192: the even ones tile the whole product, and the odd ones follow. Until
# then the values wait at the end, where each is used before a product overwrites it.
VALUE, SLOT = PART // 2, 2 * PART
SLOT_OF_COEFFICIENT = (0, 4, 1, 5, 2, 6, 3)
VALUES = POINTS * SLOT - (POINTS - 1) * VALUE
FACTOR_WORDS, PRODUCT_WORDS = POINTS * VALUE, VALUES + POINTS * VALUE


def shifted(operation: str, x: Value, y: Value, bits: int) -> Value:
    """x + 2^bits y for "add", x - 2^bits y for "sub", and 2^bits y - x for "rsb"."""
    return op(f"{operation}.w", x, y, f"lsl #{bits}")


def evaluate_small(upper: bool, *quads: Value) -> Sequence[Value]:
    """From the lower or upper two of the four bytes in each part's word. Sizes are at most 15."""
    if upper:
        parts = [op("sxtb16", op("pkhtb", x, x, "asr #8"), "ror #8") for x in quads]
    else:
        parts = [op("sxtb16", op("pkhbt", x, x, "lsl #8")) for x in quads]
    return parts[0], *formulas.toom4_evaluate(*parts), parts[3]


def evaluate_general(a0: Value, a1: Value, a2: Value, a3: Value) -> Sequence[Value]:
    """Centred values over their denominators. A lane holds 14 times q/2, so the sums of 15 terms
    are reduced once on the way."""
    q, rounding = constant(Q), constant(1 << 15)

    def divided(x: Value, denominator: int = 1) -> Value:
        """Plantard's product, as in modq.inc."""
        w = constant(plantard(pow(denominator, -1, Q), Q))
        fractions = [op(f"smulw{lane}", w, x) for lane in "bt"]
        low, high = (op("smlabb", f, q, rounding) for f in fractions)
        return op("pkhtb", high, low, "asr #16")

    def opposites(even: Value, odd: Value, point: int) -> tuple[Value, Value]:
        plus, minus = even + odd, even - odd
        return divided(plus, DENOMINATORS[point]), divided(minus, DENOMINATORS[point + 1])

    ends = divided(a0, DENOMINATORS[0]), divided(a3, DENOMINATORS[6])
    half = divided(divided((((a0 << 1) + a1) << 1) + a2 << 1) + a3, DENOMINATORS[5])
    ones = opposites(a0 + a2, a1 + a3, 1)
    twos = opposites(a0 + (a2 << 2), divided(a1 + (a3 << 2) << 1), 3)
    return ends[0], *ones, *twos, half, ends[1]


def interpolate(
    zero: Value, one: Value, minus_one: Value, two: Value, minus_two: Value, half: Value, top: Value
) -> Sequence[Value]:
    """The coefficients of (2y - 1) G + y E half, where E = (y^2 - 1)(y^2 - 4) and

        G = (zero + y top) E + y (y^2 - 4)(s1 y + d1) + y (y^2 - 1)(s2 y + 2 d2).

    Inputs have size at most 192 * 15 * q/2 < 2^23, and no result's weights add up to 64."""
    s1, d1 = one + minus_one, one - minus_one
    s2, d2 = two + minus_two, two - minus_two
    even = zero + s1
    g4 = even + s2
    minus_g2 = shifted("add", zero + s2, even, 2)
    odd = top - d1
    half_g1 = shifted("rsb", d2, odd, 1)
    g3 = shifted("sub", shifted("rsb", odd, d2, 1), top, 2)
    c0 = op("rsb.w", zero, "#0") << 2
    c1 = shifted("sub", shifted("add", half << 2, zero, 3), half_g1, 1)
    c2 = shifted("add", minus_g2, half_g1, 2)
    minus_c3 = shifted("add", shifted("add", g3 + half, half, 2), minus_g2, 1)
    c3 = op("rsb.w", minus_c3, "#0")
    c4 = shifted("rsb", g4, g3, 1)
    c5 = shifted("add", half - top, g4, 1)
    return c0, c1, c2, c3, c4, c5, top + top


def fold(low: Value, high: Value, below: Value, middle: Value, above: Value) -> Sequence[Value]:
    """Two coefficients modulo x^p - x - 1, centred and packed. Each sums six of `interpolate`'s
    results, which a first reduction brings below q; for that size the second is exact."""

    def reduced(x: Value) -> Value:
        return op("mls", op("smmulr", x, constant(RECIPROCAL)), constant(Q), x)

    pair = [reduced(reduced(x + middle)) for x in (low + below, high + above)]
    return (op("pkhbt", *pair, "lsl #16"),)


def point(register: str, words: int, argument: int = 0) -> list[str]:
    """register = that many words past the function's first or second argument."""
    return [f"ldr.w {register}, [sp, #{4 * argument}]", *advance(register, 4 * words)]


def prepare() -> list[str]:
    parts = [Array("r1", i * PART // 4) for i in range(4)]
    jobs = [
        Job(
            partial(evaluate_small, upper),
            parts,
            [Array("r0", i * VALUE + upper, stride=2) for i in range(POINTS)],
        )
        for upper in (False, True)
    ]
    return ["push.w {r4-r11, lr}", *sweep(PART // 4, jobs), "pop.w {r4-r11, pc}"]


def multiply() -> list[str]:
    lines = ["push.w {r0, r1, r4-r12, lr}", "// evaluate", *point("r1", VALUES)]
    parts = [Array("r0", i * VALUE, P - i * PART) for i in range(4)]
    values = [Array("r1", i * VALUE) for i in range(POINTS)]
    lines += sweep(VALUE, [Job(evaluate_general, parts, values)])

    for i in range(POINTS):
        lines += point("r0", i * SLOT) + point("r1", VALUES + i * VALUE)
        lines += [*point("r2", i * VALUE, argument=1), f"bl {PART_MULTIPLIER}"]
        lines += [*point("r0", (i + 1) * SLOT - 1), "mov.w r1, #0", "str.w r1, [r0]"]

    # An offset reaches three slots.
    lines += ["// interpolate", *point("r0", 0), *point("r1", 3 * SLOT), *point("r2", 6 * SLOT)]
    slots = [Array(f"r{i // 3}", i % 3 * SLOT) for i in range(POINTS)]
    job = Job(interpolate, slots, [slots[i] for i in SLOT_OF_COEFFICIENT], wide=True)
    lines += sweep(SLOT, [job])

    lines += ["// overlap"]
    for i in range(3):
        lines += point("r0", PART + i * SLOT) + point("r1", (4 + i) * SLOT)
        job = Job(formulas.add, [Array("r0", 0), Array("r1", 0)], [Array("r0", 0)], wide=True)
        lines += sweep(SLOT, [job])

    lines += ["// fold, which wrongly adds coefficient p - 1 to coefficient 0", *point("r0", 0)]
    lines += ["ldr.w r1, [r0]", f"ldr.w r2, [r0, #{4 * (P - 1)}]", "sub.w r1, r1, r2"]
    lines += ["str.w r1, [r0]", "mov.w r1, r0"]
    terms = [Array("r1", start, stride=2) for start in (0, 1, P - 1, P, P + 1)]
    lines += sweep((P + 1) // 2, [Job(fold, terms, [Array("r0", 0)], wide=True)])
    return [*lines, "pop.w {r0, r1, r4-r12, lr}", f"movw r0, #{STACK}", "b.w scrub_stack"]


if __name__ == "__main__":
    print(f"#if NTRUP_FACTOR_WORDS < {FACTOR_WORDS} || NTRUP_PRODUCT_WORDS < {PRODUCT_WORDS}")
    print('#error "the manifest gives Toom-Cook too little room"\n#endif')
    print(exact_multiplier(PART, 3, PART_MULTIPLIER))
    for name, body in (("rq_prepare", prepare()), ("rq_multiply", multiply())):
        print_functions([f"function {name}", *body, f"endfunction {name}"])
