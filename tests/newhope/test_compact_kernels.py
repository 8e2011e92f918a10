"""What the quick proofs leave of NewHope-Compact's tuned kernels, against plain arithmetic."""

import random
from operator import add

import pytest

from tests.newhope import plain
from tests.support.calls import Loose, Rig
from tests.support.values import as_bytes, as_lanes, as_values, flipped, pack, unpack

NIBBLE_OF = {-2: 0b1100, -1: 0b0100, 0: 0b1010, 1: 0b0111, 2: 0b0011}


@pytest.fixture(params=plain.COMPACT)
def rig(request, library):
    return plain.COMPACT[request.param], Rig(library(f"{request.param}/m4fspeed")), random.Random(2)


def as_planes(entries):
    return as_bytes(
        [entries[i // 256 * 256 + i % 2 * 128 + i % 256 // 2] for i in range(len(entries))]
    )


def from_planes(data):
    words = as_values(data)
    return [words[i // 256 * 256 + i % 128 * 2 + i % 256 // 128] for i in range(len(words))]


def noise_lanes(noise):
    return as_lanes(pack([NIBBLE_OF[x] for x in noise], 4))


def test_the_comparison_finds_any_changed_byte(rig):
    p, r, rng = rig
    a, e = (rng.choices(range(-p.q, p.q), k=256) for _ in "ae")
    packed, operands = pack(p.residues(map(add, a, e)), 12), (as_planes(a), as_planes(e))
    assert r.value("plane_sum_differs", Loose(packed), *operands) == 0
    for at in range(384):
        altered = flipped(packed, at, 1 << rng.randrange(8))
        assert r.value("plane_sum_differs", Loose(altered), *operands) != 0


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
