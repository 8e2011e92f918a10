"""The scheduler and allocator of mupq.gen, on programs that need more registers than they get."""

import random

import pytest

from mupq.gen.allocate import ANYWHERE, Places, place_block
from mupq.gen.program import Boundary, Operation, Program, Room, Schedule
from mupq.gen.tune import Effort, anneal, respill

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
