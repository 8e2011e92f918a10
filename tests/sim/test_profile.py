"""The profiler's sums, its listing, its files and its command."""

import json
import re

import pytest

from mupq.errors import MupqError
from mupq.measure import profile, profile_formats
from mupq.sim.profiler import profile_call, profile_run
from tests.sim import bare

PROGRAM = """
function outer; push {r4, lr}; bl leaf; bl tail; movs r0, #2; bl nested; pop {r4, pc}
function tail; nop; b leaf
function leaf; ldr r0, [sp]; bx lr
function nested; push {r4, lr}; subs r0, #1; bmi 1f; bl nested; 1: pop {r4, pc}
"""


@pytest.fixture(scope="module")
def recorded():
    return profile_call(bare.machine(PROGRAM), "outer")


def test_own_and_inclusive_cycles(recorded):
    costs = {c.name: (c.calls, c.own, c.inclusive) for c in profile.by_function(recorded)}
    assert costs == {
        "leaf": (2, 8, 8),
        "tail": (1, 3, 7),
        "nested": (1, 38, 38),
        "outer": (1, 17, 66),
    }
    assert recorded.cycles == bare.machine(PROGRAM).call("outer").cycles


def test_the_listing_explains_each_stall(recorded):
    text = "\n".join(profile.listing(recorded, "leaf"))
    assert re.search(r"2 +2  ldr r0, \[sp\] +\+1 first load of a run", text)
    assert re.search(r"bare.s:4", text)
    assert re.search(
        r"4  instructions\n.*\+2  first load.*\n.*\+2  taken branch\n +8  cycles", text
    )


def test_callgrind_costs_add_up(recorded):
    text = profile_formats.callgrind(recorded, "title")
    calls = re.findall(r"cfn=(\w+)\ncalls=(\d+) .*\n0x\w+ \d+ (\d+)\n", text)
    assert calls[:3] == [("leaf", "1", "4"), ("tail", "1", "7"), ("nested", "1", "38")]
    own = re.findall(r"^0x\w+ \d+ (\d+)$", re.sub(r"calls=.*\n.*\n", "", text), re.M)
    assert sum(map(int, own)) == 66


def test_speedscope_paths_add_up(recorded):
    document = json.loads(profile_formats.speedscope(recorded, "title"))
    names = [frame["name"] for frame in document["shared"]["frames"]]
    (samples,) = document["profiles"]
    paths = ["/".join(names[n] for n in sample) for sample in samples["samples"]]
    assert dict(zip(paths, samples["weights"], strict=True))["outer/tail/leaf"] == 4
    assert sum(samples["weights"]) == samples["endValue"] == 66


def test_interrupts_are_counted_where_they_happen():
    machine = bare.firmware(
        """function reset; poke 0xE000E014, 999; poke 0xE000E010, 7; bl work; 1: b 1b
        function work; movw r0, #3500; 1: subs r0, #1; bne 1b; bx lr
        function tick; bx lr"""
    )
    result = profile_run(machine, "work")
    work, tick = profile.by_function(result)
    assert (tick.name, tick.calls, work.inclusive) == ("tick", 10, result.cycles)


@pytest.mark.parametrize(("body", "words"), [("1: b 1b", "no end.*in f"), ("wfi", "too soon")])
def test_a_call_that_never_returns_is_an_error(body, words):
    with pytest.raises(MupqError, match=words):
        profile_run(bare.firmware(f"function reset; bl f; function f; {body}"), "f", 300_000)


def test_the_command_agrees_with_bench(pqcortex, tmp_path):
    name, path = "ml-kem-768/m4fspeed", tmp_path / "out.json"
    done = pqcortex("profile", name, "--op", "decaps", "--speedscope", path).assert_exit(0)
    cycles = int(re.search(r"decaps: ([\d,]+) model cycles", done.out)[1].replace(",", ""))
    assert json.loads(path.read_text())["profiles"][0]["endValue"] == cycles
    assert re.search(r"^crypto_kem_dec +1 ", done.out, re.M)
    bench = json.loads(pqcortex("bench", name, "--json", "--nohashing", "--nosize").out)
    assert 0 < bench["results"][0]["cycles"]["decaps"][0] - cycles < 60  # the timer's read


def test_the_command_lists_a_kernel(pqcortex):
    done = pqcortex("profile", "ml-kem-768/m4fspeed", "--kernel", "ntt", "-f", "poly_ntt")
    done.assert_exit(0, in_out="ntt.S:")
    assert "first load of a run" in done.out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--op", "encap"], "did you mean encaps"),
        (["--kernel", "nnt"], "did you mean ntt"),
        (["-f", "crypto_kem_en"], "did you mean crypto_kem_enc"),
        (["-p", "mps2-an386"], "needs the built-in simulator"),
    ],
)
def test_wrong_usage(pqcortex, arguments, words):
    pqcortex("profile", "ml-kem-768/m4fspeed", *arguments).assert_exit(2, words)
