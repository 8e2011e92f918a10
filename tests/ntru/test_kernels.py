"""The tuned kernels one by one, on extreme inputs and with garbage wherever it is allowed."""

import random
from functools import cache

import pytest

from tests.ntru.plain import SETS, pack_ternary
from tests.support.calls import Loose, Rig
from tests.support.values import as_bytes, as_values, centred, pack

each_set = pytest.mark.parametrize("s", SETS, ids=str)


class Polys(Rig):
    def __init__(self, machine, s):
        super().__init__(machine, offset=1)
        self.s, self.rng = s, random.Random(s.n)
        self.lead = (-s.n % 64 + 1) // 2 * 4

    def poly(self, a=None, skip_lead=False):
        noisy = [c % self.s.q + self.s.q * self.rng.getrandbits(8) for c in a or self.any()]
        padding = self.rng.randbytes(-self.s.n % 64 * 2)
        data = self.rng.randbytes(self.lead) + pack(noisy, 16) + padding
        return Loose(data, self.lead * skip_lead, offset=0)

    def read_poly(self, data):
        return [c % self.s.q for c in as_values(data[self.lead :])[: self.s.n]]

    def small(self, a=None):
        return as_bytes([*a, 0, 0, 0] if a else [7] * (self.s.n + 3), "b")

    def read_small(self, data):
        *a, x, y, z = as_values(data, "b")
        assert x == y == z == 0
        return a

    def any(self):
        return self.rng.choices(range(self.s.q), k=self.s.n)

    def ternaries(self):
        n = self.s.n
        yield from ([c] * (n - 1) + [0] for c in (-1, 0, 1))
        yield [(-1) ** i for i in range(n - 1)] + [0]
        yield from ([*self.rng.choices((-1, 0, 1), k=n - 1), 0] for _ in range(6))


@pytest.fixture(scope="module")
def rig(library):
    return cache(lambda s, name="m4fspeed": Polys(library(f"{s}/{name}"), s))


@pytest.mark.parametrize("name", ["m4fspeed", "m4ftoom"])
@each_set
def test_multiply(rig, s, name):
    r = rig(s, name)
    inputs = [[s.q - 1] * s.n, [s.q // 2] * s.n, [0] * (s.n - 1) + [1], r.any()]
    for a in inputs:
        for b in inputs:
            vector, matrix = r.run("poly_multiply", r.poly(b, True), r.poly(a, True))
            assert (r.read_poly(vector), r.read_poly(matrix)) == (s.multiply(a, b), a)


@each_set
def test_invert(rig, s):
    r = rig(s)
    for start in (
        [1] + [0] * (s.n - 2),
        [0] * (s.n - 2) + [-1],
        [1] * (s.n - 2) + [2],
        r.any()[1:],
    ):
        a = [*start, -sum(start)]
        v = r.call("poly_invert", r.poly(), r.poly(a), s.pack(a))
        assert s.reduce_phi(s.multiply(a, r.read_poly(v))) == [1] + [0] * (s.n - 1)


@each_set
def test_encodings(rig, s):
    r = rig(s)
    for a in ([s.q - 1] * s.n, r.any()):
        packed = s.pack(a)
        assert r.call("poly_pack", b"\xff" * len(packed), r.poly(a)) == packed
        assert r.read_poly(r.call("poly_unpack", r.poly(), packed)) == s.unpack(packed)
    size = (s.n + 3) // 5
    for first in range(0, 256, 64):  # every byte
        data = bytes((first + i) % 256 for i in range(size))
        digits = [centred(byte // 3**k, 3) for byte in data for k in range(5)][: s.n - 1] + [0]
        small = r.call("ternary_unpack", r.small(), data)
        assert r.read_small(small) == digits
        assert r.call("ternary_pack", bytes(size), small) == pack_ternary(digits)


@each_set
def test_every_coefficient_is_centred_and_judged(rig, s):
    r = rig(s)
    for first in range(0, s.q, s.n):
        a = [first + i for i in range(s.n)]
        out = r.call("small_from_poly", r.small(), r.poly(a))
        assert r.read_small(out) == [centred(centred(c, s.q), 3) for c in a]
    for value in (-1, 0, 1, 2, -2, 3, *(2**k for k in range(2, s.bits))):
        for position in (0, 1, s.n - 3, s.n - 2):
            a = [0] * s.n
            a[position] = value
            out = r.call("ternary_from_poly", r.small(), r.poly([c + 77 for c in a]))
            assert bool(r.result.value) == (abs(value) > 1)
            assert r.result.value or r.read_small(out) == a


@each_set
def test_reduction_modulo_phi(rig, s):
    r = rig(s)
    for a in r.ternaries():
        for last in (-1, 0, 1):
            small = r.call("ternary_reduce_phi", r.small([*a[:-1], last]))
            assert r.read_small(small) == [centred(c - last, 3) for c in a[:-1]] + [0]


@pytest.mark.parametrize("s", SETS[:3], ids=str)
def test_both_signs_are_counted(rig, s):
    r, half = rig(s), s.weight // 2
    for more_ones, more_others in ((0, 0), (1, 0), (0, 1), (1, -1), (-3, 3), (2, -1), (-half, 0)):
        a = [1] * (half + more_ones) + [-1] * (half + more_others)
        wrong = r.value("ternary_weight_error", r.small([0] * (s.n - 1 - len(a)) + a + [0]))
        assert bool(wrong) == bool(more_ones or more_others)


def test_the_lift_and_the_sign_rule_of_hrss(rig):
    s = SETS[3]
    r, signs = rig(s), set()
    for a in r.ternaries():
        lifted, plus = r.call("ternary_lift", r.small(a)), r.call("sample_make_plus", r.small(a))
        sign = -1 if sum(a[i] * a[i + 1] for i in range(s.n - 1)) < 0 else 1
        assert r.read_small(lifted) == s.lift(a)
        assert r.read_small(plus) == [c if i % 2 else sign * c for i, c in enumerate(a)]
        signs.add(sign)
    assert signs == {-1, 1}
