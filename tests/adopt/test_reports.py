"""Stored results, and the reports and comparisons made of them."""

import csv
import io
import json
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import pytest

from mupq.errors import MupqError
from mupq.measure import results
from mupq.measure.report import plots

FORMAT_1 = Path(__file__).with_name("results-format-1.json")
[SAMPLE] = results.load(FORMAT_1)


def scaled(result, percent, **changes):
    cycles = {op: [n * percent // 100 for n in runs] for op, runs in result.cycles.items()}
    return replace(result, cycles=cycles, **changes)


def test_format_1_opens_whole():
    assert json.loads(results.document([SAMPLE])) == json.loads(FORMAT_1.read_text())
    assert SAMPLE.median_cycles() == {"keypair": 400000, "encaps": 500000, "decaps": 600000}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(tmp_path, encoding):
    (tmp_path / "a.json").write_text(FORMAT_1.read_text(), encoding=encoding, newline="\r\n")
    assert results.load(tmp_path / "a.json") == [SAMPLE]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 2', "format 2, from a newer pqcortex"),
        ('"format": 1', '"version": 1', "not a result file"),
        ("\n]}", "", "damaged"),
        ('"scheme"', '"name"', "result 1 is damaged: it has no 'scheme'"),
        ("[400000, 410000, 399000]", "[]", "'cycles' is"),
        ("[400000, 410000, 399000]", '["many"]', "'cycles' is"),
        ('"level": 3', '"level": "3"', "'level' is"),
        pytest.param("410000", str(10**400), "'cycles' is", id="huge count"),
        pytest.param('"heap": 0', f'"heap": {2**64}', "'heap' is", id="count past the limit"),
        pytest.param("410000", "[" * 10**5 + "]" * 10**5, "nested too deeply", id="nesting"),
    ],
)
def test_a_damaged_or_newer_file_is_named(pqcortex, tmp_path, old, new, message):
    (tmp_path / "bad.json").write_text(FORMAT_1.read_text().replace(old, new))
    for command in (["report"], ["compare", FORMAT_1]):
        pqcortex(*command, tmp_path / "bad.json").assert_exit(1, "bad.json", message)


def test_a_failed_write_leaves_the_old_file(stored, monkeypatch):
    file = stored(SAMPLE)

    def half(self, data):
        with self.open("wb") as stream:
            stream.write(data[:100])
        raise OSError("disk full")

    monkeypatch.setattr(Path, "write_bytes", half)
    with pytest.raises(OSError, match="disk full"):
        results.save(file, [SAMPLE, SAMPLE])
    assert (results.load(file), list(file.parent.iterdir())) == ([SAMPLE], [file])


def test_merging_never_mixes_unlike_runs():
    speed_only = scaled(SAMPLE, 90, stack=None, date="2027")
    assert results.merge([speed_only, SAMPLE]) == [replace(speed_only, stack=SAMPLE.stack)]
    other_code = replace(speed_only, revision="other")
    assert results.merge([SAMPLE, other_code]) == [other_code]
    unlike = [SAMPLE, replace(SAMPLE, flags=["-Os"]), replace(SAMPLE, clock="board")]
    assert results.merge(unlike) == unlike


@pytest.mark.parametrize(
    ("revision", "old", "new", "lends"),
    [
        ("", "", "", False),
        ("abc-dirty", "", "", False),
        ("abc", "1", "2", False),
        ("abc", "", "2", False),
        ("abc-dirty", "1", "1", True),
    ],
)
def test_only_the_same_sources_lend_a_pass(revision, old, new, lends):
    earlier = replace(SAMPLE, revision=revision, sources=old)
    [merged] = results.merge([earlier, replace(earlier, sources=new, stack=None, date="2027")])
    assert (merged.cycles, bool(merged.stack)) == (SAMPLE.cycles, lends)


def test_an_edit_outside_git_parts_new_cycles_from_the_old_stack(tree, pqcortex):
    folder = tree.add("ref", ("#define SEED_BYTES 32", '#include "../seed.def"'))

    def stack_after(text, *options):
        (folder.parent / "seed.def").write_text(f"#define SEED_BYTES 32\n{text}")
        assert tree("bench", "toy", "--nohashing", "--nosize", *options).status == 0
        return next(csv.DictReader(io.StringIO(pqcortex("report", "-f", "csv").out)))["stack"]

    assert stack_after("", "--nospeed") == stack_after("", "--nostack") != ""
    assert stack_after("int more[9];", "--nostack") == ""
    rows = [row[1] for row in csv.reader(io.StringIO(pqcortex("convert", "csv").out))]
    labels = [label for label in rows if label.startswith("ref (")]
    assert (len(labels), len(set(map(str.rstrip, (x[-9:] for x in labels))))) == (3, 2)


def test_shards_make_up_the_whole(tree, pqcortex):
    for name in ("a", "b"):
        tree.add(name)
    parts = [tree("bench", "toy", "--json", "--shard", f"{n}/2").results for n in (1, 2)]
    assert [len(part) for part in parts] == [2, 1]
    rows = list(csv.DictReader(io.StringIO(pqcortex("report", "--format", "csv").out)))
    assert sorted(row["implementation"] for row in rows) == sorted(["a", "b", "ref"] * 3)
    assert {row["sk"] for row in rows} == {"96"}


def test_unlike_builds_are_separate_rows_everywhere(tree, pqcortex):
    for opt in ("speed", "speed", "size"):
        assert tree("bench", "toy", "-o", opt, "--nohashing").status == 0
    assert pqcortex("report").out.count("## KEMs on stm32f4discovery, model cycles") == 2
    speed = [line for line in pqcortex("convert", "md").out.splitlines() if "AVG" in line]
    assert [("(2 executions)" in row, "-O3" in row, "-Os" in row) for row in speed] == [
        (True, True, False),
        (False, False, True),
    ]


def test_pqm4s_tables_from_pqm4s_files(pqcortex, tmp_path):
    folder = tmp_path / "benchmarks/speed/crypto_kem/x/clean"
    folder.mkdir(parents=True)
    for index, count in enumerate((1200, 1301)):
        text = "".join(f"{name} cycles:\r\n{count}\r\n" for name in SAMPLE.cycles)
        (folder / f"20240101000000_{index}").write_text(text)
    cell = "AVG: 1,250 <br /> MIN: 1,200 <br /> MAX: 1,301"
    assert pqcortex("convert", "md").out.splitlines()[:6] == [
        "# Speed Evaluation",
        "## Key Encapsulation Schemes",
        "| scheme | implementation | key generation [cycles] | encapsulation [cycles] "
        "| decapsulation [cycles] |",
        f"| ------ | -------------- | {'-' * 23} | {'-' * 22} | {'-' * 22} |",
        f"| x (2 executions) | clean | {cell} | {cell} | {cell} |",
        "## Signature Schemes",
    ]
    rows = list(csv.reader(io.StringIO(pqcortex("convert", "csv").out)))
    assert {len(row) for row in rows} == {11}
    assert rows[3] == ["x (2 executions)", "clean", *["1250", "1200", "1301"] * 3]
    assert pqcortex("convert").status == 1
    (folder / "20240101000000_2").write_text("keypair cycles:\n")
    assert "20240101000000_2 is damaged" in pqcortex("convert", "md").err


def test_convert_keeps_names_as_text(pqcortex, tmp_path):
    for name in ("<img src=x>/=1+1", "@sum/m4f_stack"):
        folder = tmp_path / "benchmarks/stack/crypto_kem" / name
        folder.mkdir(parents=True)
        (folder / "1").write_text("".join(f"{op} stack usage:\n8\n" for op in SAMPLE.stack))
    markdown, table = (pqcortex("convert", form).out for form in ("md", "csv"))
    assert "| &lt;img src=x&gt; | =1+1 | 8 |" in markdown and "| m4f_stack |" in markdown
    assert "<img src=x>,'=1+1,8" in table and "\n'@sum,m4f_stack,8" in table
    (folder / "1").write_text((folder / "1").read_text().replace("8", str(10**400)))
    assert "1 is damaged" in pqcortex("convert", "md").err


def test_a_file_without_end_is_refused(pqcortex):
    assert "larger than 64 MiB" in pqcortex("report", "/dev/zero").err


def test_work_grows_with_the_number_of_results(pqcortex, stored, monkeypatch):
    """By counting what would be done for each pair of results, since a clock would be flaky."""
    count, calls = 400, []
    many = [replace(SAMPLE, scheme=f"s{n}") for n in range(count)]
    a, b = stored(*many), stored(*(scaled(row, 102) for row in many), name="b.json")
    name = results.Result.name.fget
    monkeypatch.setattr(results.Result, "name", property(lambda r: calls.append(1) or name(r)))
    monkeypatch.setattr(results.Result, "__eq__", lambda *_: calls.append(1))
    monkeypatch.setattr(plots, "_free_place", lambda *args: calls.extend(args[3]))
    rows = [line for line in pqcortex("compare", a, b).out.splitlines() if "+2.00%" in line]
    assert (len(rows), len(set(map(len, rows)))) == (3 * count, 1)
    assert pqcortex("report", a, "-f", "html").out.count("<circle") == count
    assert len(calls) < 50 * count


def test_the_record_stands_beside_ours_only(pqcortex, stored):
    assert "| keypair | 400,000 | 631,000 | 611,836 | 0.65 |" in pqcortex("report", FORMAT_1).out
    assert "records" not in pqcortex("report", stored(replace(SAMPLE, origin="/x"))).out


def test_names_stay_text(pqcortex, stored):
    name = '=1+1|<script>alert("x")</script>[a](b)\n*'
    fields = dict.fromkeys(("scheme", "implementation", "origin", "revision", "compiler"), name)
    file = stored(replace(SAMPLE, kernels={name: 5}, **fields))

    markdown = pqcortex("report", file).out
    assert r'=1+1\|&lt;script&gt;alert("x")&lt;/script&gt;\[a\](b) \*' in markdown
    assert "<" not in markdown

    rows = list(csv.reader(io.StringIO(pqcortex("report", file, "-f", "csv").out)))
    assert rows[1][0] == f"'{name}"
    assert not [cell for row in rows for cell in row if cell.startswith("=")]

    tags, text, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = text.append
    parser.feed(pqcortex("report", file, "-f", "html").out)
    assert [tag for tag, _ in tags].count("script") == 1
    assert [tag for tag, _ in tags].count("svg") == 1
    assert {a.get("src", a.get("href", "#"))[0] for _, a in tags} == {"#"}
    assert name in text


@pytest.mark.parametrize(
    ("percent", "clock", "options", "status"),
    [
        (102, "model", [], 0),
        (102, "model", ["--threshold", "1"], 1),
        (102, "model", ["--threshold", "2.5%"], 0),
        (98, "model", ["--threshold", "1"], 0),
        (98, "board", ["--threshold", "1"], 1),
    ],
)
def test_compare(pqcortex, stored, percent, clock, options, status):
    later = stored(scaled(SAMPLE, percent, clock=clock), replace(SAMPLE, scheme="new"))
    done = pqcortex("compare", FORMAT_1, later, *options)
    done.assert_exit(status, in_out=f"{percent - 100:+.2f}%")
    assert "Only in B: new/m4fspeed" in done.out
    assert f"B: stm32f4discovery, {clock} cycles" in done.out


@pytest.mark.parametrize("side", "AB")
def test_a_threshold_does_not_pass_what_it_could_not_check(pqcortex, stored, side):
    files = [FORMAT_1, stored(replace(SAMPLE, cycles=None, stack=None))]
    files = files if side == "B" else files[::-1]
    done = pqcortex("compare", *files, "--threshold", "1")
    done.assert_exit(1, in_out=f"{side} lacks, for {SAMPLE.name}: keypair cycles")
    assert pqcortex("compare", *files, "--threshold", "1", "--allow-missing").status == 0
    assert pqcortex("compare", *files).status == 0


def test_a_new_kernel_passes_and_a_lost_one_does_not(pqcortex, stored):
    more = stored(replace(SAMPLE, kernels={**SAMPLE.kernels, "new": 1}))
    assert pqcortex("compare", FORMAT_1, more, "--threshold", "1").status == 0
    assert pqcortex("compare", more, FORMAT_1, "--threshold", "1").status == 1


def test_compare_with_nothing_in_common_fails(pqcortex, stored):
    done = pqcortex("compare", FORMAT_1, stored(replace(SAMPLE, scheme="new")))
    done.assert_exit(1, "no figure in common")
    with pytest.raises(MupqError, match="nowhere.json"):
        results.load(Path("nowhere.json"))


def test_kernels_come_with_the_permutation(pqcortex):
    rows = pqcortex("kernels", "ml-kem-512/m4fspeed", "--json").results
    kernels = {row["scheme"]: row["kernels"] for row in rows}
    assert 2000 < kernels["ml-kem-512"]["ntt"] <= 4300
    assert "keccak" in kernels
    assert "aes" not in kernels
