"""`table` and `plot`."""

import csv
import io
import itertools
import random
from xml.etree import ElementTree

import pytest

from mupq.measure.report import drawing, plots


@pytest.fixture
def table(pqcortex, stored, result):
    file = stored(
        result(600),
        result(1200, origin="/home/pqm4"),
        result(900, implementation="m4fstack"),
        result(300, scheme="ml-kem-512"),
    )
    return lambda *words: pqcortex("table", file, *words)


def cells(done):
    assert done.status == 0, done
    return [" ".join(row).strip() for row in csv.reader(io.StringIO(done.out))][1:]


@pytest.mark.parametrize(
    ("words", "rows"),
    [
        ("--rows m4fstack,@pqm4=Theirs", ["ml-kem-768 m4fstack 900", "ml-kem-768 Theirs 1200"]),
        ("--rows ml-kem-768/m4fspeed@!pqm4", ["ml-kem-768 m4fspeed 600"]),
        (
            "--rows m4fstack,*512 --baseline @pqm4",
            [
                "ml-kem-768 m4fspeed (pqm4) 1200",
                "ml-kem-768 m4fstack 900 0.75",
                "ml-kem-512 m4fspeed 300",
            ],
        ),
        (
            "--rows *512 --baseline ml-kem-768@pqm4 --speedup",
            ["ml-kem-768 m4fspeed (pqm4) 1200", "ml-kem-512 m4fspeed 300 4.0"],
        ),
    ],
)
def test_rows_and_ratios(table, words, rows):
    assert cells(table("-f", "csv", "--columns", "decaps", *words.split())) == rows


def test_columns_come_in_the_order_asked_for(pqcortex, stored, result):
    words = "pk,stack:encaps,max-stack,total,hashing:decaps,mean:keypair,sd:keypair,keypair,code"
    done = pqcortex("table", stored(result([10, 20, 60])), "-f", "csv", "--columns", words)
    assert cells(done) == ["ml-kem-768 m4fspeed 1184 2000 3000 60 70 30 26 20 10000"]


def test_unlike_conditions_are_named_and_warned_of(pqcortex, stored, result):
    file = stored(result(), result(2500, clock="board"))
    done = pqcortex("table", file, "--baseline", "@model", "--unit", "M")
    assert "| m4fspeed (board cycles) | 0.00M (2.50×) |" in done.out
    assert "keypair (cycles)" in done.out and "other conditions than its baseline" in done.err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--rows m4fsped", "no result matches"),
        ("--columns stak", "did you mean stack"),
        ("--baseline m4fspeed", "is both"),
        ("--rows *512 --baseline @pqm4", "none of the schemes"),
        ("--speedup", "needs a --baseline"),
        ("--label a}b", "is no label"),
        ("--out a.pdf", "ends in one of"),
    ],
)
def test_a_wrong_request_is_named(table, words, message):
    table(*words.split()).assert_exit(2, message)


def test_the_paper_itself_is_not_replaced(table, tmp_path):
    (tmp_path / "paper.tex").write_text(r"\documentclass{article}")
    assert "is not a table" in table("--out", tmp_path / "paper.tex").err
    for ending in ("tex", "md", "csv") * 2:
        assert table("--out", tmp_path / f"table.{ending}").status == 0


def test_any_name_compiles(pqcortex, stored, result, tmp_path, typeset):
    name = "[é格*" + "".join(map(chr, range(128))).replace("/", "")[:64] + r"\^_`{|}~ \input{x}"
    odd = result(scheme=name, implementation=name, compiler="a_b % c", failures={"size": "x"})
    file = stored(result(), odd)
    for out, *words in (
        ("t", "table", "--baseline", "ml-kem-768"),
        ("b", "plot"),
        ("p", "plot", "--against", "code"),
    ):
        assert pqcortex(*words, file, "--out", tmp_path / f"{out}.tex").status == 0
    assert r"a\_b \% c" in (tmp_path / "t.tex").read_text(encoding="ascii")
    ElementTree.fromstring(pqcortex("plot", file).out)
    (tmp_path / "all.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs,graphicx,tikz}"
        r"\begin{document}\input{t}\input{b}\input{p}\end{document}"
    )
    typeset(tmp_path / "all.tex")


def test_bars_are_as_long_as_their_figures(pqcortex, stored, result):
    file = stored(result(100), result(400, implementation="slow"), result(stack=None, scheme="x"))
    done = pqcortex("plot", file, "--rows", "ml-*", "--columns", "encaps")
    widths = [float(e.get("width")) for e in ElementTree.fromstring(done.out).iterfind("*/{*}rect")]
    assert widths[1] == pytest.approx(4 * widths[0], rel=0.01)
    assert "x/m4fspeed is left out" in pqcortex("plot", file, "--against", "max-stack").err
    assert "one quantity" in pqcortex("plot", file, "--columns", "cycles,code").err


def test_crowded_names_do_not_collide():
    draw = random.Random(1).lognormvariate
    points = [plots.Point(f"set-{n}/m4fspeed", "", draw(9, 0.5), draw(14, 0.3)) for n in range(40)]
    picture, unnamed = plots.scatter("", "", "", points + points[:3])
    boxes = []
    for text in ElementTree.fromstring(picture.svg()).iterfind("*/{*}text"):
        x, y, width = (float(text.get(key)) for key in ("x", "y", "textLength"))
        boxes.append((x, y - drawing.FONT, x + width, y))
    assert (len(boxes), unnamed) == (43, [])
    assert not any(itertools.starmap(plots.overlap, itertools.combinations(boxes, 2)))
