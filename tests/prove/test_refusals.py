"""What the prover must not accept, on code of a few instructions."""

import random

import pytest

from mupq.prove import BYTES, I16, I32, U8, U32, diagrams, is_zero, kernel, less
from mupq.prove.core import Code
from mupq.prove.evaluate import extremes
from mupq.prove.forms import unknown
from mupq.prove.proving import Subject, prove
from mupq.prove.verdicts import NotProved, Refuted, Undecided
from tests.sim import bare


def attempt(body, parameters, text, unaligned=True):
    image = bare.assemble(f"function f; {body}; bx lr")
    subject = Subject(Code(image.read, unaligned), lambda name: image.symbol("f"), {})
    return prove(kernel(parameters)(text), subject)


def copies(c):
    c.ensure(c.writes("out", U32, 1), equals=c.reads("in", U32.aligned(1), 1))


COPY = "ldr r2, [r1]; str r2, [r0]"


def test_a_copy_is_proved_only_where_the_core_takes_any_address():
    assert attempt(COPY, "out, in", copies) == 1
    with pytest.raises(Refuted, match="may not be aligned"):
        attempt(COPY, "out, in", copies, unaligned=False)


@pytest.mark.parametrize(
    ("body", "verdict", "reason"),
    [
        (f"{COPY}; vadd.f32 s0, s0, s0", Undecided, "does not model"),
        (f"{COPY}; mrs r2, primask", Undecided, "no special register"),
        (f"{COPY}; cbz r2, 1f; nop; 1:", Undecided, "a branch depends"),
        (f"{COPY}; ldrb r2, [r1]; ldrb r2, [r1, r2]", Undecided, "address depends"),
        (f"orr r1, #1; {COPY}", Undecided, "address depends"),
        (f"{COPY}; movs r4, #0", Undecided, "may not preserve r4"),
        (f"{COPY}; vmov s16, r2", Undecided, "may not preserve s16"),
        (f"{COPY}; str r2, [sp, #-4]", Refuted, "below SP"),
        (f"{COPY}; str r2, [sp]", Refuted, "of the stack"),
        (f"{COPY}; strb r2, [r0, #-1]", Refuted, "writes bytes -1 to -1 of out"),
        ("ldm r1, {r2, r3}; str r2, [r0]", Refuted, "reads bytes 0 to 7 of in"),
        ("ldr r2, [r1]; strh r2, [r0]", Refuted, "must equal"),
        ("ldr r2, [r1]; add r2, r3; str r2, [r0]", Refuted, "must equal"),
        ("ldr r2, [r1]; cmp r2, #77; it eq; moveq r2, #78; str r2, [r0]", NotProved, "must equal"),
    ],
)
def test_what_is_not_a_copy(body, verdict, reason):
    with pytest.raises(verdict, match=reason):
        attempt(body, "out, in", copies)


def test_a_wrap_that_a_reduction_hides():
    """The result is in range either way."""
    body = (
        "ldr r1, [r0]; sadd16 r1, r1, r1; sxth r1, r1; set r2, 1290167; movw r3, #3329; "
        "smmulr r2, r1, r2; mls r1, r2, r3, r1; strh r1, [r0]"
    )

    def reduces(size):
        return lambda c: c.ensure(c.updates("a", I16, 2, size), 1665, modulo=3329, at=range(1))

    attempt(body, "a", reduces(16383))
    with pytest.raises(Undecided, match=r"exact modulo 3329.*may wrap, with \[-32768, 32768\]"):
        attempt(body, "a", reduces(16384))


@pytest.mark.parametrize(
    ("joins", "problem"),
    [
        ("orr r0, r2, r3", ""),
        ("orrs r0, r2, r3; it ne; movne r0, #1", ""),
        ("orrs r0, r2, r3; it eq; moveq r0, #1", "may"),
        ("orr r0, r2, r3; cmp r2, #0; it ne; movne r0, #0", "may"),
        ("eor r0, r2, r3", "may be 0"),
        ("add r0, r2, r3", "may be 0"),
        ("orr r0, r2, r3, lsl #1", "may be 0"),
        ("orr r0, r2, r3; bic r0, #0x100", "may be 0"),
        ("orr r0, r2, r3; orr r0, r1", "may not be 0"),
    ],
)
def test_a_comparison_must_see_each_bit_and_no_more(joins, problem):
    body = "ldr r2, [r0]; ldr r3, [r1]; eor r2, r3; "
    body += f"ldr r3, [r0, #4]; ldr r1, [r1, #4]; eor r3, r1; {joins}"

    def compares(c):
        c.returns_zero_if(c.reads("a", U8, 8), equal=c.reads("b", BYTES, 8))

    if not problem:
        attempt(body, "a, b", compares)
        return
    with pytest.raises(Undecided, match=problem):
        attempt(body, "a, b", compares)


def test_a_result_may_not_depend_on_what_a_register_held():
    with pytest.raises(Undecided, match="may depend on what r3 held"):
        attempt("and r3, #1; str r3, [r0]", "out", lambda c: c.ensure(c.writes("out", I32, 1), 1))


@pytest.mark.full
def test_one_wrong_input_in_billions_is_found():
    """These take the two shortcuts of the exhaustive search, and the diagrams."""
    x, y, rng = unknown("x", 0, 2**16 - 1), unknown("y", 0, 2**16 - 1), random.Random(0)
    for a, b in [(0, 0), (2**16 - 1, 2**16 - 1), (rng.randrange(2**16), rng.randrange(2**16))]:
        assert extremes(is_zero(x + y - a - b)) == (0, 1)
        both = is_zero(x - a) & is_zero(y - b)
        assert extremes(both) == (0, 1)
        assert not diagrams.are_equal(less(x, y) ^ both, less(x, y))
    assert diagrams.are_equal((x ^ y) + 2 * (x & y), x + y)
