"""Move loads up into runs, and stores down behind them, as far as the registers last.

Loads only move up and stores only down, so whatever was read before it was overwritten still is.
"""

from itertools import groupby

from mupq.gen.cost import Kind
from mupq.gen.ir import Address
from mupq.gen.spill import Step

LOADS = (Kind.LOAD, Kind.FETCH)


class Accesses:
    def __init__(self, steps: list[Step], room: int) -> None:
        self.steps, self.room = list(steps), room
        self.last: dict[int | str, Step] = {
            r: step for step in steps for r in step.reads if isinstance(r, int)
        }
        self.pressure: list[int] = []  # the registers in use at the end of each step
        live = 0
        for step in steps:
            live += len(step.writes) - sum(self.last.get(r) is step for r in set(step.reads))
            self.pressure.append(live)
            live -= sum(r not in self.last for r in step.writes)

    def gather_loads(self) -> None:
        """Join each run of loads that hides no store to the one before it from the same memory."""
        steps, pressure, stop = self.steps, self.pressure, 0
        ends = dict.fromkeys(LOADS, 0)
        for kind, group in groupby(list(steps), lambda step: step.kind):
            run = list(group)
            at, stop = stop, stop + len(run)
            if kind not in LOADS:
                continue
            end, ends[kind] = ends[kind], stop
            hides = kind == Kind.LOAD and steps[stop].kind == Kind.STORE != steps[at - 1].kind
            if not end or hides or max(pressure[end - 1 : at]) + len(run) > self.room:
                continue
            if {step.place for step in run}.isdisjoint(step.place for step in steps[end:at]):
                steps[end:stop] = run + steps[end:at]
                rising = [pressure[end - 1] + 1 + i for i in range(len(run))]
                pressure[end:stop] = rising + [n + len(run) for n in pressure[end:at]]
                ends = {
                    k: i + len(run) * (i > end or k == kind)
                    for k, i in (ends | {kind: end}).items()
                }

    def hide_stores(self) -> None:
        """Move the last store that is not yet free behind each run of loads."""
        steps, pressure, at = self.steps, self.pressure, None
        for end in range(1, len(steps)):
            before, kind = steps[end - 1].kind, steps[end].kind
            if kind == Kind.STORE and before != Kind.LOAD:
                at = end
            if at is None or before != Kind.LOAD or kind in (Kind.LOAD, Kind.STORE):
                continue
            store, passed, counts = steps[at], steps[at + 1 : end], pressure[at + 1 : end]
            register = store.reads[0]
            last = self.last.get(register)
            dies = last is store or last in passed
            first = passed.index(last) if last in passed else 0 if dies else len(passed)
            counts[first:] = [n + 1 for n in counts[first:]]
            clash = any(s.place == store.place or register in s.reads[: s.tied] for s in passed)
            if not clash and max(counts) <= self.room:
                steps[at:end], pressure[at:end] = [*passed, store], [*counts, counts[-1] - dies]
                self.last |= {register: store} if dies and isinstance(register, int) else {}
            at = None

    def finished(self) -> list[Step]:
        """A load straight after a store waits, so such a store moves up past an operation. An
        unaligned load delays the next load, so it comes last in its run."""
        steps = list(self.steps)
        for at in range(1, len(steps) - 1):
            before, store, after = steps[at - 1 : at + 2]
            stalls = (before.kind, store.kind) == (Kind.ALU, Kind.STORE) and after.kind in LOADS
            if stalls and store.reads[0] not in before.writes:
                steps[at - 1 : at + 1] = store, before
        runs = groupby(steps, lambda step: step.kind)
        return [step for _, run in runs for step in sorted(run, key=_is_unaligned_load)]


def _is_unaligned_load(step: Step) -> bool:
    at = step.place
    return (
        step.kind == Kind.LOAD and isinstance(at, Address) and not at.suffix and at.offset % 4 > 0
    )
