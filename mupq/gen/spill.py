"""Decide which values are in registers, and where the others wait. The one that is needed last
leaves first, after Belady."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple

from mupq.gen.cost import Kind
from mupq.gen.ir import Address, Value
from mupq.model.cores import CORES, Core

REGISTERS = (*(f"r{i}" for i in range(13)), "lr")
M4 = CORES["m4"]
MAX_PARKED_CONSTANTS = 16

Place = Address | str
"""In memory, or a spare register."""


class Crowded(ValueError):
    """The registers ran out."""


@dataclass(frozen=True)
class Space:
    """What a piece of code may use. Its slots are the core's spare registers, then the stack."""

    core: Core = M4
    reserved: Collection[str] = ()
    first_slot: int | None = 0  # None if it has none

    @property
    def wide(self) -> str:
        """Code of 32-bit instructions alone stays word-aligned, and never waits for a fetch."""
        return ".w" * ("thumb2" in self.core.features)

    @cached_property
    def registers(self) -> list[str]:
        return [r for r in REGISTERS[: 14 if self.wide else 8] if r not in self.reserved]

    @cached_property
    def spare(self) -> list[str]:
        """Those that can hold a value but not compute with it."""
        if "fpu" in self.core.features:
            return [f"s{i}" for i in range(32)]
        return [] if self.wide else [r for r in REGISTERS[8:] if r not in self.reserved]

    def slot(self, index: int) -> Place:
        beyond = index - len(self.spare)
        return self.spare[index] if beyond < 0 else Address("sp", 4 * beyond)

    def move(self, kind: Kind, register: str, place: Place) -> str:
        if isinstance(place, str):
            pair = (place, register) if kind == Kind.STORE else (register, place)
            return f"{'vmov' if self.wide else 'mov':8}{', '.join(pair)}"
        # A negative offset has only a wide form, and clang refuses the suffix there.
        mnemonic = ("str" if kind == Kind.STORE else "ldr") + place.suffix
        mnemonic += self.wide * (place.offset >= 0)
        return f"{mnemonic:7} {register}, [{place.base}, #{place.offset}]"

    def constant(self, register: str, word: int) -> list[str]:
        """No form touches the flags."""
        if not self.wide:
            return [f"ldr     {register}, ={word:#x}"]
        lines = [f"movw    {register}, #0x{word & 0xFFFF:04x}"]
        return [*lines, f"movt    {register}, #0x{word >> 16:04x}"] if word >> 16 else lines


@dataclass(eq=False, slots=True)
class Step:
    """An instruction. A register is a number, which only one step fills, or a resident's name."""

    value: Value
    kind: Kind
    text: str
    writes: tuple[int | str, ...] = ()
    reads: tuple[int | str, ...] = ()
    place: Place | None = None
    tied: int = 0


class Policy(NamedTuple):
    resident: int = 0  # constants that keep a register throughout
    thrift: float = 1  # below 1, it favours evicting values that need no store
    reload: bool = True  # whether words in flash are loaded again, and not kept


class Spiller:
    """`order` has each value after its sources. `given` are in registers at the start."""

    def __init__(
        self, order: Sequence[Value], space: Space, policy: Policy, given: Iterable[Value] = ()
    ) -> None:
        again = (Kind.LOAD, Kind.FETCH) if policy.reload else (Kind.LOAD,)
        self.homes: dict[Value, Place] = {
            v: v.home for v in order if v.kind in again and v.home and v.home.stable
        }
        self.order = [v for v in order if v.text or v.kind == Kind.STORE or _is_read_once(v)]
        self.space, self.policy, self.numbers = space, policy, count()
        self.uses: dict[Value, list[int]] = {}  # latest first
        for i in reversed(range(len(self.order))):
            for source in dict.fromkeys(self.order[i].sources):
                self.uses.setdefault(source, []).append(i)
        counts = Counter(s for value in self.order for s in value.sources if s.word is not None)
        constants = [value for value, _ in counts.most_common()]
        self.free = list(space.registers)
        self.resident = {value: self.free.pop() for value in constants[: policy.resident]}
        self.held: dict[Value, int] = {v: next(self.numbers) for v in given if v in self.uses}
        self.slots = space.first_slot or 0
        self.vacant: list[int] = []
        self.slot_of: dict[Value, int] = {}
        self.setup: list[str] = []
        long = [v for v in constants[policy.resident :] if v.word and v.word >> 16]
        spare = space.spare[self.slots :] if space.wide and space.first_slot is not None else []
        for value, place in zip(long[:MAX_PARKED_CONSTANTS], spare, strict=False):
            self.homes[value], self.slots = place, self.slots + 1
            self.setup += space.constant(self.free[0], value.word or 0)
            self.setup.append(space.move(Kind.STORE, self.free[0], place))
        for value, register in self.resident.items():
            self.setup += space.constant(register, value.word or 0)
        self.steps: list[Step] = []
        self.has_saved = False
        for now, value in enumerate(self.order):
            self._run(value, now)

    def _move(self, kind: Kind, value: Value, register: int | str, place: Place) -> Step:
        text, moved = self.space.move(kind, "{0}", place), (register,)
        writes, reads = (() if kind == Kind.STORE else moved), (moved if kind == Kind.STORE else ())
        return Step(value, Kind.ALU if isinstance(place, str) else kind, text, writes, reads, place)

    def _is_clean(self, value: Value) -> bool:
        return value in self.homes or value.word is not None

    def _save(self, value: Value) -> None:
        """Right after its last use, from where the store can sink to a cheap spot."""
        if value.kind == Kind.ALU and value.home:
            place: Place = value.home
        else:
            if not self.vacant:
                self.vacant, self.slots = [self.slots], self.slots + 1
            self.slot_of[value] = min(self.vacant)
            self.vacant.remove(self.slot_of[value])
            place = self.space.slot(self.slot_of[value])
        self.homes[value], register, at = place, self.held[value], len(self.steps)
        while at and isinstance(place, Address):
            step = self.steps[at - 1]
            if register in step.reads + step.writes or step.place == place:
                break
            at -= 1
        self.has_saved = True
        self.steps.insert(at, self._move(Kind.STORE, value, register, place))

    def _take(self, value: Value, now: int, keep: Collection[Value]) -> int:
        if len(self.held) == len(self.free):
            movable = [v for v in self.held if v not in keep]
            if self.space.first_slot is None:
                movable = [
                    v for v in movable if self._is_clean(v) or (v.kind == Kind.ALU and v.home)
                ]
            if not movable:
                raise Crowded(f"{len(self.free)} registers are too few at: {self.order[now].text}")
            victim = max(
                movable,
                key=lambda v: (self.uses[v][-1] - now)
                * (1 if self._is_clean(v) else self.policy.thrift),
            )
            if not self._is_clean(victim):
                self._save(victim)
            del self.held[victim]
        self.held[value] = next(self.numbers)
        return self.held[value]

    def _fetch(self, value: Value, now: int, keep: Collection[Value]) -> int | str:
        if value in self.resident:
            return self.resident[value]
        if value not in self.held:
            register, place = self._take(value, now, keep), self.homes.get(value, value.home)
            if place:
                kind = Kind.FETCH if value.kind == Kind.FETCH and place is value.home else Kind.LOAD
                self.steps.append(self._move(kind, value, register, place))
            else:
                text = "\n".join(self.space.constant("{0}", value.word or 0))
                kind = Kind.ALU if self.space.wide else Kind.FETCH
                self.steps.append(Step(value, kind, text, (register,)))
        return self.held[value]

    def _run(self, value: Value, now: int) -> None:
        if _is_read_once(value):
            self._fetch(value, now, ())
            return
        keep, copies = list(value.sources), []
        reads = [self._fetch(source, now, keep) for source in value.sources]
        for i, source in enumerate(value.sources[: value.tied]):
            if source in self.resident or len(self.uses[source]) > 1 or reads[i] in reads[:i]:
                copies.append(Value())
                register = self._take(copies[-1], now, keep + copies)
                text = f"{'mov' + self.space.wide:8}{{0}}, {{1}}"
                self.steps.append(Step(source, Kind.ALU, text, (register,), (reads[i],)))
                reads[i] = register
        for source in dict.fromkeys(value.sources):
            self.uses[source].pop()
            if not self.uses[source]:
                self.held.pop(source, None)
                self.vacant += [self.slot_of.pop(source)] if source in self.slot_of else []
        for copy in copies:
            del self.held[copy]
        if value.kind == Kind.STORE and value.home:
            self.steps.append(self._move(Kind.STORE, value.sources[0], reads[0], value.home))
            if value.home.stable:
                self.homes.setdefault(value.sources[0], value.home)
            return
        writes = tuple(self._take(result, now, value.results) for result in value.results)
        self.steps.append(Step(value, Kind.ALU, value.text, writes, tuple(reads), None, value.tied))
        for result in value.results:
            if result not in self.uses:
                del self.held[result]


def _is_read_once(value: Value) -> bool:
    return value.kind == Kind.LOAD and value.home is not None and not value.home.stable
