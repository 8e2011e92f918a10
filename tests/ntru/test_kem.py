"""What no known answer reaches: each reason to reject, extreme seeds, bad keys and failures."""

import random
from functools import cache
from hashlib import sha3_256

import pytest

from tests.ntru.plain import SETS

each_set = pytest.mark.parametrize("s", SETS, ids=str)
TOOM = pytest.param("m4ftoom", marks=pytest.mark.full)
each_implementation = pytest.mark.parametrize("name", ["ref", "m4fspeed", TOOM])


@pytest.fixture(scope="module")
def load(kem):
    return cache(lambda s, name: kem(f"{s}/{name}", offset=1))


@pytest.fixture(scope="module")
def keys(load):
    return cache(lambda s: load(s, "m4fspeed").keypair())


def message(s):
    return s.sample(random.Random(1).randbytes(s.seed_bytes))


def assert_rejected(kem, ct, sk):
    assert kem.dec(ct, sk) == sha3_256(sk[-32:] + ct).digest()


@each_implementation
@pytest.mark.parametrize("s", [s for s in SETS if s.bits != 12], ids=str)
def test_spare_ciphertext_bits_are_rejected(load, keys, s, name):
    pk, sk = keys(s)
    ct, ss = s.encrypt(pk, *message(s))
    assert load(s, name).dec(ct, sk) == ss
    for bit in (0x10, 0x20, 0x40, 0x80):
        altered = ct[:-1] + bytes([ct[-1] | bit])
        assert altered != ct and s.unpack(altered) == s.unpack(ct)
        assert_rejected(load(s, name), altered, sk)


@each_implementation
@each_set
def test_r_must_be_ternary(load, keys, s, name):
    pk, sk = keys(s)
    for position, value in ((0, 2), (s.n - 2, -2), (5, 3), (6, 4))[: 2 if name == "ref" else 4]:
        r, m = message(s)
        r[position] = value
        assert_rejected(load(s, name), s.encrypt(pk, r, m)[0], sk)


@each_implementation
@pytest.mark.parametrize("s", [s for s in SETS if not s.hrss], ids=str)
def test_m_must_have_its_weight(load, keys, s, name):
    """Its sum stays 0, since a ciphertext cannot express another."""
    pk, sk = keys(s)
    r, m = message(s)
    lighter, heavier = list(m), list(m)
    lighter[m.index(1)] = lighter[m.index(-1)] = 0
    heavier[m.index(0)], heavier[m.index(0, m.index(0) + 1)] = 1, -1
    for wrong in (lighter, heavier):
        assert_rejected(load(s, name), s.encrypt(pk, r, wrong)[0], sk)


@each_implementation
@each_set
def test_extreme_seeds_and_spare_key_bits(load, keys, s, name):
    """Repeating seeds give constant polynomials, and ties between the keys of the sort."""
    pk, sk = keys(s)
    odd_pk = pk[:-1] + bytes([pk[-1] | (0xF0 if s.bits != 12 else 0)])
    for pattern in [b"\xfe", b"\x00\x80\xff", b"\x01", b"\x00"][: 2 if name == "ref" else 4]:
        seed = (pattern * s.seed_bytes)[: s.seed_bytes]
        ct, ss = load(s, name).enc(odd_pk, seed)
        assert (ct, ss) == s.encrypt(pk, *s.sample(seed))
        assert load(s, name).dec(ct, sk) == ss


@each_implementation
@each_set
def test_a_malformed_ternary_byte_counts_modulo_243(load, keys, s, name):
    pk, sk = keys(s)
    ct, ss = s.encrypt(pk, *message(s))
    size = len(sk) - len(pk) - 32
    other = bytes(x + 243 if x < 13 else x for x in sk[:size]) + sk[size:]
    assert other != sk
    assert load(s, name).dec(ct, other) == ss


@pytest.mark.full
@each_set
def test_keys_from_extreme_seeds_equal_the_reference(load, s):
    for pattern in (b"\x01", b"\xfe\x01", b"\x00\x00\x02"):
        coins = pattern * (s.seed_bytes + 32)
        assert load(s, "m4fspeed").keypair(coins) == load(s, "ref").keypair(coins)
