"""Straight-line code on values that have ranges and no registers yet. See docs/generators.md."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from typing import Any, NamedTuple

from mupq.gen.cost import Kind
from mupq.gen.ntt import centred

LANE_MAX, WORD_MAX = 2**15 - 1, 2**31 - 1
WITH_FLAGS = re.compile(r"(adds|subs|rsbs|cmp|adcs?|sbcs?|rrxs?|sel)\b")


class Address(NamedTuple):
    base: str
    offset: int
    suffix: str = ""  # of the mnemonic: "b", "sb", "h" or "sh"
    stable: bool = False  # it is not overwritten while its value is needed, so may be read again


@dataclass(eq=False, repr=False)
class Value:
    """An instruction, which also stands for its first result."""

    text: str = ""  # with {0} and on for the registers of the results, and then of the sources
    sources: tuple["Value", ...] = ()
    kind: Kind = Kind.ALU
    home: Address | None = None  # of a load or store; or where a result may wait
    bound: float = math.inf  # on its size as a signed number, or on that of each lane
    packed: bool = False  # it has two 16-bit lanes, which the operators keep apart
    word: int | None = None  # of a constant
    results: tuple["Value", ...] = ()
    tied: int = 0  # so many results replace the first sources in their registers
    serial: int = field(default_factory=count().__next__)

    def __add__(self, other: "Value") -> "Value":
        if 0 in (self.word, other.word):
            return self if other.word == 0 else other
        return op("uadd16" if self.packed else "add.w", self, other)

    def __sub__(self, other: "Value") -> "Value":
        return self if other.word == 0 else op("usub16" if other.packed else "sub.w", self, other)

    def __lshift__(self, bits: int) -> "Value":
        if bits == 1 or self.word == 0:
            return self + self
        shifted = op("lsl.w", self, f"#{bits}")
        return op("bic", shifted, f"#{(1 << bits) - 1 << 16:#x}") if self.packed else shifted

    def __rshift__(self, bits: int) -> "Value":
        """Unsigned. What falls from a top lane spoils as many top bits of the low lane."""
        return op("lsr.w", self, f"#{bits}")

    def __mul__(self, factor: int) -> "Value":
        if not self.packed:
            return op("mul", self, constant(factor))
        low, high = (op(f"smul{lane}b", self, constant(factor % 2**16)) for lane in "bt")
        return op("pkhbt", low, high, "lsl #16")


def _bound(mnemonic: str, operands: Iterable[Value | str]) -> float:
    """What follows from the operands' bounds: infinite if there is no rule, or if it may wrap."""
    sizes: list[float] = []
    for x in operands:
        if isinstance(x, Value):
            sizes.append(x.bound)
        elif x.startswith("lsl #"):
            sizes[-1] *= 2 ** int(x[5:], 0)
        else:
            sizes.append(abs(int(x[1:], 0)) if re.fullmatch(r"#-?\d\w*", x) else math.inf)
    name, bound = mnemonic.removesuffix(".w"), math.inf
    if name in ("add", "sub", "rsb", "sadd16", "ssub16"):
        bound = sum(sizes)
    elif name in ("mul", "mla", "mls"):
        bound = sizes[0] * sizes[1] + sum(sizes[2:])
    return bound if bound <= (LANE_MAX if name.endswith("16") else WORD_MAX) else math.inf


def require(bound: float, promised: float, what: str) -> None:
    if bound > promised:
        raise OverflowError(f"{what} can reach {bound}, beyond the {promised} of its contract")


def op(
    mnemonic: str,
    *operands: Value | str,
    writes: int = 1,
    tied: int = 0,
    bound: float | None = None,
    home: Address | None = None,
) -> Value:
    """The first `tied` operands are also results. `bound` is one that the caller has proved."""
    sources = tuple(x for x in operands if isinstance(x, Value))
    numbers = count(writes + tied)
    fields = [f"{{{i}}}" for i in range(writes)]
    fields += [x if isinstance(x, str) else f"{{{next(numbers)}}}" for x in operands[tied:]]
    bound = _bound(mnemonic, operands) if bound is None else bound
    value = Value(f"{mnemonic:7} {', '.join(fields)}", sources, Kind.ALU, home, bound, tied=tied)
    value.packed = any(source.packed for source in sources)
    value.results = (value, *(Value(sources=(value,)) for _ in range(1, writes)))[:writes]
    return value


@cache
def _constant(word: int, packed: bool) -> Value:
    parts = [centred(word >> i, 2**16) for i in (0, 16)] if packed else [centred(word, 2**32)]
    return Value(word=word, bound=max(map(abs, parts)), packed=packed)


def constant(word: int, packed: bool = False) -> Value:
    return _constant(word & 0xFFFFFFFF, packed)


def load(at: Address, bound: float = math.inf, packed: bool = False) -> Value:
    """What memory holds when the code starts."""
    return Value(kind=Kind.LOAD, home=at, bound=bound, packed=packed)


def store(at: Address, value: Value) -> Value:
    return Value(sources=(value,), kind=Kind.STORE, home=at)


def on_demand(goals: Iterable[Value]) -> list[Value]:
    """The goals in their order, each after whatever it still lacks."""
    order: dict[Value, None] = {}
    pending = list(goals)[::-1]
    while pending:
        missing = [source for source in pending[-1].sources if source not in order]
        if missing:
            pending += missing[::-1]
        else:
            order[pending.pop()] = None
    return list(order)


@dataclass
class Block:
    """Code that runs in the order in which it is written, and computes nothing twice."""

    aliased: bool = True  # two of its pointers may be equal
    goals: list[Value] = field(default_factory=list)
    known: dict[object, Value] = field(default_factory=dict)

    def op(self, mnemonic: str, *operands: Value | str, **options: Any) -> Value:
        value = op(mnemonic, *operands, **options)
        if WITH_FLAGS.match(mnemonic) or not value.results:
            self.goals.append(value)
            return value
        return self.known.setdefault((mnemonic, operands), value)

    def load(self, base: str, offset: int, suffix: str = "", **options: Any) -> Value:
        at = Address(base, offset, suffix)
        return self.known.setdefault((at, *options.items()), load(at, **options))

    def table(self, index: int, bound: float = math.inf) -> Value:
        """A word of the constants in flash, at TABLE."""
        value = Value(kind=Kind.FETCH, home=Address(TABLE, 4 * index, stable=True), bound=bound)
        return self.known.setdefault((index, bound), value)

    def store(self, base: str, offset: int, value: Value, suffix: str = "") -> None:
        self.goals.append(store(Address(base, offset, suffix), value))

    def order(self) -> list[Value]:
        """Only what the stores depend on, which is what prunes a transform. A store comes as early
        as it can, but after every load of what it may overwrite."""

        def time(value: Value) -> tuple[int, int]:
            early = value.kind == Kind.STORE and value.sources[0].word is None
            return value.sources[0].serial if early else value.serial, value.serial

        def place(at: Address) -> object:
            return at.offset if self.aliased else at[:2]

        needed, goals = on_demand(self.goals), []
        loads: dict[object, list[Value]] = {}
        for value in needed:
            if value.kind == Kind.LOAD and value.home:
                loads.setdefault(place(value.home), []).append(value)
        for value in sorted(needed, key=time):
            if value.kind == Kind.STORE and value.home:
                goals += [*loads.pop(place(value.home), []), value]
            elif value.text:
                goals.append(value)
        return on_demand(goals)


TABLE = "lr"
"""The register that walks through a routine's table of constants."""
