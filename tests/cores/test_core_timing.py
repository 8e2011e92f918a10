"""One small program for each timing rule of docs/cores.md, and the leaks that follow from them."""

import random
from functools import cache

import pytest

from mupq.sim.shared import LeakKind
from tests.cores import bare
from tests.ct.test_flow import track

W, N = "add.w r12, #1", "mov r12, r12"
SHIFTED = "eor r3, r3, r2, ror #5"

# r0 points to RAM, and r1 to r3 are 0. The return is not counted.
RULES = {
    "m0plus": {
        "adds r3, r1; muls r3, r1": 2,
        "ldr r3, [r0]; str r3, [r0]": 4,
        "cmp r0, r0; bne 1f; 1:": 2,
        "cmp r0, r0; beq 1f; 1:": 3,
        "mov r3, lr; bl 1f; 1: mov lr, r3": 5,
        "adr r3, 1f; adds r3, #1; push {r3}; pop {pc}; .balign 4; 1:": 7,
        "dmb": 3,
    },
    "m3": {
        "mul r3, r2, r1": 1,
        "mla r3, r2, r1, r3": 2,
        "mls r3, r2, r1, r3": 2,
        "cmp r1, #0; it ne; umullne r2, r3, r0, r0": 2,
        "cmp r1, #0; it eq; umulleq r2, r3, r0, r0": 6,
        "mov.w r1, r0; mov.w r2, #0; ldr r3, [r0], #4; ldr.w r3, [r1]": 5,
        "ldr.w r3, [r0]; ldr r3, [r0], #4": 4,
        "ldr.w r3, [r0]; str.w r3, [r0]": 2,
        "ldr.w r3, [r0]; str r3, [r0], #4": 3,
    },
    "m33": {
        "ldr r3, [r0]; str r3, [r0]; ldr r2, [r0]": 3,
        "ldr r3, [r0]; adds r3, #1": 3,
        "ldr r3, [r0]; adds r2, #1; adds r3, #1": 3,
        "ldr r3, [r0, #1]": 3,
        "adds r0, #4; ldr r3, [r0]": 2,
        "ldrd r2, r3, [r0]; adds r2, #1": 3,
        "ldm r0!, {r1-r3}; adds r3, #1": 5,
        f"{SHIFTED}; {SHIFTED}": 3,
        "eor r3, #0x1fc0; adds r3, #1": 3,
        "eor r3, #0x1b1b1b1b; lsls r3, #2; bfi r3, r2, #1, #2; adds r3, #1": 4,
        "ands r3, #0x1fc0; adds r3, #1": 3,
        "adds.w r3, r3, r2, lsl #1; adc r1, r1, #0": 3,
        "ldr r3, [r0]; mla r3, r2, r2, r3; smlabb r3, r2, r2, r3; str r3, [r0]": 4,
        "mul r3, r2, r1; mul r3, r3, r1": 3,
        "muls r3, r2": 2,
        "uadd16 r3, r2, r2; mla r3, r2, r2, r3": 3,
        "uxtab r3, r3, r2; uxtab r3, r3, r2": 2,
        "ldr r3, [r0]; uxtab r3, r3, r2": 3,
        "vmov s0, r3; vmov r3, s0; adds r3, #1": 4,
        "vmov r2, r3, s0, s1; adds r3, #1": 3,
        "vadd.f32 s0, s1, s2; vadd.f32 s0, s0, s2": 3,
        "vfma.f32 s0, s1, s2; vmov s3, r3": 4,
        "adds r3, #1; nop; nop": 2,
        "cmp r1, #0; it eq; moveq r3, #1": 2,
        "cmp.w r1, #0; it eq; moveq r3, #1": 3,
        "cmp r1, #0; bne 1f; 1:": 1,
        "cmp r1, #0; beq 1f; 1:": 3,
        f"cmp r1, #0; {N}; beq 1f; 1: {N}": 4,
        f"cmp r1, #0; {W}; beq 1f; 1:": 4,
        f"b 1f; 1: {W}": 4,
        "adr.w r3, 1f+1; push {r3}; pop {pc}; 1:": 6,
    },
}


@cache
def with_rules(core):
    ending = "; isb" * (core != "m0plus")
    return bare.functions(core, [body + ending for body in [*RULES[core], ""]])


@pytest.mark.parametrize(("core", "body"), [(c, body) for c in RULES for body in RULES[c]])
def test_rule(core, body):
    machine, ram = with_rules(core), bare.MEMORY[core][1] + 0x100
    cycles, empty = (
        machine.call(f"f{n}", ram, 0, 0, 0).cycles
        for n in (list(RULES[core]).index(body), len(RULES[core]))
    )
    assert cycles - empty == RULES[core][body]


L, H, B, MINUS_H, MINUS_B = 0x1234, 0x12340000, 0x12345678, 0x92340000, 0x92345678


@pytest.mark.parametrize(
    ("n", "m", "cycles"),
    [
        (0, MINUS_B, [3, 3, 3, 3]),
        (B, 0, [3, 3, 3, 3]),
        (L, L, [3, 3, 3, 3]),
        (H, H, [3, 5, 3, 5]),
        (MINUS_H, H, [3, 5, 4, 6]),
        (L, MINUS_H, [4, 5, 5, 6]),
        (L, MINUS_B, [4, 5, 5, 6]),
        (MINUS_H, L, [4, 5, 4, 5]),
        (MINUS_B, L, [4, 5, 4, 5]),
        (MINUS_B, H, [4, 6, 5, 7]),
        (H, MINUS_B, [4, 6, 4, 6]),
        (MINUS_B, MINUS_B, [5, 7, 5, 7]),
    ],
)
def test_the_m3s_long_multiplies(n, m, cycles):
    names = ["umull", "umlal", "smull", "smlal"]
    machine = bare.functions("m3", [f"{name} r2, r3, r0, r1" for name in names])
    for index, name in enumerate(names):
        assert machine.call(f"f{index}", n, m, 5, 0).cycles - 2 == cycles[index], name
        a, b = (x - (x >> 31 << 32) * name.startswith("s") for x in (n, m))
        product = machine.registers[3] << 32 | machine.registers[2]
        assert product == (a * b + 5 * name.endswith("lal")) % 2**64


@pytest.mark.parametrize(
    ("core", "body", "kinds"),
    [
        ("m3", "umull r2, r3, r0, r2", [LeakKind.MULTIPLY]),
        ("m3", "smlal r2, r3, r1, r0", [LeakKind.MULTIPLY]),
        ("m3", "umlal r0, r3, r1, r2; mla r0, r0, r0, r0", []),
        ("m3", "tst r0, #1; it eq; mlaeq r3, r2, r2, r3", [LeakKind.CONDITION]),
        ("m3", "udiv r0, r0, r2", [LeakKind.DIVISION]),
        ("m33", "umull r2, r3, r0, r0", []),
        ("m33", "udiv r0, r0, r2", [LeakKind.DIVISION]),
        (
            "m33",
            "tst r0, #1; vseleq.f32 s0, s1, s2; vmov r0, s0; cbz r0, 1f; nop; 1:",
            [LeakKind.BRANCH],
        ),
        ("m0plus", "muls r0, r0", []),
    ],
)
def test_leaks(core, body, kinds):
    assert track(bare.functions(core, [body]), "f0", bare.MEMORY[core][1])[0] == kinds


@pytest.mark.parametrize("core", ["m3", "m33"])
def test_a_condition_is_reported_exactly_when_it_changes_the_time(core):
    rng, ram = random.Random(1), bare.MEMORY[core][1]
    plain = ["ldr r3, [r1]", "str r2, [r1]", "nop", "mov r3, r2", SHIFTED, "mul r2, r3, r3", ""]
    guarded = ["movne r2, r3", "addne r2, r2, r3, ror #3", "mulne r2, r3", "mlane r2, r3, r3, r2"]
    bodies = [
        "; ".join(
            ["tst r0, #1", rng.choice(plain), "it ne", rng.choice(guarded), rng.choice(plain)]
        )
        for _ in range(80)
    ]
    machine, seen = bare.functions(core, bodies), set()
    for n, body in enumerate(bodies):
        varies = len({machine.call(f"f{n}", secret, ram).cycles for secret in range(2)}) > 1
        assert bool(track(machine, f"f{n}", ram)[0]) == varies, body
        seen.add(varies)
    assert seen == {False, True}
