"""The family's interface: its extra functions, its errors, and inputs that known answers miss."""

import hashlib
import itertools
import random

import pytest
from kyber_py import ml_kem

from tests.kyber import plain
from tests.kyber.plain import N, Q

ERROR_RANDOM, ERROR_KEY = -1, -2
UNTOUCHED = 0xA5
IMPLEMENTATIONS = ["ref", "m4fspeed", "m4fstack"]
TUNED = IMPLEMENTATIONS[1:]
ML_KEM = ["ml-kem-512", "ml-kem-768", "ml-kem-1024"]
ROUND_2 = ["kyber512", "kyber768", "kyber1024"]
D_Z, COINS = hashlib.sha512(b"keys").digest(), hashlib.sha256(b"coins").digest()


class Kem:
    """An implementation on the simulator, with each buffer guarded and `offset` off alignment."""

    def __init__(self, library, name, implementation, offset=0):
        self.machine, self.offset = library(f"{name}/{implementation}"), offset
        self.k = k = next(k for k in (2, 3, 4) if str(256 * k) in name)
        self.pk_bytes = 384 * k + 32
        self.sk_bytes = (32 if name.endswith("shortsk") else 384 * k) + self.pk_bytes + 64
        self.ct_bytes = {2: 768 if name in ML_KEM else 736, 3: 1088, 4: 1568}[k]

    def call(self, function, output_sizes, *inputs, status=0):
        m = self.machine
        m.free_all()
        m.unguard()
        contents = [bytes([UNTOUCHED]) * size for size in output_sizes] + list(inputs)
        buffers = [(m.alloc(data, offset=self.offset), len(data)) for data in contents]
        for address, size in buffers:
            m.guard(address, size, function)
        self.result = m.call(f"crypto_kem_{function}", *(address for address, _ in buffers))
        assert self.result.signed == status
        after = [m.read(*buffer) for buffer in buffers]
        kept = 0 if status else len(output_sizes)
        assert after[kept:] == contents[kept:]
        return tuple(after[: len(output_sizes)])

    def keypair(self, *coins, **expected):
        function = "keypair_derand" if coins else "keypair"
        return self.call(function, [self.pk_bytes, self.sk_bytes], *coins, **expected)

    def enc(self, pk, *coins, **expected):
        return self.call(
            "enc_derand" if coins else "enc", [self.ct_bytes, 32], pk, *coins, **expected
        )

    def dec(self, ct, sk):
        return self.call("dec", [32], ct, sk)[0]

    def exchange(self, d_z=D_Z):
        pk, sk = self.keypair(d_z)
        ct, ss = self.enc(pk, COINS)
        assert self.dec(ct, sk) == ss
        return pk, sk, ct, ss

    def feed_randomness(self, data):
        """Serve `data` through randombytes, which fails once that runs out."""
        left = bytearray(data)

        def randombytes(machine, out, n, *_):
            if n > len(left):
                return 1
            machine.write(out, left[:n])
            del left[:n]
            return 0

        self.machine.hook("randombytes", randombytes)


def oracle(name):
    return getattr(ml_kem, name.upper().replace("-", "_"))


@pytest.mark.parametrize("implementation", IMPLEMENTATIONS)
@pytest.mark.parametrize("name", ML_KEM)
def test_acvp(acvp_cases, name, implementation):
    assert acvp_cases(f"{name}/{implementation}") >= 35


@pytest.mark.parametrize("implementation", IMPLEMENTATIONS)
@pytest.mark.parametrize("name", ["ml-kem-768", "kyber512"])
def test_randomised_calls_equal_derandomised_or_fail_cleanly(library, name, implementation):
    kem = Kem(library, name, implementation)
    pk, sk, ct, ss = kem.exchange()
    kem.feed_randomness(D_Z + COINS)
    assert kem.keypair() + kem.enc(pk) == (pk, sk, ct, ss)
    kem.enc(pk, status=ERROR_RANDOM)
    for available in (0, 32):
        kem.feed_randomness(D_Z[:available])
        kem.keypair(status=ERROR_RANDOM)


@pytest.mark.parametrize("implementation", TUNED)
@pytest.mark.parametrize("name", ["ml-kem-512", "ml-kem-1024", "kyber512-shortsk"])
def test_any_alignment(library, name, implementation):
    results = {Kem(library, name, implementation, offset).exchange() for offset in range(4)}
    assert len(results) == 1


@pytest.mark.parametrize("implementation", IMPLEMENTATIONS)
@pytest.mark.parametrize("name", ROUND_2)
def test_short_key_is_the_long_one_with_its_seed(library, name, implementation):
    base = Kem(library, name, implementation)
    pk, sk, ct, ss = base.exchange()
    short_sk = hashlib.sha3_512(D_Z[:32]).digest()[32:] + sk[384 * base.k :]
    assert Kem(library, f"{name}-shortsk", implementation).exchange() == (pk, short_sk, ct, ss)


def with_value(key, position, value):
    number = int.from_bytes(key, "little") & ~(0xFFF << 12 * position) | value << 12 * position
    return number.to_bytes(len(key), "little")


@pytest.mark.parametrize(
    ("name", "implementation"), [*((name, "m4fspeed") for name in ML_KEM), ("ml-kem-512", "ref")]
)
def test_public_key_check_in_every_position(library, name, implementation):
    kem = Kem(library, name, implementation)
    positions = range(kem.k * N)
    for pk in (kem.keypair(D_Z)[0], plain.pack([Q - 1] * len(positions), 12) + b"\xff" * 32):
        kem.call("check_pk", [], pk)
        for position in positions:
            for value in (Q, 4095):
                kem.call("check_pk", [], with_value(pk, position, value), status=ERROR_KEY)
    kem.call("check_pk", [], b"\xff" * kem.pk_bytes, status=ERROR_KEY)


@pytest.mark.parametrize("implementation", IMPLEMENTATIONS)
def test_encapsulation_refuses_a_bad_key(library, implementation):
    kem = Kem(library, "ml-kem-768", implementation)
    pk = with_value(kem.keypair(D_Z)[0], 3 * N - 1, Q)
    kem.enc(pk, COINS, status=ERROR_KEY)
    kem.feed_randomness(COINS)
    kem.enc(pk, status=ERROR_KEY)


@pytest.mark.parametrize("name", ML_KEM)
def test_secret_key_check(library, name):
    kem = Kem(library, name, "m4fspeed")
    _, sk = kem.keypair(D_Z)
    start, end = 384 * kem.k, len(sk) - 32
    for at in (start - 1, start, end - 33, end - 32, end - 1, end):
        altered = sk[:at] + bytes([sk[at] ^ 1]) + sk[at + 1 :]
        kem.call("check_sk", [], altered, status=ERROR_KEY if start <= at < end else 0)


def kept_per_entry(rho, k, length, fips203):
    for nonce in itertools.product(range(k), repeat=2):
        yield len(plain.uniform(hashlib.shake_128(rho + bytes(nonce)).digest(length), fips203))


def seed_for_a_fourth_block(k):
    for d in (bytes([n]) * 32 for n in range(256)):
        rho = hashlib.sha3_512(d + bytes([k])).digest()[:32]
        if min(kept_per_entry(rho, k, 3 * 168, True)) < N:
            return d
    pytest.fail("no such seed")


@pytest.mark.parametrize("implementation", IMPLEMENTATIONS)
@pytest.mark.parametrize("name", ML_KEM)
def test_matrix_that_needs_a_fourth_block(library, name, implementation):
    kem = Kem(library, name, implementation)
    d = seed_for_a_fourth_block(kem.k)
    pk, sk = oracle(name)._keygen_internal(d, D_Z[32:])
    ss, ct = oracle(name)._encaps_internal(pk, COINS)
    assert kem.exchange(d + D_Z[32:]) == (pk, sk, ct, ss)


@pytest.mark.parametrize("implementation", TUNED)
def test_round_2_entry_that_outruns_the_short_fourth_block(library, implementation):
    d = (1697).to_bytes(32, "little")
    rho = hashlib.sha3_512(d).digest()[:32]
    counts = [kept_per_entry(rho, 2, length, False) for length in (3 * 168, 3 * 168 + 40)]
    assert any(before >= N - 16 and after < N for before, after in zip(*counts, strict=True))
    expected = Kem(library, "kyber512", "ref").exchange(d + d)
    assert Kem(library, "kyber512", implementation).exchange(d + d) == expected


@pytest.mark.parametrize("implementation", TUNED)
@pytest.mark.parametrize("name", ["kyber512", "kyber1024", "kyber1024-shortsk"])
def test_unreduced_keys_and_extreme_ciphertexts_agree_with_ref(library, name, implementation):
    """Round 2 checks no key, so a 12-bit value of q or more must count as its residue."""
    kem, ref = Kem(library, name, implementation), Kem(library, name, "ref")
    rng = random.Random(5)
    for fill in (lambda n: b"\xff" * n, rng.randbytes):
        pk, sk, ct = (fill(n) for n in (kem.pk_bytes, kem.sk_bytes, kem.ct_bytes))
        assert kem.enc(pk, COINS) == ref.enc(pk, COINS)

        # A rejection would hide the decrypted message, so compare that too.
        messages = []
        for m in (kem.machine, ref.machine):
            message = m.alloc(32)
            m.call("pke_decrypt", message, m.alloc(ct), m.alloc(sk), m.alloc(4))
            messages.append(m.read(message, 32))
        assert messages[0] == messages[1]
        assert kem.dec(ct, sk) == ref.dec(ct, sk)
