import shutil
import subprocess
from dataclasses import replace

import pytest

from mupq.measure import results
from mupq.paths import ROOT
from tests.support.programs import execute

[SAMPLE] = results.load(ROOT / "tests/adopt/results-format-1.json")


@pytest.fixture
def result():
    """result(cycles=N, ...): ML-KEM-768's m4fspeed, with that count for each operation."""

    def make(cycles=1000, **changes):
        runs = cycles if isinstance(cycles, list) else [cycles]
        return replace(SAMPLE, cycles=dict.fromkeys(SAMPLE.cycles, runs), kernels=None, **changes)

    return make


@pytest.fixture
def typeset():
    """typeset(file): pdflatex must take it. Skips the rest of the test where there is none."""

    def run(file):
        styles = ["kpsewhich", "booktabs.sty", "tikz.sty"]
        if not shutil.which("pdflatex") or subprocess.run(styles, capture_output=True).returncode:
            pytest.skip("needs texlive-latex-recommended and texlive-pictures")
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", file.name]
        assert "Overfull \\hbox" not in execute(*command, cwd=file.parent).stdout

    return run
