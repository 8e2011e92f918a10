"""What claims constant time has it, and what makes no such claim is flagged."""

import shutil

import pytest

from mupq.build import App, Order
from mupq.checks import leaks
from mupq.checks.leaks_report import Verdict
from mupq.model.catalog import Catalog
from mupq.model.targets import Target
from mupq.run.base import DEFAULT_CYCLE_LIMIT

OURS = [item for item in Catalog.load().implementations if not item.drop_in]
CLAIMING = [item for item in OURS if "constant-time" in item.claims]
needs_clang = pytest.mark.skipif(not shutil.which("clang"), reason="clang is not installed")


def verdict(workshop, item, **options):
    platform = item.home
    image = workshop.get(Order(Target(platform, **options), item, App("ct")))
    return Verdict(item, leaks.check(platform.chip, image, item, DEFAULT_CYCLE_LIMIT))


def require_clean(workshop, item, **options):
    found = verdict(workshop, item, **options)
    assert found.clean, "\n".join(found.lines())


@pytest.mark.parametrize("opt", ["speed", "size"])
@pytest.mark.parametrize("item", CLAIMING, ids=str)
def test_claim_holds(workshop, item, opt):
    require_clean(workshop, item, opt=opt)


@pytest.mark.parametrize("item", [item for item in OURS if item not in CLAIMING], ids=str)
def test_no_claim_is_flagged(workshop, item):
    assert verdict(workshop, item).open_findings, "it is clean, so it should claim to be"


def quick_or_full(item):
    marks = () if item.scheme.name == "ml-kem-768" else pytest.mark.full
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
