"""Imports and includes point one way, and kinds and cores are named in one place each."""

import re
import sys
from pathlib import Path

import pytest

from mupq.model.cores import CORES
from mupq.model.kinds import KINDS
from mupq.paths import PACKAGE, ROOT
from tests.support.programs import execute

INCLUDE = re.compile(r'^\s*#\s*include\s*"([^"]+)"', re.M)
BENCH_ONLY = (ROOT / "common/hal", ROOT / "common/random")
"""Modules for images, which library code may not use."""


def test_imports():
    execute(Path(sys.executable).with_name("lint-imports"), "--no-cache", cwd=ROOT)


def sources(folder):
    return [file for file in folder.rglob("*") if file.suffix in (".c", ".h", ".S", ".inc")]


def stray_includes(top, folders, generated):
    """The includes below `top` that are neither there, nor in `folders`, nor generated."""
    own = {file.name for file in sources(top)}
    stray = []
    for file in sources(top):
        for name in INCLUDE.findall(file.read_text()):
            beside = (file.parent / name).resolve()
            inside = top in beside.parents and Path(name).name in own
            if not (inside or name in generated or any((f / name).is_file() for f in folders)):
                stray.append(f"{file.relative_to(top)}: {name}")
    return stray


def generated_by(manifests):
    text = "".join(file.read_text() for file in manifests)
    used = {f"{alias}.h" for alias in re.findall(r"^uses\.(\w+) =", text, re.M)}
    return used | set(re.findall(r'"([\w.]+)" = "[^"]*\.py\b', text))


COMMON = sorted(ROOT.glob("common/*/"))
LIBRARY = [folder for folder in COMMON if folder not in BENCH_ONLY]
FAMILIES = [
    manifest.parent
    for kind in KINDS.values()
    for manifest in ROOT.glob(f"{kind.home}/*/family.toml")
]


@pytest.mark.parametrize("module", COMMON, ids=lambda folder: folder.name)
def test_common_code_includes_only_common_code(module):
    # sendfn.h is pqm4's way for a drop-in to print; xkcp.c includes the user's own XKCP.
    allowed = COMMON if module in BENCH_ONLY or module.name == "api" else LIBRARY
    generated = generated_by([module / "module.toml"]) | {"KeccakP-1600-SnP.h"}
    assert stray_includes(module, allowed, generated) == []


@pytest.mark.parametrize("family", FAMILIES, ids=lambda folder: folder.name)
def test_a_family_includes_only_itself_and_library_code(family):
    assert stray_includes(family, LIBRARY, generated_by(family.rglob("family.toml"))) == []


@pytest.mark.parametrize("name", ["params.h", "../other/api.h", "hal.h"])
def test_a_stray_include_would_be_seen(tmp_path, name):
    (tmp_path / "api.h").write_text(f'#include "{name}"\n#include "ct.h"\n')
    assert stray_includes(tmp_path, LIBRARY, set()) == [f"api.h: {name}"]


def lines_that_match(pattern, but):
    return [
        f"{file.relative_to(PACKAGE)}: {line.strip()}"
        for file in PACKAGE.rglob("*.py")
        if not any(file.is_relative_to(PACKAGE / place) for place in but)
        for line in file.read_text().splitlines()
        if re.search(pattern, line)
    ]


def test_nothing_else_names_a_kind():
    names = "|".join(KINDS)
    assert lines_that_match(rf'"(crypto_)?({names})"|kinds\.({names})\b', ["model/kinds"]) == []


def test_no_code_is_chosen_by_the_name_of_a_core():
    names = "|".join(CORES)
    assert lines_that_match(rf'[=!]= "({names})"|"({names})" in |core\.name (==|!=|in)', []) == []
