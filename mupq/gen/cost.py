"""What an instruction costs on each pipeline, as far as a schedule can change it."""

from collections.abc import Iterable
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from mupq.model.cores import Core


class Kind(IntEnum):
    ALU = 0
    FETCH = 1  # a load from flash, whose address is its first source
    RARE = 2  # has no result, and is left out of most passes of a loop
    BARRIER = 3  # has no result, and nothing moves across it
    LOAD = 4
    STORE = 5


class Costs(NamedTuple):
    """In cycles. Any other instruction counts as one."""

    alone: dict[Kind, float]
    after: dict[tuple[Kind, Kind], float]
    """Where the instruction before, which is named first, makes a difference."""
    fresh_address: int = 0
    """Added if the instruction before wrote the address register."""
    late_result: int = 0
    """Added for using the result of the instruction before, other than as the data of a store, if
    that is a load or has a shifted operand."""

    def of(self, before: Kind, kind: Kind) -> float:
        return self.after.get((before, kind), self.alone.get(kind, 1))

    def cycles(self, kinds: Iterable[Kind]) -> float:
        return sum(self.of(*pair) for pair in pairwise([Kind.ALU, *kinds]))


PIPELINES = {
    # A run of n loads from one memory takes n + 1 cycles, with or without a store behind it.
    "m4": Costs(
        {Kind.LOAD: 2, Kind.FETCH: 2, Kind.RARE: 0},
        {
            (Kind.LOAD, Kind.LOAD): 1,
            (Kind.FETCH, Kind.FETCH): 1,
            (Kind.LOAD, Kind.STORE): 0,
            (Kind.STORE, Kind.LOAD): 3,
            (Kind.STORE, Kind.FETCH): 3,
            (Kind.LOAD, Kind.RARE): 0.25,
        },
        fresh_address=1,
    ),
    "m0": Costs({Kind.LOAD: 2, Kind.FETCH: 2, Kind.STORE: 2, Kind.RARE: 0}, {}),
    "m33": Costs({Kind.RARE: 0}, {}, late_result=1),  # only tune.py counts the waits
}
PIPELINES |= {"m3": PIPELINES["m4"], "m0plus": PIPELINES["m0"]}


def costs_of(core: Core) -> Costs:
    if core.pipeline not in PIPELINES:
        raise ValueError(f"{__name__} has no costs for the pipeline '{core.pipeline}'")
    return PIPELINES[core.pipeline]
