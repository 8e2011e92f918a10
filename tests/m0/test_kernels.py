"""The ARMv6-M kernels of newhope-usenix against plain arithmetic, at the bounds of m0/poly.h."""

import random

import pytest

from tests.support.calls import Rig
from tests.support.values import pack, reverse, unpack

N, Q = 1024, 12289
LIFTED, LOOSE = (2 * Q, 40000), 53245


@pytest.fixture
def call(library):
    """Calls with each list as a polynomial, and gives back the first."""
    rig = Rig(library("newhope-usenix/m0"))

    def run(name, *arguments):
        words = (a if isinstance(a, int) else pack(a, 16) for a in arguments)
        return unpack(rig.call(name, *words), 16)

    return run


def lifted_inputs():
    rng = random.Random(0)
    yield [rng.choice(LIFTED) for _ in range(N)]
    yield [rng.randint(*LIFTED) for _ in range(N)]


def peak(first, sign, point):
    """An input whose value at `point` gains the largest product in each of the ten layers."""
    a = [first] + [2 * Q] * (N - 1)
    for k in range(10):
        a[reverse(1 << k, 10)] += sign * (Q // 2) * pow(point, -(1 << k), Q) % Q
    return a


def test_forward_transform(call, plain):
    peaks = [
        peak(first, sign, pow(7, 2 * j + 1, Q))
        for first, sign in [(LIFTED[0], -1), (LIFTED[1], 1), (2 * Q + 12287, 1)]
        for j in (0, 700)
    ]
    for a in [*lifted_inputs(), *peaks]:
        out = call("poly_ntt", a)
        assert [x % Q for x in out] == plain.forward([a[reverse(i, 10)] for i in range(N)])
        assert max(out) <= LOOSE


def test_the_cheap_reduction_leaves_room_for_two_products(call, plain):
    """The first value alone is reduced in each pass, so take it to both ends of each quotient."""
    for first in (2 * Q, 2**15 - 1, 2**15, LIFTED[1]):
        for sign in (-1, 1):
            a = peak(first, sign, 7)
            out = call("poly_ntt", a)
            assert [x % Q for x in out] == plain.forward([a[reverse(i, 10)] for i in range(N)])
            assert 0 < min(out) <= max(out) <= LOOSE


def test_inverse_transform(call, plain):
    for a in [*lifted_inputs(), peak(LIFTED[0], -1, 1), peak(LIFTED[1], 1, 1), [3 * Q] * N]:
        expected = plain.inverse([-(2**32) * a[reverse(i, 10)] % Q for i in range(N)])
        assert call("poly_inverse_ntt", a) == expected


def test_freeze_of_every_value(call):
    for start in range(0, 2**16, N):
        a = range(start, start + N)
        assert call("poly_freeze", a) == [x % Q for x in a]


@pytest.mark.parametrize("near", [0, 20, 2**14 - 1])
def test_products(call, near):
    rng = random.Random(near)

    def below(top, count):
        return [top - rng.randint(0, near) for _ in range(count)]

    a, s = below(5 * Q - 1, 256), below(LOOSE, 256)
    for residue in (0, 1, Q - 1, 5000):  # the ends are where rounding could wrap
        e = [LOOSE - (x * y + LOOSE - residue) % Q for x, y in zip(a, s, strict=True)]
        assert call("multiply_add", e, a, s, 256) == [residue] * 256
    a, s = [0, *below(2**14 - 1, 31)], below(LOOSE, 32)
    out = call("multiply_reversed", [0] * N, a, s)
    expected = [2 * Q + -x * y * pow(2, -32, Q) % Q for x, y in zip(a, s, strict=True)]
    assert [out[32 * reverse(i, 5)] for i in range(32)] == expected
