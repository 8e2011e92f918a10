"""Taint follows every secret bit, and not many others."""

import random

import pytest

from mupq.sim.shared import LeakKind
from mupq.sim.taint import Tracker
from tests.sim import bare
from tests.sim.sequences import CLASSES, DATA, DATA_BYTES, run_on, sequences, source, start_state

SP, PC, N = 13, 15, 48
ALL = 0xFFFFFFFF
BRANCH, CONDITION, ADDRESS, DIVISION, *_ = LeakKind


def some_bits(rng):
    sparse = rng.getrandbits(32) & rng.getrandbits(32) & rng.getrandbits(32)
    return rng.choice([0, 0, 0, 0, 1 << rng.randrange(32), sparse, 0xFFFF, ALL])


@pytest.mark.parametrize("name", CLASSES)
def test_public_bits_and_time_do_not_depend_on_secret_bits(name):
    """Run each sequence again with other secrets. Unless a leak was reported, the time and every
    bit that is still called public must come out the same."""
    rng, compared = random.Random(name), 0
    bodies = sequences(rng, CLASSES[name], 250, length=3)
    machine = bare.machine(source(bodies))
    machine.call("start_fpu")
    for n, body in enumerate(bodies):
        state, memory = start_state(rng), rng.randbytes(DATA_BYTES)
        masks = [0 if index in (SP, PC) else some_bits(rng) for index in range(N)]
        masks += [int(rng.random() < 0.2) for _ in range(4)] + [0, rng.choice([0, 0, 15]), 0]
        memory_mask = rng.getrandbits(8 * DATA_BYTES) & rng.getrandbits(8 * DATA_BYTES)
        with Tracker(machine) as tracker:
            for index, mask in enumerate(masks):
                tracker.registers[index] = mask
            tracker.set_masks(DATA, memory_mask.to_bytes(DATA_BYTES, "little"))
            start = machine.cycles
            registers, after = run_on(machine, n, state, memory)
            cycles = machine.cycles - start
            if tracker.leaks():
                continue
            secret = [*tracker.registers[: len(state)], as_number(tracker.masks(DATA, DATA_BYTES))]
        compared += 1
        for _ in range(4):
            other = [x ^ mask & rng.getrandbits(32) for x, mask in zip(state, masks, strict=True)]
            flips = memory_mask & rng.getrandbits(8 * DATA_BYTES)
            other_memory = (as_number(memory) ^ flips).to_bytes(DATA_BYTES, "little")
            start = machine.cycles
            again, after_again = run_on(machine, n, other, other_memory)
            rows = zip(
                [*registers, as_number(after)],
                [*again, as_number(after_again)],
                secret,
                strict=True,
            )
            assert [i for i, (a, b, mask) in enumerate(rows) if (a ^ b) & ~mask] == [], body
            assert machine.cycles - start == cycles, body
    assert compared > 50


def test_a_condition_is_reported_exactly_when_it_changes_the_time():
    """IT blocks on secret bits, among loads, stores and both widths."""
    rng, seen = random.Random(1), set()
    plain = ["ldr r3, [r1]", "str r2, [r1]", "nop", "mov r3, r2", "add.w r3, r2, #9", ""]
    guarded = ["it ne; movne r2, #1", "it eq; addeq.w r2, #9", "ite ne; movne r2, #1; moveq r3, #1"]
    for _ in range(40):
        around = [rng.choice(plain) for _ in range(5)]
        parts = ["tst r0, #1", around[0], rng.choice(guarded), rng.choice(["", guarded[0]])]
        body = "; ".join(
            [*parts, around[1], "tst r0, #2", around[2], rng.choice(guarded), *around[3:]]
        )
        machine = bare.function(body)
        varies = len({machine.call("f", secret, bare.RAM, 8).cycles for secret in range(4)}) > 1
        assert bool(track(machine)[0]) == varies, body
        seen.add(varies)
    assert seen == {False, True}


def as_number(data):
    return int.from_bytes(data, "little")


def track(machine, function="f", ram=bare.RAM):
    """The leaks, and the secret bits of r0. That is secret, r1 points to RAM, and r2 is 8."""
    with Tracker(machine) as tracker:
        tracker.registers[0] = ALL
        machine.call(function, 4, ram, 8, 1)
        return [leak.kind for leak in tracker.leaks()], tracker.registers[0]


@pytest.mark.parametrize(
    ("body", "kinds"),
    [
        ("cmp r0, #1; beq 1f; 1:", [BRANCH]),
        ("cbz r0, 1f; nop; 1:", [BRANCH]),
        ("cmp r0, #1; it eq; bxeq lr", [BRANCH]),
        ("and r0, #1; tbb [pc, r0]; .byte 1, 1", [BRANCH]),
        ("and r0, #2; add lr, r0", [BRANCH]),
        ("and r0, #2; add r0, lr; push {r0}; pop {pc}", [BRANCH]),
        ("cmp r0, #1; it eq; ldreq r2, [r1]", [CONDITION]),
        ("cmp r0, #1; it ne; strne r2, [r1]", [CONDITION]),
        ("cmp r0, #1; it ne; udivne r2, r2, r2", [CONDITION]),
        ("tst r0, #1; it ne; movne r2, #1; it eq; moveq r3, #1", [CONDITION]),
        ("tst r0, #1; ite ne; movne r2, #1; moveq r3, #1", []),
        ("and r0, #0xF0; msr basepri, r0; mrs r3, basepri; cbz r3, 1f; nop; 1:", [BRANCH]),
        ("msr primask, r0; mrs r3, primask; cbz r3, 1f; nop; 1:", [BRANCH]),
        ("msr psp, r0; mrs r3, psp; cbz r3, 1f; nop; 1:", [BRANCH]),
        ("msr basepri, r2; mrs r3, basepri; cbz r3, 1f; nop; 1:", []),
        ("ldr r1, =0xE000E014; str r0, [r1]; ldr r3, [r1]; cbz r3, 1f; nop; 1:", [BRANCH]),
        ("ldrb r2, [r1, r0]", [ADDRESS]),
        ("add r1, r0; stm r1!, {r2, r3}", [ADDRESS]),
        ("udiv r2, r0, r2", [DIVISION]),
        ("sdiv r2, r2, r0", [DIVISION]),
        ("vmov s0, r0; vsqrt.f32 s1, s0", [DIVISION]),
        ("vmov s5, r0; movs r0, #0; vmov r3, s5; cbz r3, 1f; nop; 1:", [BRANCH]),
        ("vmov s0, r0; vcmp.f32 s0, #0; vmrs APSR_nzcv, fpscr; bgt 1f; 1:", [BRANCH]),
        ("cmp r0, #1; it eq; moveq r2, #4; ldr r2, [r1, r2]", [ADDRESS, CONDITION]),
        ("usub8 r3, r0, r2; sel r2, r2, r2; ldr r2, [r1, r2]", [ADDRESS]),
        ("strb r0, [r1, #1]; ldrb r2, [r1]; cbz r2, 1f; nop; 1:", []),
        ("strb r0, [r1, #1]; ldrb r2, [r1, #1]; cbz r2, 1f; nop; 1:", [BRANCH]),
        ("cmp r0, #1; ite eq; moveq r0, r2; addne r0, r2; umull r2, r3, r0, r0", []),
        ("lsls r3, r0, #1; cmp r2, #1; beq 1f; 1: udiv r2, r2, r2", []),
        ("adds r3, r0, r0; movs r3, #0; beq 1f; 1:", []),
        ("pkhbt r3, r2, r0, lsl #16; uxth r3, r3; ldr r2, [r1, r3]", []),
    ],
)
def test_what_is_a_leak(body, kinds):
    assert track(bare.function(body))[0] == kinds


@pytest.mark.parametrize(
    ("body", "mask"),
    [
        ("eors r0, r0", 0),
        ("subs r0, r0", 0),
        ("cmp r2, #0; sbcs r0, r0", 0),
        ("and r0, #0xF0; ror r0, #8", 0xF0000000),
        ("orr r0, #0xFF", 0xFFFFFF00),
        ("and r0, #3; add r0, #1", 7),
        ("lsrs r0, #31; negs r0, r0", ALL),
        ("bfi r2, r0, #8, #4; rev r0, r2", 0x000F0000),
        ("lsls r0, r2", 0xFFFFFF00),
        ("uxth r0, r0; sadd16 r0, r0, r2", 0xFFFF),
        ("movt r0, #1", 0xFFFF),
    ],
)
def test_public_bits_stay_public(body, mask):
    assert track(bare.function(body)) == ([], mask)
