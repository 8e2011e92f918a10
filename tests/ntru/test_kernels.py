"""The tuned kernels one by one, on extreme inputs and with garbage wherever it is allowed."""

import random
from array import array
from functools import cache

import pytest

from tests.ntru.plain import SETS, centre, pack_ternary, to_bytes

each_set = pytest.mark.parametrize("s", SETS, ids=str)


class Rig:
    def __init__(self, machine, s):
        self.m, self.s, self.rng = machine, s, random.Random(s.n)
        self.lead = (-s.n % 64 + 1) // 2 * 4

    def call(self, name, *arguments):
        return self.m.call(name, *arguments).value

    def reset(self):
        self.m.unguard()
        self.m.free_all()

    def buffer(self, data, offset=1):
        address = self.m.alloc(data, offset)
        self.m.guard(address, len(data), "buffer")
        return address

    def poly(self, a=None):
        noisy = [c % self.s.q + self.s.q * self.rng.getrandbits(8) for c in a or self.any()]
        padding = self.rng.randbytes(-self.s.n % 64 * 2)
        return self.buffer(self.rng.randbytes(self.lead) + to_bytes(noisy, 16) + padding, 0)

    def read_poly(self, address):
        return [c % self.s.q for c in array("H", self.m.read(address + self.lead, 2 * self.s.n))]

    def small(self, a=None):
        return self.buffer(array("b", [*a, 0, 0, 0] if a else [7] * (self.s.n + 3)).tobytes())

    def read_small(self, address):
        *a, x, y, z = array("b", self.m.read(address, self.s.n + 3))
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
    return cache(lambda s, name="m4fspeed": Rig(library(f"{s}/{name}"), s))


@pytest.mark.parametrize("name", ["m4fspeed", "m4ftoom"])
@each_set
def test_multiply(rig, s, name):
    r = rig(s, name)
    inputs = [[s.q - 1] * s.n, [s.q // 2] * s.n, [0] * (s.n - 1) + [1], r.any()]
    for a in inputs:
        for b in inputs:
            r.reset()
            matrix, vector = r.poly(a), r.poly(b)
            r.call("poly_multiply", vector + r.lead, matrix + r.lead)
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
        r.reset()
        a, v = [*start, -sum(start)], r.poly()
        r.call("poly_invert", v, r.poly(a), r.buffer(s.pack(a)))
        assert s.reduce_phi(s.multiply(a, r.read_poly(v))) == [1] + [0] * (s.n - 1)


@each_set
def test_encodings(rig, s):
    r = rig(s)
    for a in ([s.q - 1] * s.n, r.any()):
        r.reset()
        packed = s.pack(a)
        out, back = r.buffer(b"\xff" * len(packed)), r.poly()
        r.call("poly_pack", out, r.poly(a))
        r.call("poly_unpack", back, out)
        assert (r.m.read(out, len(packed)), r.read_poly(back)) == (packed, s.unpack(packed))
    size = (s.n + 3) // 5
    for first in range(0, 256, 64):  # every byte
        r.reset()
        data = bytes((first + i) % 256 for i in range(size))
        digits = [centre(byte // 3**k, 3) for byte in data for k in range(5)][: s.n - 1] + [0]
        small, out = r.small(), r.buffer(bytes(size))
        r.call("ternary_unpack", small, r.buffer(data))
        r.call("ternary_pack", out, small)
        assert (r.read_small(small), r.m.read(out, size)) == (digits, pack_ternary(digits))


@each_set
def test_every_coefficient_is_centred_and_judged(rig, s):
    r = rig(s)
    for first in range(0, s.q, s.n):
        r.reset()
        a, out = [first + i for i in range(s.n)], r.small()
        r.call("small_from_poly", out, r.poly(a))
        assert r.read_small(out) == [centre(centre(c, s.q), 3) for c in a]
    for value in (-1, 0, 1, 2, -2, 3, *(2**k for k in range(2, s.bits))):
        for position in (0, 1, s.n - 3, s.n - 2):
            r.reset()
            a, out = [0] * s.n, r.small()
            a[position] = value
            wrong = r.call("ternary_from_poly", out, r.poly([c + 77 for c in a]))
            assert bool(wrong) == (abs(value) > 1)
            assert wrong or r.read_small(out) == a


@each_set
def test_reduction_modulo_phi(rig, s):
    r = rig(s)
    for a in r.ternaries():
        for last in (-1, 0, 1):
            r.reset()
            small = r.small([*a[:-1], last])
            r.call("ternary_reduce_phi", small)
            assert r.read_small(small) == [centre(c - last, 3) for c in a[:-1]] + [0]


@pytest.mark.parametrize("s", SETS[:3], ids=str)
def test_both_signs_are_counted(rig, s):
    r, half = rig(s), s.weight // 2
    for more_ones, more_others in ((0, 0), (1, 0), (0, 1), (1, -1), (-3, 3), (2, -1), (-half, 0)):
        r.reset()
        a = [1] * (half + more_ones) + [-1] * (half + more_others)
        wrong = r.call("ternary_weight_error", r.small([0] * (s.n - 1 - len(a)) + a + [0]))
        assert bool(wrong) == bool(more_ones or more_others)


def test_the_lift_and_the_sign_rule_of_hrss(rig):
    s = SETS[3]
    r, signs = rig(s), set()
    for a in r.ternaries():
        r.reset()
        lifted, plus = r.small(a), r.small(a)
        r.call("ternary_lift", lifted)
        r.call("sample_make_plus", plus)
        sign = -1 if sum(a[i] * a[i + 1] for i in range(s.n - 1)) < 0 else 1
        assert r.read_small(lifted) == s.lift(a)
        assert r.read_small(plus) == [c if i % 2 else sign * c for i, c in enumerate(a)]
        signs.add(sign)
    assert signs == {-1, 1}
