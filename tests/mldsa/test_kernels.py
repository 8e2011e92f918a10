"""The kernels of tuned/kernels.h at the ends of their stated ranges, and on chosen streams."""

import random
import struct

import pytest

from tests.mldsa import plain
from tests.mldsa.plain import N, Q
from tests.mldsa.scheme import each
from tests.support.values import as_bytes, as_lanes, as_values, centred, extremes, pack, unpack

PRODUCT_FACTOR = pow(2**32, -1, Q)
TRANSFORMED = int(4.1 * Q)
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


@once
def test_transforms_and_products(scheme):
    for a in extremes(2**19):
        require(numbers(scheme.call("poly_ntt", words(a))[1][0]), plain.ntt(a), TRANSFORMED)
    for a in extremes(8 * Q - 1):
        found = numbers(scheme.call("poly_inverse_ntt", words(a))[1][0])
        require(found, [x << 32 for x in plain.inverse_ntt(a)], 0.54 * Q)
    for a in extremes(TRANSFORMED):
        found = numbers(scheme.call("poly_multiply", words(a), words(a), words(a[::-1]))[1][0])
        require(found, [x * y * PRODUCT_FACTOR for x, y in zip(a, a[::-1], strict=True)], 0.54 * Q)
    for a in extremes(2**31 - 1):
        require(unslim(scheme.call("slim_store", bytearray(768), words(a))[1][0]), a, 0.76 * Q)


@each(among=M4)
def test_the_largest_matrix_product(scheme):
    rows, columns = scheme.oracle.k, scheme.oracle.l
    for y in (TRANSFORMED, -TRANSFORMED):
        v, a = words([y] * N * rows), words([Q - 1] * N * rows * columns)
        found = numbers(scheme.call("matrix_multiply", v, a)[1][0])
        require(found, [-y * columns * PRODUCT_FACTOR] * N * rows, 0.56 * Q)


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
    for w in polys([r + turns * Q for r in near for turns in (-3, -1, 0, 2)]):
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


def digits(scheme):
    """The C's table, and a function that joins digits as transform_secrets does."""
    entry = scheme.machine.image.entry("secret_digits")
    table = numbers(scheme.machine.read(entry.address, entry.size))
    table = list(zip(table[::2], table[1::2], strict=True))

    def join(values, place=0):
        return values[0] + table[place][1] * join(values[1:], place + 1) if values else 0

    return table, join


@each_set
def test_digits_split_exactly(scheme):
    (table, join), beta = digits(scheme), scheme.oracle.beta
    assert join([beta] * len(table)) < 0.46 * Q
    rng = random.Random(0)
    parts = [rng.choices((-beta, 1 - beta, 0, beta), k=len(table)) for _ in range(N)]
    for place, digit in enumerate(table):
        arguments = (words([0] * N), words(list(map(join, parts))), *digit)
        status, (w, _) = scheme.call("subtract_and_test", *arguments)
        assert (status, numbers(w)) == (0, [-part[place] for part in parts])


@each_set
def test_the_bound_on_low_bits_at_every_edge(scheme):
    oracle, beta, digit = scheme.oracle, scheme.oracle.beta, digits(scheme)[0][0]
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
    oracle, beta, digit = scheme.oracle, scheme.oracle.beta, digits(scheme)[0][0]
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
        require(numbers(found)[:count], sums, 2**23 + 0.51 * Q)

        arguments = (bytearray(start()), bytes(words(b)), slim(old)[:512], slim(old)[512:])
        kept, (_, low, high) = scheme.call("sample_multiply_add_slim", *arguments)
        assert (kept, unslim(low + high)[count:]) == (count, old[count:])
        require(unslim(low + high)[:count], sums, 0.51 * Q)
