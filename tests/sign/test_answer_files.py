"""`--kat` on a signature's .rsp file, and on ACVP's JSON as independent oracles fill it in."""

import hashlib
import json

import pytest
from dilithium_py.ml_dsa import ML_DSA_44 as DSA
from kyber_py.ml_kem import ML_KEM_512 as KEM

from mupq.checks import rsp
from mupq.model.catalog import Catalog
from mupq.model.kinds import KINDS

SEED, RND, CONTEXT, MESSAGE = bytes(range(32)), b"r" * 32, b"context", b"message" * 30
SHA512_OID = bytes.fromhex("0609608648016503040203")


def test_a_signatures_rsp_file(tree, signer, tmp_path):
    signer()
    file = tmp_path / "sig.rsp"
    assert tree("testvectors", "sig", "--write-kat", file, "--count", 40).status == 0
    written = file.read_text()
    assert "mlen = 33\nmsg = D81C4D8D734FCBFBEADE3D3F8A039FAA2A2C9957E835AD55B22E75BF57" in written
    assert "smlen = 1368\n" in written
    assert "40 known answer(s)" in tree("testvectors", "sig", "--kat", file).err
    for old, new, message in (
        ("msg = D8", "msg = D9", "entry 0, sm differs at byte 16"),
        ("mlen = 66", "mlen = 65", "msg has 66 bytes, but mlen says 65"),
    ):
        file.write_text("".join(written.partition("count = 2")[0]).replace(old, new))
        tree("testvectors", "sig", "--kat", file).assert_exit(1, message)


@pytest.mark.parametrize("empty", ["00", ""])
def test_an_empty_message(tmp_path, empty):
    file = tmp_path / "sig.rsp"
    file.write_text(f"count = 0\nseed = {'00' * 48}\nmlen = 0\nmsg = {empty}\npk=01\nsk=02\nsm=03")
    assert rsp.read_file(file, KINDS["sign"])[0].values["msg"] == b""


@pytest.fixture
def run(pqcortex, tmp_path):
    def check(name, mode, *groups, spoil=lambda text: text, options=()):
        """Each group is its own fields and those of its one case."""
        shared = {"parameterSet": name.partition("/")[0].upper()}
        filled = [shared | group | {"tests": [case]} for group, case in groups]
        document = json.dumps({"mode": mode, "testGroups": filled}, default=bytes.hex)
        (tmp_path / "internalProjection.json").write_text(spoil(document))
        return pqcortex(
            "testvectors", name, "--kat", tmp_path / "internalProjection.json", *options
        )

    return check


@pytest.fixture(scope="module")
def signatures():
    pk, sk = DSA._keygen_internal(SEED)
    prefix, external = bytes([len(CONTEXT)]) + CONTEXT, {"signatureInterface": "external"}
    mu = hashlib.shake_256(sk[64:128] + MESSAGE).digest(64)
    digest = SHA512_OID + hashlib.sha512(MESSAGE).digest()
    given = {"message": MESSAGE, "context": CONTEXT}
    groups = []
    for group, case, signed in (
        ({"deterministic": True}, {"message": MESSAGE}, MESSAGE),
        ({"signatureInterface": "internal", "externalMu": True}, {"mu": mu}, MESSAGE),
        (external | {"preHash": "pure"}, given, b"\0" + prefix + MESSAGE),
        (
            external | {"preHash": "preHash"},
            given | {"hashAlg": "SHA2-512"},
            b"\1" + prefix + digest,
        ),
    ):
        signature = DSA._sign_internal(sk, signed, bytes(32) if "deterministic" in group else RND)
        case = case | {"rnd": RND, "signature": signature, "testPassed": True}
        groups.append(({"deterministic": False, "pk": pk, "sk": sk} | group, case))
    return groups


def test_every_interface_of_ml_dsa(run, signatures):
    keys = signatures[0][0]
    assert "1 case(s)" in run("ml-dsa-44/ref", "keyGen", (keys, {"seed": SEED})).err
    assert "4 case(s)" in run("ml-dsa-44/ref", "sigGen", *signatures).err
    forged = [
        (group, case | {"signature": case["signature"][:-1], "testPassed": False})
        for group, case in signatures
    ]
    assert "8 case(s)" in run("ml-dsa-44/ref", "sigVer", *signatures, *forged).err
    for mode, change, message in (
        ("sigGen", {"rnd": SEED}, "group 1, case 1: signature differs at byte 0"),
        ("sigVer", {"testPassed": False}, "accepted what must be refused"),
        ("sigVer", {"context": b""}, "refused what must be accepted"),
    ):
        done = run("ml-dsa-44/ref", mode, (signatures[2][0], signatures[2][1] | change))
        done.assert_exit(1, message)


def test_what_a_scheme_cannot_run_is_no_pass(run, tree, signer):
    signer(scheme="ml-dsa-44")
    case = {"pk": bytes(32), "message": b"", "signature": bytes(48), "testPassed": False}
    internal, pure = ({}, case), ({"signatureInterface": "external"}, case)
    where = ("--schemes-from", tree.top)
    done = run("ml-dsa-44", "sigVer", pure, internal, internal, options=where)
    done.assert_exit(0, "note: 1 case(s)")
    assert "SKIPPED 2 case(s) of group(s) 2, 3: they use the internal interface" in done.err
    run("ml-dsa-44", "sigVer", internal, options=where).assert_exit(1, "could be run")


@pytest.fixture(scope="module")
def exchange():
    ek, dk = KEM._keygen_internal(SEED, RND)
    k, c = KEM._encaps_internal(ek, RND)
    return {"d": SEED, "z": RND, "m": RND, "ek": ek, "dk": dk, "c": c, "k": k, "testPassed": True}


def test_ml_kem(run, exchange):
    ek, dk = exchange["ek"], exchange["dk"]
    bad = {"ek": b"\xff\xff" + ek[2:], "dk": dk[:-64] + bytes(64), "testPassed": False}
    sides = ("encapsulation", "decapsulation")
    groups = [({"function": side}, exchange) for side in sides]
    groups += [({"function": f"{s}KeyCheck"}, case) for s in sides for case in (exchange, bad)]
    assert "1 case(s)" in run("ml-kem-512/ref", "keyGen", ({}, exchange)).err
    assert "6 case(s)" in run("ml-kem-512/ref", "encapDecap", *groups).err
    for group, case in groups:
        wrong = case | {"k": bytes(32), "testPassed": not case["testPassed"]}
        assert run("ml-kem-512/ref", "encapDecap", (group, wrong)).status == 1


@pytest.mark.parametrize(
    ("spoil", "status", "message"),
    [
        (lambda text: f'\ufeff[{{"acvVersion": "1.0"}},\r\n{text}]', 0, "1 case(s)"),
        (lambda text: text[:-9], 1, "is damaged"),
        (lambda text: '{"a":' * 100_000, 1, "nested too deeply"),
        (lambda text: f"// a comment\n{text}", 1, "is damaged: Expecting value: line 1"),
        (lambda text: "{}", 1, "needs a list of 'testGroups'"),
        (lambda text: text.replace("parameterSet", "x"), 1, "lacks 'tests' or 'parameterSet'"),
        (lambda text: text.replace('"ek"', '"x"'), 1, "has no 'ek'; is this prompt.json"),
        (lambda text: text.replace('"d": "', '"d": "g'), 1, "'d' is not a string of hex digits"),
        (lambda text: text.replace("ML-KEM-512", "ML-DSA-44"), 2, "has cases for ml-dsa-44"),
    ],
)
def test_other_forms_of_the_file(run, exchange, spoil, status, message):
    run("ml-kem-512/ref", "keyGen", ({}, exchange), spoil=spoil).assert_exit(status, message)


@pytest.mark.parametrize(
    "name", [str(item) for item in Catalog.load().select() if "-dsa-" in item.scheme.name]
)
def test_nists_own_cases(acvp_cases, name):
    assert acvp_cases(name) >= 5
