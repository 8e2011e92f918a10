"""docs/your-scheme.md, from an assembly file to a table, by its own commands."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from mupq.measure import results
from mupq.paths import ROOT


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    top = tmp_path_factory.mktemp("walk")
    section = (ROOT / "docs/your-scheme.md").read_text().split("\n## ")[1]
    script = "".join(re.findall(r"```sh\n(.*?)```", section, re.S))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    variables = os.environ | {"PATH": path, "PQCORTEX_OUTPUT_DIR": str(top)}
    done = subprocess.run(["sh", "-ec", script], cwd=top, env=variables, capture_output=True)
    assert done.returncode == 0 and b"warning" not in done.stderr, done
    return top


def test_the_tables_hold_what_was_measured(folder):
    plain, tuned = (
        results.load(folder / f"{n}.json")[0].kernels["xor32"] for n in ("plain", "xor")
    )
    assert tuned < plain
    assert (
        rf"& xor & {tuned} & ({plain / tuned:.2f}$\times$)" in (folder / "kernel.tex").read_text()
    )
    cycles = {r.implementation: r.median_cycles() for r in results.load(folder / "mykem.json")}
    assert "xor32(ct, message, pk);" in (folder / "crypto_kem/mykem/m4f/kem.c").read_text()
    assert cycles["m4f"]["encaps"] != cycles["ref"]["encaps"]
    ratio = cycles["m4f"]["encaps"] / cycles["ref"]["encaps"]
    assert f"& {cycles['m4f']['encaps']:,} & ({ratio:.2f}" in (folder / "table.tex").read_text()


def test_the_paper_compiles(folder, typeset):
    typeset(folder / "paper.tex")
