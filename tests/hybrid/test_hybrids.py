"""X-Wing and X25519MLKEM768, on the inputs that known answers miss."""

import hashlib
import random
import shutil

import pytest

from mupq.checks import leaks, rsp
from mupq.measure import results
from mupq.model.kinds import KINDS
from mupq.model.kinds.kem.calls import Kem
from mupq.paths import ROOT
from mupq.sim import Machine
from tests.adopt.test_export import Drbg
from tests.hybrid.models import MODELS
from tests.hybrid.points import LOW_ORDER, NON_CANONICAL
from tests.support.calls import ERROR_KEY, ERROR_RANDOM, call
from tests.support.checks import verdict
from tests.support.programs import link_bare
from tests.support.values import flipped

PK, CT, EXPANDED_PK, EXPANDED_SK = 1216, 1120, 5864, 7080
COINS = random.Random(0).randbytes(96)
# The draft's three: the seed, the coins of encapsulation, SHA-256 of pk and ct, and the secret.
DRAFT = [
    (
        "7f9c2ba4e88f827d616045507605853ed73b8093f6efbc88eb1a6eacfa66ef26",
        "3cb1eea988004b93103cfb0aeefd2a686e01fa4a58e8a3639ca8a1e3f9ae57e2"
        "35b8cc873c23dc62b8d260169afa2f75ab916a58d974918835d25e6a435085b2",
        "791eb5d86962e96c1be5e30d4b4c9f6c6518eef3b821a31c6fad6357ac6e117c",
        "d2df0522128f09dd8e2c92b1e905c793d8f57a54c3da25861f10bf4ca613e384",
    ),
    (
        "badfd6dfaac359a5efbb7bcc4b59d538df9a04302e10c8bc1cbf1a0b3a5120ea",
        "17cda7cfad765f5623474d368ccca8af0007cd9f5e4c849f167a580b14aabdef"
        "aee7eef47cb0fca9767be1fda69419dfb927e9df07348b196691abaeb580b32d",
        "e33ad73dd3220fcea6c6c91b153bc41c79ad46f82ea57ac0d43921ed95e50679",
        "f2e86241c64d60f6649fbc6c5b7d17180b780a3f34355e64a85749949c45f150",
    ),
    (
        "ef58538b8d23f87732ea63b02b4fa0f4873360e2841928cd60dd4cee8cc0d4c9",
        "22a96188d032675c8ac850933c7aff1533b94c834adbb69c6115bad4692d8619"
        "f90b0cdf8a7b9c264029ac185b70b83f2801f2f4b3f70c593ea3aeeb613a7f1b",
        "4c1ecfb751898bf5d94ede9f207bbbe9460e7bb621e26e4c30d78002408cff14",
        "953f7f4e8c5b5049bdc771d1dffada0dd961477d1a2ae0988baa7ea6898d893f",
    ),
]
BARS = {"x-wing": (660, 1170, 1620), "x25519mlkem768": (650, 1160, 970)}


@pytest.mark.parametrize(
    "implementation",
    ["m4fspeed", *(pytest.param(x, marks=pytest.mark.full) for x in ("ref", "m4fstack", "m4"))],
)
def test_x_wing_s_vectors(kem, implementation):
    scheme, model = kem(f"x-wing/{implementation}"), MODELS["x-wing"]
    for case in DRAFT:
        seed, coins, digest, ss = map(bytes.fromhex, case)
        pk, sk = call(scheme, "keypair_derand", [PK, 32], seed)
        ct, sent = call(scheme, "enc_derand", [CT, 32], pk, coins)
        assert (sk, hashlib.sha256(pk + ct).digest(), sent) == (seed, digest, ss)
        assert scheme.dec(ct, sk) == ss
        assert model.keypair(seed) + model.enc(pk, coins) == (pk, sk, ct, ss)

    public, secret = (
        call(scheme, "expand_pk", [EXPANDED_PK], pk),
        call(scheme, "expand_sk", [EXPANDED_SK], sk),
    )
    assert call(scheme, "enc_expanded", [CT, 32], public, coins=coins) == (ct, ss)
    assert call(scheme, "enc_expanded_derand", [CT, 32], public, coins) == (ct, ss)
    for each in (ct, flipped(ct, 0), flipped(ct, -1, 0x80)):
        assert call(scheme, "dec_expanded", [32], each, secret) == model.dec(each, sk)
    call(scheme, "enc_expanded", [CT, 32], public, coins=b"", status=ERROR_RANDOM)
    for at in (0, 4):  # X-Wing's version, and ML-KEM's
        call(scheme, "enc_expanded", [CT, 32], flipped(public, at), status=ERROR_KEY)
        call(scheme, "dec_expanded", [32], ct, flipped(secret, at), status=ERROR_KEY)
    call(scheme, "expand_pk", [EXPANDED_PK], b"\xff" * PK, status=ERROR_KEY)


@pytest.mark.parametrize("name", MODELS)
def test_odd_points_and_bad_keys(kem, name):
    scheme, model = kem(f"{name}/m4fspeed"), MODELS[name]
    pk, sk = model.keypair(COINS[: model.KEY_COINS])
    coins, sent = COINS[:64], [CT, scheme.sizes.ss]
    ct, _ = model.enc(pk, coins)
    for point in LOW_ORDER + NON_CANONICAL:
        odd_pk, odd_ct = pk[:-32] + point, ct[:-32] + point
        if name != "x-wing" and point in LOW_ORDER:
            call(scheme, "enc", sent, odd_pk, status=ERROR_KEY)
            call(scheme, "dec", sent[1:], odd_ct, sk, status=ERROR_KEY)
        else:
            assert scheme.enc(odd_pk, coins) == model.enc(odd_pk, coins)
            assert scheme.dec(odd_ct, sk) == model.dec(odd_ct, sk)
    call(scheme, "check_pk", [], pk)
    call(scheme, "check_pk", [], b"\xff\xff" + pk[2:], status=ERROR_KEY)
    call(scheme, "enc", sent, b"\xff\xff" + pk[2:], status=ERROR_KEY)


def test_refusing_zero_leaks_nothing(catalog, workshop, monkeypatch):
    def exercise(calls):
        scheme = Kem(calls)
        pk, sk = scheme.keypair()
        call(scheme, "enc", [CT, 64], pk[:-32] + bytes(32), status=ERROR_KEY)
        scheme.dec(bytes(CT), sk, may_fail=True)

    monkeypatch.setattr(KINDS["kem"], "exercise", exercise)
    assert verdict(workshop, catalog.one("x25519mlkem768/m4fspeed")).report == leaks.Report()


def test_test_fails_a_scheme_that_takes_zero(tree):
    folder = tree.top / "crypto_kem/x25519mlkem768"
    shutil.copytree(ROOT / "crypto_kem/x25519mlkem768", folder)
    source = folder / "kem.c"
    source.write_text(source.read_text().replace("    return status;", "    return 0;"))
    done = tree("test", "x25519mlkem768/m4fspeed").assert_exit(1)
    assert "must fail and give no secret if the point is zero" in done.out + done.err


@pytest.mark.parametrize("name", BARS)
def test_the_recorded_figures_meet_their_bars(name):
    recorded = results.load(ROOT / "docs/figures.json")
    result = next(each for each in recorded if each.name == f"{name}/m4fspeed")
    for cycles, bar in zip(result.headline_cycles().values(), BARS[name], strict=True):
        assert cycles <= 1000 * bar


@pytest.mark.full
@pytest.mark.parametrize("name", MODELS)
def test_the_manifest_has_the_model_s_known_answers(catalog, name):
    model, master, entries = MODELS[name], Drbg(bytes(range(48))), []
    for count in range(100):
        source = Drbg(seed := master.read(48))
        pk, sk = model.keypair(source.read(model.KEY_COINS))
        ct, ss = model.enc(pk, source.read(64))
        entries.append(rsp.Entry(count, {"seed": seed, "pk": pk, "sk": sk, "ct": ct, "ss": ss}))
    known = catalog.one(name).scheme.kat
    assert (rsp.digest(entries[:1]), rsp.digest(entries)) == (known.first, known.all)


@pytest.mark.full
def test_an_export_holds_each_ml_kem_once(pqcortex, tmp_path):
    out, image = tmp_path / "out", tmp_path / "image.elf"
    done = pqcortex("export", "x-wing", "x25519mlkem768/m4fstack", "ml-kem-768", "--out", out)
    done.assert_exit(0, "for TLS 1.3 only")
    folders = {folder.name for folder in (out / "src").iterdir()}
    assert folders == {"common", "x_wing", "x25519mlkem768", "ml_kem_768", "ml_kem_768_m4fstack"}
    assert "ml_kem_768_m4fstack" not in (out / "include/pqcortex.h").read_text()

    source = tmp_path / "main.c"
    source.write_text(
        '#include "pqcortex.h"\n'
        "int pqcortex_randombytes(uint8_t *out, size_t n) { (void)out; return n > 0; }\n"
        "_Static_assert(sizeof(pqcortex_x_wing_expanded_pk) == "
        'PQCORTEX_X_WING_EXPANDEDPKBYTES, "");\n'
    )
    options = ["-Werror", "-Wl,-Ttext=0x08000000,-e,pqcortex_randombytes,--gc-sections"]
    options += [f"-Wl,-u,pqcortex_{name.replace('-', '_')}_dec" for name in MODELS]
    link_bare(image, *options, f"-I{out}/include", source, out / "lib/libpqcortex.a")
    with Machine("stm32f407", image) as machine:
        for name, model in MODELS.items():
            pk, sk = model.keypair(COINS[: model.KEY_COINS])
            ct, ss = model.enc(pk, COINS[:64])
            buffers = [machine.alloc(data) for data in (len(ss), ct, sk)]
            assert machine.call(f"pqcortex_{name.replace('-', '_')}_dec", *buffers).value == 0
            assert machine.read(buffers[0], len(ss)) == ss
