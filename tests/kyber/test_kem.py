"""The family's interface: its extra functions, its errors, and inputs that known answers miss."""

import hashlib
import itertools
import random

import pytest
from kyber_py import ml_kem

from tests.kyber import plain
from tests.kyber.plain import N, Q
from tests.support.calls import ERROR_KEY, call, decrypted, exchange
from tests.support.values import flipped, pack

IMPLEMENTATIONS = ["ref", "m4fspeed", "m4fstack"]
TUNED = IMPLEMENTATIONS[1:]
ML_KEM = ["ml-kem-512", "ml-kem-768", "ml-kem-1024"]
ROUND_2 = ["kyber512", "kyber768", "kyber1024"]
PORTS = [f"ml-kem-512/{port}" for port in ("m3", "m0", "small")]
D_Z, COINS = hashlib.sha512(b"keys").digest(), hashlib.sha256(b"coins").digest()


def known(name, d_z):
    """What another implementation makes of these coins: pk, sk, ct and ss."""
    oracle = getattr(ml_kem, name.upper().replace("-", "_"))
    pk, sk = oracle._keygen_internal(d_z[:32], d_z[32:])
    ss, ct = oracle._encaps_internal(pk, COINS)
    return pk, sk, ct, ss


def derandomised(scheme, d_z):
    pk, sk = call(scheme, "keypair_derand", scheme.sizes[:2], d_z)
    ct, ss = call(scheme, "enc_derand", scheme.sizes[2:], pk, COINS)
    assert scheme.dec(ct, sk) == ss
    return pk, sk, ct, ss


def rank(scheme):
    return scheme.sizes.pk // 384


@pytest.mark.parametrize("implementation", IMPLEMENTATIONS)
@pytest.mark.parametrize("name", ML_KEM)
def test_acvp(acvp_cases, name, implementation):
    assert acvp_cases(f"{name}/{implementation}") >= 35


@pytest.mark.parametrize("implementation", IMPLEMENTATIONS)
@pytest.mark.parametrize("name", ["ml-kem-768", "kyber512"])
def test_randomised_calls_equal_derandomised(kem, name, implementation):
    scheme = kem(f"{name}/{implementation}")
    assert exchange(scheme, D_Z, COINS) == derandomised(scheme, D_Z)


@pytest.mark.parametrize("implementation", TUNED)
@pytest.mark.parametrize("name", ["ml-kem-512", "ml-kem-1024", "kyber512-shortsk"])
def test_any_alignment(kem, name, implementation):
    schemes = (kem(f"{name}/{implementation}", offset) for offset in range(4))
    assert len({derandomised(scheme, D_Z) for scheme in schemes}) == 1


@pytest.mark.parametrize("implementation", IMPLEMENTATIONS)
@pytest.mark.parametrize("name", ROUND_2)
def test_short_key_is_the_long_one_with_its_seed(kem, name, implementation):
    pk, sk, ct, ss = derandomised(kem(f"{name}/{implementation}"), D_Z)
    short_sk = hashlib.sha3_512(D_Z[:32]).digest()[32:] + sk[len(pk) - 32 :]
    assert derandomised(kem(f"{name}-shortsk/{implementation}"), D_Z) == (pk, short_sk, ct, ss)


def with_value(key, position, value):
    number = int.from_bytes(key, "little") & ~(0xFFF << 12 * position) | value << 12 * position
    return number.to_bytes(len(key), "little")


@pytest.mark.parametrize(
    "name", [*(f"{name}/m4fspeed" for name in ML_KEM), "ml-kem-512/ref", *PORTS]
)
def test_public_key_check_in_every_position(kem, name):
    scheme = kem(name, offset=name in PORTS)
    positions, real = range(rank(scheme) * N), scheme.keypair(D_Z)[0]
    for pk in (real, bytes(len(real)), pack([Q - 1] * len(positions), 12) + b"\xff" * 32):
        call(scheme, "check_pk", [], pk)
        for position, value in itertools.product(positions, (Q, 4095)):
            call(scheme, "check_pk", [], with_value(pk, position, value), status=ERROR_KEY)
    call(scheme, "check_pk", [], b"\xff" * len(real), status=ERROR_KEY)


@pytest.mark.parametrize("implementation", IMPLEMENTATIONS)
def test_encapsulation_refuses_a_bad_key(kem, implementation):
    scheme = kem(f"ml-kem-768/{implementation}")
    pk = with_value(scheme.keypair(D_Z)[0], 3 * N - 1, Q)
    call(scheme, "enc_derand", scheme.sizes[2:], pk, COINS, status=ERROR_KEY)
    call(scheme, "enc", scheme.sizes[2:], pk, status=ERROR_KEY)


@pytest.mark.parametrize("name", ML_KEM)
def test_secret_key_check(kem, name):
    scheme = kem(f"{name}/m4fspeed")
    pk, sk = scheme.keypair(D_Z)
    start, end = len(pk) - 32, len(sk) - 32
    for at in (start - 1, start, end - 33, end - 32, end - 1, end):
        call(scheme, "check_sk", [], flipped(sk, at), status=ERROR_KEY if start <= at < end else 0)


def kept_per_entry(rho, k, length, fips203):
    for nonce in itertools.product(range(k), repeat=2):
        yield len(plain.uniform(hashlib.shake_128(rho + bytes(nonce)).digest(length), fips203))


def seed_for_a_fourth_block(k):
    for d in (bytes([n]) * 32 for n in range(256)):
        rho = hashlib.sha3_512(d + bytes([k])).digest()[:32]
        if min(kept_per_entry(rho, k, 3 * 168, True)) < N:
            return d
    pytest.fail("no such seed")


@pytest.mark.parametrize(
    "name", [*map("/".join, itertools.product(ML_KEM, IMPLEMENTATIONS)), *PORTS]
)
def test_matrix_that_needs_a_fourth_block(kem, name):
    scheme = kem(name, offset=name in PORTS)
    d_z = seed_for_a_fourth_block(rank(scheme)) + D_Z[32:]
    assert derandomised(scheme, d_z) == known(name.partition("/")[0], d_z)


@pytest.mark.parametrize("implementation", TUNED)
def test_round_2_entry_that_outruns_the_short_fourth_block(kem, implementation):
    d = (1697).to_bytes(32, "little")
    rho = hashlib.sha3_512(d).digest()[:32]
    counts = [kept_per_entry(rho, 2, length, False) for length in (3 * 168, 3 * 168 + 40)]
    assert any(before >= N - 16 and after < N for before, after in zip(*counts, strict=True))
    expected = derandomised(kem("kyber512/ref"), d + d)
    assert derandomised(kem(f"kyber512/{implementation}"), d + d) == expected


@pytest.mark.parametrize("implementation", TUNED)
@pytest.mark.parametrize("name", ["kyber512", "kyber1024", "kyber1024-shortsk"])
def test_unreduced_keys_and_extreme_ciphertexts_agree_with_ref(kem, name, implementation):
    """Round 2 checks no key, so a 12-bit value of q or more must count as its residue."""
    tuned, ref, rng = kem(f"{name}/{implementation}"), kem(f"{name}/ref"), random.Random(5)
    for fill in (lambda n: b"\xff" * n, rng.randbytes):
        pk, sk, ct = map(fill, ref.sizes[:3])
        assert tuned.enc(pk, COINS) == ref.enc(pk, COINS)
        assert decrypted(tuned, ct, sk) == decrypted(ref, ct, sk)
        assert tuned.dec(ct, sk) == ref.dec(ct, sk)
