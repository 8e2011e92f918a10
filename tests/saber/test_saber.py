"""Saber's multipliers and sampler on extreme inputs, and what known answers do not show."""

import hashlib
import itertools
import random

import pytest

from tests.support.values import convolve, pack

SETS = {"lightsaber": (2, 10, 3), "saber": (3, 8, 4), "firesaber": (4, 6, 6)}  # l, mu, t
TUNED = [f"{name}/{kind}" for name in SETS for kind in ("m4ftoom", "m4fspeed")]
EVERY = [*TUNED, "lightsaber/ref", "lightsaber/m4fstack"]


def parameters(name):
    return SETS[name.partition("/")[0]]


def dot(public, secret):
    """Modulo 2^16 and x^256 + 1."""
    total = [0] * 256
    for pair in zip(public, secret, strict=True):
        c = convolve(*pair, 2**16)
        total = [x + c[k] - c[k + 256] for k, x in enumerate(total)]
    return total


def operands(rank, bound, bits):
    """Coefficient 255 of a product has no negated term, and coefficient 0 has 255 of them."""
    draw, low, high = random.Random(bits), -(2 ** (bits - 1)), 2 ** (bits - 1) - 1
    for a, s in itertools.product((low, high), (bound, -bound)):
        yield [[a] * 256] * rank, [[s] * 256] * rank
        yield [[a] * 256] * rank, [[s] + [-s] * 255] * rank
    for choices in ((low, high), range(low, high + 1)):
        public = [draw.choices(choices, k=256) for _ in range(rank)]
        yield public, [draw.choices(range(-bound, bound + 1), k=256) for _ in range(rank)]


def finished(machine, multiply, bits, public, secret, finish, size, *extra):
    machine.free_all()
    total, s = machine.alloc(1024), machine.alloc(1024)
    for j, (a, coefficients) in enumerate(zip(public, secret, strict=True)):
        machine.call("secret_from_key", s, machine.alloc(pack(coefficients, 13), 3))
        machine.call(multiply, total, machine.alloc(pack(a, bits), 1), s, j == 0)
    out = machine.alloc(size, 2)
    machine.call(finish, out, total, *(machine.alloc(data, 1) for data in extra))
    return machine.read(out, size)


@pytest.mark.parametrize("name", TUNED)
def test_rounded_products_at_the_extremes(library, name):
    machine, (rank, mu, _) = library(name), parameters(name)
    for pair in operands(rank, mu // 2, 13):
        found = finished(machine, "multiply_q", 13, *pair, "finish_round", 320)
        assert found == pack([(x + 4) >> 3 for x in dot(*pair)], 10)


@pytest.mark.parametrize("name", TUNED)
def test_hiding_and_recovering_at_the_extremes(library, name):
    machine, (rank, mu, t) = library(name), parameters(name)
    draw, h2 = random.Random(t), 256 - 2 ** (9 - t) + 4
    for pair in operands(rank, mu // 2, 10):
        for finish, in_bits, out_bits, offset in (("encrypt", 1, t, 4), ("decrypt", t, 1, h2)):
            given = [draw.getrandbits(in_bits) for _ in range(256)]
            arguments = (f"finish_{finish}", 32 * out_bits, pack(given, in_bits))
            sums = (
                x + offset - (y << 10 - in_bits) for x, y in zip(dot(*pair), given, strict=True)
            )
            expected = pack([x >> 10 - out_bits for x in sums], out_bits)
            assert finished(machine, "multiply_p", 10, *pair, *arguments) == expected


@pytest.mark.parametrize("name", SETS)
def test_the_sampler_on_every_field_at_many_places(library, name):
    machine, (_, mu, _) = library(f"{name}/m4fspeed"), SETS[name]
    draw, half = random.Random(mu), mu // 2
    stream = [*range(2**mu)] * (8192 >> mu)
    draw.shuffle(stream)
    stream += [2**half - 1] * 256 + [2**half - 1 << half] * 256
    lanes, fields, out = (machine.alloc(416) for _ in range(3))
    for start in range(0, len(stream), 256):
        chosen = stream[start : start + 256]
        machine.write(lanes, pack(chosen, mu))
        machine.call("sponge_load", lanes, lanes, 4 * mu)
        machine.call("fields_sample", fields, lanes)
        machine.call("fields_pack", out, fields)
        secret = [(x % 2**half).bit_count() - (x >> half).bit_count() for x in chosen]
        assert machine.read(out, 416) == pack(secret, 13)


@pytest.mark.parametrize("name", EVERY)
def test_any_ciphertext_gives_the_rejection_secret(kem, name):
    scheme, draw = kem(name), random.Random(4)
    _, sk = scheme.keypair()
    for ct in (bytes(scheme.sizes.ct), b"\xff" * scheme.sizes.ct, draw.randbytes(scheme.sizes.ct)):
        digest = hashlib.sha3_256(ct).digest()
        assert scheme.dec(ct, sk) == hashlib.sha3_256(sk[-32:] + digest).digest()


@pytest.mark.parametrize("name", SETS)
def test_quarters_take_the_values_of_the_whole_transform(library, name):
    """So the bounds that hold for m4fspeed hold for m4fstack."""
    whole, parts = library(f"{name}/m4fspeed"), library(f"{name}/m4fstack")
    draw = random.Random(5)
    for begin, bits in (("ntt_begin_q", 13), ("ntt_begin_p", 10)):
        extremes = [-(2 ** (bits - 1)), 2 ** (bits - 1) - 1]
        for values in ([extremes[0]] * 256, draw.choices(extremes, k=256)):
            (a, packed), (b, again) = (
                (m.alloc(1024), m.alloc(pack(values, bits))) for m in (whole, parts)
            )
            whole.call(begin, a, packed)
            for k in range(4):
                parts.call(begin, b + 256 * k, again, k)
            for step in ("ntt_middle", "ntt_end"):
                assert parts.read(b, 1024) == whole.read(a, 1024)
                whole.call(step, a)
                for k in range(4):
                    parts.call(step, b + 256 * k, k)
            assert parts.read(b, 1024) == whole.read(a, 1024)
