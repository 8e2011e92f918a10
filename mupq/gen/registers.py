"""The register allocator: from values in order to assembly. It tries a few policies and keeps the
cheapest, so changed code needs no retuning."""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from mupq.gen.accesses import Accesses
from mupq.gen.cost import Kind, costs_of
from mupq.gen.ir import WITH_FLAGS, Value, on_demand
from mupq.gen.spill import Crowded, Policy, Space, Spiller, Step

MAX_RESIDENT = 5
FINALISTS = 3


class Code(NamedTuple):
    setup: list[str]  # builds constants: once, before any loop
    lines: list[str]
    cycles: float  # of the lines
    slots: int  # how many are in use, counting from 0


def _spillers(order: Sequence[Value], space: Space) -> Iterator[Spiller]:
    constants = sum(value.word is not None for value in order)
    reloads = (True, False) if any(value.kind == Kind.FETCH for value in order) else (True,)
    for resident, reload in product(range(min(constants, MAX_RESIDENT) + 1), reloads):
        with suppress(Crowded):
            for thrift in (1, 0.5, 0.25):
                spiller = Spiller(order, space, Policy(resident, thrift, reload))
                yield spiller
                if not spiller.has_saved:  # so thrift would change nothing
                    break


def _arrangements(spiller: Spiller) -> Iterator[list[Step]]:
    for hide_first in (True, False):
        accesses = Accesses(spiller.steps, len(spiller.free))
        if hide_first:
            accesses.hide_stores()
        accesses.gather_loads()
        accesses.hide_stores()
        yield accesses.finished()


def _lines(steps: list[Step], registers: list[str]) -> Iterator[str]:
    last = {number: step for step in steps for number in (*step.writes, *step.reads)}
    free = registers[::-1]
    name: dict[int | str, str] = {}
    for step in steps:
        sources = [name.get(number, str(number)) for number in step.reads]
        dying = (n for n in dict.fromkeys(step.reads) if n in name and last[n] is step)
        free += [name[n] for n in dying if n not in step.reads[: step.tied]]
        results = sources[: step.tied] + [free.pop() for _ in step.writes[step.tied :]]
        name |= zip(step.writes, results, strict=True)
        free += [name[n] for n in step.writes if last[n] is step]
        yield from step.text.format(*results, *sources).splitlines()


def allocate(order: Sequence[Value], space: Space, passes: int = 1) -> Code:
    """`order` comes from Block.order or on_demand. `passes` weighs the lines against the setup."""
    costs = costs_of(space.core)

    def cycles(steps: list[Step]) -> float:
        return costs.cycles(s.kind for s in steps) + sum(s.text.count("\n") for s in steps)

    def total(spiller: Spiller, steps: list[Step]) -> float:
        return passes * cycles(steps) + len(spiller.setup)

    ranked = sorted(_spillers(order, space), key=lambda s: total(s, s.steps))
    finalists = ranked[:FINALISTS] or [Spiller(order, space, Policy())]  # which says what failed
    tries = ((s, steps) for s in finalists for steps in (*_arrangements(s), s.steps))
    best, steps = min(tries, key=lambda pair: total(*pair))
    return Code(best.setup, list(_lines(steps, best.free)), cycles(steps), best.slots)


def anneal(goals: Sequence[Value], space: Space, moves: int, temperature: float = 0.2) -> Code:
    """The best code that a seeded walk over the orders of the goals finds."""
    order, rng = on_demand(goals), random.Random(len(goals))
    if any(WITH_FLAGS.match(value.text) for value in order):
        raise ValueError("code that passes flags on must keep its order")
    best = now = allocate(order, space)
    for _ in range(moves):
        trial = list(goals)
        trial.insert(int(rng.random() * len(goals)), trial.pop(int(rng.random() * len(goals))))
        with suppress(Crowded):
            code = allocate(on_demand(trial), space)
            if code.cycles <= now.cycles - temperature * math.log(1 - rng.random()):
                goals, now = trial, code
                best = min(best, code, key=lambda code: code.cycles)
    return best
