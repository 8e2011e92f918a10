"""How numbers lie in a buffer: side by side, lowest bit first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, cycle, islice

from mupq.prove.forms import Value
from mupq.prove.memory import Region
from mupq.prove.terms import mod, rejoined, signed
from mupq.prove.words import Halves, loose


@dataclass(frozen=True)
class Layout:
    widths: tuple[int, ...]
    """The bits of each number, repeated as often as needed."""
    signed: bool = False
    align: int = 1
    raw: bool = False
    """Whether the code treats them as strings of bits."""

    def aligned(self, align: int) -> "Layout":
        return replace(self, align=align)

    def starts(self, count: int) -> list[int]:
        """The first bit of each number, and then the end."""
        return [0, *accumulate(islice(cycle(self.widths), count))]

    def limits(self, index: int) -> tuple[int, int]:
        size = 1 << self.widths[index % len(self.widths)]
        return (-size // 2, size // 2 - 1) if self.signed else (0, size - 1)

    def bytes_of(self, starts: Sequence[int], at: range) -> Sequence[int]:
        """The offsets of all bytes that hold a part of these numbers."""
        return range(starts[at.start] // 8, (starts[at.stop] + 7) // 8) if at else ()

    def read(self, region: Region, offset: int, starts: Sequence[int], index: int) -> Value:
        start, end = starts[index], starts[index + 1]
        x = region.load(offset + start // 8, (end + 7) // 8 - start // 8)
        x = rejoined(loose(x) if isinstance(x, Halves) else x) >> start % 8
        return rejoined(signed(x, end - start) if self.signed else mod(x, 1 << end - start))

    def runs(
        self, starts: Sequence[int], indices: Sequence[int], values: Sequence[Value]
    ) -> Iterator[tuple[int, int, Value]]:
        """The offset, size and content of each least run of whole bytes."""
        first: int | None = None
        total: Value = 0
        for index, x in zip(indices, values, strict=True):
            start, end = starts[index], starts[index + 1]
            first = start if first is None else first
            if first % 8:
                break
            total += (mod(x, 1 << end - start) if end % 8 else x) << start - first
            if not end % 8:
                yield first // 8, (end - first) // 8, total
                first, total = None, 0
        if first is not None:
            raise ValueError("the numbers do not fill whole bytes")


class Planes(Layout):
    """Numbers of 24 bits: first the low halfword of each, and then the high byte of each."""

    def bytes_of(self, starts: Sequence[int], at: range) -> Sequence[int]:
        return [*range(2 * at.start, 2 * at.stop), *(2 * (len(starts) - 1) + i for i in at)]

    def read(self, region: Region, offset: int, starts: Sequence[int], index: int) -> Value:
        low, _, high = self.bytes_of(starts, range(index, index + 1))
        top = loose(region.load(offset + high, 1))
        top = signed(top, 8) if self.signed else mod(top, 256)
        return rejoined(mod(loose(region.load(offset + low, 2)), 1 << 16) + (top << 16))

    def runs(
        self, starts: Sequence[int], indices: Sequence[int], values: Sequence[Value]
    ) -> Iterator[tuple[int, int, Value]]:
        for index, x in zip(indices, values, strict=True):
            low, _, high = self.bytes_of(starts, range(index, index + 1))
            yield from ((low, 2, x), (high, 1, x >> 16))


def packed(*widths: int) -> Layout:
    """Numbers that are not negative, at any address."""
    return Layout(widths)


U8 = packed(8)
I8 = Layout((8,), True)
U16, I16 = Layout((16,), False, 2), Layout((16,), True, 2)
U32, I32 = Layout((32,), False, 4), Layout((32,), True, 4)
POINTERS = Layout((32,), False, 4)
"""Addresses, on which no other result depends."""
BYTES, WORDS = Layout((8,), raw=True), Layout((32,), align=4, raw=True)
