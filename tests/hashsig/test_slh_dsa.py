"""SLH-DSA against the package slh-dsa, in both directions.

Real sets sign in up to 3e10 cycles. So the quick tests sign with toy sets, which are the same code
with lower trees, and verify with the real ones.
"""

import hashlib
import random
from dataclasses import replace

import pytest
import slhdsa
from hypothesis import given, settings
from hypothesis import strategies as st
from slhdsa.lowlevel import slhdsa as oracle

from mupq.checks import manners
from mupq.model.targets import PLATFORMS, Target
from tests.hashsig.verifiers import Guarded, Stream, specimens
from tests.support.calls import ERROR_ARGUMENT, ERROR_RANDOM, ERROR_READ, ERROR_SIGNATURE
from tests.support.checks import require_clean, simulated

MAKER = specimens("slh-dsa")
MESSAGE, CONTEXT = random.Random(205).randbytes(300), b"a context"
SHA512, SHA512_OID = 3, bytes.fromhex("0609608648016503040203")
SETS = [f"{h}-{bits}{v}" for h in ("sha2", "shake") for bits in (128, 192, 256) for v in "sf"]
TOY = {"SLH_LAYERS": 2, "SLH_HEIGHT": 2, "SLH_FORS_HEIGHT": 3, "SLH_FORS_TREES": 5}
full = pytest.mark.full


def each(*quick):
    """Every implementation, of which only those named are in the quick run."""
    names = [f"{name}/{impl}" for name in SETS for impl in ("ref", "m4fspeed")]
    return [pytest.param(name, marks=() if name in quick else full) for name in names]


def toys(*quick):
    return [param for param in each(*quick) if "f/" in param.values[0]]


def numbers(item):
    return [int(value) for _, value in item.parts.defines]


def toy(item):
    defines = tuple((name, str(TOY.get(name, value))) for name, value in item.parts.defines)
    item = replace(item, parts=replace(item.parts, defines=defines, generated=()))
    n, d, height, a, k, _ = numbers(item)
    size = n * (1 + k * (a + 1) + d * (2 * n + 3 + height))
    sizes, name = item.scheme.sizes._replace(sig=size), f"{item.scheme.name}-toy"
    return replace(item, scheme=replace(item.scheme, name=name, sizes=sizes, fields=(size,)))


def parameters(item):
    """As the oracle has them. Only a toy's are taken from our own."""
    real = getattr(slhdsa, "_".join(item.scheme.name.split("-")[2:4]))
    if not item.scheme.name.endswith("toy"):
        return real
    n, d, height, a, k, _ = numbers(item)
    digest = sum((bits + 7) // 8 for bits in (k * a, (d - 1) * height, height))
    return type(real)(0, n, d * height, d, height, a, k, 4, digest)


def fields(key, count):
    return tuple(key[i * len(key) // count : (i + 1) * len(key) // count] for i in range(count))


def framed(message, context=b"", mode=0):
    return bytes([mode, len(context)]) + context + message


def keys(call, item):
    pk, sk = bytearray(item.scheme.sizes.pk), bytearray(item.scheme.sizes.sk)
    seed = random.Random(1).randbytes(len(sk) * 3 // 4)
    assert call("keypair_derand", pk, sk, seed) == 0
    assert sk == seed + pk[len(pk) // 2 :]
    assert sk.endswith(pk)
    return bytes(pk), bytes(sk)


def signed(call, item, name, *arguments):
    signature, length = bytearray(item.scheme.sizes.sig), bytearray(4)
    assert call(name, signature, length, *arguments) == 0
    assert int.from_bytes(length, "little") == len(signature)
    return bytes(signature)


def agrees_both_ways(call, item):
    pk, sk = keys(call, item)
    claim = MESSAGE, len(MESSAGE), CONTEXT, len(CONTEXT)
    theirs = oracle.sign(framed(MESSAGE, CONTEXT), fields(sk, 4), parameters(item))
    assert signed(call, item, "signature_derand", *claim, sk, 0) == theirs
    assert oracle.verify(framed(MESSAGE, CONTEXT), theirs, fields(pk, 2), parameters(item))
    assert call("verify_ctx", theirs, len(theirs), *claim, pk) == 0


QUICK_TOYS = toys(
    "sha2-128f/m4fspeed", "sha2-192f/m4fspeed", "shake-128f/m4fspeed", "sha2-192f/ref"
)


@pytest.mark.parametrize("name", QUICK_TOYS)
def test_toys_agree_with_the_oracle(catalog, library, name):
    item = toy(catalog.one(f"slh-dsa-{name}"))
    agrees_both_ways(Guarded(library(item)), item)


@pytest.mark.parametrize(
    "platform", [pytest.param(p, marks=full) for p in ("cortex-m0plus", "cortex-m3", "cortex-m33")]
)
@pytest.mark.parametrize("name", ["sha2-128f", "sha2-256f", "shake-192f"])
def test_toys_agree_on_other_cores(catalog, library, name, platform):
    item = toy(catalog.one(f"slh-dsa-{name}/m4fspeed"))
    agrees_both_ways(Guarded(library(item, platform=platform)), item)


@full
@pytest.mark.parametrize("name", [name for name in SETS if name[-1] == "f"] + ["sha2-128s"])
def test_real_sets_agree_with_the_oracle(catalog, library, name):
    item = catalog.one(f"slh-dsa-{name}/m4fspeed")
    agrees_both_ways(Guarded(library(item)), item)


@pytest.mark.parametrize("name", QUICK_TOYS)
def test_signing_is_constant_time_and_leaves_nothing(catalog, workshop, name):
    require_clean(workshop, toy(catalog.one(f"slh-dsa-{name}")), Target())


@full
@pytest.mark.parametrize(
    "target",
    [
        *(Target(PLATFORMS[name]) for name in ("cortex-m0plus", "cortex-m3", "cortex-m33")),
        *(Target(opt="size"), Target(opt="debug"), Target(lto=True), Target(compiler="clang")),
    ],
    ids=lambda target: "".join([target.platform.name, target.compiler, *target.settings]),
)
@pytest.mark.parametrize("impl", ["ref", "m4fspeed"])
@pytest.mark.parametrize("name", ["sha2-128f", "sha2-256f", "shake-256f"])
def test_that_holds_in_other_builds(catalog, workshop, name, impl, target):
    require_clean(workshop, toy(catalog.one(f"slh-dsa-{name}/{impl}")), target)


@full
def test_that_holds_for_a_real_set(catalog, workshop):
    require_clean(workshop, catalog.one("slh-dsa-sha2-128f/m4fspeed"), Target())


@pytest.mark.parametrize("name", each("sha2-128s/m4fspeed", "sha2-256f/m4fspeed"))
def test_real_sets_verify(catalog, library, name):
    item = catalog.one(f"slh-dsa-{name}")
    pk, message, sig = MAKER.Maker(MAKER.Parameters(*numbers(item)), 1).specimen(MESSAGE)
    assert oracle.verify(framed(message), sig, fields(pk, 2), parameters(item))
    assert Guarded(library(item))("verify", sig, len(sig), message, len(message), pk) == 0


@pytest.mark.parametrize("name", [pytest.param(n, marks=[full] * (n[-1] == "s")) for n in SETS])
def test_nists_cases(acvp_cases, name):
    assert acvp_cases(f"slh-dsa-{name}/m4fspeed") > 0


# The modes and their errors are one body of code for all sets.


@pytest.fixture(scope="module")
def item(catalog):
    return toy(catalog.one("slh-dsa-sha2-128f/m4fspeed"))


@pytest.fixture(scope="module")
def signer(library, item):
    call = Guarded(library(item))
    call.machine.hook("randombytes", lambda m, out, n, *_: m.write(out, b"\x07" * n))
    return call, *keys(call, item)


def test_manners(catalog, workshop, item):
    assert manners.check(simulated(catalog, workshop, Target()), item) == []


def test_hedging(signer, item):
    call, pk, sk = signer
    hedged = signed(call, item, "signature", MESSAGE, 300, sk)
    assert hedged == signed(call, item, "signature_derand", MESSAGE, 300, 0, 0, sk, b"\x07" * 16)
    assert hedged == signed(call, item, "signature_internal", framed(MESSAGE), 302, sk)
    assert hedged != signed(call, item, "signature_derand", MESSAGE, 300, 0, 0, sk, 0)
    assert oracle.verify(framed(MESSAGE), hedged, fields(pk, 2), parameters(item))
    assert call("verify_internal", hedged, len(hedged), framed(MESSAGE), 302, pk) == 0


def test_prehash(signer, item):
    call, pk, sk = signer
    digest, context = hashlib.sha512(MESSAGE).digest(), bytes(255)
    claim = SHA512, digest, 64, context, 255
    theirs = oracle.sign(framed(SHA512_OID + digest, context, 1), fields(sk, 4), parameters(item))
    assert signed(call, item, "signature_prehash_derand", *claim, sk, 0) == theirs
    for sig in (theirs, signed(call, item, "signature_prehash", *claim, sk)):
        assert call("verify_prehash", sig, len(sig), *claim, pk) == 0
    assert call("verify_prehash_stream", Stream(theirs), *claim, pk) == 0
    assert call("verify_prehash", theirs, len(theirs), 10, *claim[1:], pk) == ERROR_SIGNATURE
    assert call("verify_ctx", theirs, len(theirs), *claim[1:], pk) == ERROR_SIGNATURE


@pytest.mark.parametrize(
    ("signing", "verifying", "claim"),
    [
        ("signature_ctx", "verify_ctx", (MESSAGE, 300, bytes(256), 256)),
        *(
            ("signature_prehash", "verify_prehash", (number, bytes(size), size, 0, 0))
            for number, size in ((0, 0), (13, 64), (2**32 - 1, 32), (SHA512, 63))
        ),
    ],
)
def test_bad_arguments(signer, item, signing, verifying, claim):
    call, pk, sk = signer
    sig, length = bytearray(item.scheme.sizes.sig), bytearray(b"1234")
    assert call(signing, sig, length, *claim, sk) == ERROR_ARGUMENT
    assert not any(sig + length)
    assert call(verifying, sig, len(sig), *claim, pk) == ERROR_ARGUMENT


def test_a_failure_of_randombytes(library, item):
    call = Guarded(library(item))
    call.machine.hook("randombytes", lambda m, out, n, *_: m.write(out, b"\x07" * n) or -1)
    pk, sk, sig, length = (bytearray(size) for size in (*item.scheme.sizes, 4))
    assert call("keypair", pk, sk) == call("signature", sig, length, b"m", 1, sk) == ERROR_RANDOM
    assert not any(pk + sk + sig + length)


@pytest.fixture(scope="module")
def signature(signer, item):
    return signed(signer[0], item, "signature", MESSAGE, 300, signer[2])


def test_streams(signer, signature):
    call, pk, _ = signer
    sources = Stream(signature), Stream(MESSAGE)
    assert call("verify_stream", *sources, 0, 0, pk) == 0
    assert [s.fetched for s in sources] == [list(range(len(s.data))) for s in sources]
    for at in (0, 16, 700, len(signature) - 1):
        assert call("verify_stream", Stream(signature, at), Stream(MESSAGE), 0, 0, pk) == ERROR_READ
    assert call("verify_stream", Stream(signature), Stream(MESSAGE, 299), 0, 0, pk) == ERROR_READ


@settings(max_examples=60)
@given(at=st.integers(0, 1900), size=st.sampled_from([0, 1, 16, 10**6]), new=st.binary(max_size=17))
def test_hostile_signatures(signer, signature, at, size, new):
    call, pk, _ = signer
    whole = signature + MESSAGE
    altered = whole[:at] + new + whole[at + size :]
    expected = 0 if altered == whole else ERROR_SIGNATURE
    opened, length = bytearray(400), bytearray(4)
    assert call("open", opened, length, altered, len(altered), pk) == expected
    assert any(opened + length) == (altered == whole)
    sig, message = altered[:-300], altered[-300:]
    assert call("verify_stream", Stream(sig), Stream(message), 0, 0, pk) == expected
