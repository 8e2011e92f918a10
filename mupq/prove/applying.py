"""A call inside an operation: its arguments are checked, and the contract makes its results."""

import random
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from mupq.prove.contracts import Buffer, Call, Cases, Contract, Promise, Within
from mupq.prove.core import Core
from mupq.prove.forms import Kind, Value, key, lone, make, unknown
from mupq.prove.layouts import POINTERS, Layout
from mupq.prove.memory import Region
from mupq.prove.proving import listed
from mupq.prove.ranges import tight
from mupq.prove.verdicts import NotProved, Refuted, Undecided
from mupq.prove.words import ONES, s32, u32

T = TypeVar("T")


@dataclass
class Reliance:
    """What the proof of an operation has rested on."""

    contracts: dict[str, int] = field(default_factory=dict)
    """The number of calls of each."""
    is_sampled: bool = False


class Applying(Call):
    def __init__(
        self, contract: Contract, defines: Mapping[str, int], cases: Cases, core: Core, on: Reliance
    ) -> None:
        super().__init__(contract, defines, cases)
        self._core, self._reliance = core, on
        self._arguments = {name: core.argument(n) for n, name in enumerate(contract.parameters)}
        self._inputs: list[Hashable] = [contract.name]
        self._identity = 0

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
        self._identity = identity.serial
        self._draw = random.Random(
            self._core.draws.setdefault(self._identity, len(self._core.draws))
        )
        self._core.clobber()
        for buffer, use in self._buffers.values():
            if use == "writes":
                self._spoil(buffer, buffer.indices)

    def _spoil(self, buffer: Buffer, at: range) -> None:
        for byte in (
            range(buffer.starts[at[0]] // 8, (buffer.starts[at[-1] + 1] + 7) // 8) if at else ()
        ):
            buffer.region.cells.pop(buffer.offset + byte, None)

    def _ensure(self, buffer: Buffer, at: range, promise: Promise) -> None:
        if promise.equals is not None and not callable(promise.equals):
            values = list(listed(promise.equals, at).values())
        else:
            name, raw = (self._identity, buffer.name), buffer.layout.raw
            values = [unknown((name, i), *buffer.limits(promise.within, i), raw) for i in at]
        buffer.put(at, values)

    def returns(self, value: Value) -> None:
        self.start()
        self._core.r[0] = value

    def returns_zero_if(self, these: Sequence[Value], equal: Sequence[Value]) -> None:
        self.start()
        sides = [x for pair in zip(these, equal, strict=True) for x in pair]
        self._core.r[0] = make(Kind.DIFFERS, sides, self._identity, 0, ONES, True)

    def pointer(self, name: str, value: Value | None = None) -> Value:
        if value is not None:
            self._arguments[name] = value
        return u32(self._arguments[name])

    def draw(self, options: Sequence[T]) -> T:
        if not self.contract.assumed:
            return super().draw(options)
        self.start()
        self._reliance.is_sampled = True
        return self._draw.choice(options)


def apply(contract: Contract, defines: Mapping[str, int], on: Reliance, core: Core) -> None:
    """Take the first case of the contract that the arguments fit."""
    on.contracts[contract.name] = on.contracts.get(contract.name, 0) + 1
    cases, problems = Cases(), []
    for _ in cases:
        call = Applying(contract, defines, cases, core, on)
        try:
            contract.text(call)
            call.start()
            return
        except NotProved as problem:
            problems.append(problem)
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


C_LIBRARY = {"memcpy": _copy, "memmove": _copy, "memset": _fill}
"""Trusted to do what the C standard says."""
