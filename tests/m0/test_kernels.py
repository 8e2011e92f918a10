"""The ARMv6-M transforms of newhope-usenix, whose proofs are slow, at their contracts' bounds."""

import random
import runpy

import pytest

from mupq.paths import ROOT
from tests.support.calls import Rig
from tests.support.values import pack, reverse, unpack

BOUNDS = runpy.run_path(str(ROOT / "crypto_kem/newhope/usenix/m0/contracts.py"))
N, Q, LIFTED, (_, LOOSE) = (BOUNDS[name] for name in ("N", "Q", "LIFTED", "LOOSE"))


@pytest.fixture
def call(library):
    rig = Rig(library("newhope-usenix/m0"))
    return lambda name, a: unpack(rig.call(name, pack(a, 16)), 16)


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
