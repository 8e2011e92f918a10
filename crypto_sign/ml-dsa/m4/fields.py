"""Where a kernel's coefficients lie: in words, in the two planes of a `slim`, or in bit fields."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mupq.gen.ir import Block, Value, op
from mupq.gen.routine import Pointer


@dataclass
class Words:
    """The `poly` that an argument points to."""

    argument: int

    def pointers(self, count: int) -> list[Pointer]:
        return [Pointer(self.argument, 4 * count)]

    def load(self, block: Block, i: int) -> Value:
        return block.load(f"r{self.argument}", 4 * i)

    def store(self, block: Block, i: int, value: Value) -> None:
        block.store(f"r{self.argument}", 4 * i, value)


@dataclass
class Slim:
    """The `slim` that an argument points to; or its planes, if `high` is an argument too."""

    argument: int
    high: int | None = None

    def pointers(self, count: int) -> list[Pointer]:
        source, start = (self.argument, 512) if self.high is None else (self.high, 0)
        return [Pointer(self.argument, 2 * count), Pointer(source, count, start, "r12")]

    def load(self, block: Block, i: int) -> Value:
        low, high = block.load(f"r{self.argument}", 2 * i, "h"), block.load("r12", i, "sb")
        return op("orr.w", low, high, "lsl #16")

    def store(self, block: Block, i: int, value: Value) -> None:
        block.store(f"r{self.argument}", 2 * i, value, "h")
        block.store("r12", i, op("asr.w", value, "#16"), "b")


@dataclass
class Fields:
    """Packed numbers of so many bits, at any alignment."""

    argument: int
    bits: int

    def pointers(self, count: int) -> list[Pointer]:
        return [Pointer(self.argument, count * self.bits // 8)]

    def load(self, block: Block, i: int, top: str = "") -> Value:
        """Field i; or, given the immediate `top`, that less the field."""
        index, at = divmod(i * self.bits, 32)
        word = block.load(f"r{self.argument}", 4 * index)
        here = min(self.bits, 32 - at)
        field = op("ubfx", word, f"#{at}", f"#{here}")
        if here < self.bits:
            more = block.load(f"r{self.argument}", 4 * index + 4)
            field = op("bfi", field, more, f"#{here}", f"#{self.bits - here}", tied=1)
        return op("rsb.w", field, top) if top else field

    def writer(self, block: Block, invert: bool = False) -> "Writer":
        return Writer(block, f"r{self.argument}", self.bits, invert)


@dataclass
class Writer:
    """Packs numbers in order, and stores each word as it fills; complemented, if `invert`."""

    block: Block
    base: str
    bits: int
    invert: bool
    position: int = 0
    word: Value | None = None

    def put(self, value: Value) -> None:
        """Bits of `value` above the field are ignored."""
        index, at = divmod(self.position, 32)
        here = min(self.bits, 32 - at)
        self.position += self.bits
        if self.word is None:
            self.word = value
        else:
            self.word = op("bfi", self.word, value, f"#{at}", f"#{here}", tied=1)
        if at + here == 32:
            full = op("mvn.w", self.word) if self.invert else self.word
            self.block.store(self.base, 4 * index, full)
            self.word = op("lsr.w", value, f"#{here}") if here < self.bits else None


Place = Words | Slim | Fields


def pointers(places: Sequence[Place], count: int) -> Iterator[Pointer]:
    for place in places:
        yield from place.pointers(count)
