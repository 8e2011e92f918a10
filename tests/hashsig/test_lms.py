"""LMS and HSS against pyhsslms, and their parsers against hostile signatures."""

import json
import random
from types import SimpleNamespace

import pyhsslms
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.hashsig.verifiers import Guarded, Stream, specimens
from tests.support.calls import ERROR_KEY, ERROR_READ, ERROR_SIGNATURE

MAKER = specimens("lms")
MESSAGE = random.Random(8554).randbytes(300)
ALL_TYPES = [
    (5 + 5 * row + h, 1 + 4 * row + w) for row in range(4) for h in range(5) for w in range(4)
]
# Each one-time type but SHAKE's slowest, and each height.
SOME_TYPES = [
    (5 + (ots - 1) // 4 * 5 + ots % 5, ots) for ots in range(1, 17) if ots not in (12, 16)
]
THREE_LEVELS = [(10, 6), (11, 5), (10, 6)]


def u32(x):
    return x.to_bytes(4, "big")


def oracle_accepts(pk, message, signature):
    return pyhsslms.HssPublicKey.deserialize(pk).verify(message, signature)


@pytest.fixture(scope="module", params=["ref", "m4fspeed"])
def call(request, library):
    return Guarded(library(f"lms/{request.param}"))


def verify(call, pk, message, signature):
    return call("verify", signature, len(signature), message, len(message), pk)


@pytest.mark.parametrize("types", [SOME_TYPES, pytest.param(ALL_TYPES, marks=pytest.mark.full)])
def test_each_type(call, types):
    for pair in types:
        pk, message, signature = MAKER.specimen([pair], MESSAGE[: pair[0] * pair[1]])
        assert oracle_accepts(pk, message, signature)
        assert verify(call, pk, message, signature) == 0, pair


@pytest.mark.parametrize("row", ["sha256_m32", "sha256_m24", "shake_m32", "shake_m24"])
def test_what_pyhsslms_signs(call, row):
    tree = getattr(pyhsslms, f"lms_{row}_h5")
    key = pyhsslms.HssPrivateKey(2, tree, getattr(pyhsslms, f"lmots_{row.replace('_m', '_n')}_w1"))
    pk, signature = key.publicKey().serialize(), key.sign(MESSAGE)
    assert verify(call, pk, MESSAGE, signature) == 0
    assert verify(call, pk, MESSAGE[:-1], signature) == ERROR_SIGNATURE


def test_published_cases(call, request):
    folder = request.config.getoption("--acvp")
    if not (files := list(folder.rglob("hss.json")) if folder else []):
        pytest.skip("needs --acvp DIR, with an hss.json of valid signatures")
    cases = json.loads(files[0].read_text())
    fields = ("publicKey", "message", "signature")
    assert {verify(call, *(bytes.fromhex(case[f]) for f in fields)) for case in cases} == {0}


@pytest.mark.parametrize(
    "platform",
    [
        "cortex-m0plus",
        *(pytest.param(p, marks=pytest.mark.full) for p in ("cortex-m3", "cortex-m33")),
    ],
)
def test_other_cores(library, platform):
    call = Guarded(library("lms/m4fspeed", platform=platform))
    for pair in ((6, 3), (10, 6), (20, 13)):
        assert verify(call, *MAKER.specimen([pair], MESSAGE)) == 0


def test_the_longest_signature(call):
    pk, message, signature = MAKER.specimen([(9, 1)] * 8, b"")
    assert len(signature) == 74988
    assert verify(call, pk, message, signature) == 0


@pytest.mark.parametrize(
    ("types", "status"),
    [
        ([(10, 5)] * 9, ERROR_KEY),
        ([(5, 2), (15, 10)], ERROR_SIGNATURE),  # levels with different hashes
        ([(10, 6), (15 + 5, 14)], ERROR_SIGNATURE),
        ([(10, 2)], ERROR_KEY),  # a tree with another hash than its leaves
        ([(5, 2), (10, 2)], ERROR_SIGNATURE),
    ],
)
def test_well_signed_but_forbidden(call, types, status):
    assert verify(call, *MAKER.specimen(types, MESSAGE)) == status


@pytest.mark.parametrize("at", [0, 4, 8])
def test_a_key_with_an_unknown_field(call, at):
    pk, message, signature = MAKER.specimen([(10, 6)], MESSAGE)
    for value in (0, 25, 256 + pk[at + 3], 2**31, 2**32 - 1):
        assert verify(call, pk[:at] + u32(value) + pk[at + 4 :], message, signature) == ERROR_KEY


def test_streams(call):
    pk, message, signature = MAKER.specimen(THREE_LEVELS, MESSAGE)
    for name in ("verify_stream", "verify_stream_sha256"):
        sources = Stream(signature), Stream(message)
        assert call(name, *sources, pk) == 0
        assert [sorted(s.fetched) for s in sources] == [list(range(len(s.data))) for s in sources]
    for at in (0, 4, 8, 12, 500, 2590, 2630, len(signature) - 1):
        assert call("verify_stream", Stream(signature, at), Stream(message), pk) == ERROR_READ
    assert call("verify_stream", Stream(signature), Stream(message, 299), pk) == ERROR_READ

    pk, message, signature = MAKER.specimen([(20, 13)], MESSAGE)
    assert call("verify_stream", Stream(signature), Stream(message), pk) == 0
    assert call("verify_stream_sha256", Stream(signature), Stream(message), pk) == ERROR_KEY


def number_fields():
    """The offset of each count, index and type in a signature of THREE_LEVELS."""
    offsets, at = [0], 4
    for chains, height in ((101, 5), (200, 10), (101, 5)):
        tree_type = at + 8 + 24 * (1 + chains)
        key = tree_type + 4 + 24 * height
        offsets += [at, at + 4, tree_type, key, key + 4]
        at = key + 48
    return offsets[:-2]


NUMBERS = st.integers(0, 33) | st.sampled_from([2**k - j for k in (10, 25, 31, 32) for j in (1, 4)])
EDITS = st.one_of(
    st.tuples(st.sampled_from(number_fields()), st.just(4), NUMBERS.map(u32)),
    st.tuples(st.integers(0, 10400), st.integers(0, 50), st.binary(max_size=50)),
    st.tuples(st.integers(0, 10400), st.just(10**6), st.binary(max_size=8)),
)


@pytest.fixture(scope="module")
def three_levels():
    made = MAKER.specimen(THREE_LEVELS, MESSAGE)
    assert [made.signature[at + 3] for at in number_fields()[2::5]] == [6, 5, 6]
    return made


@settings(max_examples=120)
@given(edits=st.lists(EDITS, min_size=1, max_size=3), streamed=st.booleans())
def test_hostile_signatures(call, three_levels, edits, streamed):
    pk, message, signature = three_levels
    for at, size, new in edits:
        signature = signature[:at] + new + signature[at + size :]
    if streamed:
        status = call("verify_stream", Stream(signature), Stream(message), pk)
    else:
        status = verify(call, pk, message, signature)
    assert status == (0 if signature == three_levels.signature else ERROR_SIGNATURE)


def test_a_signed_key_with_a_hostile_type(call, three_levels):
    """Its signature is valid, so only the check of its types stands in the way."""
    for tree, ots in ((0, 0), (9, 1), (14, 9), (2**32 - 1, 2**32 - 1), (15, 8), (14, 5)):
        inner = u32(tree) + u32(ots) + bytes(40)
        top = MAKER.level(10, 6, inner, random.Random(0))
        for last in (three_levels.signature[-2580:], u32(0) + u32(ots) + u32(tree)):
            signature = u32(1) + top.signature + inner + last
            assert verify(call, u32(2) + top.pk, MESSAGE, signature) == ERROR_SIGNATURE


def test_a_leaf_beyond_the_tree(call):
    """Its path is one node longer, and that node is the start of the key behind it."""
    inner = MAKER.level(10, 6, MESSAGE, random.Random(0))
    source = SimpleNamespace(randbytes=lambda n: inner.pk[:n], randrange=lambda leaves: leaves)
    top = MAKER.level(10, 6, inner.pk, source)
    signature = u32(1) + top.signature[:-24] + inner.pk + inner.signature
    assert verify(call, u32(2) + top.pk, MESSAGE, signature) == ERROR_SIGNATURE
