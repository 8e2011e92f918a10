"""Every class of instruction does what it does on Unicorn, which runs with no hooks."""

import random

import pytest

from tests.sim import bare
from tests.sim.oracle import STATE, Oracle
from tests.sim.sequences import CLASSES, DATA_BYTES, EVERY_CLASS, sequences, source, start_state


def compare(templates, seed, count, states):
    rng = random.Random(seed)
    bodies = sequences(rng, templates, count)
    machine = bare.machine(source(bodies))
    machine.call("start_fpu")
    oracle = Oracle(machine, "M4")
    for _ in range(states):
        for n, body in enumerate(bodies):
            oracle.require_same(n, body, start_state(rng), rng.randbytes(DATA_BYTES))


@pytest.mark.parametrize("name", CLASSES)
def test_class(name):
    compare(CLASSES[name], name, count=250, states=2)


def test_all_classes_mixed():
    compare(EVERY_CLASS, 0, count=500, states=1)


@pytest.mark.parametrize(("addend", "q"), [(-1, 0), (0, 1)])
def test_smlad_overflows_only_in_its_final_sum(addend, q):
    """So says the architecture. Unicorn also sets Q when the two products alone reach 2^31."""
    machine = bare.function("smlad r0, r0, r0, r1")
    assert machine.call("f", 0x80008000, addend).value == 2**31 + addend
    assert machine.registers[STATE.index("Q")] == q


@pytest.mark.full
@pytest.mark.parametrize("name", CLASSES)
def test_class_at_length(name):
    compare(CLASSES[name], f"{name} at length", count=3000, states=4)
