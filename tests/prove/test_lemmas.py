"""What contracts of transforms are stated with."""

import random

import pytest

from mupq.prove import reduced_from
from mupq.prove.forms import unknown
from mupq.prove.ranges import settled
from mupq.prove.standards.rings import values_at, with_values
from mupq.prove.verdicts import Undecided

PRIME, Q = 7681, 61


def barrett(x, q):
    return settled(x - q * (x * round(2**32 / q) + 2**31 >> 32))


def test_a_number_that_is_reduced_twice():
    x = unknown("x", -(2**20), 2**20)
    twice = barrett(barrett(x, PRIME), Q)
    reduced_from([twice], Q, PRIME // 2 + 2, PRIME)
    wrapped = barrett(barrett(x % 2**20, PRIME), Q)
    for value, within in [(twice, PRIME // 3), (barrett(x, Q), PRIME), (wrapped, PRIME)]:
        with pytest.raises(Undecided, match="before its reduction modulo 61, number 1 must"):
            reduced_from([0, value], Q, within, PRIME)


def test_evaluation_and_its_inverse():
    f, step = random.Random(0).choices(range(PRIME), k=16), pow(62, 32, PRIME)
    values = [sum(x * (5 * step**j) ** i for i, x in enumerate(f)) % PRIME for j in range(16)]
    assert [x % PRIME for x in values_at(f, 5, step, PRIME)] == values
    assert [x % PRIME for x in with_values(values, 5, step, PRIME)] == f
