"""`pqcortex polymul`, and the script that manifests call."""

import json
import sys

import pytest

from mupq.gen.polymul import split as splits
from mupq.paths import ROOT
from tests.support.programs import execute

RING = ("--n", 26, "--q", "2^13")


@pytest.fixture
def polymul(pqcortex, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: pqcortex("polymul", *arguments)


def test_it_times_every_split_and_writes_the_fastest(polymul, tmp_path, program):
    report = json.loads(polymul(*RING, "--json", "--name", "mul26").out)
    assert {row["split"] for row in report["splits"]} == {
        splits.spell(split) for split in splits.valid_splits(26, 2**13)
    }
    kept = report["kept"]
    assert kept["cycles"] == min(row["cycles"] for row in report["splits"])
    machine = program([tmp_path / "mul26_26_8192.S"], keep=["mul26"])
    call = machine.call("mul26", *(machine.alloc(104) for _ in range(3)))
    assert (call.cycles, call.stack) == (kept["cycles"], kept["stack"])


def test_limits_choose_a_slower_split(polymul):
    ring = ("--n", 48, "--q", 65536, "--json")
    fastest, *others = json.loads(polymul(*ring).out)["splits"]
    assert any(row["code"] < fastest["code"] for row in others)
    kept = json.loads(polymul(*ring, "--max-code", fastest["code"] - 1).out)["kept"]
    assert kept["code"] < fastest["code"] and kept["cycles"] > fastest["cycles"]
    assert polymul(*ring, "--max-stack", fastest["stack"]).status == 0


@pytest.mark.parametrize("limit", ["--max-stack", "--max-code"])
def test_an_impossible_limit_writes_nothing(polymul, tmp_path, limit):
    polymul(*RING, limit, 8).assert_exit(1, "no split is within the limits")
    assert not list(tmp_path.glob("*.S"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--n 0 --q 2", "n must be from 1 to 1024"),
        ("--n -3 --q 2", "n must be from 1 to 1024"),
        ("--n 1025 --q 2", "n must be from 1 to 1024"),
        ("--n 2^99 --q 2", "n must be from 1 to 1024"),
        ("--n 8 --q 1", "power of two"),
        ("--n 8 --q 3329", "power of two"),
        ("--n 8 --q 2^17", "power of two"),
        ("--n eight --q 2", "not a whole number"),
        ("--n 8", "--q"),
        ("--n 64 --q 2^14 --split toom4", "leaves 2 of a coefficient's 16 bits spare"),
        ("--n 64 --q 2^16 --split toom3", "lose 1 (1 for Toom-3)"),
        ("--n 64 --q 2 --split karatsuba", "too shallow"),
        ("--n 8 --q 2 --split karatsuba", "too deep"),
        ("--n 64 --q 2 --split toom5", "did you mean"),
        ("--n 8 --q 2 --name 2x", "not a C identifier"),
        ("--n 8 --q 2 -o .", "not a regular file"),
    ],
)
def test_refusals(polymul, tmp_path, arguments, message):
    polymul(*arguments.split()).assert_exit(2, message)
    assert not list(tmp_path.glob("*.S"))


def test_it_replaces_only_its_own_files(polymul, tmp_path):
    file = tmp_path / "mine.S"
    file.write_text("// mine\n")
    assert polymul("--n", 4, "--q", 2, "-o", file).status == 2
    assert file.read_text() == "// mine\n"
    assert polymul("--n", 4, "--q", 2, "-o", file, "--force").status == 0
    assert polymul("--n", 5, "--q", 2, "-o", file).status == 0
    assert "--n 5" in file.read_text()


def test_the_script_prints_what_the_command_writes(polymul, tmp_path):
    script = [sys.executable, ROOT / "common/polymul/gen_polymul.py", "26", "8192"]
    assert polymul(*RING, "--split", "toom4", "-o", "out.S").status == 0
    assert execute(*script, "toom4").stdout == (tmp_path / "out.S").read_text()
    assert "cannot afford" in execute(*script, "toom4,toom3", status=1).stderr
