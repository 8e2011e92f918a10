"""Every mode against dilithium-py and OpenSSL, and the errors of each."""

import hashlib

import pytest
from cryptography.hazmat.primitives.asymmetric import mldsa
from dilithium_py.ml_dsa import HASH_ML_DSA_44_WITH_SHA512 as HASH_ORACLE

from tests.mldsa import plain
from tests.mldsa.plain import COINS, MU, SEED
from tests.mldsa.scheme import UNTOUCHED, each, sized
from tests.support.calls import ERROR_ARGUMENT, ERROR_KEY, ERROR_RANDOM, ERROR_SIGNATURE
from tests.support.programs import execute, link_bare
from tests.support.values import pack

MESSAGE, CONTEXT = bytes(range(256)) + b"and more", bytes(range(255))
NAME = "ml-dsa-44"
STREAM_BYTES = 204
HASHES = "sha256 sha384 sha512 sha224 sha512_224 sha512_256 sha3_224 sha3_256 sha3_384 sha3_512"
DIGESTS = [hashlib.new(name, MESSAGE).digest() for name in HASHES.split()]
DIGESTS += [hashlib.shake_128(MESSAGE).digest(32), hashlib.shake_256(MESSAGE).digest(64)]


@pytest.fixture
def scheme(dsa):
    """The modes are one body of code, above every implementation."""
    return dsa(NAME, "m4fspeed")


def expected(formatted, coins=COINS, name=NAME):
    sk = plain.keys(name)[1]
    return plain.signature(name, sk, hashlib.shake_256(sk[64:128] + formatted).digest(64), coins)


def pure(context=CONTEXT, message=MESSAGE):
    return bytes([0, len(context)]) + context + message


@each(slow=["ref"])
def test_keys_and_signatures_are_the_oracles(dsa, monkeypatch, name, implementation):
    scheme = dsa(name, implementation)
    monkeypatch.setattr(scheme, "offset", 3)
    pk, sk = scheme.keypair(SEED)
    assert (pk, sk) == plain.keys(name)
    sig = scheme.sign("_signature_ctx", *sized(MESSAGE), *sized(CONTEXT), sk)
    assert scheme.draws == [32]
    assert sig == expected(pure(), name=name)

    theirs = getattr(mldsa, f"MLDSA{name[-2:]}PrivateKey").from_seed_bytes(SEED)
    theirs.public_key().verify(sig, MESSAGE, CONTEXT)
    sig = theirs.sign(MESSAGE, CONTEXT)
    assert scheme.verify("_ctx", sig, *sized(MESSAGE), *sized(CONTEXT), pk) == 0
    assert scheme.verify("", sig, *sized(MESSAGE), pk) == ERROR_SIGNATURE


def test_a_key_pair_draws_its_seed_once(scheme):
    assert scheme.keypair() == scheme.oracle.key_derive(COINS)
    assert scheme.draws == [32]


@pytest.mark.parametrize("message", [b"", MESSAGE], ids=["empty", "long"])
def test_the_empty_context(scheme, message):
    pk, sk = plain.keys(NAME)
    sig = expected(pure(b"", message))
    assert scheme.sign("_signature", *sized(message), sk) == sig
    assert scheme.sign("", *sized(message), sk, attached=len(message)) == sig + message
    assert scheme.verify("", sig, *sized(message), pk) == 0
    outputs = bytearray(message[::-1]) or 0, bytearray(4)
    status, (*opened, length) = scheme.call("crypto_sign_open", *outputs, *sized(sig + message), pk)
    assert (status, b"".join(opened), length) == (0, message, len(message).to_bytes(4, "little"))


def test_deterministic_and_given_coins(scheme):
    sk = plain.keys(NAME)[1]
    arguments = (*sized(MESSAGE), *sized(CONTEXT), sk)
    theirs = scheme.oracle.sign(sk, MESSAGE, CONTEXT, deterministic=True)
    assert scheme.sign("_signature_derand", *arguments, 0) == theirs
    assert scheme.draws == []
    assert scheme.sign("_signature_derand", *arguments, COINS) == expected(pure())
    assert scheme.draws == []


@pytest.mark.parametrize(("number", "hash_name"), [(1, "SHA256"), (3, "SHA512"), (11, "SHAKE128")])
def test_prehash_is_the_oracles(scheme, number, hash_name):
    pk, sk = plain.keys(NAME)
    sig = HASH_ORACLE._sign_with_pre_hash(sk, MESSAGE, hash_name, CONTEXT, deterministic=True)
    arguments = (number, *sized(DIGESTS[number - 1]), *sized(CONTEXT))
    assert scheme.sign("_signature_prehash_derand", *arguments, sk, 0) == sig
    assert scheme.verify("_prehash", sig, *arguments, pk) == 0
    assert scheme.verify("_ctx", sig, *arguments[1:], pk) == ERROR_SIGNATURE


@pytest.mark.parametrize("number", range(1, 13))
def test_every_prehash(scheme, number):
    pk, sk = plain.keys(NAME)
    digest = DIGESTS[number - 1]
    sig = scheme.sign("_signature_prehash", number, *sized(digest), 0, 0, sk)
    assert scheme.draws == [32]
    formatted = bytes.fromhex("0100 06096086480165030402") + bytes([number]) + digest
    mu = hashlib.shake_256(sk[64:128] + formatted).digest(64)
    mldsa.MLDSA44PublicKey.from_public_bytes(pk).verify_mu(sig, mu)
    assert scheme.verify("_prehash", sig, number, *sized(digest), 0, 0, pk) == 0


@pytest.mark.parametrize("key", ["pk", "sk"])
@pytest.mark.parametrize("piece", [1, 71, 136])
def test_a_message_in_pieces(scheme, key, piece):
    pk, sk = plain.keys(NAME)
    start = (bytearray(STREAM_BYTES), *sized(CONTEXT), pk if key == "pk" else sk)
    status, (stream,) = scheme.call(f"crypto_sign_mu_start_{key}", *start)
    assert status == 0
    for at in range(0, len(MESSAGE) + piece, piece):  # the last is empty
        part = sized(MESSAGE[at : at + piece])
        _, (stream,) = scheme.call("crypto_sign_mu_add", bytearray(stream), *part)
    _, (mu, _) = scheme.call("crypto_sign_mu_finish", bytearray(64), bytearray(stream))
    assert mu == scheme.oracle.prehash_external_mu(pk, MESSAGE, CONTEXT)
    assert scheme.sign("_signature_mu", mu, sk) == expected(pure())
    assert scheme.draws == [32]
    assert scheme.verify("_mu", expected(pure()), mu, pk) == 0


@pytest.mark.parametrize("implementation", ["m4fspeed", "m4fstack"])
@pytest.mark.parametrize("at", [0, 2400, 2420, 2425])
def test_the_message_may_lie_in_the_output(dsa, implementation, at):
    m, (pk, sk) = dsa(NAME, implementation).machine, plain.keys(NAME)
    m.free_all()
    signed = expected(pure()) + MESSAGE
    sm, length, context = m.alloc(len(signed) + 5), m.alloc(4), (m.alloc(CONTEXT), len(CONTEXT))
    m.write(sm + at, MESSAGE)
    assert not m.call("crypto_sign_ctx", sm, length, sm + at, 264, *context, m.alloc(sk)).value
    assert m.read(sm, len(signed)) == signed
    arguments = (sm + at, length, sm, len(signed), *context, m.alloc(pk))
    assert not m.call("crypto_sign_open_ctx", *arguments).value
    assert m.read(sm + at, len(MESSAGE)) == MESSAGE


def test_bad_arguments(scheme):
    (pk, sk), sig = plain.keys(NAME), expected(pure(b""))
    long = (*sized(MESSAGE), *sized(bytes(256)))  # whose length would wrap to that of none
    scheme.sign("_signature_ctx", *long, sk, status=ERROR_ARGUMENT)
    scheme.sign("_ctx", *long, sk, status=ERROR_ARGUMENT, attached=len(MESSAGE))
    assert scheme.verify("_ctx", sig, *long, pk) == ERROR_ARGUMENT
    for key, content in (("pk", pk), ("sk", sk)):
        start = (f"crypto_sign_mu_start_{key}", bytearray(STREAM_BYTES), *long[2:], content)
        assert scheme.call(*start) == (ERROR_ARGUMENT, [bytes(STREAM_BYTES)])
    for number, length, context in ((0, 0, 0), (13, 32, 0), (1, 31, 0), (3, 32, 0), (1, 32, 256)):
        arguments = (number, *sized(bytes(length)), *sized(bytes(context)))
        scheme.sign("_signature_prehash", *arguments, sk, status=ERROR_ARGUMENT)
        assert scheme.verify("_prehash", sig, *arguments, pk) == ERROR_ARGUMENT


def test_wrong_lengths_are_refused_unread(scheme):
    pk, sig = plain.keys(NAME)[0], expected(pure(b"", b""))
    for wrong in (b"", sig[:1], sig[:-1], sig + b"\0"):
        assert scheme.verify("", wrong, 0, 0, pk) == ERROR_SIGNATURE
        outputs = bytearray(UNTOUCHED), bytearray(UNTOUCHED * 4)
        opened = scheme.call("crypto_sign_open", *outputs, *sized(wrong), pk)
        assert opened == (ERROR_SIGNATURE, [UNTOUCHED, bytes(4)])


def test_a_failing_random_source(scheme):
    sk = plain.keys(NAME)[1]
    with scheme.hooked("randombytes", lambda *_: 1):
        scheme.sign("_signature", *sized(MESSAGE), sk, status=ERROR_RANDOM)
        scheme.sign("_signature_mu", MU, sk, status=ERROR_RANDOM)
        scheme.sign("_signature_prehash", 1, *sized(DIGESTS[0]), 0, 0, sk, status=ERROR_RANDOM)


@pytest.mark.parametrize("name", plain.SETS)
def test_a_secret_out_of_range_is_refused(dsa, name):
    scheme, sk = dsa(name, "m4fspeed"), plain.keys(name)[1]
    oracle, bits = scheme.oracle, plain.s_bits(scheme.oracle)
    count = 256 * (oracle.k + oracle.l)

    def key(fields):
        return sk[:128] + fields + sk[128 + len(fields) :]

    with scheme.hooked("dsa_sign", lambda *_: 1):
        for value in range(2 * oracle.eta + 1):
            scheme.sign_mu(key(pack([value] * 8, bits) * (count // 8)))
        for value in range(2 * oracle.eta + 1, 2**bits):
            for place in (*range(9), count - 1):
                fields = (value << bits * place).to_bytes(count * bits // 8, "little")
                scheme.sign_mu(key(fields), status=ERROR_KEY)


def test_a_firmware_that_only_verifies_links_only_that(pqcortex, tmp_path):
    assert pqcortex("export", f"{NAME}/m4fstack", "--out", tmp_path / "out").status == 0

    def linked(function):
        only = f"-Wl,--gc-sections,-u,{function},-e,{function}"
        image = link_bare(tmp_path / "a", only, tmp_path / "out/lib/libpqcortex.a")
        return execute("arm-none-eabi-nm", image).stdout

    verifier = linked("pqcortex_ml_dsa_44_verify_ctx")
    assert "dsa_verify" in verifier
    for word in [
        "random",
        "scrub",
        "dsa_sign",
        "keypair",
        "secret",
        "mask",
        "t0",
        "make_hints",
        "append_hints",
    ]:
        assert word not in verifier
    assert "random" not in linked("pqcortex_ml_dsa_44_signature_derand")
