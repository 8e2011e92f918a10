"""The memory that a function may touch: its buffers, its stack, and the constants in flash.

Each region starts at an unknown address, of which only the alignment is known."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from mupq.prove.forms import Atom, Term, Value, junk
from mupq.prove.shapes import Shape
from mupq.prove.terms import floor, mod
from mupq.prove.verdicts import Depends, Refuted
from mupq.prove.words import WORD, Halves, Word, halves, loose, u32

MARGIN = 1 << 24
"""No buffer starts this near to the end of the address space, and no stack to either end."""
PAGE = 128
Cell: TypeAlias = tuple[Value | Shape, int]
"""A number, and which byte of it this is. A shape becomes a number when it is first read."""


@dataclass(eq=False)
class Region:
    name: str
    start: int
    end: int
    align: int
    writable: bool
    cells: dict[int, Cell | None] = field(default_factory=dict)
    touched: set[int] = field(default_factory=set)
    """The pages whose cells have changed."""
    writers: dict[int, int] = field(default_factory=dict)
    """The address of the instruction that last wrote each byte."""

    def __post_init__(self) -> None:
        place = junk(f"the address of {self.name}", 1, (WORD - MARGIN) // self.align)
        (self.atom,) = place.parts
        if self.start < 0:
            self.atom.lo = place.lo = MARGIN // self.align
        self.base = place * self.align

    def store(self, offset: int, size: int, x: Word, writer: int = 0) -> None:
        if isinstance(x, Halves):
            self.store(offset, min(size, 2), x.low, writer)
            self.store(offset + 2, size - 2, x.high, writer)
            return
        for i in range(size):
            self.cells[offset + i] = x, i
            self.writers[offset + i] = writer
            self.touched.add((offset + i) // PAGE)

    def replace(self, offsets: range, cells: Sequence[Cell | None]) -> None:
        self.cells.update(zip(offsets, cells, strict=True))
        self.touched.update(range(offsets.start // PAGE, -(-offsets.stop // PAGE)))

    def forget(self, offsets: Iterable[int]) -> None:
        for at in offsets:
            if self.cells.pop(at, None):
                self.touched.add(at // PAGE)

    def cell(self, at: int) -> tuple[Value, int]:
        x, index = self.cells.get(at) or (None, 0)
        if x is None:
            x = junk(f"what {self.name} held before", 0, 255)
            self.cells[at] = x, 0
        elif isinstance(x, Shape):
            shape, x = x, x.value()
            for i in range(shape.size):
                other = self.cells.get(at - index + i)
                if other and other[0] is shape and other[1] == i:
                    self.cells[at - index + i] = x, i
        else:
            return x, index
        self.touched.add(at // PAGE)
        return x, index

    def load(self, offset: int, size: int) -> Word:
        """Right modulo 256^size."""
        runs: list[tuple[Value, int]] = []
        at, end, cells = offset, offset + size, self.cells
        while at < end:
            x, index = self.cell(at)
            length = 1
            while at + length < end:
                following = cells.get(at + length)
                if not following or following[0] is not x or following[1] != index + length:
                    break
                length += 1
            runs.append((floor(x, 1 << 8 * index) if index else x, length))
            at += length
        if len(runs) == 1:
            return runs[0][0]
        if size == 4 and len(runs) == runs[0][1] == 2:
            return halves(runs[0][0], runs[1][0])
        total: Value = 0
        for x, length in reversed(runs):
            total = (total << 8 * length) + mod(x, 1 << 8 * length)
        return total


class Memory:
    def __init__(self, flash: Callable[[int, int], bytes]) -> None:
        self.flash = flash
        self._regions: dict[Atom, Region] = {}
        self.regions = self._regions.values()

    def add(self, region: Region) -> Region:
        self._regions[region.atom] = region
        return region

    def find(self, pointer: Word) -> tuple[Region | None, int]:
        """The region and the offset in it, or None and a fixed address."""
        address = u32(pointer)
        if isinstance(address, int):
            return None, address
        if isinstance(pointer, Term) and len(pointer.parts) == 1:
            address = pointer  # which may stand for a place just outside the address space
        if len(address.parts) == 1:
            ((atom, factor),) = address.parts.items()
            region = self._regions.get(atom)
            if region and factor == region.align:
                return region, (address.const + WORD // 2) % WORD - WORD // 2
        raise Depends("the address depends on the data", loose(pointer))

    def reach(
        self, pointer: Word, size: int, align: int, writing: bool
    ) -> tuple[Region | None, int]:
        """As `find`, for an access that must be allowed."""
        region, offset = self.find(pointer)
        verb = "writes" if writing else "reads"
        if region is None:
            if writing or len(self.flash(offset, size)) < size:
                raise Refuted(f"{verb} {offset:#010x}, which is in none of its buffers")
        elif offset < region.start or offset + size > region.end:
            raise Refuted(
                f"{verb} bytes {offset} to {offset + size - 1} of {region.name}, "
                f"which has only {region.start} to {region.end - 1}"
            )
        elif writing and not region.writable:
            raise Refuted(f"writes to {region.name}, which it may only read")
        if offset % align or (region and region.align % align):
            name = region.name if region else "flash"
            raise Refuted(f"{verb} byte {offset} of {name}, which may not be aligned to {align}")
        return region, offset

    def copy(self, target: Region, to: int, source: Region | None, start: int, size: int) -> None:
        cells = [
            source.cell(at) if source else (loose(self.load(None, at, 1)), 0)
            for at in range(start, start + size)
        ]
        target.replace(range(to, to + size), cells)

    def load(self, region: Region | None, offset: int, size: int) -> Word:
        if region is None:
            return int.from_bytes(self.flash(offset, size), "little")
        return region.load(offset, size)
