"""The commands on a set that lacks operations, and on those that are slow in them."""

import shutil

import pytest

from mupq.model.catalog import Catalog
from mupq.paths import ROOT

ALL, VERIFY = ("keypair", "sign", "verify"), ("verify",)


@pytest.mark.parametrize(
    ("word", "operations"),
    [
        ("lms", VERIFY),
        ("slh-dsa", VERIFY),
        ("slh-dsa-sha2-128?", VERIFY),
        ("slh-dsa-sha2-128s", VERIFY),
        ("slh-dsa-sha2-128f", ALL),
        ("crypto_sign/slh-dsa-shake-256f/m4fspeed", ALL),
    ],
)
def test_what_a_selection_runs(catalog, word, operations):
    for item in catalog.select([word]):
        assert item.scheme.operations == catalog.reference(item).scheme.operations == operations
        assert item.whole.scheme.operations == (VERIFY if word == "lms" else ALL)


def test_results_of_verifying_alone_open_everywhere(pqcortex, tmp_path):
    out = tmp_path / "lms.json"
    done = pqcortex("bench", "lms/m4fspeed", "--nosize", "--nohashing", "--json", "--out", out)
    (result,) = done.results
    assert list(result["cycles"]) == list(result["stack"]) == ["verify"]
    cycles = result["cycles"]["verify"][0]
    assert f"| m4fspeed |  |  | AVG: {cycles:,} " in pqcortex("convert", "md").out
    assert f"m4fspeed,,,,,,,{cycles}," in pqcortex("convert", "csv").out
    assert f"{cycles:,}" in pqcortex("report", out).out
    assert pqcortex("compare", out, out).status == 0
    assert "sha256_chain_23_32" in pqcortex("profile", "lms").out


def test_signing_that_was_not_run_is_not_called_clean(pqcortex):
    done = pqcortex("ct", "slh-dsa-sha2-128s/m4fspeed")
    assert (done.status, done.out) == (1, "")
    assert "has secrets only in its slow operations; add --slow" in done.err


@pytest.fixture
def changed_lms(tmp_path):
    def make(file, old, new):
        folder = shutil.copytree(ROOT / "crypto_sign/lms", tmp_path / "tree/crypto_sign/lms")
        text = (folder / file).read_text()
        assert old in text
        (folder / file).write_text(text.replace(old, new))
        return tmp_path / "tree"

    return make


def test_a_lax_verifier_is_caught_without_a_signer(pqcortex, changed_lms):
    tree = changed_lms("m4/hss.c", "!= sig->source->length", "> sig->source->length")
    done = pqcortex("test", "lms/m4fspeed", "--quick", "--schemes-from", tree)
    done.assert_exit(1, "accepted an altered signature, with the signature extended")


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('["verify"]', '["sign"]', "needs 'operations' as"),
        ('operations = ["verify"]', 'pace = "quick"', "needs 'pace' as"),
        ("level = 5", 'pace = "slow"', "no operations that can be left out"),
    ],
)
def test_a_faulty_manifest(changed_lms, old, new, problem):
    known = Catalog.load([changed_lms("family.toml", old, new)])
    assert problem in next(i.problem for i in known.implementations if i.scheme.name == "lms")
