"""The mean time of an operation whose time varies too much for a median to describe it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean, variance

PILOT_ROUNDS = 16
"""Enough to tell how many more are needed."""
WANTED_ERROR = 0.01
CYCLE_BUDGET = 4 * 10**9
MOST_ROUNDS = 1024


@dataclass(frozen=True)
class Mean:
    value: float
    error: float | None
    """The standard error. One run gives none."""
    first: float | None = None
    """The whole operation, if its first attempt succeeds."""
    further: float | None = None
    """What each attempt that fails adds."""


def of_runs(runs: Sequence[int]) -> Mean:
    return Mean(fmean(runs), math.sqrt(variance(runs) / len(runs)) if len(runs) > 1 else None)


def of_attempts(runs: Sequence[int], starts: Sequence[Sequence[int]], expected: float) -> Mean:
    """`starts` has, for each run, the times at which its attempts began.

    Attempts are independent, so the mean is that of a run without its failed attempts, plus that of
    a failed attempt for each one expected. How many these runs happened to need plays no part.
    """
    failed = [later - earlier for times in starts for earlier, later in pairwise(times)]
    if not failed:
        return of_runs(runs)
    first = of_runs([run - (times[-1] - times[0]) for run, times in zip(runs, starts, strict=True)])
    further = of_runs(failed)
    error = None
    if first.error is not None and further.error is not None:
        error = math.hypot(first.error, (expected - 1) * further.error)
    return Mean(first.value + (expected - 1) * further.value, error, first.value, further.value)


def rounds_needed(done: int, cycles: int, means: Sequence[Mean]) -> int:
    """After `done` rounds of so many cycles in all. It is a power of two, so that few images are
    built, or no more than `done` if those were enough or all that can be afforded."""
    if not means:
        return done
    needed = float(PILOT_ROUNDS)
    if done >= PILOT_ROUNDS:
        worst = max((mean.error or 0) / max(mean.value, 1) for mean in means)
        needed = min(done * (worst / WANTED_ERROR) ** 2, MOST_ROUNDS)
    if needed <= done:
        return done
    affordable = max(CYCLE_BUDGET * done // max(cycles, 1), 1)
    return 1 << min(math.ceil(math.log2(needed)), affordable.bit_length() - 1)
