"""The HTML report, and failed runs in it."""

import re
import shutil
import subprocess

import pytest

from mupq.measure import results

CRASH = ("make_keys(pk, sk, seed);", "make_keys(pk, sk, seed); *(volatile int *)0x70000000 = 1;")


def test_a_failed_run_is_stored_with_its_reason(tree, pqcortex, tmp_path):
    files = [tmp_path / "good.json", tmp_path / "bad.json"]
    words = ("bench", "toy", "--nostack", "--nohashing", "--nosize", "--out")
    assert tree(*words, files[0]).status == 0
    tree.add("ref", CRASH)
    assert tree(*words, files[1]).status == 1
    [failed] = results.load(files[1])
    assert failed.cycles is None and "write to 0x70000000" in failed.failures["speed"]
    for form in ("html", "md", "csv"):
        assert "write to 0x70000000" in pqcortex("report", files[1], "-f", form).out
    assert "<mark>failed</mark>" in pqcortex("report", files[1], "-f", "html").out
    done = pqcortex("compare", *files, "--threshold", "1")
    done.assert_exit(1, in_out="B failed, for toy/ref: write to")


def test_a_later_success_clears_a_failure(result):
    failed = result(date="1", stack=None, failures={"stack": "no output"})
    assert results.merge([failed, result(date="2")])[0].failures is None
    assert results.merge([failed, result(date="2", stack=None)])[0].failures == failed.failures


@pytest.fixture
def page(pqcortex, stored, result, tmp_path):
    rows = [result(n, scheme=f"set{n}", level=1 + n % 2 * 4) for n in range(1000, 1012)]
    rows += [result(), result(2000, origin="/x/pqm4", level=None), result(scheme="lone", level=2)]
    assert pqcortex("report", stored(*rows), "--out", tmp_path / "a.html").status == 0
    return tmp_path / "a.html"


def test_namesakes_share_a_plot_and_no_point_is_alone(page):
    figures = [f for f in page.read_text().split("<figure>") if "<circle" in f]
    assert [figure.count("<circle") for figure in figures] == [7, 2, 6]
    assert "ml-kem-768/m4fspeed (from pqm4):" in figures[1]
    links = re.findall(r'href="#([^"]+)"', page.read_text())
    assert links == re.findall(r"id=(s[\d-]+)>", page.read_text()) != []


@pytest.mark.full
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_the_filter_in_a_browser(page):
    command = ["chromium", "--headless", "--no-sandbox", "--disable-background-networking"]
    command += [f"--user-data-dir={page.parent}/profile", "--dump-dom"]
    address = f"{page.as_uri()}?filter=768+pqm4,LONE"
    text = subprocess.run([*command, address], capture_output=True, text=True, timeout=120).stdout
    assert set(re.findall("<tr><td>([^<]*)", text)) == {
        "ml-kem-768/m4fspeed (from pqm4)",
        "lone/m4fspeed",
        "lone",
    }
    assert text.count("<figure hidden") == 1
