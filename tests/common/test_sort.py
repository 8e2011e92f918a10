"""The sorting network on the simulator."""

import random

import pytest

from tests.support.calls import Rig
from tests.support.values import as_bytes, as_values

SCHEME_SIZES = [508, 653, 676, 761, 820, 857]


@pytest.fixture(scope="module")
def machine(program):
    return program(keep=["sort_uint32"])


def check(machine, words):
    """Sort inside a guarded buffer, compare, and return the cycles."""
    rig = Rig(machine)
    assert as_values(rig.call("sort_uint32", as_bytes(words, "I"), len(words)), "I") == sorted(
        words
    )
    return rig.result.cycles


def test_every_length_that_has_kernels_and_some_beyond(machine):
    rng = random.Random(0)
    for n in [*range(20), *range(382, 899), 1277]:
        check(machine, [rng.getrandbits(32) for _ in range(n)])


@pytest.mark.parametrize("n", SCHEME_SIZES)
def test_ties_and_extremes_sort_in_the_same_time(machine, n):
    rng = random.Random(n)
    edges = [0, 1, 2**31 - 1, 2**31, 2**32 - 2, 2**32 - 1]
    inputs = [list(range(n)), list(range(n))[::-1], [7] * n, rng.choices(edges, k=n)]
    inputs += [[int(rng.random() < i / 40) for _ in range(n)] for i in range(40)]
    assert len({check(machine, words) for words in inputs}) == 1


def test_the_portable_network(program):
    machine = program(sources=["common/sort/portable.c"], keep=["sort_uint32"])
    rng = random.Random(1)
    for n in [*range(34), *SCHEME_SIZES]:
        check(machine, [rng.getrandbits(32) for _ in range(n)])
