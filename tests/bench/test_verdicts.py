"""What a run says of each implementation, and of a failure."""

import re
import shlex
import subprocess

import pytest

from mupq.paths import ROOT

DECAPS = "decrypt(message, ct, sk);"
PRINTS = ("#include <string.h>", '#include <string.h>\n#include "hal.h"')
SPEED_ONLY = ("--nostack", "--nohashing", "--nosize")


def test_one_verdict_for_all_passes_and_none_if_quiet(tree):
    for options, verdicts in (([], 1), (["--quiet"], 0)):
        done = tree("bench", "toy", "--nohashing", *options)
        assert (done.status, done.out.count("toy - ref SUCCESSFUL")) == (0, verdicts)
        assert "toy/ref" in done.out


def test_make_bench_is_quiet():
    done = subprocess.run(["make", "-n", "bench"], cwd=ROOT, capture_output=True, text=True)
    assert " bench --quiet " in done.stdout


def test_what_is_left_out_is_no_success_though_it_has_a_size(tree):
    tree.add("big", (DECAPS, f"static volatile char big[150000]; big[ct[0]]++; {DECAPS}"))
    done = tree("bench", "toy/big", "--nohashing")
    assert (done.status, "SUCCESSFUL" in done.out, done.err.count("left out")) == (1, False, 1)
    assert "try -p nucleo-l4r5zi (640 KiB)" in done.err


def test_an_overflow_names_a_larger_platform_and_how_to_repeat_it(tree, pqcortex, monkeypatch):
    monkeypatch.setenv("UNROLL", "0")
    tree.add("deep", (DECAPS, f"volatile char a[150000]; a[0] = 1; a[ct[0]]++; {DECAPS}"))
    done = tree("bench", "toy/deep", "--nohashing")
    assert (done.status, re.findall("FAILED|SUCCESSFUL", done.out)) == (1, ["FAILED"])
    assert "has 128 KiB of RAM, so try -p nucleo-l4r5zi" in done.err
    last = done.err.splitlines()[-1].removeprefix("To repeat: ")
    assert re.search(r"# pqcortex \d.*, arm-none-eabi gcc \d.*, Python 3", last)
    variable, _, *words = shlex.split(last, comments=True)
    assert (variable, pqcortex(*words).status) == ("UNROLL=0", 1)
    assert (
        "\nTo repeat: UNROLL=0 pqcortex profile" in tree("profile", "toy/deep", "--op=decaps").err
    )


@pytest.mark.parametrize(
    ("loop", "cycles", "message"),
    [
        (f'hal_send_str("{"ab" * 40}");', "1e10", "more than 2 MiB of text .* without end"),
        ('hal_send_str("again");', "1e5", "no output but lines like 'again' for 100,000 cycles"),
    ],
    ids=["flood", "no progress"],
)
def test_printing_without_end_is_refused(tree, loop, cycles, message):
    tree.add("loud", PRINTS, (DECAPS, f"for (;;) {loop}"))
    done = tree("bench", "toy/loud", *SPEED_ONLY, "--max-cycles", cycles)
    assert done.status == 1 and re.search(message, done.err), done


def test_hex_without_end_is_not_taken_for_keys(tree):
    tree.add("loud", PRINTS, (DECAPS, f'for (;;) hal_send_str("{"ab" * 400}");'))
    tree("testvectors", "toy/loud").assert_exit(1, "more than 2 MiB of text")


@pytest.mark.parametrize("option", ["-i", "--max-cycles", "--timeout", "--shard"])
@pytest.mark.parametrize("count", [str(10**400), "1e400"], ids=["digits", "exponent"])
def test_a_huge_count_is_wrong_usage(pqcortex, option, count):
    assert pqcortex("bench", "nothing", option, count).err.startswith("pqcortex: argument")
