"""What the known answers miss: bad keys and ciphertexts, and rare streams."""

import hashlib
import itertools
import random

import pytest

from tests.newhope import plain
from tests.support.calls import Rig, decrypted, exchange
from tests.support.values import as_lanes, pack, unpack

CCA = plain.NEWHOPE | plain.COMPACT
TUNED = ["m4fspeed", "m4fstack"]
D_Z, R = bytes(range(64)), bytes(range(100, 132))


def shake(data, length=32):
    return hashlib.shake_256(data).digest(length)


def rejection_secret(ct, sk):
    return shake(sk[-32:] + shake(ct))


@pytest.mark.parametrize("name", CCA)
def test_short_key_is_the_long_one_with_its_seed(kem, name):
    pk, sk, ct, ss = exchange(kem(f"{name}/m4fspeed"), D_Z, R)
    sigma = shake(b"\x01" * (name in plain.NEWHOPE) + D_Z[:32], 64)[32:]
    assert exchange(kem(f"{name}-shortsk/m4fspeed"), D_Z, R) == (
        pk,
        sigma + sk[len(pk) - 32 :],
        ct,
        ss,
    )


@pytest.mark.parametrize("implementation", ["ref", *TUNED])
@pytest.mark.parametrize("name", CCA)
def test_equal_residues_in_other_bytes_are_rejected(kem, name, implementation):
    """u + q decrypts as u does, but it is another ciphertext."""
    p, k = CCA[name], kem(f"{name}/{implementation}")
    pk, sk, ct, _ = exchange(k, D_Z, R)
    size = len(pk) - 32
    u = unpack(ct[:size], p.q_bits)
    small = [i for i, x in enumerate(u) if x + p.q < 2**p.q_bits]
    for i in (small[0], small[-1]):
        other = pack([*u[:i], u[i] + p.q, *u[i + 1 :]], p.q_bits) + ct[size:]
        assert k.dec(other, sk) == rejection_secret(other, sk)


@pytest.mark.parametrize("implementation", TUNED)
@pytest.mark.parametrize("name", [*CCA, "newhope512cca-shortsk", "newhope-compact512-shortsk"])
def test_unreduced_keys_and_arbitrary_ciphertexts_agree_with_ref(kem, name, implementation):
    tuned, ref = kem(f"{name}/{implementation}", offset=3), kem(f"{name}/ref")
    rng = random.Random(3)
    for fill in (lambda n: b"\xff" * n, bytes, rng.randbytes):
        pk, sk, ct = (fill(n) for n in (ref.sizes.pk, ref.sizes.sk, ref.sizes.ct))
        assert tuned.enc(pk, R) == ref.enc(pk, R)
        assert tuned.dec(ct, sk) == rejection_secret(ct, sk)
        assert decrypted(tuned, ct, sk) == decrypted(ref, ct, sk)


@pytest.mark.parametrize("implementation", TUNED)
@pytest.mark.parametrize("name", ["newhope512cca", "newhope-compact768"])
def test_block_that_outruns_its_first_permutation(kem, name, implementation):
    """No seed is known for this, so the fast sampler is made to give up."""
    k = kem(f"{name}/{implementation}")
    expected, calls = exchange(k, D_Z, R), []
    k.machine.hook("uniform_from_lanes", lambda *_: calls.append(1) or -1)
    assert exchange(k, D_Z, R) == expected
    assert len(calls) == 3 * CCA[name].n // 64


def test_stream_that_needs_more_permutations(kem):
    """Every stream starts with a block of ones, which are all rejected."""
    k, p = kem("newhope512cpa/m4fspeed"), plain.NEWHOPE["newhope512cca"]
    m, rng = k.machine, random.Random(4)
    kept, starts = [], itertools.count()

    def start(_, state, *__):
        m.write(state, b"\xff" * 200)
        if next(starts) % 2:
            kept.append([])
        return 0

    def permute(_, state, *__):
        words = [rng.choice([5 * p.q - 1, 5 * p.q, rng.getrandbits(16)]) for _ in range(84)]
        kept[-1] += [t for t in words if t < 5 * p.q]
        m.write(state, as_lanes(pack(words, 16)))
        return 0

    pk, sk = k.keypair(D_Z)
    rho, s = pk[-32:], unpack(sk, 14)
    streams = (hashlib.shake_128(rho + bytes([b])).digest(336) for b in range(8))
    a = [t for x in streams for t in [t for t in unpack(x, 16) if t < 5 * p.q][:64]]
    e = [b - x * y for b, x, y in zip(unpack(pk[:-32], 14), a, s, strict=True)]

    m.hook("sponge_start128", start)
    m.hook("sponge_permute", permute)
    pk, _ = k.keypair(D_Z)
    a = [t for block in kept for t in block[:64]]
    assert unpack(pk[:-32], 14) == [(x * y + z) % p.q for x, y, z in zip(a, s, e, strict=True)]


@pytest.mark.parametrize(("name", "step"), [("newhope512cca", 1), ("newhope-compact768", 2)])
def test_fast_sampler_at_its_limits(library, name, step):
    rig, rng = Rig(library(f"{name}/m4fspeed")), random.Random(5)
    bound = 2**16 // CCA[name].q * CCA[name].q
    for rejected in range(23):
        words = [rng.choice([0, bound - 1, rng.randrange(bound)]) for _ in range(84)]
        for i in rng.sample(range(83), rejected):
            words[i] = rng.choice([bound, 0xFFFF])
        lanes = as_lanes(pack(words, 16))
        out = rig.call("uniform_from_lanes", bytes(2 * step * 68), lanes)
        assert (rig.result.signed >= 0) == (rejected <= 20)
        kept = [t for t in words if t < bound][:64]
        assert unpack(out, 16)[::step][: len(kept)] == kept
