"""NewHope-Compact's tuned kernels against plain arithmetic, at the bounds that m4/poly.h states."""

import random
from functools import cache

import pytest

from tests.newhope import plain
from tests.support.calls import Loose, Rig
from tests.support.values import as_bytes, as_lanes, as_values, flipped, pack, unpack

NIBBLE_OF = {-2: 0b1100, -1: 0b0100, 0: 0b1010, 1: 0b0111, 2: 0b0011}


@pytest.fixture(params=plain.COMPACT)
def rig(request, library):
    return plain.COMPACT[request.param], Rig(library(f"{request.param}/m4fspeed")), random.Random(2)


@cache
def roots(p, count=128):
    exponents, step = ([64, 320], 192) if p.n == 768 else ([128], 128)
    while len(exponents) < count:
        exponents = [e // 2 + s for e in exponents for s in (0, step)]
    return [pow(p.root, e, p.q) for e in exponents]


@cache
def powers(p):
    return [[pow(r, k, p.q) for k in range(128)] for r in roots(p)]


def forward(p, entries):
    rows = (entries[i : i + 128] for i in range(0, len(entries), 128))
    return [sum(map(int.__mul__, row, column)) % p.q for row in rows for column in powers(p)]


def as_planes(entries):
    return as_bytes(
        [entries[i // 256 * 256 + i % 2 * 128 + i % 256 // 2] for i in range(len(entries))]
    )


def from_planes(data):
    words = as_values(data)
    return [words[i // 256 * 256 + i % 128 * 2 + i % 256 // 128] for i in range(len(words))]


def noise_lanes(noise):
    return as_lanes(pack([NIBBLE_OF[x] for x in noise], 4))


def transformed_bound(p):
    return (5 if p.n == 512 else 3) * p.half


def test_three_layers_reach_their_bound_and_no_more(rig):
    """Each of the 16 columns has the signs that suit one root, or their opposites."""
    p, r, _ = rig
    z = roots(p, 8)
    sign = [[1 if p.centred(root**m) > 0 else -1 for m in range(8)] for root in z]
    row = [2 * sign[c % 8][m] * (1 if c < 8 else -1) for m in range(8) for c in range(16)]
    expected = [
        sum(row[16 * m + c] * root**m for m in range(8)) % p.q for root in z for c in range(16)
    ]
    for second in (1, -1):
        out = r.call("ntt_start", bytes(512), noise_lanes(row + [second * x for x in row]))
        entries = from_planes(out)
        assert p.residues(entries) == expected + [second * x % p.q for x in expected]
        assert max(map(abs, entries)) == (26352 if p.n == 768 else 25290)


def test_forward_transform_of_any_stream(rig):
    p, r, rng = rig
    data = rng.randbytes(p.n // 2)
    noise = [(x & 3).bit_count() - (x >> 2).bit_count() for x in unpack(data, 4)]
    blocks = (as_lanes(data[i : i + 128]) for i in range(0, len(data), 128))
    a = b"".join(r.call("ntt_start", bytes(512), lanes) for lanes in blocks)
    assert p.residues(from_planes(r.call("ntt_finish", a))) == forward(p, noise)


def test_inverse_transform(rig):
    p, r, rng = rig
    for values in ([6000] * p.n, [-6000] * p.n, rng.choices([-6000, 6000, 1, 77], k=p.n)):
        entries = from_planes(r.call("poly_inverse_ntt", as_planes(values)))
        assert forward(p, entries) == [x * 2**16 % p.q for x in values]


def product(p, a, b):
    rows, out = p.n // 128, [0] * p.n
    for i, r in enumerate(roots(p)):
        for j in range(rows):
            for k in range(rows):
                term = a[128 * j + i] * b[128 * k + i] * (r if j + k >= rows else 1)
                out[128 * ((j + k) % rows) + i] += term
    return [x * pow(2, -16, p.q) % p.q for x in out]


def test_products_at_their_largest(rig):
    p, r, rng = rig
    most = transformed_bound(p)
    public = [[-32768] * p.n, [32767] * p.n, [rng.randint(-32768, 32767) for _ in range(p.n)]]
    secret = [[most] * p.n, [-most] * p.n, [rng.randint(-most, most) for _ in range(p.n)]]
    for x in public:
        for y in secret:
            for a, b in ((x, y), (y, x)):
                out = from_planes(r.call("columns_multiply", as_planes(a), as_planes(b), 0, 128))
                assert p.residues(out) == product(p, a, b)
                assert max(map(abs, out)) <= p.n // 128 * most // 2 + 2200


def test_each_bound_suits_the_next_kernel(rig):
    p, _, _ = rig
    rows, most = p.n // 128, transformed_bound(p)
    assert rows * 32768 * most + 32768 * p.q < 2**31
    assert rows * most // 2 + 2200 + most < 2**15
    assert rows * 4095 * most // 2**16 + 2200 <= 6000


def test_packing_every_value(rig):
    p, r, rng = rig
    for first in range(-(2**15), 2**15, 256):
        total = rng.sample(range(first, first + 256), 256)
        e = [x // 5 for x in total]
        operands = as_planes([x - y for x, y in zip(total, e, strict=True)]), as_planes(e)
        packed = pack(p.residues(total), 12)
        assert r.call("plane_pack", Loose(bytes(384)), as_planes(total)) == packed
        assert r.call("plane_pack_sum", Loose(bytes(384)), *operands) == packed
        assert r.value("plane_sum_differs", Loose(packed), *operands) == 0
    for at in range(384):
        assert (
            r.value(
                "plane_sum_differs", Loose(flipped(packed, at, 1 << rng.randrange(8))), *operands
            )
            != 0
        )


def test_unpacking(rig):
    _, r, rng = rig
    for data in (b"\xff" * 384, rng.randbytes(384)):
        out = r.call("columns_unpack", bytes(512), Loose(data), 128)
        assert from_planes(out) == unpack(data, 12)


def test_compression_of_every_value(rig):
    p, r, rng = rig
    cases = [(x, e, bit) for x in range(-p.half, p.half + 1) for e in (-2, 2) for bit in (0, 1)]
    cases += cases[: -len(cases) % 256]
    rng.shuffle(cases)
    for first in range(0, len(cases), 256):
        a, noise, bits = zip(*cases[first : first + 256], strict=True)
        fields = [p.compress(x + e + p.half * bit) for x, e, bit in cases[first : first + 256]]
        v = b"\xff" + pack(fields, p.v_bits)
        operands = as_planes(a), noise_lanes(noise), Loose(pack(bits, 1))
        assert r.call("plane_compress", Loose(b"\xff" * len(v), 1), *operands) == v
        assert r.value("plane_compress_differs", Loose(v, 1), *operands) == 0
    for at in range(1, len(v)):
        assert (
            r.value(
                "plane_compress_differs", Loose(flipped(v, at, 1 << rng.randrange(8)), 1), *operands
            )
            != 0
        )


def test_decoding_on_both_sides_of_the_threshold(rig):
    p, r, rng = rig
    for _ in range(8):
        w, v, message = plain.borderline_decryption(p, rng)
        out = r.call("poly_decode", Loose(bytes(32)), as_planes(w), Loose(b"\xff" + v, 1))
        assert out == message
