"""Give the values of a schedule their registers and slots, and print it as assembly.

Each kind of place is a set of tracks, on which the spans that values stay are laid end to end.
Two tracks can exchange everything that follows a step at which neither is in use. Random exchanges
bring each track's last value to where the code that follows wants it. For a loop that is not
always possible, but a renaming of the places that comes full circle after a few passes is.
"""

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from mupq.gen.program import Home, Kind, Room, Schedule, writes_register
from mupq.gen.spill import REGISTERS

ATTEMPTS = 20_000


class Span(NamedTuple):
    name: str
    start: int  # the step that fills the place, or -1
    end: int  # the last step that reads it, or the number of steps


class Places(NamedTuple):
    """Where the values are between two pieces of code."""

    registers: dict[str, str]
    stack: dict[str, str]
    fpu: dict[str, str]

    def renamed(self, names: dict[str, str]) -> "Places":
        return Places(*({names[value]: at for value, at in kind.items()} for kind in self))


ANYWHERE = Places({}, {}, {})


def _place_names(room: Room) -> list[list[str]]:
    return [
        list(REGISTERS[: room.registers]),
        [f"[sp, #{4 * i}]" for i in range(room.stack_slots)],
        [f"s{i}" for i in range(room.fp_registers)],
    ]


def spans_of(schedule: Schedule, fixed: dict[str, str]) -> list[list[Span]]:
    """The spans in registers, on the stack and in FP registers."""
    program, length = schedule.program, len(schedule.steps)
    in_registers: dict[str, list[Span]] = {}
    at_home: dict[str, Span] = {}

    def hold(name: str, end: int) -> None:
        spans = in_registers.setdefault(name, [Span(name, -1, end)])
        spans[-1] = spans[-1]._replace(end=end)

    def keep(name: str, end: int) -> None:
        at_home[name] = at_home.get(name, Span(name, -1, end))._replace(end=end)

    for i, step in enumerate(schedule.steps):
        for name in program.sources(step):
            hold(name, i)
        if writes_register(step):
            in_registers.setdefault(step.name, []).append(Span(step.name, i, i + 1))
        if step.kind == Kind.STORE:
            at_home[step.name] = Span(step.name, i, i + 1)
        elif step.kind == Kind.LOAD:
            keep(step.name, i)
    leaving = schedule.departure()
    for name in sorted(leaving.registers):
        hold(name, length)
    for name in leaving.homes:
        keep(name, length)
    homed = [span for span in at_home.values() if span.name not in fixed]
    return [
        [span for spans in in_registers.values() for span in spans],
        [span for span in homed if schedule.homes[span.name] == Home.STACK],
        [span for span in homed if schedule.homes[span.name] == Home.FPU],
    ]


class Tracks:
    def __init__(
        self, spans: list[Span], places: list[str], length: int, first: dict[str, str]
    ) -> None:
        """Lay out the spans; `first` places the values that exist on entry, unless empty."""
        self.random = random.Random(0)
        self.length = length
        self.spans: list[list[Span]] = [[] for _ in places]
        for span in sorted(spans, key=lambda span: (span.start, span.name)):
            free = [
                t for t, laid in enumerate(self.spans) if not laid or laid[-1].end <= span.start
            ]
            if not free:
                raise ValueError(f"no place is left for {span.name}")
            given = span.start < 0 and first
            track = places.index(first[span.name]) if given else self._pick(free)
            self.spans[track].append(span)
        self.busy = [
            sum((1 << span.end) - (1 << span.start + 1) for span in laid) for laid in self.spans
        ]

    def _pick(self, choices: list[int]) -> int:
        return choices[int(self.random.random() * len(choices))]  # the same in every Python

    def heads(self) -> list[str]:
        return [laid[0].name if laid and laid[0].start < 0 else "" for laid in self.spans]

    def tails(self) -> list[str]:
        return [
            laid[-1].name if laid and laid[-1].end == self.length else "" for laid in self.spans
        ]

    def _exchange(self, a: int, b: int) -> None:
        free = ~(self.busy[a] | self.busy[b]) & (1 << self.length) - 1
        earlier = free & (2 << int(self.random.random() * self.length)) - 1
        cut = (earlier or free).bit_length() - 1
        x, y = self.spans[a], self.spans[b]
        self.spans[a] = [s for s in x if s.start < cut] + [s for s in y if s.start >= cut]
        self.spans[b] = [s for s in y if s.start < cut] + [s for s in x if s.start >= cut]
        moved = (self.busy[a] ^ self.busy[b]) >> cut << cut
        self.busy[a] ^= moved
        self.busy[b] ^= moved

    def arrange(self, goals: list[int], misfits: Callable[[list[int]], list[int]]) -> None:
        """Exchange until `misfits` finds no wrong end. Each goal moves with its end."""
        always, wrong = (1 << self.length) - 1, misfits(goals)
        everything = list(range(len(goals)))
        for _ in range(ATTEMPTS):
            if not wrong:
                return
            a = self._pick(wrong if self.random.random() < 0.7 else everything)
            others = [b for b in everything if b != a and self.busy[a] | self.busy[b] != always]
            if not others:
                continue
            b = (
                goals[a]
                if goals[a] in others and self.random.random() < 0.5
                else self._pick(others)
            )
            goals[a], goals[b] = goals[b], goals[a]
            trial = misfits(goals)
            if self.random.random() < math.exp(2 * (len(wrong) - len(trial))):
                self._exchange(a, b)
                wrong = trial
            else:  # exchange only a stretch, which keeps the ends and opens new chances
                goals[a], goals[b] = goals[b], goals[a]
                self._exchange(a, b)
                self._exchange(a, b)
        raise ValueError("the values cannot reach their places; tune again or add room")


@dataclass
class Block:
    """A schedule with a place for everything."""

    schedule: Schedule
    tracks: list[Tracks]  # of registers, stack and FP registers
    names: list[list[str]]  # of the places that those tracks stand for
    fixed: dict[str, str]  # homes that the caller manages

    def _places(self, ends: Callable[[Tracks], list[str]]) -> Places:
        return Places(
            *(
                {value: place for value, place in zip(ends(tracks), names, strict=True) if value}
                for tracks, names in zip(self.tracks, self.names, strict=True)
            )
        )

    def entry(self) -> Places:
        return self._places(Tracks.heads)

    def exit(self) -> Places:
        return self._places(Tracks.tails)

    def lines(self, texts: dict[str, str] | None = None) -> Iterator[str]:
        """The assembly. `texts` replaces that of some operations; "" leaves a name out."""
        program, texts = self.schedule.program, texts or {}
        register_at: dict[int, str] = {}
        home = dict(self.fixed)
        for kind, (tracks, names) in enumerate(zip(self.tracks, self.names, strict=True)):
            for place, laid in zip(names, tracks.spans, strict=True):
                if kind == 0:
                    register_at |= {span.start: place for span in laid}
                else:
                    home |= {span.name: place for span in laid}
        register = self.entry().registers
        for i, step in enumerate(self.schedule.steps):
            sources = [register[name] for name in program.sources(step)]
            if writes_register(step):
                register[step.name] = register_at[i]
            if texts.get(step.name) == "":
                continue
            if step.kind < Kind.LOAD:
                text = texts.get(step.name, program.operations[step.name].text)
                text = text.format(register.get(step.name), *sources)
            elif self.schedule.homes[step.name] == Home.FPU:
                pair = (register[step.name], home[step.name])
                text = "vmov    " + ", ".join(pair if step.kind == Kind.LOAD else pair[::-1])
            else:
                address = program.addresses.get(step.name)
                where = f"[{sources[0]}, #{address.offset}]" if address else home[step.name]
                mnemonic = "ldr.w" if step.kind == Kind.LOAD else "str.w"
                text = f"{mnemonic:8}{register[step.name]}, {where}"
            yield from (f"    {line:40}// {step.name}" for line in text.splitlines())


def place_block(
    schedule: Schedule, room: Room, fixed: dict[str, str], before: Places, after: Places
) -> Block:
    """Allocate code that finds its values in `before` and leaves any that `after` names there."""
    names, all_tracks = _place_names(room), []
    for spans, places, given, wanted in zip(
        spans_of(schedule, fixed), names, before, after, strict=True
    ):
        tracks = Tracks(spans, places, len(schedule.steps), given)
        goals = [places.index(wanted[v]) if v in wanted else -1 for v in tracks.tails()]
        tracks.arrange(
            goals, lambda ends: [t for t, goal in enumerate(ends) if goal not in (t, -1)]
        )
        all_tracks.append(tracks)
    return Block(schedule, all_tracks, names, fixed)


def place_backwards(schedule: Schedule, room: Room, fixed: dict[str, str], after: Places) -> Block:
    """Allocate code that may ask for its values anywhere, which always succeeds."""
    names, all_tracks = [], []
    for spans, places, wanted in zip(
        spans_of(schedule, fixed), _place_names(room), after, strict=True
    ):
        tracks = Tracks(spans, places, len(schedule.steps), {})
        spare = (place for place in places if place not in wanted.values())
        names.append([wanted[value] if value else next(spare) for value in tracks.tails()])
        all_tracks.append(tracks)
    return Block(schedule, all_tracks, names, fixed)


def place_loop(
    schedule: Schedule, room: Room, fixed: dict[str, str], before: Places, period: int
) -> list[Block]:
    """Allocate `period` passes of a loop's body, after which each value is where it started."""

    def misfits(successor: list[int]) -> list[int]:
        ends = successor
        for _ in range(period - 1):
            ends = [successor[t] for t in ends]
        return [t for t, end in enumerate(ends) if end != t]

    names, all_tracks, successors = _place_names(room), [], []
    for spans, places, given in zip(spans_of(schedule, fixed), names, before, strict=True):
        tracks = Tracks(spans, places, len(schedule.steps), given)
        heads = tracks.heads()
        empty = (t for t, value in enumerate(heads) if not value)
        carried = schedule.program.carried
        goals = [heads.index(carried[value]) if value else next(empty) for value in tracks.tails()]
        tracks.arrange(goals, misfits)
        all_tracks.append(tracks)
        successors.append(goals)
    blocks = []
    for _ in range(period):
        blocks.append(Block(schedule, all_tracks, names, fixed))
        names = [
            [places[successor.index(t)] for t in range(len(places))]
            for places, successor in zip(names, successors, strict=True)
        ]
    return blocks
