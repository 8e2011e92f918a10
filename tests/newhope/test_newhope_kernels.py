"""NewHope's tuned kernels against plain arithmetic, at the bounds that m4/poly.h states."""

import itertools
import random
import struct

import pytest

from tests.newhope import plain
from tests.support.calls import Loose, Rig
from tests.support.values import as_bytes, as_lanes, as_values, flipped, pack, reverse, unpack

Q = 12289
SCALE = -(2**32)
TRANSFORMED, STARTED = 30720, 18432


@pytest.fixture(params=plain.NEWHOPE)
def rig(request, library):
    return plain.NEWHOPE[request.param], Rig(library(f"{request.param}/m4fspeed")), random.Random(1)


def evaluate(coefficients, x):
    """At x, x^3, x^5 and so on, for an x of order 2n."""
    if len(coefficients) == 1:
        return coefficients
    even, odd = (evaluate(coefficients[i::2], x * x % Q) for i in (0, 1))
    return [
        (e + pow(x, 2 * j + 1, Q) * o) % Q
        for j, (e, o) in enumerate(zip(even * 2, odd * 2, strict=True))
    ]


def forward(p, entries):
    return evaluate([entries[reverse(i, p.n.bit_length() - 1)] for i in range(p.n)], p.root)


def extremes(rng, count, least, most):
    return [rng.choice([least, most, rng.randint(least, most)]) for _ in range(count)]


def noise_pair(p, noise, pair):
    first, second = 64 * pair, 64 * pair + p.n // 2
    return struct.pack("128b", *noise[first : first + 64], *noise[second : second + 64])


def test_noise(rig):
    _, r, rng = rig
    for data in (b"\xff\x00\x00\xff\xff\xff\x00\x00" * 16, rng.randbytes(128), rng.randbytes(128)):
        expected = [
            a.bit_count() - b.bit_count() for a, b in zip(data[::2], data[1::2], strict=True)
        ]
        out = r.call("noise_from_lanes", bytes(64), as_lanes(data))
        assert as_values(out, "b") == expected


def test_forward_transform(rig):
    p, r, rng = rig
    every_sign = list(itertools.chain(*itertools.product((-8, 8), repeat=4))) * (p.n // 64)
    for noise in (every_sign, extremes(rng, p.n, -8, 8)):
        a = bytes(2 * p.n)
        for pair in range(p.n // 128):
            a = r.call("ntt_start", a, noise_pair(p, noise, pair), pair)
        assert max(map(abs, as_values(a))) <= 8 * 1480 + 6144 * (p.n == 1024)
        a = r.call("ntt_finish", a)
        assert p.residues(as_values(a)) == [SCALE * x % Q for x in forward(p, noise)]


def test_inverse_transform(rig):
    p, r, rng = rig
    for values in ([6230] * p.n, [-6230] * p.n, extremes(rng, p.n, -6230, 6230)):
        a = r.call("inverse_ntt_start", as_bytes(values))
        entries = as_values(r.call("inverse_ntt_finish", a))
        assert max(map(abs, entries)) <= Q // 2
        assert forward(p, entries) == p.residues(values)


def started_inverse(p, coefficients, rng):
    """What inverse_ntt_start might leave for these coefficients, in its largest representatives."""

    def large(x):
        x = p.centred(x)
        return x + rng.choice([-Q, Q]) if abs(x) <= STARTED - Q else x - Q * (1 if x > 0 else -1)

    entries = [0] * p.n
    for i in range(p.n // 2):
        low, high = (coefficients[k] * p.n // 2 * pow(p.root, k, Q) for k in (i, i + p.n // 2))
        at = reverse(i, p.n.bit_length() - 1)
        entries[at : at + 2] = large(low + high), large((low - high) * pow(p.root, 2 * i, Q))
    return as_bytes(entries)


def test_compression_on_both_sides_of_every_boundary(rig):
    p, r, rng = rig
    edges = [x + d for x in range(Q) if p.compress(x) != p.compress(x + 1) for d in (0, 1)]
    for _ in range(len(edges)):
        message, noise = rng.randbytes(32), extremes(rng, p.n, -8, 8)
        spread = [p.half * bit for bit in unpack(message, 1)] * (p.n // 256)
        v = rng.choices(edges, k=p.n)
        a = started_inverse(p, [x - e - m for x, e, m in zip(v, noise, spread, strict=True)], rng)
        for pair in range(p.n // 128):
            out = r.call("pair_compress", noise_pair(p, noise, pair), a, Loose(message), pair)
            for at, first in ((0, 64 * pair), (64, 64 * pair + p.n // 2)):
                assert out[at : at + 24] == pack([p.compress(x) for x in v[first : first + 64]], 3)


def test_decoding_on_both_sides_of_the_threshold(rig):
    p, r, rng = rig
    for _ in range(8):
        w, v, message = plain.borderline_decryption(p, rng)
        a = started_inverse(p, w, rng)
        assert r.call("poly_decode", Loose(bytes(32)), a, Loose(b"\xff" + v, 1)) == message


def test_products_of_packed_operands(rig):
    p, r, rng = rig
    for _ in range(4):
        a, b = extremes(rng, p.n, 0, 16383), [rng.randint(16000, 16383) for _ in range(p.n)]
        t = extremes(rng, p.n, -TRANSFORMED, TRANSFORMED)
        out = r.call("poly_multiply_packed", as_bytes(t), Loose(pack(a, 14)))
        unscale = pow(SCALE, -1, Q)
        assert as_values(out) == [p.centred(x * y * unscale) for x, y in zip(a, t, strict=True)]

        out = r.call(
            "poly_product_of_packed", bytes(2 * p.n), Loose(pack(a, 14)), Loose(pack(b, 14))
        )
        assert p.residues(as_values(out)) == [x * y % Q for x, y in zip(a, b, strict=True)]
        assert max(map(abs, as_values(out))) <= 6230


def test_the_largest_products_that_round_worst_keep_their_bound(rig):
    p, r, _ = rig
    pairs = [(x, y) for x in range(16383, 16183, -1) for y in range(16383, 16183, -1)]
    a, b = zip(*sorted(pairs, key=lambda xy: abs(xy[0] * xy[1] % Q - Q // 2))[: p.n], strict=True)
    out = r.call("poly_product_of_packed", bytes(2 * p.n), Loose(pack(a, 14)), Loose(pack(b, 14)))
    assert p.residues(as_values(out)) == [x * y % Q for x, y in zip(a, b, strict=True)]
    assert max(map(abs, as_values(out))) <= 6230


def test_packing_every_value(rig):
    p, r, _ = rig
    unscale = pow(SCALE, -1, Q)
    for first in range(-TRANSFORMED, TRANSFORMED, p.n):
        values = range(first, first + p.n)
        out = r.call("poly_pack", Loose(bytes(p.n * 14 // 8)), as_bytes(values))
        assert out == pack([x * unscale % Q for x in values], 14)


def test_masking(rig):
    _, r, rng = rig
    unscale = pow(SCALE, -1, Q)
    for bit in range(112 * 8):
        a = extremes(rng, 64, 0, 5 * Q - 1)
        s, e = (extremes(rng, 64, -TRANSFORMED, TRANSFORMED) for _ in "se")
        u = pack([(x * y + z) * unscale % Q for x, y, z in zip(a, s, e, strict=True)], 14)
        operands = as_bytes(s), pack(a, 16), as_bytes(e)
        altered = flipped(u, bit // 8, 1 << bit % 8)
        assert r.call("block_mask", Loose(bytes(112)), *operands) == u
        assert r.value("block_mask_differs", Loose(u), *operands) == 0
        assert r.value("block_mask_differs", Loose(altered), *operands) != 0


def test_unmasking_finds_an_unreduced_value_anywhere(rig):
    p, r, rng = rig
    unscale = pow(SCALE, -1, Q)
    for position in range(65):
        a, s = extremes(rng, 64, 0, 5 * Q - 1), extremes(rng, 64, -TRANSFORMED, TRANSFORMED)
        u = extremes(rng, 64, 0, Q - 1)
        if position < 64:
            u[position] = rng.choice([Q, 16383])
        out = r.call("block_unmask", as_bytes(s), Loose(pack(u, 14)), pack(a, 16))
        assert bool(r.result.value) == (position < 64)
        expected = [p.centred(x * y * unscale - z) for x, y, z in zip(a, s, u, strict=True)]
        assert as_values(out) == expected
