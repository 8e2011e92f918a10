"""How runs vary, and how much of a difference between two sets of them may be chance."""

import math
from collections.abc import Sequence
from statistics import fmean, median_low, stdev

STATISTICS = ("runs", "min", "median", "mean", "sd", "max")
_STUDENT = {1: 63.66, 2: 9.93, 3: 5.85, 4: 4.61, 5: 4.04, 7: 3.5, 10: 3.17, 15: 2.95, 30: 2.75}
"""By degrees of freedom, the t that chance passes once in 200 times."""


def summary(runs: Sequence[int]) -> dict[str, int]:
    """One run has no standard deviation."""
    if not runs:
        return {}
    found = {"runs": len(runs), "min": min(runs), "median": median_low(runs), "max": max(runs)}
    found["mean"] = round(fmean(runs))
    return found | ({"sd": round(stdev(runs))} if len(runs) > 1 else {})


def student(freedom: int) -> float:
    return _STUDENT[max(known for known in _STUDENT if known <= max(freedom, 1))]


def paired_noise(before: Sequence[int], after: Sequence[int]) -> float:
    """For rounds with the same random bytes. What scales both alike is no noise, and if the two
    use those bytes differently, this grows to what unpaired runs would give."""
    if len(before) < 2:
        return 0
    ratio = sum(after) / max(sum(before), 1)
    rest = [new - ratio * old for old, new in zip(before, after, strict=True)]
    return student(len(rest) - 1) * stdev(rest) / math.sqrt(len(rest))


def unpaired_noise(before: Sequence[int], after: Sequence[int]) -> float:
    """Both are taken to vary by the same share: a few runs of a signature often miss its long
    tail, which the side with more runs has seen. One run on each side says nothing."""
    freedom = len(before) + len(after) - 2
    if not freedom:
        return math.inf
    sides = [(runs, max(fmean(runs), 1)) for runs in (before, after)]
    share = math.sqrt(sum((run / mean - 1) ** 2 for runs, mean in sides for run in runs) / freedom)
    return student(freedom) * share * math.hypot(*(m / math.sqrt(len(runs)) for runs, m in sides))
