"""What claims constant time has it, and what makes no such claim is flagged."""

import re
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from mupq.checks import leaks
from mupq.checks.leaks_report import Verdict
from mupq.checks.residue import Residue
from mupq.errors import LeftOut, StackOverflow
from mupq.model.targets import OPTIMISATIONS, PLATFORMS, Target
from mupq.paths import ROOT
from mupq.sim.faults import SimFault
from mupq.sim.shared import Fault
from tests.support.checks import CLAIMING, OURS, needs_clang, on_target, require_clean, verdict


@pytest.mark.parametrize("item", CLAIMING, ids=str)
def test_claim_holds(workshop, item):
    require_clean(workshop, item)


@pytest.mark.first_sets
@pytest.mark.parametrize("item", CLAIMING, ids=str)
def test_claim_holds_at_least_size(workshop, item):
    require_clean(workshop, item, opt="size")


@pytest.mark.parametrize("item", [item for item in OURS if item not in CLAIMING], ids=str)
def test_no_claim_is_flagged(workshop, item):
    found = verdict(workshop, item)
    assert found.open_findings, "it is clean, so it should claim to be"
    assert not found.report.residue, "\n".join(found.lines())


@pytest.mark.parametrize(
    "left", [Residue(Counter(f=1)), Residue(registers=["r2"]), Residue(unwiped=4)], ids=str
)
def test_residue_breaks_a_claim_and_nothing_else(left):
    report = leaks.Report(residue={"decaps": left})
    claimed, unclaimed = (
        Verdict(item, report) for item in (CLAIMING[0], replace(CLAIMING[0], claims=frozenset()))
    )
    assert (claimed.clean, unclaimed.clean) == (False, True)
    assert "LEAVES SECRETS" in next(claimed.lines())
    assert list(unclaimed.lines())[1].startswith("  note: decaps leaves")


def test_no_barrier_is_undone_by_a_shift():
    """After `ct_barrier(x) >> 31` a compiler knows that it has a bit, and clang 23 may branch."""
    sources = [file for home in ("common", "crypto_*") for file in ROOT.glob(f"{home}/**/*.[ch]")]
    shifted = re.compile(r"ct_barrier\((?:[^()]|\([^()]*\))*\) >> 31")
    assert [file.name for file in sources if shifted.search(file.read_text())] == []


def quick_or_full(item):
    is_quick = item.scheme.name == "ml-kem-768" and item.home.core.fpu
    marks = () if is_quick else pytest.mark.full
    return pytest.param(item, marks=marks, id=str(item))


@needs_clang
@pytest.mark.parametrize("opt", ["speed", "size"])
@pytest.mark.parametrize("item", [quick_or_full(item) for item in CLAIMING])
def test_claim_holds_with_clang(workshop, item, opt):
    require_clean(workshop, item, opt=opt, compiler="clang")


@pytest.mark.full
@pytest.mark.parametrize("options", [{"lto": True}, {"unroll": True}], ids=str)
@pytest.mark.parametrize("item", CLAIMING, ids=str)
def test_claim_holds_in_other_builds(workshop, item, options):
    require_clean(workshop, item, **options)


def exportable():
    """Every other build that `export` can make. A few, on small sets, are quick."""
    quick = {
        ("ml-kem-512/ref", "gcc", "speed", "soft"),
        ("ml-kem-512/ref", "gcc", "speed", "m0"),
        ("ml-kem-512/ref", "clang", "size", "soft"),
        ("ml-kem-512/m4fstack", "gcc", "debug", "softfp"),
    }
    places = ("own", "softfp", "soft", "m0")
    for item, compiler, opt, place in product(CLAIMING, ("gcc", "clang"), OPTIMISATIONS, places):
        platform = PLATFORMS["stm32f0discovery"] if place == "m0" else item.home
        is_usual = place == "own" and opt != "debug"
        is_too_slow = opt == "debug" and item.is_reference and (item.scheme.level or 1) > 1
        if is_usual or is_too_slow or (place != "own" and not item.home.core.fpu):
            continue
        abi = place if place.startswith("soft") else None
        target = Target(platform, opt=opt, compiler=compiler, float_abi=abi)
        case = (str(item), compiler, opt, place)
        if not item.lacks(target):
            yield on_target(item, target, "-".join(case), case in quick)


@pytest.mark.parametrize(("item", "target"), list(exportable()))
def test_no_export_leaves_a_secret(workshop, item, target):
    try:
        require_clean(workshop, item, target)
    except (LeftOut, StackOverflow, SimFault) as error:
        kind = getattr(error, "kind", Fault.STACK)
        wiped_a_guard = kind is Fault.GUARD and "scrub_finish" in str(error)
        if target.platform.small_ram and (kind is Fault.STACK or wiped_a_guard):
            pytest.skip(f"it does not fit the {target.platform.chip}")
        raise
