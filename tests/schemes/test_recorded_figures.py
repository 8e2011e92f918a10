"""Tuned code may not grow slower or deeper than docs/figures.json records.

The counts are the simulator's and never vary, so this is no timed test. After a change that is
worth its cost, `make figures` records the new ones.
"""

import subprocess
import sys
from dataclasses import replace

import pytest

from mupq.build.toolchain import toolchain_for
from mupq.measure import results
from mupq.measure.bench import Bench
from mupq.measure.report.changes import changes
from mupq.model.targets import Target
from mupq.paths import ROOT
from tests.support.checks import OURS, simulated

ALLOWED_PERCENT = 1
ROUNDS = 5
TUNED = [item for item in OURS if not item.is_reference]
RECORDED = [
    result for result in results.load(ROOT / "docs/figures.json") if result.flags == ["-O3"]
]


def first_rounds(result):
    """A mean rests on hundreds of rounds. The first few draw the same random bytes whenever they
    are run, so they show growth as well."""
    cycles = {name: runs[:ROUNDS] for name, runs in result.cycles.items()}
    return replace(result, cycles=cycles, mean=None, standard_error=None, attempts=None)


def growth(recorded, measured):
    found = changes(recorded, measured)
    assert len(found) == 2 * len(recorded.cycles)
    return [change for change in found if change.exceeds(ALLOWED_PERCENT)]


@pytest.mark.parametrize("item", TUNED, ids=str)
def test_no_growth(catalog, workshop, item):
    platform = item.home
    found = [r for r in RECORDED if (r.name, r.platform) == (str(item), platform.name)]
    assert found, "no recorded figures: run `make figures`"
    recorded, target = replace(found[0], heap=None), Target(platform)
    if recorded.compiler != toolchain_for(target).name:
        pytest.skip(f"the figures were recorded with {recorded.compiler}")
    session = simulated(catalog, workshop, target)
    recorded = first_rounds(recorded)
    bench = Bench(session, max(map(len, recorded.cycles.values())))
    assert session.perform(bench.jobs([item], ["speed", "stack"])) == 0
    assert growth(recorded, first_rounds(bench.results()[0])) == []


def test_growth_would_be_seen():
    recorded = next(result for result in RECORDED if result.name == "ml-kem-768/m4fspeed")
    recorded = replace(recorded, size=None, kernels=None, heap=None)
    slower = {
        name: [count * 102 // 100 for count in runs] for name, runs in recorded.cycles.items()
    }
    assert len(growth(recorded, replace(recorded, cycles=slower))) == 3


def test_the_docs_show_the_recorded_figures():
    if RECORDED[0].compiler != toolchain_for(Target()).name:
        pytest.skip(f"the figures were recorded with {RECORDED[0].compiler}")
    assert subprocess.call([sys.executable, ROOT / "tools/figures.py", "--check"]) == 0
