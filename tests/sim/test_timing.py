"""One small program for each timing rule of docs/simulator.md."""

import random
from collections import Counter

import pytest

from mupq.sim.profiler import profile_call
from tests.sim import bare, sequences
from tests.sim.test_flash import ALL, SET

SRAM1, SRAM2, CCM = 0x20000100, 0x2001C000, 0x10000000
RETURN = 2
LOAD, WORDS = "first load of a run", "words transferred"
ADDRESS, BANK = "address from the instruction before", "load from another memory"
AFTER_STORE, INDEXED = "load after a store", "store with a register offset"
UNALIGNED, FETCH = "unaligned data", "fetch of unaligned code"
BRANCH, LONG = "taken branch", "multi-cycle operation"
SLOW = "load from slow RAM"
W = "add.w r12, #1"
N = "adds r3, #0"

# r0 points to a word that points to itself, r1 to flash, and r2 is 0.
RULES = {
    "data": (f"{W}; eor r3, r3, r2, ror #5; {N}", 3, {}),
    "multiply": ("mla r3, r2, r2, r3; umaal r3, r12, r2, r2; smlad r3, r3, r3, r3", 3, {}),
    "vmov": ("vmov s0, r3; vmov r3, s0", 2, {}),
    "vmov of two": ("vmov s0, s1, r2, r3", 2, {LONG: 1}),
    "float": ("vadd.f32 s0, s1, s2; vfma.f32 s0, s1, s2; vdiv.f32 s0, s1, s2", 18, {LONG: 15}),
    "divide zero": ("udiv r3, r2, r0", 2, {LONG: 1}),
    "divide small": ("udiv r3, r1, r0", 3, {LONG: 2}),
    "divide large": ("mov.w r3, #1; mvn r2, #0; udiv r3, r2, r3", 14, {LONG: 11}),
    "load": ("ldr r3, [r0]", 2, {LOAD: 1}),
    "run of loads": ("ldr r3, [r0]; ldrh r3, [r0]; vldr s0, [r0]; ldrb r3, [r0, r2]", 5, {LOAD: 1}),
    "use of a load": (f"ldr r3, [r0]; {N}", 3, {LOAD: 1}),
    "pointer chase": ("ldr r3, [r0]; ldr r3, [r3]", 4, {LOAD: 1, ADDRESS: 1}),
    "post-index twice": ("ldr r3, [r0], #4; ldr r3, [r0], #4", 4, {LOAD: 1, ADDRESS: 1}),
    "post-index last": ("ldr.w r3, [r0, #4]; ldr r3, [r0], #8", 3, {LOAD: 1}),
    "flash and RAM": ("ldr r3, [r1]; ldr r3, [r0]", 4, {LOAD: 1, BANK: 1}),
    "flash twice": ("ldr r3, [r1]; ldr r3, [r1]", 3, {LOAD: 1}),
    "SRAM2": (f"set r1, {SRAM2}; ldr r3, [r0]; ldr r3, [r1]", 7, {LOAD: 1, BANK: 1, SLOW: 1}),
    "slow run": (
        f"set r1, {SRAM2}; {N}; ldr r3, [r1]; ldr r3, [r1]; str r3, [r1]",
        7,
        {LOAD: 1, SLOW: 1},
    ),
    "slow words": (f"set r1, {SRAM2}; {N}; ldrd r2, r3, [r1]", 7, {WORDS: 2, SLOW: 1}),
    "slow store": (f"set r1, {SRAM2}; {N}; str r3, [r1]", 4, {}),
    "CCM": (f"set r1, {CCM}; ldr r3, [r0]; ldr r3, [r1]", 6, {LOAD: 1, BANK: 1}),
    "new address": ("adds r0, #4; ldr r3, [r0]", 4, {LOAD: 1, ADDRESS: 1}),
    "older address": (f"adds r0, #4; {N}; ldr r3, [r0]", 4, {LOAD: 1}),
    "stores": ("str r3, [r0]; strh r3, [r0]; str r3, [r0], #4", 3, {}),
    "indexed store": ("str r3, [r0, r2]", 2, {INDEXED: 1}),
    "load, store": ("ldr r3, [r0]; str r3, [r0]", 2, {LOAD: 1}),
    "load, indexed store": ("ldr r3, [r0]; str r3, [r0, r2]", 3, {LOAD: 1}),
    "flash load, store": ("ldr r3, [r1]; str r3, [r0]", 3, {LOAD: 1}),
    "store, load": ("str r3, [r0]; ldr r3, [r0]", 4, {LOAD: 1, AFTER_STORE: 1}),
    "post-index store, load": ("str r3, [r0], #4; ldr r3, [r0]", 4, {LOAD: 1, ADDRESS: 1}),
    "store, load many": ("str r3, [r0]; ldm r0!, {r2, r3}", 5, {WORDS: 2, AFTER_STORE: 1}),
    "load, nop": ("ldr r3, [r0]; nop", 2, {LOAD: 1}),
    "dual": ("ldrd r2, r3, [r0]; strd r2, r3, [r0]", 6, {WORDS: 4}),
    "dual, load": ("ldrd r2, r3, [r0]; ldr r3, [r0]", 5, {WORDS: 2, LOAD: 1}),
    "many": ("push {r4-r11}; vldm r0, {s0-s4}; pop {r4-r11}", 24, {WORDS: 21}),
    "odd halfword": ("ldrh r3, [r0, #1]", 3, {LOAD: 1, UNALIGNED: 1}),
    "half-aligned word": ("str r3, [r0, #2]", 2, {UNALIGNED: 1}),
    "odd word": ("ldr r3, [r0, #1]", 4, {LOAD: 1, UNALIGNED: 2}),
    "behind unaligned": ("ldr r3, [r0, #2]; ldr r3, [r0]", 5, {LOAD: 1, UNALIGNED: 2}),
    "branch": ("b 1f; nop; 1:", 2, {BRANCH: 1}),
    "not taken": ("cmp r2, #0; bne 1f; 1:", 2, {}),
    "loop": ("movs r2, #10; 1: subs r2, #1; bne 1b", 30, {BRANCH: 9}),
    "cbz": ("cbz r2, 1f; nop; 1:", 3, {BRANCH: 2}),
    "to a register": ("adr.w r3, 1f+1; bx r3; nop; 1:", 4, {BRANCH: 2}),
    "to a new lr": ("mov r2, lr; adr.w lr, 1f+1; bx lr; 1: mov lr, r2; nop", 7, {BRANCH: 2}),
    "by a load": ("adr.w r3, 1f+1; push {r3}; pop {pc}; 1:", 8, {WORDS: 2, BRANCH: 3}),
    "to unaligned code": (f"b 1f; 1: {W}", 4, {BRANCH: 1, FETCH: 1}),
    "folded IT": ("cmp r2, #0; it eq; moveq r3, #1", 2, {}),
    "IT after a wide one": ("cmp.w r2, #0; it eq; moveq r3, #1", 3, {}),
    "skipped load": ("cmp r2, #0; it ne; ldrne r3, [r0]", 2, {}),
    "unaligned code alone": (f"{N}; {W}; {W}; {W}; {W}; {W}", 6, {}),
    "aligned behind a load": (f"ldr.w r3, [r0]; {W}; {W}; {W}; {W}", 6, {LOAD: 1}),
    "two unaligned behind a load": (f"ldr r3, [r0]; {W}; {W}", 4, {LOAD: 1}),
    "three behind a load": (f"ldr r3, [r0]; {W}; {W}; {W}; {W}", 7, {LOAD: 1, FETCH: 1}),
    "three behind a store": (f"str r3, [r0]; {W}; {W}; {W}; {W}", 6, {FETCH: 1}),
    "behind a branch not taken": (f"cmp.w r2, #0; bne 1f; {W}; {W}; {W}; 1:", 6, {FETCH: 1}),
}


@pytest.mark.parametrize("rule", RULES)
def test_rule(rule):
    body, cycles, stalls = RULES[rule]
    machine = bare.function(body)
    machine.write(SRAM1, SRAM1.to_bytes(4, "little"))
    arguments = (SRAM1, bare.FLASH, 0)
    sites = profile_call(machine, "f", *arguments).sites[:-1]
    found = sum((Counter(site.stalls) for site in sites), Counter())
    assert (machine.call("f", *arguments).cycles - RETURN, found) == (cycles, stalls)


@pytest.mark.parametrize(("acr", "count", "turns"), [(0, 150, 8), (5 | ALL, 60, 4)])
def test_remembered_cycles_equal_those_counted_one_by_one(acr, count, turns):
    """A budget that is nearly spent makes the simulator go by single instructions."""
    rng = random.Random(1)
    bodies = sequences.sequences(rng, sequences.EVERY_CLASS, count, length=20)
    fast, slow = (bare.machine(f"{sequences.source(bodies)}\n{SET}") for _ in range(2))
    for machine in (fast, slow):
        machine.call("start_fpu")
        machine.call("set_acr", acr)
    for n in [*range(len(bodies))] * turns:
        state, memory = sequences.start_state(rng), rng.randbytes(sequences.DATA_BYTES)
        result = sequences.run_on(fast, n, state, memory)
        assert result == sequences.run_on(slow, n, state, memory, budget=2000)
        assert (fast.cycles, fast.instructions) == (slow.cycles, slow.instructions), bodies[n]
