"""What differs between two runs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from mupq.errors import MupqError
from mupq.measure.results import Result

ATTEMPT = " attempt"
SIGMAS = 2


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
        if abs(self.after - self.before) <= self.noise:
            return False
        return (abs(self.percent) if self.either_way else self.percent) > threshold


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
    unlike = before.clock != after.clock
    noise = {f"{name} cycles": _noise(before, after, name) for name in after.averaged}
    return [
        Change(after.name, key, old[key], new[key], unlike, noise.get(key, 0))
        for key in old
        if key in new
    ]


def _noise(before: Result, after: Result, name: str) -> float:
    """On the model, as many rounds have the same random bytes, and then nothing is chance."""
    sides = (before, after)
    draws = {
        (side.clock, len((side.cycles or {}).get(name, ())), not side.attempts) for side in sides
    }
    if len(draws) == 1 and before.clock == "model":
        return 0
    return SIGMAS * math.hypot(*((side.standard_error or {}).get(name, 0) for side in sides))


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
