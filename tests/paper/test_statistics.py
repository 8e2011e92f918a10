"""Seeds, spread, and what `compare` makes of chance."""

import random
import subprocess

import pytest

from mupq.measure.report.changes import changes
from mupq.measure.results import Result

SPEED = ("--nostack", "--nohashing", "--nosize")
VARYING = (
    "make_keys(pk, sk, seed);",
    "make_keys(pk, sk, seed); for (volatile int i = 0; i < 4 * seed[0]; i++) {}",
)


def signing(draws, rounds, percent=100, seed=0):
    """One attempt in four succeeds."""
    draw = random.Random(draws)
    attempts = [next(n for n in range(1, 999) if draw.random() < 0.25) for _ in range(rounds)]
    cycles = {"sign": [(8000 + 7000 * count) * percent for count in attempts]}
    return Result("sig", "ref", "stm32f4discovery", "model", "sign", cycles=cycles, seed=seed)


@pytest.mark.parametrize("percent", [97, 103])
def test_equal_seeds_are_paired(percent):
    for draws in range(20):
        [change] = changes(signing(draws, 100), signing(draws, 5, percent))
        assert change.percent == pytest.approx(percent - 100)
        assert change.exceeds(1) == (percent > 100)


@pytest.mark.parametrize("rounds", [(1, 1), (5, 5), (100, 5), (5, 100), (100, 1)])
@pytest.mark.parametrize("seed", [0, 1], ids=["the same bytes used otherwise", "another seed"])
def test_chance_fails_no_threshold(rounds, seed):
    if min(rounds) == 1 and not seed:
        seed = 2
    pairs = [(signing(n, rounds[0]), signing(-n - 1, rounds[1], seed=seed)) for n in range(1, 101)]
    found = [change for both in pairs for change in changes(*both)]
    assert sum(change.percent > 5 for change in found) > 25
    assert sum(change.exceeds(5) for change in found) <= 2


def test_growth_shows_through_noise():
    assert changes(signing(1, 200), signing(2, 200, 150, seed=1))[0].exceeds(5)


@pytest.mark.parametrize("platform", ["stm32f4discovery", "cortex-m3"])
def test_a_seed_picks_the_runs(tree, platform):
    tree.add("ref", VARYING)

    def runs(*words):
        [row] = tree("bench", "toy", *SPEED, "-p", platform, "-i", 4, "--json", *words).results
        return row["cycles"]["keypair"], row["seed"]

    (usual, none), (other, seven) = runs(), runs("--seed", 7)
    assert (usual != other, none, seven, runs("--seed", 7)[0]) == (True, 0, 7, other)


def test_the_spread_is_reported(pqcortex, stored, result):
    text = pqcortex("report", stored(result([10, 20, 60], seed=5))).out
    assert "| ml-kem-768/m4fspeed | keypair | 3 | 10 | 20 | 30 | 26 | 60 | 5 |" in text
    done = pqcortex("bench", "ml-kem-512", "-p", "mps2-an386", "--seed", "1")
    done.assert_exit(2, "needs the built-in simulator")


def test_git_revisions(tree, pqcortex, monkeypatch):
    monkeypatch.chdir(tree.top / "crypto_kem")

    def git(*words):
        author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
        return subprocess.check_output(["git", *author, *words], cwd=tree.top, text=True)

    for words in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "first"], ["tag", "v1"]):
        git(*words)
    tree.add("ref", VARYING)
    bench = ("--bench", " ".join(("toy", *SPEED)), "--threshold", "1")
    done = pqcortex("compare", "v1", *bench).assert_exit(1, in_out="1 past the threshold")
    assert f"A is v1, at revision {git('rev-parse', 'v1')[:7]}\nB is the working tree" in done.out
    assert git("status", "--porcelain") == " M crypto_kem/toy/ref/kem.c\n"
    git("commit", "-qam", "second")
    pqcortex("compare", "HEAD", "v1", *bench).assert_exit(0, in_out="keypair cycles")
    assert "say what to measure" in pqcortex("compare", "v1", "HEAD").err
    assert "v2 is neither a file nor" in pqcortex("compare", "v1", "v2", *bench).err
