"""A kind and a core are each added in one place, tried on a copy of the package."""

import json
import os
import shutil
import sys

import pytest

from mupq.paths import PACKAGE, ROOT
from tests.support.programs import execute


@pytest.fixture
def copy(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "mupq", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("common", "ldscripts"):
        (tmp_path / name).symlink_to(ROOT / name)
    return tmp_path


def python(top, *arguments):
    env = {key: value for key, value in os.environ.items() if not key.startswith("PQCORTEX_")}
    return execute(sys.executable, *arguments, cwd=top, env=env).stdout


def test_a_new_folder_is_a_new_kind(copy):
    """A kind with one operation, which is a hash."""
    shutil.copytree(ROOT / "tests/design/digest", copy / "mupq/model/kinds/digest")
    family = copy / "crypto_digest/toy"
    family.mkdir(parents=True)
    (family / "family.toml").write_text(
        '[sets.toy]\nbytes = { out = 32 }\n[impls.ref]\nsources = ["toy.c"]\n'
    )
    (family / "api.h").write_text("int crypto_digest(unsigned char *out);\n")
    (family / "toy.c").write_text(
        '#include "fips202.h"\n'
        "int crypto_digest(uint8_t *out) { sha3_256(out, out, 0); return 0; }\n"
    )
    (result,) = json.loads(python(copy, "-m", "mupq", "bench", "toy", "--json"))["results"]
    assert (result["kind"], result["bytes"]) == ("digest", {"out": 32})
    assert list(result["cycles"]) == list(result["stack"]) == ["digest"]
    assert "| toy/ref |" in python(copy, "-m", "mupq", "report")
    assert "Digest Schemes" in python(copy, "-m", "mupq", "convert", "md")


def test_a_new_entry_is_a_new_core(copy):
    cores = copy / "mupq/model/cores.py"
    entry = 'Core("m1", frozenset({"thumb"}), pipeline="m0"),'
    cores.write_text(cores.read_text().replace("for core in (", f"for core in ({entry}", 1))
    said = python(
        copy,
        "-c",
        "from mupq.model import cores, modules, targets; from mupq.sim import shared\n"
        "target = targets.Target(targets.Platform('new', cores.CORES['m1']))\n"
        "print(target.cpu_flags, [m.parts.sources for m in modules.modules_for(target)])\n"
        "print(shared.header([]))",
    )
    assert all(word in said for word in ("-mcpu=cortex-m1", "keccak/m0/", "X(cortex_m1, m0"))
