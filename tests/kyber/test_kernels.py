"""Each tuned kernel on the simulator, against plain arithmetic. Their bounds are `prove`'s job."""

import itertools
import random
import runpy
from dataclasses import dataclass

import pytest

from mupq.paths import ROOT
from tests.kyber import plain
from tests.kyber.plain import N, Q, as_noise, residues
from tests.support.calls import Loose, Rig
from tests.support.values import as_bytes, as_lanes, as_values, extremes, flipped, pack, unpack

PRODUCT = runpy.run_path(str(ROOT / "crypto_kem/kyber/tuned/contracts.py"))["PRODUCT"]
INT16 = 2**15 - 1


@dataclass(frozen=True)
class Params:
    k: int
    eta: int
    du: int
    dv: int
    fips203: bool


# Between them these sets have every rank, noise width, compression width and sampler.
SETS = {
    "ml-kem-512": Params(2, 3, 10, 4, True),
    "ml-kem-768": Params(3, 2, 10, 4, True),
    "ml-kem-1024": Params(4, 2, 11, 5, True),
    "kyber512": Params(2, 2, 10, 3, False),
}


class Kernels(Rig):
    def __init__(self, library, name, implementation="m4fspeed"):
        super().__init__(library(f"{name}/{implementation}"))
        self.params = SETS[name]

    def poly(self, name, *arguments):
        return as_values(self.call(name, *arguments))


@pytest.fixture(params=SETS)
def kernels(request, library):
    return Kernels(library, request.param)


@pytest.fixture
def common(library):
    """For the kernels that are the same in every set."""
    return Kernels(library, "ml-kem-768")


def sweep(low, high):
    """Polynomials that hold every value from low to high, in even and in odd positions."""
    for start in range(low - 1, high + 1, N):
        for shift in (0, 1):
            yield [min(max(start + shift + i, low), high) for i in range(N)]


def test_ntt(common):
    for f in extremes(Q):
        result = common.poly("poly_ntt", as_bytes(f))
        assert residues(result) == plain.ntt(f)


def worst_noise(eta):
    """For each row after three layers, the signs that drive it to either end of its range."""
    for root in plain.ROOTS[::16]:
        signs = [1 if pow(root, 16 * t, Q) < Q // 2 else -1 for t in range(8)]
        for size in (eta, -eta):
            yield [size * signs[i // 32] for i in range(N)]


def test_ntt_of_noise(kernels):
    eta = kernels.params.eta
    for f in (*worst_noise(eta), *extremes(eta)):
        e, expected = as_noise(f, eta), plain.ntt(f)
        whole = kernels.poly("poly_ntt_noise", bytes(512), e)
        assert residues(whole) == expected
        quarters = [kernels.poly("quarter_ntt_noise", bytes(128), e, i) for i in range(4)]
        assert residues([x for quarter in quarters for x in quarter]) == expected


def test_inverse_ntt(common):
    for f in extremes(Q):
        result = common.poly("poly_inverse_ntt", as_bytes(f))
        assert plain.ntt(result) == residues(f)


@pytest.mark.parametrize(("a_bound", "b_bound"), [(4096, INT16), (INT16, 4096)])
def test_inner_product(kernels, a_bound, b_bound):
    n = kernels.params.k * N
    pairs = [*zip(extremes(a_bound, n), extremes(b_bound, n), strict=True)]
    pairs += [([a_bound] * n, b) for b in extremes(b_bound, n)]
    for a, b in pairs:
        result = kernels.poly("poly_dot", as_bytes(a), as_bytes(b))[:N]
        terms = [plain.multiply(a[j : j + N], b[j : j + N]) for j in range(0, n, N)]
        assert residues(result) == residues(*terms)


def test_multiply_add(common):
    for total, a, b in zip(extremes(INT16), extremes(2**14), extremes(INT16), strict=True):
        result = total
        for i in range(4):
            factors = (as_bytes(f[64 * i : 64 * i + 64]) for f in (a, b))
            result = common.poly("quarter_multiply_add", as_bytes(result), *factors, i)
        assert residues(result) == residues(total, plain.multiply(a, b))


def test_every_value_reduces_and_packs(common):
    rng = random.Random(1)
    for f in sweep(-INT16 - 1, INT16):
        reduced = common.poly("poly_reduce", as_bytes(f))
        assert residues(reduced) == residues(f)
        packed = common.call("poly_pack", Loose(bytes(384)), as_bytes(f))
        assert packed == pack(residues(f), 12)
        for g in ([rng.choice((INT16, -INT16 - 1))] * N, f):
            packed = common.call("poly_pack_sum", bytes(384), as_bytes(f), as_bytes(g))
            assert packed == pack(residues(f, g), 12)


@pytest.mark.parametrize("count", [1, 4, 16])
def test_unpack(common, count):
    for data in (b"\xff" * 96 * count, random.Random(count).randbytes(96 * count)):
        result = common.poly("quarters_unpack", bytes(128 * count), Loose(data), count)
        assert result == unpack(data, 12)


@pytest.mark.parametrize(("part", "bound"), [("u", PRODUCT), ("v", 2**12)])
def test_every_value_compresses(kernels, part, bound):
    bits = getattr(kernels.params, f"d{part}")
    rng = random.Random(bits)
    for f in sweep(-bound, bound):
        for e in ([-2] * N, [2] * N, rng.choices(range(-2, 3), k=N)):
            expected = pack([plain.compress(x, bits) for x in residues(f, e)], bits)
            inputs = as_bytes(f), as_noise(e, 2)
            result = kernels.call(f"poly_compress_{part}", Loose(bytes(32 * bits)), *inputs)
            assert result == expected


@pytest.mark.parametrize("part", ["u", "v"])
def test_comparison_sees_every_byte(kernels, part):
    bits = getattr(kernels.params, f"d{part}")
    rng = random.Random(bits)
    inputs = as_bytes(rng.choices(range(-1664, 1665), k=N)), as_noise([1] * N, 2)
    ct = kernels.call(f"poly_compress_{part}", bytes(32 * bits), *inputs)
    assert kernels.call(f"poly_compare_{part}", Loose(ct), *inputs) == ct
    assert kernels.result.value == 0
    altered = [flipped(ct, at, 1 << rng.randrange(8)) for at in range(len(ct))]
    for first, second in itertools.combinations(range(0, len(ct), 4), 2):
        if first == 0 or second == first + 4:  # two differences must not cancel
            for byte, bit in ((0, 0x01), (3, 0x80)):
                altered.append(flipped(flipped(ct, first + byte, bit), second + byte, bit))
    for bit in range(8 * 4 * bits):  # every place in a word and in a coefficient
        altered.append(flipped(ct, bit // 8, 1 << bit % 8))
    for other in altered:
        assert kernels.value(f"poly_compare_{part}", other, *inputs) != 0


def test_every_value_decompresses(kernels):
    bits = kernels.params.du
    for values in sweep(0, 2**bits - 1):
        ct = pack(values, bits)
        result = kernels.poly("poly_decompress_u", bytes(512), Loose(ct))
        assert result == [plain.decompress(y, bits) for y in values]


def test_add_message(common):
    rng = random.Random(2)
    for f in extremes(PRODUCT):
        bits = rng.choices((0, 1), k=N)
        result = common.poly("poly_add_message", as_bytes(f), Loose(pack(bits, 1)))
        assert result == [x + 1665 * bit for x, bit in zip(f, bits, strict=True)]


def test_every_pair_of_values_decodes(kernels):
    bits = kernels.params.dv
    for f in sweep(-PRODUCT, PRODUCT):
        for turn in range(2**bits):
            v = [(i + turn) % 2**bits for i in range(N)]
            w = [(plain.decompress(y, bits) - x) % Q for y, x in zip(v, f, strict=True)]
            inputs = Loose(bytes(32)), as_bytes(f), Loose(pack(v, bits))
            message = kernels.call("poly_decode_message", *inputs)
            assert unpack(message, 1) == [833 <= x <= 2496 for x in w]


def test_noise_of_width_2(common):
    streams = [bytes([byte]) * 128 for byte in range(256)] + [random.Random(3).randbytes(128)]
    for stream in streams:
        result = common.call("noise2_from_lanes", bytes(128), as_lanes(stream))
        assert result == as_noise(plain.binomial(stream, 2), 2)


def test_noise_of_width_3(library):
    kernels = Kernels(library, "ml-kem-512")
    for stream in (*(pack([x] * N, 6) for x in range(64)), random.Random(4).randbytes(192)):
        result = kernels.call("noise3_from_lanes", bytes(128), as_lanes(stream), 24)
        with_junk = pack([half | 0xF000 for half in unpack(result, 16)], 16)
        assert with_junk == as_noise(plain.binomial(stream, 3), 3)


def test_rejection_sampling_at_the_limit(kernels):
    m, fips203 = kernels.machine, kernels.params.fips203
    bits, limit = (12, Q) if fips203 else (16, 19 * Q)
    edges = [0, Q - 1, Q, limit - Q, limit - 1, limit, 2**bits - 1]
    rng = random.Random(bits)
    streams = [pack(rng.choices(edges, k=1344 // bits), bits) for _ in range(30)]
    for stream in (*streams, rng.randbytes(168), bytes(168), b"\xff" * 168):
        for wanted in (1, 50, 200):
            m.free_all()
            out, lanes = kernels.put(bytes(2 * (wanted + 15))), m.alloc(as_lanes(stream))
            cursor = m.alloc(lanes.to_bytes(4, "little"))
            end = m.call("sample_uniform", out, out + 2 * wanted, cursor, lanes + 168).value
            used = int.from_bytes(m.read(cursor, 4), "little") - lanes
            kept = as_values(m.read(out, end - out))
            assert kept == plain.uniform(stream[:used], fips203)
            assert len(kept) >= wanted or used == 168
            assert len(plain.uniform(stream[: used - 24], fips203)) < wanted
