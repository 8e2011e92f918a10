"""A call inside an operation: its arguments are checked, and the contract makes its results."""

import random
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from mupq.prove.contracts import Buffer, Call, Cases, Contract, Promise, Within
from mupq.prove.core import Core
from mupq.prove.forms import Kind, Value, key, lone, make, unknown
from mupq.prove.layouts import POINTERS, Layout
from mupq.prove.memory import Region
from mupq.prove.proving import listed
from mupq.prove.ranges import tight
from mupq.prove.terms import rejoined
from mupq.prove.verdicts import NotProved, Refuted, Undecided
from mupq.prove.words import ONES, s32, u32

T = TypeVar("T")


@dataclass
class Reliance:
    """What the proof of an operation has rested on."""

    tests_pass: bool
    contracts: set[str] = field(default_factory=set)
    is_sampled: bool = False
    seeds: dict[int, int] = field(default_factory=dict)
    """Calls with equal inputs draw alike."""

    def verdict(self, result: Value) -> Value:
        self.is_sampled |= self.tests_pass
        return 0 if self.tests_pass else result


class Applying(Call):
    def __init__(
        self, contract: Contract, defines: Mapping[str, int], cases: Cases, core: Core, on: Reliance
    ) -> None:
        super().__init__(contract, defines, cases)
        self._core, self._reliance = core, on
        self._arguments = {name: core.argument(n) for n, name in enumerate(contract.parameters)}
        self._inputs: list[Hashable] = [contract.name]
        self._identity = self._made = 0

    def _require(self, name: str, x: Value, lo: int, hi: int) -> None:
        least, most = tight(x)
        if least < lo or most > hi:
            raise Undecided(f"{name} must lie in [{lo}, {hi}], and its range is [{least}, {most}]")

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
        for byte in buffer.layout.bytes_of(buffer.starts, at):
            buffer.region.cells.pop(buffer.offset + byte, None)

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
        self._core.r[0] = self._reliance.verdict(make(Kind.DIFFERS, sides, object(), 0, ONES, True))

    def pointer(self, name: str, value: Value | None = None) -> Value:
        if value is not None:
            self._arguments[name] = value
        return u32(self._arguments[name])

    def any_number(self, lo: int, hi: int) -> Value:
        self.start()
        self._made += 1
        return unknown((self._identity, self._made), lo, hi)

    def draw(self, options: Sequence[T]) -> T:
        if not self.contract.assumed:
            return super().draw(options)
        self.start()
        self._reliance.is_sampled = True
        return self._draw.choice(options)


def apply(contract: Contract, defines: Mapping[str, int], on: Reliance, core: Core) -> None:
    """Take the first case of the contract that the arguments fit."""
    on.contracts.add(contract.name)
    cases, problems = Cases(), []
    for _ in cases:
        call = Applying(contract, defines, cases, core, on)
        try:
            contract.text(call)
            call.start()
            return
        except NotProved as problem:
            problems.append(problem)
            if call.has_started:
                break
    kind = Refuted if all(isinstance(problem, Refuted) for problem in problems) else Undecided
    reasons = list(dict.fromkeys(map(str, problems)))
    raise kind(f"in this call of {contract.name}, {'; or '.join(reasons[:3])}")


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


def _compare(on: Reliance, core: Core) -> None:
    for pointer in core.r[:2]:
        core.reach(pointer, core.known(u32(core.r[2]), "a length"), 1, False)
    core.clobber()
    core.r[0] = on.verdict(u32(core.r[0]))


def c_library(on: Reliance) -> dict[str, Callable[[Core], None]]:
    """These are trusted to do what the C standard says."""
    return {"memcpy": _copy, "memmove": _copy, "memset": _fill, "memcmp": partial(_compare, on)}
