"""What differs between two runs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from mupq.errors import MupqError
from mupq.measure import spread
from mupq.measure.results import Result

ATTEMPT = " attempt"
SIGMAS = 3


@dataclass(frozen=True)
class Change:
    name: str
    figure: str
    before: int
    after: int
    either_way: bool = False
    """Between board and model, too low is as wrong as too high."""
    noise: float = 0
    """So much of the difference may be chance."""

    @property
    def percent(self) -> float:
        if self.before == 0:
            return math.inf if self.after else 0.0
        return 100 * (self.after - self.before) / self.before

    def exceeds(self, threshold: float) -> bool:
        """Only what is left when all that chance can do is taken off."""
        growth = self.after - self.before
        sure = (abs(growth) if self.either_way else growth) - self.noise
        return threshold < math.inf and 100 * sure > threshold * self.before

    @property
    def doubt(self) -> str:
        if self.noise == math.inf:
            return "unknown"
        return f"{100 * self.noise / max(self.before, 1):.2f}%" if self.noise else ""


def figures(result: Result) -> dict[str, int]:
    found = {f"{name} cycles": cycles for name, cycles in result.headline_cycles().items()}
    for name, attempts in (result.attempts or {}).items():
        found |= {f"{name}, {key}{ATTEMPT}": int(attempts[key]) for key in ("first", "further")}
    found |= {f"{name} stack": size for name, size in (result.stack or {}).items()}
    found |= {f"kernel {name}": cycles for name, cycles in (result.kernels or {}).items()}
    memory = {"code": (result.size or {}).get("text"), "static RAM": result.static_ram}
    memory["heap"] = result.heap
    return found | {name: size for name, size in memory.items() if size is not None}


def changes(before: Result, after: Result) -> list[Change]:
    old, new = figures(before), figures(after)
    noise: dict[str, float] = {}
    for name in (before.cycles or {}).keys() & (after.cycles or {}).keys():
        key = f"{name} cycles"
        old[key], new[key], noise[key] = _cycles(before, after, name)
        further = (after.attempts or {}).get(name, {}).get("mean", 2) - 1
        noise[f"{name}, first{ATTEMPT}"] = noise[key]
        noise[f"{name}, further{ATTEMPT}"] = noise[key] / (further or 1)
    unlike = before.clock != after.clock
    return [
        Change(after.name, key, old[key], new[key], unlike, noise.get(key, 0))
        for key in old
        if key in new
    ]


def same_seed(before: Result, after: Result) -> bool:
    """Whether each round of one had the random bytes of that round of the other."""
    return before.clock == after.clock == "model" and (before.seed or 0) == (after.seed or 0)


def _cycles(before: Result, after: Result, name: str) -> tuple[int, int, float]:
    """The figure of each side, and how much of their difference may be chance."""
    sides = (before, after)
    a, b = ((side.cycles or {})[name] for side in sides)
    old, new = (side.headline_cycles()[name] for side in sides)
    by_attempts = [name in (side.attempts or ()) for side in sides]
    errors = [(side.standard_error or {}).get(name, math.inf) for side in sides]
    of_means = SIGMAS * math.hypot(*errors)
    if all(by_attempts) and same_seed(*sides) and len(a) == len(b):
        return old, new, 0
    if all(by_attempts) and of_means < math.inf:
        return old, new, of_means
    if same_seed(*sides):
        a, b = a[: len(b)], b[: len(a)]
        old, new = (
            replace(after, cycles={name: runs}, mean=None).headline_cycles()[name]
            for runs in (a, b)
        )
        return old, new, spread.paired_noise(a, b)
    noise = spread.unpaired_noise(a, b)
    if noise == math.inf and name not in after.averaged and "board" in (before.clock, after.clock):
        return old, new, 0  # a board has no seed to pair by
    return old, new, of_means if noise == math.inf else noise


def gaps(before: Result, after: Result) -> tuple[list[str], list[str]]:
    """The figures that the first lacks and those that the second does. A new kernel is no gap,
    and nor are attempts, which only the simulator sees."""
    old, new = ([key for key in figures(r) if not key.endswith(ATTEMPT)] for r in (before, after))
    added = [key for key in new if key not in old and not key.startswith("kernel ")]
    return added, [key for key in old if key not in new]


def _by_name(side: Sequence[Result]) -> dict[str, dict[tuple[str, str], Result]]:
    named: dict[str, dict[tuple[str, str], Result]] = {}
    for result in side:
        named.setdefault(result.name, {})[result.origin, result.conditions] = result
    return named


def pair(first: Sequence[Result], second: Sequence[Result]) -> list[tuple[Result, Result]]:
    """By name; where a side has a name twice, by origin and conditions too."""
    pairs, later = [], _by_name(second)
    for name, olds in _by_name(first).items():
        news = later.get(name, {})
        if len(olds) == len(news) == 1:
            found = list(zip(olds.values(), news.values(), strict=True))
        else:
            found = [(old, news[key]) for key, old in olds.items() if key in news]
        if news and not found:
            raise MupqError(f"{name} was measured under several conditions; compare single runs")
        pairs += found
    return pairs
