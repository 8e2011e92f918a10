"""The scheduler and allocator of mupq.gen, on programs that need more registers than they get."""

import importlib
import random
import re

import pytest

from mupq.gen.allocate import ANYWHERE, Places, place_block
from mupq.gen.compact import CompactLoop
from mupq.gen.program import Boundary, Operation, Program, Room, Schedule
from mupq.gen.tune import Effort, anneal, respill, turn_leads
from mupq.paths import ROOT

ROOM = Room(registers=4, stack_slots=16, fp_registers=2)
INPUTS = {"v0": "r0", "v1": "r1", "v2": "r2"}


def tangle(seed):
    """Subtractions among earlier values, all of which reach the result. Also gives that result."""
    rng, operations = random.Random(seed), {}
    values = dict(zip(INPUTS, (1000003, 77777, 31), strict=True))

    def subtract(left, right):
        name = f"v{len(values)}"
        operations[name] = Operation("sub {0}, {1}, {2}", (left, right))
        values[name] = values[left] - values[right]
        return name

    for _ in range(12):
        result = subtract(*rng.sample(sorted(values), 2))
    for name in list(values):
        result = subtract(name, result)
    return Program(operations, Boundary(set(INPUTS)), Boundary({result})), result, values


def execute(lines, places):
    for line in lines:
        mnemonic, operands = line.split("//")[0].replace("sp, ", "sp").split(None, 1)
        target, *sources = operands.strip().split(", ")
        if mnemonic == "str.w":
            places[sources[0]] = places[target]
        else:
            places[target] = places[sources[0]] - sum(places[s] for s in sources[1:])


@pytest.mark.parametrize("seed", [0, 2])
def test_tuning_keeps_the_meaning_and_saves_cycles(seed):
    program, result, values = tangle(seed)
    first = respill(program, list(program.operations), ROOM.registers)
    before, _ = anneal(first, ROOM, Effort(0))
    after, tuned = anneal(first, ROOM, Effort(50_000))
    assert after < before
    for schedule in (first, Schedule.parse(program, tuned.words())):
        block = place_block(schedule, ROOM, {}, Places(INPUTS, {}, {}), ANYWHERE)
        places = {register: values[name] for name, register in INPUTS.items()}
        execute(block.lines(), places)
        assert places[block.exit().registers[result]] == values[result]


def test_a_schedule_that_misses_an_operation_is_refused():
    program, _, _ = tangle(0)
    with pytest.raises(ValueError, match="each operation"):
        Schedule.parse(program, list(program.operations)[1:])


def test_a_schedule_that_overbooks_the_registers_is_refused():
    program, _, _ = tangle(0)
    unspilled = Schedule.parse(program, list(program.operations))
    with pytest.raises(ValueError, match="no place is left"):
        place_block(unspilled, ROOM, {}, Places(INPUTS, {}, {}), ANYWHERE)


@pytest.fixture
def compact(monkeypatch):
    """The plan of Keccak's compact loop, which is what the searches for small code are for."""
    monkeypatch.syspath_prepend(ROOT / "common/keccak/thumb2")
    return importlib.import_module("plan").COMPACT


def test_the_search_counts_the_bytes_that_the_allocator_makes(compact):
    schedule = compact.schedule("inner")
    lines = CompactLoop(schedule, fresh="rc", next_fresh="more").lines()
    size = sum(2 if re.match(r" *(eors|bics|(ldr|str) +r[0-7],)", line) else 4 for line in lines)
    anneal(schedule, compact.room._replace(code_bytes=size), Effort(0), compact.core)
    with pytest.raises(ValueError, match="no schedule that fits"):
        anneal(schedule, compact.room._replace(code_bytes=size - 2), Effort(0), compact.core)


def test_turning_leads_leaves_fewer_rotations(compact):
    def unshifted(turned):
        operations = steady_round(compact.order(), turned).program.operations
        return sum(not operation.shifts for operation in operations.values())

    steady_round = importlib.import_module("rounds").steady_round
    program, held = steady_round(compact.order()).program, {"a00e", "a00o", "b00e", "b00o"}
    turned = turn_leads(program, dict.fromkeys(program.operations, 1), held, Effort(20_000, 1, 0.3))
    assert unshifted(turned) > unshifted(()) + 20
