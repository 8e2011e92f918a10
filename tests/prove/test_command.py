"""`pqcortex prove`, as its manual walks through it, and on what the project ships."""

import json
import re
import shutil

import pytest

from mupq.model.catalog import Catalog
from mupq.paths import ROOT
from mupq.prove.suite import Status
from tests.prove.test_mutants import suite_of

MANUAL = (ROOT / "docs/proofs.md").read_text()
KERNEL, CONTRACT = (
    re.search(rf"```{kind}\n(.*?)```", MANUAL, re.S)[1] for kind in ("asm", "python")
)


def statuses(done):
    return {
        (result["implementation"], function["function"]): function["status"]
        for result in json.loads(done.out)["results"]
        for function in result["functions"]
    }


@pytest.fixture
def own(tree):
    folder = tree.add("m4")
    (folder / "add.S").write_text(KERNEL)

    def prove(contract, *arguments):
        if contract:
            (folder / "contracts.py").write_text(contract)
        return tree("prove", "toy/m4", "--only", "add_scale", *arguments)

    return prove


def test_the_walk_through(own):
    done = own("")
    assert done.status == 1 and "not proved, no contract: add_scale" in done.out, done
    done = own(CONTRACT)
    assert done.status == 0 and "  proved: add_scale" in done.out, done
    done = own(CONTRACT.replace("16000", "17000"))
    shown = re.search(r"```\n(REFUTED.*)\n +at \w+ (.*)", MANUAL)
    assert done.status == 1 and shown[1] in done.out and shown[2] in done.out, done

    for old, new, complaint in [
        ("2800", "1000", "REFUTED add_scale: a[0] must lie in [-1000, 1000], and its range is"),
        ("17 *", "18 *", "REFUTED add_scale: a[0] must be congruent"),
        ('"b", I16, 256', '"b", I16, 255', "reads bytes 508 to 511 of b, which has only 0 to 509"),
        ('"a, b"', '"b, a"', "writes to b, which it may only read"),
        ('"a, b"', '"a, b, n"', "contracts.py:8: ValueError: it says nothing of n"),
        ("17 * (x + y)", "max(x, y)", "contracts.py:8: TypeError"),
        ("import I16", "import I17", "contracts.py:1: ImportError"),
    ]:
        done = own(CONTRACT.replace(old, new))
        assert done.status == 1 and complaint in done.out + done.err, done
    done = own(CONTRACT, "--only", "add_scal")
    assert done.status == 2 and "did you mean add_scale" in done.err, done


def test_ml_kem_768(pqcortex):
    done = pqcortex("prove", "ml-kem-768", "--json")
    assert done.status == 0, done
    found = statuses(done)
    for name in ("m4fspeed", "m4fstack", "m4", "m3", "m0", "small"):
        for function in ("poly_ntt", "sponge_permute", "pke_keypair", "pke_decrypt"):
            assert found[name, function] == "proved"
        compared = "sampled" if name in ("m4fstack", "m0") else "proved"
        assert found[name, "pke_encryption_differs"] == compared


QUICK = {
    "newhope512cca/m4fspeed": "ntt_start ntt_finish inverse_ntt_start inverse_ntt_finish"
    " poly_multiply_packed poly_product_of_packed poly_pack block_mask block_unmask",
    "newhope-compact512/m4fspeed": "ntt_start ntt_finish poly_inverse_ntt columns_multiply"
    " plane_pack_sum",
    "newhope-usenix/m0": "poly_freeze multiply_add multiply_reversed",
    "ringlwe256/m4fspeed": "poly_ntt poly_inverse_ntt poly_freeze",
    "lightsaber/m4fspeed": "ntt_begin_q ntt_middle ntt_end ntt_inverse",
}


@pytest.mark.parametrize("name", QUICK)
def test_arithmetic_of_other_families(workshop, catalog, name):
    suite = suite_of(workshop, catalog.one(name))
    for outcome in map(suite.prove, QUICK[name].split()):
        assert outcome.status is Status.PROVED, outcome


TUNED = [item for item in Catalog.load().select() if not item.is_reference]


@pytest.mark.full
@pytest.mark.parametrize("family", sorted({item.scheme.family for item in TUNED}))
def test_every_implementation(pqcortex, family):
    """Each on its own platform, so that this covers each core's Keccak too."""
    by_platform = {}
    for item in (item for item in TUNED if item.scheme.family == family):
        by_platform.setdefault(item.home.name, []).append(str(item))
    for platform, names in by_platform.items():
        done = pqcortex("prove", *names, "-p", platform)
        assert done.status == 0 or "nothing was proved" in done.err, done


@pytest.mark.full
@pytest.mark.parametrize(
    "options", ["--unroll", "-o size", "--float-abi soft", "--ram-code", "-p cortex-m33"]
)
def test_other_builds(pqcortex, options):
    done = pqcortex("prove", "ml-kem-768", "ml-dsa-44", "--tuned", *options.split())
    assert done.status == 0, done


@pytest.mark.full
@pytest.mark.skipif(not shutil.which("clang"), reason="no clang")
def test_with_clang_only_the_hints_are_undecided(pqcortex):
    names = ("ml-kem-512/m4fstack", "ml-kem-512/small", "ml-dsa-44/m4fstack")
    found = statuses(pqcortex("prove", *names, "--compiler", "clang", "--json"))
    left = {name for (_, name), status in found.items() if status == "undecided"}
    assert "refuted" not in found.values() and found["small", "pke_encryption_differs"] == "proved"
    assert all(re.match("(append|follow)_hints|hint_is|dsa_(sign|verify)", name) for name in left)
