"""The kernels of m3, m0 and small against plain arithmetic, at the ends of their stated ranges."""

import random

import pytest

from tests.kyber import plain
from tests.kyber.plain import N, Q, as_noise, residues
from tests.kyber.test_kernels import Kernels, sweep, worst_noise
from tests.support.calls import Loose
from tests.support.values import as_bytes, as_values, pack, unpack

R = -pow(2**32, -1, Q)  # the scale factor of the products of m3 and small
RAISED, NOISE_NTT, SUM = (1664, 4993), (5340, 54582), (0, 19633)
ML_KEM = ["ml-kem-512", "ml-kem-1024"]  # between them, every noise and compression width


def as_poly(coefficients):
    return as_bytes(coefficients, "H")


class Port(Kernels):
    def __init__(self, library, name, port):
        super().__init__(library, name, port)
        self.scale = 1 if port == "m0" else R

    def poly(self, name, *arguments, within=(0, 2**16 - 1)):
        result = as_values(self.call(name, *arguments), "H")[:N]
        assert within[0] <= min(result) and max(result) <= within[1]
        return result


@pytest.fixture(params=["m3", "m0"])
def port(request):
    return request.param


@pytest.fixture(params=ML_KEM)
def kernels(request, library, port):
    return Port(library, request.param, port)


@pytest.fixture(params=ML_KEM)
def small(request, library):
    return Port(library, request.param, "small")


def extremes(low, high, n=N):
    rng = random.Random(high)
    yield from ([low] * n, [high] * n)
    for bit in (0, 1, 2, 7):
        yield [(low, high)[i >> bit & 1] for i in range(n)]
    yield rng.choices((low, high), k=n)
    yield [rng.randint(low, high) for _ in range(n)]


def times(factor, f):
    return [factor * x for x in f]


def test_transforms(library, port):
    kernels = Port(library, "ml-kem-512", port)
    for f in extremes(5 * Q, 6 * Q - 1):
        assert residues(kernels.poly("poly_ntt", as_poly(f), within=(4990, 31628))) == plain.ntt(f)
    for f in extremes(*(SUM if port == "m0" else RAISED)):
        result = kernels.poly("poly_inverse_ntt", as_poly(f), within=RAISED)
        assert plain.ntt(times(kernels.scale, result)) == residues(f)


def test_transform_of_noise(kernels):
    eta = kernels.params.eta
    for f in worst_noise(eta):
        result = kernels.poly("poly_ntt_noise", bytes(512), as_noise(f, eta), within=NOISE_NTT)
        assert residues(result) == plain.ntt(f)


def factors(n):
    for key, wide in zip(extremes(0, 4095, n), extremes(0, NOISE_NTT[1], n), strict=True):
        yield from ((key, wide), (wide, key))


def test_inner_product(library):
    kernels = Port(library, "ml-kem-1024", "m3")
    for a, b in factors(4 * N):
        result = kernels.poly("poly_dot", as_poly(a), as_poly(b), within=RAISED)
        terms = [plain.multiply(a[j : j + N], b[j : j + N]) for j in range(0, 4 * N, N)]
        assert residues(result) == residues(times(R, residues(*terms)))


def test_multiply_add(library):
    kernels = Port(library, "ml-kem-512", "m0")
    for a, b in factors(N):
        result = total = [0, 2**16 - 1, 2**16 - 1, 0] * (N // 4)
        for i in range(4):
            quarters = (as_poly(f[64 * i : 64 * i + 64]) for f in (a, b))
            result = kernels.poly("quarter_multiply_add", as_poly(result), *quarters, i)
        assert residues(result) == residues(total, plain.multiply(a, b))
        assert max(result) <= SUM[1]


def test_the_ends_of_the_range_pack(library, port):
    kernels, least = Port(library, "ml-kem-512", port), 0 if port == "m0" else 512
    for f in (*sweep(least, least + Q), *sweep(2**16 - 1 - Q, 2**16 - 1)):
        packed = kernels.call("poly_pack", Loose(bytes(384)), as_poly(f))
        assert packed == pack(residues(f), 12)
        assert kernels.poly("quarters_unpack", bytes(512), Loose(packed), 4) == residues(f)
        if port == "m3":
            packed = kernels.call("poly_pack_sum", bytes(384), as_poly(f), as_poly(f))
            assert packed == pack(residues(times(pow(R, -1, Q) + 1, f)), 12)


@pytest.mark.parametrize(("part", "most"), [("u", RAISED[1]), ("v", RAISED[1] + 1665)])
def test_every_value_compresses(kernels, part, most):
    bits = getattr(kernels.params, f"d{part}")
    for f in sweep(RAISED[0], most):
        for e in ([-2] * N, [2] * N):
            expected = pack([plain.compress(x, bits) for x in residues(f, e)], bits)
            inputs = as_poly(f), as_noise(e, 2)
            assert kernels.call(f"poly_compress_{part}", bytes(32 * bits), *inputs) == expected
    for bit in (None, *range(32 * bits), 256 * bits - 1):
        ct = int.from_bytes(expected, "little") ^ (0 if bit is None else 1 << bit)
        kernels.call(f"poly_compare_{part}", ct.to_bytes(32 * bits, "little"), *inputs)
        assert (kernels.result.value == 0) == (bit is None)


def test_every_value_decompresses_and_decodes(kernels):
    du, dv = kernels.params.du, kernels.params.dv
    for values in sweep(0, 2**du - 1):
        result = kernels.poly("poly_decompress_u", bytes(512), pack(values, du))
        assert result == [5 * Q + plain.decompress(y, du) for y in values]
    for f in sweep(*RAISED):
        for y in (0, 2**dv - 1):
            message = kernels.call("poly_decode_message", bytes(32), as_poly(f), pack([y] * N, dv))
            expected = [plain.compress(plain.decompress(y, dv) - x, 1) for x in f]
            assert unpack(message, 1) == expected


def test_small_arithmetic(library):
    small, unscale = Port(library, "ml-kem-512", "small"), pow(R, -1, Q)
    for f in extremes(5 * Q - 3, 6 * Q):
        assert residues(small.poly("poly_ntt", as_poly(f), within=(4987, 31629))) == plain.ntt(f)
    for f in extremes(5 * Q, 9 * Q):
        g = small.poly("poly_untwisted_inverse", as_poly(f), within=(4990, 41616))
        constants = (unscale * pow(c, -1, Q) % Q for c in (128, 17))
        g = small.poly("poly_twist", as_poly(g), *constants, within=(Q, 2 * Q - 1))
        assert plain.ntt(g) == residues(f)
    for f in extremes(0, 2**15):
        result = small.poly("poly_multiply_add", bytes(512), as_poly(f), as_poly(f), within=(0, Q))
        assert residues(result) == residues(times(R, plain.multiply(f, f)))


def test_small_encodes_and_decodes_every_value(small):
    for d in (1, small.params.dv, small.params.du, 12):
        for f in list(sweep(2**16 - 1 - Q, 2**16 - 1))[::2]:
            values = residues(f) if d == 12 else [plain.compress(x, d) for x in f]
            data = small.call("poly_encode", Loose(bytes(32 * d)), as_poly(f), d, 0)
            assert data == pack(values, d)
            expected = values if d == 12 else [plain.decompress(y, d) for y in values]
            assert small.poly("poly_add_decoded", bytes(512), Loose(data), d) == expected
