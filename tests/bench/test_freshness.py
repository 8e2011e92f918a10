"""Builds follow what files hold, whatever their dates say."""

import os
from pathlib import Path

import pytest

from mupq.build import App, Order, Program, Workshop
from mupq.build.ninja import Graph
from mupq.model.manifest import Generated, Parts
from mupq.model.targets import Target
from mupq.sim import Machine


def backdate(path, text):
    """Replace a file by one that is older than anything built."""
    draft = path.with_name("draft")
    draft.write_text(text)
    os.utime(draft, (1e9, 1e9))
    draft.replace(path)


def test_an_older_broken_source_moved_over_a_good_one_fails(tree):
    assert tree("test", "toy", "--quick").status == 0
    source = tree.top / "crypto_kem/toy/ref/kem.c"
    backdate(source, source.read_text().replace("return 0;", "return 7;"))
    assert "crypto_kem_keypair returned 7" in tree("test", "toy", "--quick").err


def test_headers_and_generators_of_the_same_date_and_size(tmp_path):
    top = tmp_path / "a $b #c"
    top.mkdir()
    texts = {
        "f.c": '#include "near.h"\n#include "made.h"\nint f(void) { return NEAR + MADE; }\n',
        "near.h": "#define NEAR 100\n",
        "make.py": "import helper\nprint('#define MADE', 10 + helper.VALUE)\n",
        "helper.py": "VALUE = 1\n",
    }
    for name, text in texts.items():
        backdate(top / name, text)
    parts = Parts((top / "f.c",), generated=(Generated("made.h", top / "make.py", ()),))
    order = Order(Target(), Program("fresh", parts, ("f",), False, None, True), App("library"))

    def value():
        with Machine(Target().platform.chip, Workshop().get(order)) as machine:
            return machine.call("f").value

    assert value() == 111
    for name, expected in [("near.h", 211), ("make.py", 221), ("helper.py", 222)]:
        backdate(top / name, texts[name].replace("1", "2"))
        assert value() == expected


@pytest.fixture
def copy(tmp_path):
    """copy(*more): run a step that copies the file `in`. Gives its text, and whether it ran."""

    def run(*more):
        graph, steps = Graph(tmp_path / "build"), []
        goal = graph.add(Path("out"), ["true"], [])
        graph.then(goal, ["cp", tmp_path / "in", goal])
        graph.then(goal, more or ["true"])
        graph.run([goal], lambda done, total: steps.append(done))
        return (graph.folder / goal).read_text(), bool(steps)

    backdate(tmp_path / "in", "one")
    return run


def test_any_input_such_as_a_linker_script_or_a_library(tmp_path, copy):
    assert copy() == ("one", True)
    backdate(tmp_path / "in", "two")
    assert copy() == ("two", True)
    os.utime(tmp_path / "in", (4e9, 4e9))
    assert copy() == ("two", False)


def test_a_source_that_changes_during_the_build_is_built_again(tmp_path, copy):
    edit = "sed", "-i", "s/one/two/", tmp_path / "in"
    assert copy(*edit) == ("one", True)
    assert copy(*edit) == ("two", True)


def test_a_new_header_that_hides_a_common_one(tree):
    assert tree("test", "toy", "--quick").status == 0
    backdate(tree.top / "crypto_kem/toy/ref/ct.h", "#error hidden\n")
    assert "hidden" in tree("test", "toy", "--quick").err
