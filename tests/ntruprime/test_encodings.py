"""The tuned samplers and encoders against plain integers, on strings that no key has too."""

import random

import pytest

from tests.ntruprime import plain
from tests.ntruprime.plain import MODULUS, as_small, pack_small, values
from tests.support.calls import Loose
from tests.support.values import as_bytes


@pytest.fixture(params=MODULUS)
def code(request, code_of):
    return code_of(f"sntrup{request.param}/m4fspeed")


def sweep(items, p):
    """All the items, p at a time."""
    items = list(items)
    return [[items[(at + i) % len(items)] for i in range(p)] for at in range(0, len(items), p)]


@pytest.mark.parametrize(("suffix", "step"), [("", 1), ("_rounded", 3)])
def test_packing(code, suffix, step):
    p, half = code.ring.p, code.ring.half
    for a in ([half] * p, [-half] * p, *sweep(range(-half, half + 1), p)):
        digits = [(x + half + step // 2) // step for x in a]
        expected = plain.encode(digits, [2 * half // step + 1] * p)
        out = code.call(f"rq_pack{suffix}", Loose(bytes(len(expected))), code.poly(a))
        assert out == expected


@pytest.mark.parametrize(("suffix", "step"), [("", 1), ("_rounded", 3)])
def test_unpacking_takes_every_string(code, suffix, step):
    p, half, draw = code.ring.p, code.ring.half, random.Random(step)
    bounds = [2 * half // step + 1] * p
    largest = plain.encode([bound - 1 for bound in bounds], bounds)
    size = len(largest)
    strings = [largest, bytes(size), b"\xff" * size, *(draw.randbytes(size) for _ in range(8))]
    # Each pass in turn gets the largest digits from above, with the largest bytes below them.
    strings += [b"\xff" * (size - (size >> k)) + largest[size - (size >> k) :] for k in range(11)]
    strings += [bytes(draw.choice((byte, 255)) for byte in largest) for _ in range(8)]
    for data in strings:
        a = values(code.call(f"rq_unpack{suffix}", code.poly(), Loose(data)), p)
        assert a == [step * digit - half for digit in plain.decode(data, bounds)]


def test_small_polynomials(code):
    p, draw = code.ring.p, random.Random(2)
    for f in ([1] * p, [-1] * p, [draw.randint(-1, 1) for _ in range(p)]):
        packed, small = pack_small(f), as_small(f)
        assert code.call("small_pack", Loose(bytes(len(packed))), small) == packed
        spare_bits_set = packed[:-1] + bytes([packed[-1] | 0xFC])
        junk = as_bytes([], size=len(small))
        assert code.call("small_unpack", junk, Loose(spare_bits_set)) == small


def test_every_triple_modulo_3(code):
    ring = code.ring
    for a in sweep(range(-ring.half, ring.half + 1), ring.p):
        e = values(
            code.call("small_from_triple", as_small([0] * ring.p), code.poly(a)), ring.p, "b"
        )
        assert e == [(ring.centred(3 * x) + 1) % 3 - 1 for x in a]


def test_uniform_coefficients_beside_multiples_of_q(code):
    ring = code.ring
    last = 2**32 // ring.q
    multiples = [*range(100), *range(last - 400, last + 1)]
    edges = [(k * ring.q + d) % 2**32 for k in multiples for d in (-1, 0, 1)]
    for words in sweep(edges, ring.p):
        workspace = as_bytes(words, "I", code.poly_bytes + code.factor_bytes)
        a = values(code.call("uniform_from_coins", workspace), ring.p)
        assert a == [word % ring.q - ring.half for word in words]
