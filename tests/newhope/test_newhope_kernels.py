"""What no contract says of NewHope's tuned kernels, at the bounds of m4/contracts.py."""

import random
import runpy
import struct

import pytest

from mupq.paths import ROOT
from tests.newhope import plain
from tests.support.calls import Loose, Rig
from tests.support.values import as_bytes, as_lanes, as_values, flipped, pack, reverse, unpack

CONTRACTS = runpy.run_path(str(ROOT / "crypto_kem/newhope/m4/contracts.py"))
Q, UNSCALE, UNIFORM = (CONTRACTS[name] for name in ("Q", "UNSCALE", "UNIFORM"))
TRANSFORMED, STARTED = CONTRACTS["TRANSFORMED"], CONTRACTS["INVERSE_STARTED"]


@pytest.fixture(params=plain.NEWHOPE)
def rig(request, library):
    return plain.NEWHOPE[request.param], Rig(library(f"{request.param}/m4fspeed")), random.Random(1)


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


def test_the_comparison_finds_any_changed_bit(rig):
    _, r, rng = rig
    for first in range(8):
        a = extremes(rng, 64, *UNIFORM)
        s, e = (extremes(rng, 64, -TRANSFORMED, TRANSFORMED) for _ in "se")
        u = pack([(x * y + z) * UNSCALE % Q for x, y, z in zip(a, s, e, strict=True)], 14)
        operands = as_bytes(s), pack(a, 16), as_bytes(e)
        assert r.value("block_mask_differs", Loose(u), *operands) == 0
        for at in range(len(u)):
            assert r.value("block_mask_differs", Loose(flipped(u, at, 1 << first)), *operands) != 0


def test_unmasking_finds_an_unreduced_value_anywhere(rig):
    _, r, rng = rig
    for position in range(65):
        u = extremes(rng, 64, 0, Q - 1)
        if position < 64:
            u[position] = rng.choice([Q, 16383])
        verdict = r.value("block_unmask", bytes(128), Loose(pack(u, 14)), bytes(128))
        assert bool(verdict) == (position < 64)
