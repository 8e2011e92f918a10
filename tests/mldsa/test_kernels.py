"""The kernels of tuned/kernels.h: their proofs, the edges of rounding by the oracle, and chosen
streams."""

import random
import runpy
import struct

import pytest

from mupq.paths import ROOT
from mupq.prove.suite import Status
from tests.mldsa import plain
from tests.mldsa.plain import N, Q
from tests.mldsa.scheme import each
from tests.prove.test_mutants import suite_of
from tests.support.values import as_bytes, as_lanes, as_values, centred, pack, unpack


def contracts(folder, *names):
    found = runpy.run_path(str(ROOT / "crypto_sign/ml-dsa" / folder / "contracts.py"))
    return [found[name] for name in names]


PRODUCT_FACTOR, TRANSFORMED, TERM = contracts("m4", "SCALE", "TRANSFORMED", "TERM")
M4, NARROW = ["m4fspeed", "m4"], ["m3", "m0"]
each_set = each(among=M4 + NARROW)
once = each(among=M4, sets=["ml-dsa-44"])


def words(values):
    return bytearray(as_bytes(values, "i"))


def numbers(data):
    return as_values(data, "i")


def slim(values):
    low = struct.pack(f"<{N}H", *(x & 0xFFFF for x in values))
    return bytearray(low + struct.pack(f"<{N}b", *(x >> 16 for x in values)))


def unslim(data):
    parts = struct.unpack(f"<{N}H{N}b", data)
    return [low + (high << 16) for low, high in zip(parts[:N], parts[N:], strict=True)]


def require(found, residues, bound):
    assert [x % Q for x in found] == [x % Q for x in residues]
    assert max(map(abs, found)) <= bound


@pytest.fixture
def scheme(dsa, name, implementation):
    return dsa(name, implementation)


@pytest.mark.parametrize(
    ("name", "kernel"),
    [
        ("ml-dsa-44/m4fspeed", "poly_inverse_ntt"),
        ("ml-dsa-65/m3", "poly_ntt"),
        ("ml-dsa-65/m3", "poly_multiply"),
        ("ml-dsa-44/m0", "poly_inverse_ntt"),
    ],
)
def test_a_few_are_proved(workshop, catalog, name, kernel):
    """check-full proves them all."""
    outcome = suite_of(workshop, catalog.one(name)).prove(kernel)
    assert outcome.status is Status.PROVED, outcome


def edges(oracle, distances):
    """The values at these distances from each place where HighBits changes."""
    return [r + d for r in range(oracle.gamma_2, Q, 2 * oracle.gamma_2) for d in distances]


def polys(values):
    values = values + [0] * (-len(values) % N)
    return [values[i : i + N] for i in range(0, len(values), N)]


@each_set
def test_high_bits_and_hints_at_every_edge(scheme):
    oracle = scheme.oracle
    near = [*edges(oracle, (-1, 0, 1, 2)), -1, 0, 1]
    for w in polys([r + turns * Q for r in near for turns in (-1, 0, 1)]):
        packed = scheme.call("pack_high", bytearray(32 * plain.w1_bits(oracle)), words(w))[1][0]
        assert unpack(packed, plain.w1_bits(oracle)) == [plain.decompose(oracle, r)[0] for r in w]
    for target in polys(near):
        ct0 = random.Random(0).choices(range(1 - oracle.gamma_2, oracle.gamma_2), k=N)
        r = [centred(x - y, Q) for x, y in zip(target, ct0, strict=True)]
        high = [[plain.decompose(oracle, x)[0] for x in side] for side in (r, target)]
        bits = pack(list(map(int.__ne__, *high)), 1)
        assert scheme.call("make_hints", bytearray(32), words(ct0), words(r))[1][0] == bits
        assert scheme.call("make_hints_slim", bytearray(32), words(ct0), slim(r))[1][0] == bits


@each_set
def test_power2round(scheme):
    near = [r + d for r in (0, 4096, 8192, Q - 4097, Q - 2) for d in (-1, 0, 1)]
    (t,) = polys([r % Q - turn for r in near for turn in (0, Q)])
    _, (t1, t0, _) = scheme.call("pack_t", bytearray(320), bytearray(416), words(t))
    assert unpack(t1, 10) == [(r % Q + 4095) >> 13 for r in t]
    assert unpack(t0, 13) == [(4096 - r % Q) % 8192 for r in t]


def lowest_digit(scheme):
    entry = scheme.machine.image.entry("secret_digits")
    return numbers(scheme.machine.read(entry.address, 8))


@each_set
def test_the_bound_on_low_bits_at_every_edge(scheme):
    oracle, beta, digit = scheme.oracle, scheme.oracle.beta, lowest_digit(scheme)
    verdicts = set()
    for n, r in enumerate(edges(oracle, (-beta - 1, -beta, 0, beta, beta + 1, beta + 2))):
        w, p = [0] * N, [0] * N
        w[n % N], p[n % N] = centred(r + beta, Q), beta
        fails = abs(plain.decompose(oracle, r)[1]) >= oracle.gamma_2 - beta
        assert scheme.call("subtract_and_test", words(w), words(p), *digit)[0] == fails, r
        assert scheme.call("subtract_and_test_slim", slim(w), words(p), *digit)[0] == fails, r
        verdicts.add(fails)
    assert verdicts == {True, False}


@each_set
def test_the_bound_on_the_response(scheme):
    oracle, beta, digit = scheme.oracle, scheme.oracle.beta, lowest_digit(scheme)
    gamma, bits = oracle.gamma_1, plain.z_bits(oracle)
    masks = [s * (gamma - d) for s in (1, -1) for d in (1, 2 * beta, 2 * beta + 1)] + [gamma]
    for n, (y, cs) in enumerate((y, cs) for y in masks for cs in (beta, 0, -beta)):
        fields, p = [gamma] * N, [0] * N
        fields[n * 13 % N], p[n * 13 % N] = gamma - y, cs
        arguments = (bytearray(pack(fields, bits)), words(p), *digit)
        fails, (z, _) = scheme.call("respond_and_test", *arguments)
        assert fails == (abs(y + cs) >= gamma - beta)
        assert fails or unpack(z, bits) == list(map(int.__sub__, fields, p))


def blocks_of(stream):
    """Stands in for Keccak. Lanes that were not asked for are spoilt."""
    at = 0

    def state(lanes):
        nonlocal at
        data, at = stream[at : at + 168][: 8 * lanes].ljust(200, b"\x11"), at + 168
        return as_lanes(data)

    def start():
        nonlocal at
        at = 0
        return state(25)

    return start, lambda machine, out, lanes, *_: machine.write(out, state(lanes))


each_refusal = pytest.mark.parametrize(
    "refused", [range(0, 256, 33), range(250, 259), range(3, 200, 2)], ids=str
)
"""Eight is the most that the short fifth block covers, and 25 need a sixth."""


def chosen_stream(refused, rng):
    values = [rng.choice((0, Q - 1, Q - 2, rng.randrange(Q))) for _ in range(8 * 56)]
    for n in refused:
        values[n] = rng.choice((Q, 2**23 - 1))
    start, permute = blocks_of(pack([x | rng.getrandbits(1) << 23 for x in values], 24))
    return start, permute, [x for x in values if x < Q][:N], sum(x < Q for x in values[:N])


@once
@each_refusal
def test_a_matrix_stream_with_many_refusals(scheme, refused):
    rng = random.Random(0)
    start, permute, entry, count = chosen_stream(refused, rng)
    b, old = rng.choices((TRANSFORMED, -TRANSFORMED), k=N), rng.choices((2**23 - 1, -(2**23)), k=N)
    sums = [old[n] + entry[n] * b[n] * PRODUCT_FACTOR for n in range(count)]

    with scheme.hooked("sponge_permute", permute):
        with scheme.hooked("sponge_start128", lambda machine, out, *_: machine.write(out, start())):
            _, (matrix,) = scheme.call("matrix_expand", bytearray(16 * 4 * N), plain.SEED)
        assert numbers(matrix) == [x for x in entry for _ in range(16)]

        arguments = (bytearray(start()), bytes(words(b)), words(old))
        kept, (_, found) = scheme.call("sample_multiply_add", *arguments)
        assert (kept, numbers(found)[count:]) == (count, old[count:])
        require(numbers(found)[:count], sums, 2**23 + TERM)

        arguments = (bytearray(start()), bytes(words(b)), slim(old)[:512], slim(old)[512:])
        kept, (_, low, high) = scheme.call("sample_multiply_add_slim", *arguments)
        assert (kept, unslim(low + high)[count:]) == (count, old[count:])
        require(unslim(low + high)[:count], sums, TERM)
