"""A file that the user names is written as a shell would, and never at the cost of another."""

import errno
import json
import os
import stat
from pathlib import Path

import pytest

from mupq import cli
from mupq.paths import write_whole

RESULTS = Path(__file__).with_name("results-format-1.json")
TWO_PASSES = ("bench", "toy", "--nohashing", "--nosize")


def test_links_and_modes_stay(tmp_path):
    real, soft, hard = (tmp_path / name for name in ("real", "soft", "hard"))
    soft.symlink_to("real")
    write_whole(soft, "one")
    real.chmod(0o600)
    write_whole(soft, "two")
    assert soft.is_symlink()
    assert (real.read_text(), stat.S_IMODE(real.stat().st_mode)) == ("two", 0o600)
    os.link(real, hard)
    write_whole(real, "three")
    assert hard.read_text() == "three"


def test_a_fifo_gets_one_document(tree, tmp_path):
    os.mkfifo(fifo := tmp_path / "fifo")
    with os.fdopen(os.open(fifo, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        assert tree(*TWO_PASSES, "--out", fifo).status == 0
        [result] = json.loads(reader.read())["results"]
    assert fifo.is_fifo() and result["cycles"] and result["stack"]


def test_standard_output_is_added_to(capfd):
    os.write(1, b"before\n")
    assert cli.main(["report", str(RESULTS), "--out", "/dev/stdout"]) == 0
    assert capfd.readouterr().out.startswith("before\n# pqcortex results")


@pytest.mark.parametrize(
    "command",
    [
        (*TWO_PASSES, "--out"),
        ("testvectors", "toy", "--count", "1", "--write-kat"),
        ("profile", "toy/ref", "--callgrind"),
        ("profile", "toy/ref", "--speedscope"),
        *(("report", RESULTS, "-f", form, "--out") for form in ("md", "csv", "html")),
    ],
)
def test_only_a_file_of_our_own_is_replaced(tree, pqcortex, tmp_path, command):
    run, file = pqcortex if command[0] == "report" else tree, tmp_path / "notes.txt"
    file.write_text("# My notes\n")
    done = run(*command, file)
    assert (done.status, file.read_text()) == (2, "# My notes\n")
    assert "notes.txt exists and is not" in done.err
    file.write_text("")
    assert [run(*command, file).status for _ in range(2)] == [0, 0]
    assert file.read_text()


def test_an_unknown_ending_is_refused(pqcortex, tmp_path):
    done = pqcortex("report", RESULTS, "--out", tmp_path / "t.xyz")
    done.assert_exit(2, "no format ends in .xyz")
    assert not (tmp_path / "t.xyz").exists()


def test_a_read_only_checkout_names_the_way_out(tree, tmp_path, monkeypatch):
    checkout, mkdir = tmp_path / "checkout", Path.mkdir

    def refuse(path, **options):  # a mode would not stop root
        if path.is_relative_to(checkout):
            raise OSError(errno.EROFS, os.strerror(errno.EROFS), str(path))
        mkdir(path, **options)

    monkeypatch.setenv("PQCORTEX_OUTPUT_DIR", str(checkout))
    monkeypatch.setattr(Path, "mkdir", refuse)
    for options, status in (([], 1), (["--out", tmp_path / "out.json"], 0)):
        done = tree(*TWO_PASSES, *options)
        assert (done.status, done.err.count("PQCORTEX_OUTPUT_DIR")) == (status, 1), done


def test_other_peoples_known_answers_are_never_replaced(tree, tmp_path):
    file = tmp_path / "PQCkemKAT_96.rsp"

    def write(count):
        return tree("testvectors", "toy", "--write-kat", file, "--count", count).status

    assert write(2) == 0
    ours = file.read_text()
    answers = ours.partition("\n")[2]
    for theirs, count in (
        (f"# Kyber512\n{answers}", 2),
        (f"# toy\n{answers}", 1),
        (f"# toy\n{answers.replace('ss = ', 'ss = 00')}", 2),
    ):
        file.write_text(theirs)
        assert (write(count) != 0, file.read_text()) == (True, theirs)
    file.write_text(f"# toy\n{answers}")  # as the first release wrote it
    assert (write(2), file.read_text()) == (0, ours)
