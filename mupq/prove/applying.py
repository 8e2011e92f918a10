"""A call inside an operation: its arguments are checked, and the contract makes its results."""

import random
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from mupq.prove.contracts import Buffer, Call, Cases, Contract, Promise, Text, Within
from mupq.prove.core import Core, StandIn
from mupq.prove.forms import Kind, Value, junk, key, lone, make, span, unknown
from mupq.prove.layouts import POINTERS, Layout
from mupq.prove.memory import Region
from mupq.prove.proving import listed
from mupq.prove.ranges import tight
from mupq.prove.terms import rejoined
from mupq.prove.verdicts import Depends, NotProved, Refuted, Undecided
from mupq.prove.words import ONES, loose, s32, u32


@dataclass
class Reliance:
    """What the proof of an operation has rested on."""

    one_path: bool = False
    """Whether outcomes that steer the code are drawn at random, and not left open."""
    contracts: set[str] = field(default_factory=set)
    seeds: dict[int, int] = field(default_factory=dict)
    """Calls with equal inputs draw alike."""


@dataclass(frozen=True)
class Repeating:
    """What `Call.repeats` was told."""

    each: Contract
    last: Contract
    advancing: tuple[tuple[int, int], ...]
    defines: Mapping[str, int] = field(compare=False)
    on: Reliance = field(compare=False)
    identity: int = field(compare=False)

    def turn(self, core: Core, number: int = 0) -> None:
        registers = core.r.copy()
        apply(self.each, self.defines, self.on, core, (self.identity, number))
        core.r[:] = registers
        for n, step in self.advancing:
            core.r[n] = loose(core.r[n]) + step

    def finish(self, core: Core) -> None:
        apply(self.last, self.defines, self.on, core, (self.identity,))
        core.unfinished, core.turns_left = None, 0


class Applying(Call):
    def __init__(
        self,
        contract: Contract,
        defines: Mapping[str, int],
        cases: Cases,
        core: Core,
        on: Reliance,
        part_of: Hashable,
    ) -> None:
        super().__init__(contract, defines, cases)
        self._core, self._reliance = core, on
        self._arguments = {name: core.argument(n) for n, name in enumerate(contract.parameters)}
        self._entry = core.r.copy()
        self._inputs: list[Hashable] = [contract.name, part_of]
        self._identity = self._made = 0

    def _require(self, name: str, x: Value, lo: int, hi: int) -> None:
        least, most = tight(x)
        if least < lo or most > hi:
            raise Depends(f"{name} must lie in [{lo}, {hi}], and its range is [{least}, {most}]", x)

    def choice(self, name: str, values: Sequence[int]) -> int:
        word = self._arguments[name]
        value = self._core.known(s32(word) if min(values) < 0 else u32(word), name)
        if value not in values:
            raise Undecided(f"{name} is {value}, which the contract does not cover")
        self._inputs.append(value)
        return value

    def number(self, name: str, lo: int, hi: int, raw: bool = False) -> Value:
        word = self._arguments[name]
        value = s32(word) if lo < 0 else u32(word)
        self._require(name, value, lo, hi)
        self._inputs.append(key(value))
        return value

    def _place(
        self, name: str, layout: Layout, size: int, use: str, inside: tuple[Buffer, int] | None
    ) -> tuple[Region, int]:
        pointer = self._arguments[name]
        region, offset = self._core.reach(pointer, size, layout.align, use != "reads")
        if region is None:
            region = Region("flash", offset, offset + size, layout.align, False)
            for at, byte in enumerate(self._core.code.read(offset, size), offset):
                region.store(at, 1, byte)
        if inside and (region is not inside[0].region or offset != inside[0].offset + inside[1]):
            raise Undecided(f"{name} is not at byte {inside[1]} of {inside[0].name}")
        for other, its_use in self._buffers.values():
            apart = offset + size <= other.offset or other.offset + other.size <= offset
            allowed = (inside and other is inside[0]) or use == its_use == "reads"
            if other.region is region and not apart and not allowed:
                raise Undecided(f"{name} overlaps {other.name}")
        self._inputs.append(size)
        return region, offset

    def _take(self, buffer: Buffer, within: Within) -> list[Value]:
        values = [buffer.now(i) for i in buffer.indices]
        for i, x in enumerate(values) if within is not None else ():
            self._require(f"{buffer.name}[{i}]", x, *buffer.limits(within, i))
        if buffer.layout is not POINTERS:
            self._inputs.append(tuple(map(key, values)))
        return values

    def _start(self) -> None:
        """From here on it changes the machine. Equal inputs get the same unknowns as outputs."""
        identity = lone(unknown(tuple(self._inputs), 0, 1))
        assert identity
        self._identity, seeds = identity.serial, self._reliance.seeds
        self._draw = random.Random(seeds.setdefault(self._identity, len(seeds)))
        self._core.clobber()
        for buffer, use in self._buffers.values():
            if use == "writes":
                self._spoil(buffer, buffer.indices)

    def _spoil(self, buffer: Buffer, at: range) -> None:
        buffer.region.forget(buffer.offset + n for n in buffer.layout.bytes_of(buffer.starts, at))

    def _ensure(self, buffer: Buffer, at: range, promise: Promise) -> None:
        if promise.equals is not None and not callable(promise.equals):
            values = list(map(rejoined, listed(promise.equals, at).values()))
        else:
            name, raw = (self._identity, buffer.name), buffer.layout.raw
            values = [unknown((name, i), *buffer.limits(promise.within, i), raw) for i in at]
        buffer.put(at, values)
        if self._buffers[buffer.name][1] == "result":
            self._core.r[0] = values[0]

    def _return(self, buffer: Buffer) -> None:
        """`_ensure` does that."""

    def returns(self, value: Value) -> None:
        self.start()
        self._core.r[0] = value

    def returns_zero_if(self, these: Sequence[Value], equal: Sequence[Value]) -> None:
        self.start()
        sides = [x for pair in zip(these, equal, strict=True) for x in pair]
        self._core.r[0] = make(Kind.DIFFERS, sides, object(), 0, ONES, True)

    def pointer(self, name: str, value: Value | None = None) -> Value:
        if value is not None:
            self._arguments[name] = value
        return u32(self._arguments[name])

    def any_number(self, lo: int, hi: int) -> Value:
        self.start()
        self._made += 1
        return unknown((self._identity, self._made), lo, hi)

    def draw(self, options: range) -> Value:
        if not self.contract.assumed:
            return super().draw(options)
        self.start()
        if self._reliance.one_path:
            return self._draw.choice(options)
        return options.start + options.step * self.any_number(0, len(options) - 1)

    def between(self, what: str, x: Value, lo: int, hi: int) -> range:
        self._require(what, x, lo, hi)
        least, most = span(x)
        return range(least, most + 1)

    def repeats(self, turn: Text, most: int, then: Text, **advancing: int) -> None:
        if not self.contract.assumed:
            super().repeats(turn, most, then)
        self.start()
        core, on = self._core, self._reliance
        if len(parameters := self.contract.parameters) > 4:
            raise ValueError("a contract that repeats has at most four parameters")
        steps = tuple((parameters.index(name), step) for name, step in advancing.items())
        each, last = (replace(self.contract, text=text) for text in (turn, then))
        rest = Repeating(each, last, steps, self.defines, on, self._identity)
        core.r[:] = self._entry
        if on.one_path:
            for number in range(self._draw.randint(most * 3 // 4, most)):
                rest.turn(core, number)
            rest.finish(core)
        else:
            core.unfinished, core.turns_left = rest, most


def apply(
    contract: Contract,
    defines: Mapping[str, int],
    on: Reliance,
    core: Core,
    part_of: Hashable = None,
) -> None:
    """Take the first case of the contract that the arguments fit."""
    on.contracts.add(contract.name)
    cases, problems = Cases(), []
    for _ in cases:
        call = Applying(contract, defines, cases, core, on, part_of)
        try:
            contract.text(call)
            call.start()
            return
        except NotProved as problem:
            problems.append(problem)
            if call.has_started:
                break
    reasons = list(dict.fromkeys(map(str, problems)))
    message = f"in this call of {contract.name}, {'; or '.join(reasons[:3])}"
    if isinstance(problems[0], Depends) and not call.has_started:
        raise Depends(message, problems[0].value)
    raise (Refuted if all(isinstance(p, Refuted) for p in problems) else Undecided)(message)


def _copy(core: Core) -> None:
    """memcpy and memmove, whose paths depend on how the addresses are aligned."""
    target, size = core.r[0], core.known(u32(core.r[2]), "a length")
    source = core.reach(core.r[1], size, 1, False)
    region, offset = core.reach(target, size, 1, True)
    assert region
    core.memory.copy(region, offset, *source, size)
    core.clobber()
    core.r[0] = target


def _fill(core: Core) -> None:
    target, byte, size = core.r[0], u32(core.r[1]), core.known(u32(core.r[2]), "a length")
    region, offset = core.reach(target, size, 1, True)
    assert region
    for at in range(offset, offset + size):
        region.store(at, 1, byte)
    core.clobber()
    core.r[0] = target


def _compare(core: Core) -> None:
    for pointer in core.r[:2]:
        core.reach(pointer, core.known(u32(core.r[2]), "a length"), 1, False)
    core.clobber()


def _divide(with_remainder: bool, core: Core) -> None:
    dividend, divisor = u32(core.r[0]), core.known(u32(core.r[1]), "a divisor")
    if not divisor:
        raise Undecided("divides by zero")
    core.clobber()
    core.r[0] = quotient = dividend // divisor
    if with_remainder:
        core.r[1] = dividend - quotient * divisor


def _count_zeros(core: Core) -> None:
    core.clobber()
    core.r[0] = junk("a count of zeros", 0, 32)


C_LIBRARY = {
    "memcpy": StandIn(_copy, 3),
    "memmove": StandIn(_copy, 3),
    "memset": StandIn(_fill, 3),
    "memcmp": StandIn(_compare, 3),
    "__aeabi_uidiv": StandIn(partial(_divide, False), 2, is_instruction=True),
    "__aeabi_uidivmod": StandIn(partial(_divide, True), 2, is_instruction=True),
    "__ctzsi2": StandIn(_count_zeros, 1, is_instruction=True),
}
"""These are trusted to do what the C standard and the compiler's manual say."""
