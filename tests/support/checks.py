"""The bench's own checks as tests apply them, and which cases are quick."""

import shutil

import pytest

from mupq.build import App, Order
from mupq.checks import leaks
from mupq.checks.leaks_report import Verdict
from mupq.model.catalog import Catalog
from mupq.model.targets import Target
from mupq.run.base import DEFAULT_CYCLE_LIMIT
from mupq.run.session import Session
from mupq.run.simulator import SimulatorRunner

OURS = [item for item in Catalog.load().implementations if not item.drop_in]
CLAIMING = [item for item in OURS if "constant-time" in item.claims]
needs_clang = pytest.mark.skipif(not shutil.which("clang"), reason="clang is not installed")


def on_target(item, target, name, quick):
    """A case that is `full` unless it is quick, and is skipped without its compiler."""
    marks = [pytest.mark.full] * (not quick) + [needs_clang] * (target.compiler == "clang")
    return pytest.param(item, target, marks=marks, id=name)


def simulated(catalog, workshop, target):
    return Session(catalog, target, SimulatorRunner(target.platform.chip), workshop=workshop)


def verdict(workshop, item, target=None, **options):
    """That of `pqcortex ct`, by default on the implementation's own platform."""
    target = target or Target(item.home, **options)
    image = workshop.get(Order(target, item, App("ct")))
    return Verdict(item, leaks.check(target.platform.chip, image, item, DEFAULT_CYCLE_LIMIT))


def require_clean(*arguments, **options):
    found = verdict(*arguments, **options)
    assert found.clean, "\n".join(found.lines())
