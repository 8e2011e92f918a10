"""Blocks through the register allocator, run on the simulator."""

import math
import random
import re
import struct
from dataclasses import replace

import pytest

from mupq.gen.cost import costs_of
from mupq.gen.ir import Address, Block, constant, load, on_demand, op, require, store
from mupq.gen.registers import allocate, anneal
from mupq.gen.spill import M4, REGISTERS, Crowded, Space
from mupq.measure import multipliers
from mupq.model.cores import CORES
from mupq.paths import ROOT

NO_FPU = replace(M4, features=M4.features - {"fpu"}, fpu="")
WORDS = 48


def run(code, space, words):
    """The words at r0 after the code. The directives refuse what the core does not have."""
    head = [".syntax unified", ".thumb", f".cpu cortex-{space.core.name}"]
    head += [f".fpu {space.core.fpu or 'softvfp'}", ".global f", ".type f, %function", "f:"]
    body = ["sub sp, #400", *code.setup, *code.lines, "add sp, #400", ".cpu cortex-m4"]
    frame = ["b 2f", "1: push {lr}", *body, "pop {pc}", ".ltorg", ".fpu fpv4-sp-d16"]
    frame += ["2: push {r4-r11, lr}", "vpush {s16-s31}", "bl 1b", "vpop {s16-s31}"]
    with multipliers.load("\n".join([*head, *frame, "pop {r4-r11, pc}", ""])) as machine:
        at = machine.alloc(struct.pack(f"<{len(words)}I", *words))
        machine.call("f", at)
        return list(struct.unpack(f"<{len(words)}I", machine.read(at, 4 * len(words))))


def tangle(rng, words, thumb2):
    """Random arithmetic in place, and the words that it should leave."""
    block = Block()
    pool = [(block.load("r0", 4 * i), word) for i, word in enumerate(words)]
    pool += [(constant(word), word) for word in (7, 0x12345678, 0xFFFF0000)]
    for _ in range(2 * len(words)):
        (a, x), (b, y), (c, z), (d, w) = rng.choices(pool, k=4)
        if thumb2 and rng.random() < 0.5:
            results, total = block.op("umaal", a, b, c, d, writes=2, tied=2).results, x + y + z * w
        else:
            results = block.op("adds", a, b, tied=1), block.op("adcs", c, d, tied=1)
            total = x + y + (z + w << 32)
        pool += zip(results, (total % 2**32, total // 2**32 % 2**32), strict=True)
    chosen = rng.choices(pool, k=len(words))
    for i, (value, _) in enumerate(chosen):
        block.store("r0", 4 * i, value)
    return block, [word for _, word in chosen]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("core", [M4, NO_FPU, CORES["m0"]], ids=["fpu", "stack", "thumb"])
def test_spilled_code_keeps_its_meaning(core, seed):
    rng, thumb2 = random.Random(seed), "thumb2" in core.features
    words = [rng.getrandbits(32) for _ in range(WORDS if thumb2 else 16)]
    block, expected = tangle(rng, words, thumb2)
    space = Space(core, ["r0"])
    code = allocate(block.order(), space)
    assert code.slots > len(space.spare)
    assert run(code, space, words) == expected


def test_annealing_saves_cycles_and_keeps_the_meaning():
    space, words = Space(M4, ["r0", *REGISTERS[4:]]), [3, 50, 700, 9000, 0, 0, 0, 0]
    x = [load(Address("r0", 4 * i, stable=True)) for i in range(4)]
    sums = [x[0] + x[1], x[2] + x[3], x[0] - x[1], x[2] - x[3]]
    goals = [store(Address("r0", 16 + 4 * i), value) for i, value in enumerate(sums)]
    best = anneal(goals, space, moves=20)
    assert best.cycles < anneal(goals, space, moves=0).cycles
    assert run(best, space, words)[4:] == [53, 9700, -47 % 2**32, -8300 % 2**32]


def test_code_with_too_little_room_is_refused():
    block, _ = tangle(random.Random(0), [0] * WORDS, thumb2=True)
    with pytest.raises(Crowded, match="13 registers are too few"):
        allocate(block.order(), Space(M4, ["r0"], first_slot=None))
    with pytest.raises(ValueError, match="flags"):
        anneal(on_demand(block.goals), Space(), moves=1)


def test_bounds_follow_the_arithmetic_until_it_may_wrap():
    x = load(Address("r0", 0), bound=1000)
    assert (x * -3 - op("add.w", x, x, "lsl #2")).bound == 8000
    assert (x * 2**22).bound == op("eor.w", x, x).bound == math.inf
    assert op("sadd16", x * 32, x).bound == math.inf
    with pytest.raises(OverflowError, match="a sum can reach 2000"):
        require((x + x).bound, 1999, "a sum")


@pytest.mark.parametrize("core", CORES.values(), ids=CORES)
def test_every_core_has_costs(core):
    assert costs_of(core).cycles([]) == 0


@pytest.mark.parametrize("core", [M4, NO_FPU], ids=["fpu", "stack"])
def test_the_example_in_the_docs(core, program, tmp_path, capsys, monkeypatch):
    script = re.search(r"```python\n(.*?)```", (ROOT / "docs/generators.md").read_text(), re.S)[1]
    monkeypatch.setattr("sys.argv", ["", "chosen"])
    monkeypatch.setattr("mupq.model.cores.CORES", {"chosen": core})
    exec(script, {})
    (source := tmp_path / "scale_add.S").write_text(capsys.readouterr().out)
    monkeypatch.undo()
    assert ("vmov" in source.read_text()) == (core is M4)
    machine, terms = program([source], ["scale_add"]), range(-(2**20), 2**20, 2**15)
    r = machine.alloc(struct.pack("<64i", *range(64)))
    machine.call("scale_add", r, machine.alloc(struct.pack("<64i", *terms)))
    for i, found in enumerate(struct.unpack("<64i", machine.read(r, 256))):
        assert found % 3329 == (i + 1000 * terms[i]) % 3329 and abs(found) < 2 * 3329
