"""Products whose quotient is only an estimate, and the other rules that ML-DSA's ports need."""

import random
from contextlib import nullcontext

import pytest

from mupq.prove import I32, U8, lemma, less
from mupq.prove.estimates import estimated
from mupq.prove.evaluate import exact_extremes, value_of
from mupq.prove.forms import unknown
from mupq.prove.ranges import settled
from mupq.prove.verdicts import NotProved, Refuted
from mupq.prove.words import loose
from tests.prove.test_refusals import attempt

Q = 8380417


def small_estimates(rng):
    """Both kinds of product, with constants that are right or nearly so, and of either sign."""
    q, s, t = rng.randrange(33, 200), rng.randrange(1, 5), rng.randrange(1, 5)
    a, b = (unknown(name, rng.choice((0, -99, 7)), rng.randrange(50, 200)) for name in "ab")
    sign, off = rng.choice((1, -1)), rng.randrange(-1, 2)
    top = (a + off >> s) * (b + (b >> 4) * off >> t)
    yield (a * b - (top >> 3) * (8 << s + t) + (top >> 6) * off) * sign + off * a
    z = rng.randrange(-q, q)
    whole = (z << s) // q + off
    inner = settled(a * whole + (a >> s) * ((z << 2 * s) // q - (whole << s)))
    yield (a * z - ((a >> s) * whole + (inner >> s)) * q) * sign + b * off


def test_an_estimated_interval_holds_every_value():
    rng, narrowed = random.Random(0), 0
    for x in (x for _ in range(150) for x in small_estimates(rng) if not isinstance(x, int)):
        (lo, hi), (least, most) = estimated(x), exact_extremes(x)
        assert lo <= least <= most <= hi
        narrowed += 2 * (hi - lo) < x.hi - x.lo
    assert narrowed > 200


def test_rewritings_keep_the_value():
    rng, x, y = random.Random(0), unknown("x", -(2**23), 2**23), unknown("y", 0, 2**20)
    forms = [
        lambda x, y, f: f(x % 256 * 3 + (x >> 8) * 768 + y),
        lambda x, y, f: f(x % 256 + (x + 1 >> 8) * 256 + y),
        lambda x, y, f: f(x % 256 + (x >> 8) * 512),
        lambda x, y, f: (y * 77 + 5 ^ x + 2**23) >> 9,
        lambda x, y, f: (y * 77 + 5 ^ x + 2**23) // 24,
    ]
    for _ in range(50):
        at = {"x": rng.randrange(x.lo, x.hi) | rng.choice((0, 255)), "y": rng.randrange(y.hi)}

        def chosen(atom, at=at):
            return at[atom.detail]

        for form in forms:
            assert value_of(form(x, y, settled), chosen) == form(*at.values(), int)
        large = (x * 3 - y + 1) * rng.getrandbits(60)
        assert value_of(loose(large) - large, chosen) % 2**32 == 0


def multiplies(most):
    def text(c):
        a, b = c.number("a", 0, int(1.04 * Q)), c.number("b", 0, int(most * Q))
        c.ensure(c.result(I32), within=(0, int(1.5 * Q)), congruent=[a * b], modulo=Q)

    return text


PRODUCT = (
    f"mul r2, r0, r1; lsr r0, #7; lsr r1, #8; mul r0, r1; lsr r1, r0, #18; set r3, {Q}; "
    "add r0, r1, r0, lsr #8; mls r2, r0, r3, r2; lsr r0, r2, #23; mls r0, r0, r3, r2"
)


@pytest.mark.parametrize(
    ("old", "new", "most"),
    [
        ("", "", 1.9),
        ("r0, #18", "r0, #19", 1.52),
        ("mls r2", "add r0, #1; mls r2", 1.52),
        ("lsr r0, #7", "add r0, #1; lsr r0, #7", 1.52),
    ],
    ids=["a larger factor", "a poor estimate", "one too many", "a top half that may be too large"],
)
def test_an_estimate_that_may_be_too_far_off(old, new, most):
    attempt(PRODUCT, "a, b", multiplies(1.52))
    with pytest.raises(NotProved, match="must lie in"):
        attempt(PRODUCT.replace(old, new), "a, b", multiplies(most))


def test_the_whole_product_may_come_after_its_estimate():
    late = PRODUCT.replace("mul r2, r0, r1", "mov r2, r0; mov r12, r1")
    attempt(late.replace("mls r2", "mul r2, r12; mls r2"), "a, b", multiplies(1.52))


def test_a_multiple_that_is_reached_by_a_ratio():
    def run(ratio):
        body = f"set r1, 0x12345679; mul r0, r1; set r1, {ratio}; mul r0, r1"
        attempt(body, "x", lambda c: c.returns(c.number("x", 0, 2**30) * 3))

    run(ratio := 3 * pow(0x12345679, -1, 2**32) % 2**32)
    with pytest.raises(Refuted):
        run(ratio ^ 2**31)


def test_a_lemma_with_one_exception():
    lemma("sums are small", lambda x, y: less(2000, x + y), [(0, 1000)] * 2)
    with pytest.raises(Refuted, match="needs that sums are smaller"):
        lemma("sums are smaller", lambda x, y: less(1999, x + y), [(0, 1000)] * 2)


@pytest.mark.parametrize(
    ("provided", "change", "holds"),
    [
        ((0, 255), "", True),
        ((0, 256), "", False),
        ((-1, 255), "", False),
        ((0, 255), "cmp r2, #255; it eq; moveq r2, #0", False),
    ],
)
def test_a_field_that_spoils_the_next_unless_it_fits(provided, change, holds):
    body = f"ldrb r2, [r0]; ldrb r3, [r0, #1]; sub r2, r1; sub r3, r1; {change}; "
    body += "orr r2, r2, r3, lsl #8; strh r2, [r0]"

    def subtracts(c):
        z, d = c.updates("z", U8, 2), c.number("d", -9, 9)
        c.ensure(z, equals=lambda: [x - d for x in z], provided=provided)

    with nullcontext() if holds else pytest.raises(NotProved, match="must equal"):
        attempt(body, "z, d", subtracts)
