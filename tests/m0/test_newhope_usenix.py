"""newhope-usenix beyond its known answers, in every implementation."""

import random

import pytest

from tests.support.calls import ERROR_ALIGNMENT, Rig, call
from tests.support.values import as_lanes, as_values, pack, reverse, unpack

N, Q = 1024, 12289


@pytest.fixture(params=["ref", "m4fspeed", "m0"])
def device(request, kem):
    return kem(f"newhope-usenix/{request.param}")


def test_each_role_against_plain_python(device, plain):
    pk, sk = device.keypair()
    ct, key = plain.answer(pk)
    assert device.dec(ct, sk) == key
    pk, secret = plain.offer()
    ct, key = device.enc(pk)
    assert plain.finish(ct, secret) == key


def test_fields_of_q_and_more_count_as_their_residues(device, plain):
    rng = random.Random(0)
    for fill in (lambda n: b"\xff" * n, rng.randbytes):
        ct, sk, pk = fill(2048), fill(1792), fill(1824)
        assert device.dec(ct, sk) == plain.finish(ct, plain.unpack(sk, 14))
        reduced = plain.pack([x % Q for x in plain.unpack(pk[:1792], 14)], 14) + pk[1792:]
        assert device.enc(pk, bytes(32)) == device.enc(reduced, bytes(32))


def test_the_secret_key_comes_again_from_its_coins(device):
    _, sk = device.keypair(coins := bytes(range(64)))
    assert call(device, "secret_key_derand", [len(sk)], coins) == sk


def test_m0_refuses_unaligned_buffers(library):
    m = library("newhope-usenix/m0")
    even = m.alloc(64)
    for one, other in [(even + 2, even), (even, even + 1)]:
        assert m.call("crypto_kem_keypair", one, other).signed == ERROR_ALIGNMENT
        assert m.call("crypto_kem_enc", one, even, other).signed == ERROR_ALIGNMENT
        assert m.call("crypto_kem_dec", even, one, other).signed == ERROR_ALIGNMENT
    assert m.read(even, 64) == bytes(64)


def on_a_threshold(rng, measure, threshold):
    """Four residues for which `measure` is within two steps of the threshold, on either side."""
    while True:
        four = [rng.randrange(Q) for _ in range(4)]
        for _ in range(3):
            four[3] = (four[3] + rng.choice((-1, 1)) * (measure(four) - threshold) // 8) % Q
            if abs(measure(four) - threshold) <= 8:
                return four


def hard_groups(rng, coin):
    """Four residues near the edges of cells, or with a sum of distances at its limit."""
    edges = [(k * Q // 8 + d) % Q for k in range(8) for d in range(-2, 3)]
    if rng.random() < 0.5:
        return rng.choices(edges, k=4)

    def distance(four):
        return sum(abs((8 * v + 4 * coin + Q) % (2 * Q) - Q) for v in four)

    return on_a_threshold(rng, distance, 2 * Q)


def hard_for_the_key(rng, c):
    steps = [2 * c[0] + c[3], 2 * c[1] + c[3], 2 * c[2] + c[3], c[3]]

    def distance(four):
        pairs = zip(four, steps, strict=True)
        return sum(abs((8 * v - Q * step + 4 * Q) % (8 * Q) - 4 * Q) for v, step in pairs)

    return on_a_threshold(rng, distance, 8 * Q)


def in_quarters(groups):
    return [group[j] for j in range(4) for group in groups]


@pytest.fixture(params=["m0", "m4fspeed"])
def tuned(request, library):
    return request.param, Rig(library(f"newhope-usenix/{request.param}"))


@pytest.fixture
def reconcile(tuned):
    """Gives each implementation the representatives that make its fixed-point error largest."""
    (name, rig), rng = tuned, random.Random(1)

    def stored(v):
        if name == "m0":
            return [x + Q * rng.choice((0, 3, 3)) for x in v]
        signed = [rng.choice([y for y in (x, x - Q) if abs(y) <= 6160]) for x in v]
        return [signed[reverse(i, 10)] for i in range(N)]

    return lambda function, size, v, other: rig.call(
        function, bytes(size), pack(stored(v), 16), other
    )


def test_noise_of_every_pair_of_counts(tuned):
    (name, rig), rng = tuned, random.Random(1)
    counts = [(low, high) for low in range(17) for high in range(17)]
    rng.shuffle(counts)
    for start in range(0, len(counts), 64):
        run = (counts + counts)[start : start + 64]
        halves = [sum(1 << bit for bit in rng.sample(range(16), n)) for pair in run for n in pair]
        if name == "m0":
            out = rig.call("noise_store", bytes(128), pack(halves, 16), 64)
            assert unpack(out, 16) == [3 * Q + low - high for low, high in run]
        else:
            out = rig.call("noise_from_words", bytes(128), pack(halves, 16))
            assert as_values(out[:64], "b") == [low - high for low, high in run]


def test_uniform_block_at_the_edge_of_rejection(tuned):
    m = tuned[1].machine
    values = random.Random(2).choices([0, 0x1234, 5 * Q - 1, 5 * Q, 0xFFFF], k=84)
    out = m.alloc(168)
    end = m.call("uniform_block", out, m.alloc(as_lanes(pack(values, 16)))).value
    assert unpack(m.read(out, end - out), 16) == [x for x in values if x < 5 * Q]


def test_hints_on_their_thresholds(reconcile, plain):
    rng = random.Random(2)
    for _ in range(20):
        coins = rng.getrandbits(256)
        groups = [hard_groups(rng, coins >> i & 1) for i in range(N // 4)]
        hints = [plain.hint(group, coins >> i & 1) for i, group in enumerate(groups)]
        made = reconcile("make_hints", 256, in_quarters(groups), coins.to_bytes(32, "little"))
        assert plain.unpack(made, 2) == in_quarters(hints)


def test_key_bits_on_their_threshold(reconcile, plain):
    rng = random.Random(3)
    for _ in range(20):
        hints = [rng.choices(range(4), k=4) for _ in range(N // 4)]
        groups = [hard_for_the_key(rng, c) for c in hints]
        packed = plain.pack(in_quarters(hints), 2)
        made = reconcile("extract_key", 32, in_quarters(groups), packed)
        bits = [plain.key_bit(group, c) for group, c in zip(groups, hints, strict=True)]
        assert int.from_bytes(made, "little") == sum(bit << i for i, bit in enumerate(bits))
