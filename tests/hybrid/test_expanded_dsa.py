"""ML-DSA on expanded keys, against another implementation."""

import hashlib
import struct
from functools import cache

import pytest
from dilithium_py import ml_dsa

from mupq.model.catalog import Catalog
from tests.mldsa.plain import COINS
from tests.mldsa.scheme import Scheme
from tests.support.calls import ERROR_ARGUMENT, ERROR_KEY, ERROR_RANDOM, ERROR_SIGNATURE
from tests.support.values import as_bytes, flipped

Q, MESSAGE, CONTEXT = 8380417, b"a message", b"its context"
QUICK = ("ml-dsa-44/m4fstack", "ml-dsa-65/m4fspeed")
EVERY = [
    pytest.param(item, id=str(item), marks=() if str(item) in QUICK else pytest.mark.full)
    for item in Catalog.load().select(["ml-dsa-*"])
]


@cache
def known(name):
    """Both keys, both expanded keys, and a signature."""
    oracle = getattr(ml_dsa, name.upper().replace("-", "_"))
    pk, sk = oracle._keygen_internal(bytes(32))
    rho, t1 = oracle._unpack_pk(pk)
    a, t1, rows = oracle._expand_matrix_from_seed(rho), t1.to_ntt(), range(oracle.k)
    words = [a[i, j].coeffs[n] for n in range(256) for i in rows for j in range(oracle.l)]
    matrix = as_bytes(words, "I")
    transformed = b"".join(struct.pack("<256I", *(x % Q for x in t1[i, 0].coeffs)) for i in rows)
    public = bytes([1, oracle.k]) + b"PD" + matrix + transformed + sk[64:128] + pk
    sig = oracle._sign_internal(sk, bytes([0, len(CONTEXT)]) + CONTEXT + MESSAGE, COINS)
    return pk, sk, public, bytes([1, oracle.k]) + b"SD" + matrix + sk, sig


@pytest.mark.parametrize("item", EVERY)
def test_the_one_layout_gives_the_standard_s_answers(library, item):
    scheme = Scheme(library(str(item)), item.scheme.name)
    pk, sk, public, secret, sig = known(item.scheme.name)
    assert scheme.call("crypto_sign_expand_pk", bytearray(len(public)), pk) == (0, [public])
    assert scheme.call("crypto_sign_expand_sk", bytearray(len(secret)), sk) == (0, [secret])

    text = MESSAGE, len(MESSAGE), CONTEXT, len(CONTEXT)
    assert scheme.sign("_signature_expanded", *text, secret) == sig
    scheme.sign("_signature_expanded", *text, flipped(secret, 0), status=ERROR_KEY)
    with scheme.hooked("randombytes", lambda *_: -1):
        scheme.sign("_signature_expanded", *text, secret, status=ERROR_RANDOM)

    assert scheme.verify("_expanded", sig, *text, public) == 0
    mu = hashlib.shake_256(sk[64:128] + bytes([0, len(CONTEXT)]) + CONTEXT + MESSAGE).digest(64)
    assert scheme.verify("_mu_expanded", sig, mu, public) == 0
    assert scheme.verify("_mu_expanded", sig, flipped(mu, 63), public) == ERROR_SIGNATURE
    assert scheme.verify("_expanded", sig, *text, flipped(public, 0)) == ERROR_KEY
    assert scheme.verify("_expanded", sig, *text[:2], bytes(256), 256, public) == ERROR_ARGUMENT
    assert sig[-scheme.oracle.k - 1] == 0  # so that altering it changes only the hint's padding
    altered = [flipped(sig, at) for at in (0, 100, -scheme.oracle.k - 1, -1)]
    for forged in (sig[:-1], *altered):
        assert scheme.verify("_expanded", forged, *text, public) == ERROR_SIGNATURE
