"""ML-KEM from a seed and from expanded keys, and its self-tests, against another implementation."""

import hashlib
import struct

import pytest
from kyber_py import ml_kem

from mupq.measure import results
from mupq.model.catalog import Catalog
from tests.kyber import plain
from tests.support.calls import ERROR_KEY, ERROR_RANDOM, ERROR_SELF_TEST, call
from tests.support.values import flipped

SEED, COINS = hashlib.sha512(b"seed").digest(), hashlib.sha256(b"coins").digest()
QUICK = ("ml-kem-768/m4f", "ml-kem-768/ref")
EVERY = [
    pytest.param(item, id=str(item), marks=() if str(item).startswith(QUICK) else pytest.mark.full)
    for item in Catalog.load().select(["ml-kem-*"])
]


class Known:
    def __init__(self, name):
        oracle = getattr(ml_kem, name.upper().replace("-", "_"))
        self.pk, self.sk = oracle._keygen_internal(SEED[:32], SEED[32:])
        self.ss, self.ct = oracle._encaps_internal(self.pk, COINS)
        self.altered = flipped(self.ct, -1)
        self.rejected = oracle.decaps(self.sk, self.altered)
        self.k = k = oracle.k
        streams = (
            hashlib.shake_128(self.pk[-32:] + bytes([i, j])).digest(840)
            for i in range(k)
            for j in range(k)
        )
        matrix = b"".join(struct.pack("<256h", *plain.uniform(s, True)[:256]) for s in streams)
        self.expanded_pk = bytes([1, k]) + b"PK" + matrix + self.pk + self.sk[-64:-32]
        self.expanded_sk = bytes([1, k]) + b"SK" + matrix + self.sk


@pytest.fixture(scope="module")
def known():
    return Known("ml-kem-768")


@pytest.mark.parametrize("item", EVERY)
def test_every_way_gives_the_standard_s_answers_and_the_one_layout(kem, item):
    scheme, x = kem(str(item)), Known(item.scheme.name)
    assert call(scheme, "expand_pk", [len(x.expanded_pk)], x.pk) == x.expanded_pk
    assert call(scheme, "expand_sk", [len(x.expanded_sk)], x.sk) == x.expanded_sk
    assert call(scheme, "expand_seed", [len(x.expanded_sk)], SEED) == x.expanded_sk
    sent = [len(x.ct), 32]
    assert call(scheme, "enc_expanded", sent, x.expanded_pk, coins=COINS) == (x.ct, x.ss)
    assert call(scheme, "enc_expanded_derand", sent, x.expanded_pk, COINS) == (x.ct, x.ss)
    assert call(scheme, "dec_expanded", [32], x.ct, x.expanded_sk) == x.ss
    assert call(scheme, "dec_expanded", [32], x.altered, x.expanded_sk) == x.rejected

    scheme.calls.offset = 1
    assert call(scheme, "pk_from_seed", [len(x.pk)], SEED) == x.pk
    assert call(scheme, "dec_from_seed", [32], x.ct, SEED) == x.ss
    assert call(scheme, "dec_from_seed", [32], x.altered, SEED) == x.rejected
    call(scheme, "pairwise_test", [], x.pk, x.sk)
    call(scheme, "self_test", [], coins=b"")


def test_bad_keys_and_other_versions_are_refused(kem, known):
    scheme, x = kem("ml-kem-768/m4fspeed"), known
    sent = [len(x.ct), 32]
    call(scheme, "expand_pk", [len(x.expanded_pk)], b"\xff\xff" + x.pk[2:], status=ERROR_KEY)
    call(scheme, "expand_sk", [len(x.expanded_sk)], flipped(x.sk, -40), status=ERROR_KEY)
    call(scheme, "enc_expanded", sent, x.expanded_pk, coins=b"", status=ERROR_RANDOM)
    for at in range(4):
        call(scheme, "enc_expanded", sent, flipped(x.expanded_pk, at), status=ERROR_KEY)
        call(scheme, "dec_expanded", [32], x.ct, flipped(x.expanded_sk, at), status=ERROR_KEY)
    call(scheme, "enc_expanded", sent, x.expanded_sk, status=ERROR_KEY)


def test_an_expanded_key_may_be_in_flash(kem, known):
    machine = kem("ml-kem-768/m4fspeed").machine
    in_flash, ct, ss = 0x08080000, machine.alloc(len(known.ct)), machine.alloc(32)
    machine.write(in_flash, known.expanded_pk)
    result = machine.call("crypto_kem_enc_expanded_derand", ct, ss, in_flash, machine.alloc(COINS))
    assert (result.signed, machine.read(ct, len(known.ct))) == (0, known.ct)


def test_decapsulation_from_a_seed_needs_less_than_a_key_and_its_stack(kem, known):
    machine = kem("ml-kem-768/m4fstack").machine
    buffers = machine.alloc(32), machine.alloc(known.ct), machine.alloc(SEED)
    assert machine.call("crypto_kem_dec_from_seed", *buffers).stack < 3000


def test_the_pairwise_test_fails_for_a_damaged_key(kem, known):
    scheme = kem("ml-kem-768/m4fspeed")
    for pk, sk in ((flipped(known.pk, -1), known.sk), (known.pk, flipped(known.sk, 0))):
        call(scheme, "pairwise_test", [], pk, sk, status=ERROR_KEY)
    call(scheme, "pairwise_test", [], known.pk, known.sk, coins=b"", status=ERROR_RANDOM)


@pytest.mark.parametrize("broken", ["pke_keypair", "pke_decrypt", "pke_encryption_differs"])
def test_the_self_test_fails_for_broken_code(kem, broken):
    """The last then accepts every ciphertext."""
    scheme = kem("ml-kem-768/m4fspeed")
    call(scheme, "self_test", [])
    scheme.machine.hook(broken, lambda *_: 0)
    call(scheme, "self_test", [], status=ERROR_SELF_TEST)


def test_bench_shows_expanded_keys_apart_and_within_their_aims(pqcortex, tmp_path):
    passes, file = ("--nostack", "--nohashing", "--nosize"), tmp_path / "results.json"
    done = pqcortex("bench", "ml-kem-768/m4fspeed", *passes, "--out", file)
    (result,) = results.load(file)
    assert f"{result.expanded['decaps']:,}" in done.out.partition("With expanded keys")[2]
    assert result.expanded["encaps"] < 150_000 < result.cycles["encaps"][0]
    assert result.expanded["decaps"] < 260_000
