"""What a contract is written with. docs/proofs.md is the manual.

A contract is a function of a `Call`: it declares the arguments, and says what holds afterwards.
The same text serves to prove a kernel (proving.py) and to stand in for it (applying.py)."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias, TypeVar

from mupq.prove.forms import Value
from mupq.prove.layouts import Layout
from mupq.prove.memory import Region

T = TypeVar("T")

Range: TypeAlias = int | tuple[int, int]
"""The greatest size, or the least and greatest value."""
Within: TypeAlias = Range | list[int] | list[Range] | None
"""One range for all numbers, a list of them that repeats, or all that the layout can hold."""
Values: TypeAlias = Sequence[Value] | Callable[[], Sequence[Value | None]]
"""None stands for any value."""


class Buffer(list[Value]):
    """The numbers that an argument points to, on entry."""

    def __init__(self, name: str, layout: Layout, count: int, region: Region, offset: int) -> None:
        self.name, self.layout, self.region, self.offset = name, layout, region, offset
        self.starts = layout.starts(count)
        self.size, self.indices = self.starts[-1] // 8, range(count)

    def joined(self, parts: Sequence[Value] | None = None) -> Value:
        """Its numbers, or others in their places, as the digits of one. The lowest is first."""
        digits = zip(self if parts is None else parts, self.starts, strict=False)
        return sum(digit << start for digit, start in digits)

    def now(self, index: int) -> Value:
        return self.layout.read(self.region, self.offset, self.starts, index)

    def put(self, indices: Sequence[int], values: Sequence[Value]) -> None:
        for offset, size, x in self.layout.runs(self.starts, indices, values):
            self.region.store(self.offset + offset, size, x)

    def limits(self, within: Within, index: int) -> tuple[int, int]:
        lo, hi = self.layout.limits(index)
        own = within[index % len(within)] if isinstance(within, list) else within
        if own is not None:
            least, most = (-own, own) if isinstance(own, int) else own
            lo, hi = max(lo, least), min(hi, most)
        if lo > hi:
            raise ValueError(f"{self.name}[{index}] has an empty range")
        return lo, hi


@dataclass(frozen=True)
class Promise:
    """What `Call.ensure` was told."""

    within: Within
    equals: Values | None
    congruent: Values | None
    modulo: int
    provided: tuple[int, int] | None = None


class Cases:
    """Walks through every way of making the choices that a contract asks for."""

    def __init__(self) -> None:
        self._taken: list[list[int]] = []
        self._depth = 0

    def __iter__(self) -> Iterator[None]:
        while True:
            self._depth = 0
            yield
            del self._taken[self._depth :]
            while self._taken and self._taken[-1][0] + 1 == self._taken[-1][1]:
                self._taken.pop()
            if not self._taken:
                return
            self._taken[-1][0] += 1

    def pick(self, options: Sequence[T]) -> T:
        if not options:
            raise ValueError("there is nothing to choose from")
        if self._depth == len(self._taken):
            self._taken.append([0, len(options)])
        self._depth += 1
        return options[self._taken[self._depth - 1][0]]


class Call(ABC):
    """One call of a function."""

    defines: Mapping[str, int]
    """The numbers that the manifest defines for this set and implementation."""

    def __init__(self, contract: "Contract", defines: Mapping[str, int], cases: Cases) -> None:
        self.contract, self.defines, self._cases = contract, defines, cases
        self._buffers: dict[str, tuple[Buffer, str]] = {}
        self._skewed: set[str] = set()
        self.has_started = False

    def either(self, *options: T) -> T:
        """The contract holds with each option. A caller must fit one of them."""
        return self._cases.pick(options)

    def at_each_alignment(self, *names: str) -> None:
        """The code looks at these addresses, so each remainder modulo 4 is proved apart."""
        self._skewed.update(names)

    @abstractmethod
    def choice(self, name: str, values: Sequence[int]) -> int:
        """An argument that steers the code, and is one of `values`."""

    @abstractmethod
    def number(self, name: str, lo: int, hi: int, raw: bool = False) -> Value:
        """An argument that is data."""

    def reads(
        self,
        name: str,
        layout: Layout,
        count: int,
        within: Within = None,
        inside: tuple[Buffer, int] | None = None,
    ) -> Buffer:
        """A pointer to input. `inside` puts it at a byte offset in a buffer that is written."""
        return self._declare(name, layout, count, within, "reads", inside)

    def updates(self, name: str, layout: Layout, count: int, within: Within = None) -> Buffer:
        """A pointer to input and output. What no `ensure` or `spoils` covers stays as it was."""
        return self._declare(name, layout, count, within, "updates", None)

    def writes(
        self, name: str, layout: Layout, count: int, inside: tuple[Buffer, int] | None = None
    ) -> Buffer:
        """A pointer to output. What no `ensure` covers is undefined."""
        return self._declare(name, layout, count, None, "writes", inside)

    def result(self, layout: Layout) -> Buffer:
        """The return value, as a buffer of one word for `ensure`."""
        self.start()
        buffer = Buffer("result", layout, 1, Region("the result", 0, 4, 4, True), 0)
        self._buffers[buffer.name] = buffer, "result"
        self._return(buffer)
        return buffer

    def _declare(
        self,
        name: str,
        layout: Layout,
        count: int,
        within: Within,
        use: str,
        inside: tuple[Buffer, int] | None,
    ) -> Buffer:
        bits = layout.starts(count)[-1]
        if self.has_started or name in self._buffers or bits % 8:
            raise ValueError(f"{name} must be declared once, before any result, in whole bytes")
        if inside and not 0 <= inside[1] <= inside[0].size - bits // 8:
            raise ValueError(f"{name} does not fit inside {inside[0].name}")
        buffer = Buffer(name, layout, count, *self._place(name, layout, bits // 8, use, inside))
        if use != "writes":
            buffer += self._take(buffer, within)
        self._buffers[name] = buffer, use
        return buffer

    def ensure(
        self,
        buffer: Buffer,
        within: Within = None,
        *,
        equals: Values | None = None,
        congruent: Values | None = None,
        modulo: int = 0,
        at: range | None = None,
        provided: tuple[int, int] | None = None,
    ) -> None:
        """What the numbers `at`, or all, are afterwards. Values that take long to work out are
        best given as a function, which only the kernel's own proof calls. `provided` limits
        `equals` to the inputs for which all of its values lie in that range."""
        if modulo < 0 or (congruent is not None and not modulo):
            raise ValueError("`congruent` needs a positive `modulo`")
        if provided and not callable(equals):
            raise ValueError("`provided` needs `equals`, as a function")
        promise = Promise(within, equals, congruent, modulo, provided)
        self._ensure(buffer, self._outputs(buffer, at), promise)

    def ensure_joined(self, buffer: Buffer, congruent: Value, modulo: int) -> None:
        """What the buffer is afterwards as one long number. An operation learns nothing from it."""
        if modulo <= 0:
            raise ValueError("`congruent` needs a positive `modulo`")
        self._outputs(buffer, None)

    def spoils(self, buffer: Buffer, at: range | None = None) -> None:
        """These numbers are undefined afterwards."""
        self._spoil(buffer, self._outputs(buffer, at))

    def _outputs(self, buffer: Buffer, at: range | None) -> range:
        at = buffer.indices if at is None else at
        if self._buffers[buffer.name][1] == "reads":
            raise ValueError(f"{buffer.name} is only read")
        if at and (at.step != 1 or at[0] < 0 or at[-1] not in buffer.indices):
            raise ValueError(f"{at} is no run of numbers in {buffer.name}")
        self.start()
        return at

    def start(self) -> None:
        if not self.has_started:
            self.has_started = True
            self._start()

    @abstractmethod
    def returns(self, value: Value) -> None:
        """The result, modulo 2^32."""

    @abstractmethod
    def returns_zero_if(self, these: Sequence[Value], equal: Sequence[Value]) -> None:
        """The result is 0 if the two lists are equal, and otherwise it is not."""

    def also(self, function: str, parameters: str) -> None:
        """Call another function first, to use its output. No operation can rely on such a text."""
        raise ValueError("`also` comes before any result, in a contract that no operation uses")

    def pointer(self, name: str, value: Value | None = None) -> Value:
        """In an assumed contract: the address that a parameter holds. With a value, this makes one
        more pointer that can be declared."""
        raise ValueError("only an assumed contract can compute with addresses")

    def any_number(self, lo: int, hi: int) -> Value:
        """In an assumed contract: a part of a result, of which only the range is known."""
        raise ValueError("only an assumed contract can leave a number open")

    def draw(self, options: range) -> Value:
        """In an assumed contract: the same for a number that steers the caller."""
        raise ValueError("only an assumed contract can leave a number open")

    def between(self, what: str, x: Value, lo: int, hi: int) -> range:
        """In an assumed contract: x must lie from lo to hi. Gives the values that it may have."""
        raise ValueError("only an assumed contract can compute with addresses")

    def repeats(self, turn: "Text", most: int, then: "Text", **advancing: int) -> None:
        """In an assumed contract: the function does `turn` up to `most` times, and `then` ends it.
        Each turn adds to the parameters that are named."""
        raise ValueError("only an assumed contract can repeat")

    @abstractmethod
    def _place(
        self, name: str, layout: Layout, size: int, use: str, inside: tuple[Buffer, int] | None
    ) -> tuple[Region, int]: ...

    @abstractmethod
    def _take(self, buffer: Buffer, within: Within) -> list[Value]: ...

    @abstractmethod
    def _return(self, buffer: Buffer) -> None: ...

    @abstractmethod
    def _start(self) -> None: ...

    @abstractmethod
    def _ensure(self, buffer: Buffer, at: range, promise: Promise) -> None: ...

    @abstractmethod
    def _spoil(self, buffer: Buffer, at: range) -> None: ...


Text: TypeAlias = Callable[[Call], None]
Condition: TypeAlias = Callable[[Mapping[str, int]], object]


@dataclass(frozen=True)
class Contract:
    name: str
    parameters: tuple[str, ...]
    text: Text
    is_operation: bool = False
    assumed: str = ""
    when: Condition = lambda defines: True
    stands_in: bool = True
    folder: Path = Path()
    """Where the contracts.py is that gave it this name."""

    @property
    def file(self) -> Path:
        return Path(self.text.__code__.co_filename)


def names(parameters: str) -> tuple[str, ...]:
    return tuple(parameters.replace(",", " ").split())


def kernel(
    parameters: str, assumed: str = "", when: Condition = Contract.when
) -> Callable[[Text], Contract]:
    """The contract of the function with this name, in builds whose defines satisfy `when`.
    `assumed` is a reason not to prove it."""
    return lambda text: Contract(text.__name__, names(parameters), text, False, assumed, when)


def operation(
    parameters: str, when: Condition = Contract.when, stands_in: bool = False
) -> Callable[[Text], Contract]:
    """The same for a caller of kernels. Their contracts stand in for them, and must be met on every
    path that the data may choose. With `stands_in`, its own contract does so in others."""
    return lambda text: Contract(text.__name__, names(parameters), text, True, "", when, stands_in)
