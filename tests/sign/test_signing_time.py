"""Signing that repeats until it succeeds, as `bench`, `report` and `compare` show it."""

from dataclasses import replace
from statistics import fmean, stdev

import pytest

from mupq.measure import means, results
from mupq.measure.report.changes import changes, gaps
from mupq.measure.results import Result

SPEED_ONLY = ("--nostack", "--nohashing", "--nosize")
# One attempt in four succeeds, and each takes one permutation.
ATTEMPT = """__attribute__((noinline)) static int attempt(uint8_t *state)
{
    sha3_256(state, state, 32);
    return state[0] < 64;
}

static void make_tag("""
REPEATING = (
    ("static void make_tag(", ATTEMPT),
    (
        "    make_tag(sig + C",
        "uint8_t s[32] = {0}; memcpy(s, coins, 16); while (!attempt(s)) {}\n    make_tag(sig + C",
    ),
)
MANIFEST = """[sets.sig]
bytes = { pk = 32, sk = 64, sig = 48 }
attempts = { function = "%s", mean = 4 }
[impls.ref]
"""


def bench(tree, *options):
    done = tree("bench", "sig", "--json", *SPEED_ONLY, *options).assert_exit(0)
    return done.results[0], done.err


def test_attempts_give_the_mean_that_many_runs_approach(tree, signer, pqcortex):
    manifest = signer(*REPEATING).parent / "family.toml"
    plain, _ = bench(tree)
    runs = plain["cycles"]["sign"]
    assert (len(runs), plain["message_bytes"]) == (means.MOST_ROUNDS, 59)
    assert plain["mean"] == {"sign": round(fmean(runs))}
    assert plain["standard_error"] == {"sign": round(stdev(runs) / 32)}
    assert "attempts" not in plain

    manifest.write_text(MANIFEST % "attempt")
    counted, _ = bench(tree)
    first, further, _ = counted["attempts"]["sign"].values()
    assert counted["cycles"]["sign"] == runs[: means.PILOT_ROUNDS]  # watching takes no cycles
    assert first == pytest.approx(min(runs), abs=20)
    assert all(abs((run - first + 200) % further - 200) < 200 for run in runs)
    assert counted["mean"]["sign"] == pytest.approx(first + 3 * further, abs=2)
    assert abs(counted["mean"]["sign"] - fmean(runs)) < 3 * plain["standard_error"]["sign"]
    for shown in (tree("bench", "sig", *SPEED_ONLY).out, pqcortex("report").out):
        assert all(f"{n:,}" in shown for n in (first, further, counted["mean"]["sign"]))

    manifest.write_text(MANIFEST % "inlined")
    uncounted, said = bench(tree, "-i", 3)
    assert "inlined is no function of its own" in said
    assert uncounted["mean"] == {"sign": round(fmean(runs[:3]))}


def test_the_expected_mean_ignores_the_luck_of_the_runs():
    lucky = means.of_attempts([100, 130, 100], [[5], [200, 230], [400]], 5)
    assert (lucky.first, lucky.further, lucky.value, lucky.error) == (100, 30, 220, None)
    varied = means.of_attempts([120, 140], [[0, 20], [200, 240]], 3)
    assert (varied.value, varied.error) == (160, 20)


def test_slow_schemes_get_the_rounds_that_can_be_afforded():
    noisy = [means.Mean(100, 15)]
    assert means.rounds_needed(1, 10**6, noisy) == means.PILOT_ROUNDS
    assert means.rounds_needed(16, 16 * 10**7, noisy) == 256
    assert means.rounds_needed(1, 10**10, noisy) == 1
    assert means.rounds_needed(1, 10**6, []) == 1


@pytest.mark.parametrize(("scheme", "verify"), [("ml-dsa-44", 1), ("slh-dsa-sha2-128f", 4)])
def test_a_file_with_no_means_gets_them_from_its_runs(scheme, verify):
    cycles = {name: [1, 1, 10] for name in ("keypair", "sign", "verify")}
    result = Result(scheme, "ref", "stm32f4discovery", "model", "sign", cycles=cycles)
    assert result.headline_cycles() == {"keypair": 1, "sign": 4, "verify": verify}


def test_compare_does_not_take_chance_for_growth(tmp_path):
    model = Result("sig", "ref", "stm32f4discovery", "model", "sign", cycles={"sign": [1]})
    model.mean, model.standard_error = {"sign": 1000}, {"sign": 30}
    model.attempts = {"sign": {"first": 400, "further": 200, "mean": 4}}
    results.save(tmp_path / "a.json", [model])
    assert results.load(tmp_path / "a.json") == [model]
    board = replace(model, clock="board", attempts=None)

    def past(other, mean):
        return [
            c.figure for c in changes(model, replace(other, mean={"sign": mean})) if c.exceeds(1)
        ]

    assert (past(board, 1050), past(board, 1150)) == ([], ["sign cycles"])
    assert past(model, 1050) == ["sign cycles"]
    assert gaps(model, board) == ([], [])
