"""One function of the user's own files, called on the simulator with buffers and values."""

import random
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from mupq.errors import MupqError, UsageError, suggest
from mupq.run.base import DEFAULT_CYCLE_LIMIT
from mupq.sim import Machine, Stop

FORMS = "a number, random:SIZE, zeros:SIZE, hex:DIGITS, file:PATH or @N; secret: may come first"
LARGEST_BUFFER = 4 << 20


@dataclass(frozen=True)
class Parameter:
    value: int | bytes
    secret: bool = False
    same_as: int | None = None
    """The index of an earlier buffer that is passed again."""


def parse(words: Sequence[str], seed: int) -> list[Parameter]:
    stream, found = random.Random(seed), list[Parameter]()
    for word in words:
        text = word.removeprefix("secret:")
        try:
            found.append(_parameter(text, text != word, stream, found))
        except ValueError:
            raise UsageError(f"'{word[:60]}' is no argument: give {FORMS}") from None
    return found


def _parameter(
    text: str, secret: bool, stream: random.Random, earlier: Sequence[Parameter]
) -> Parameter:
    form, _, rest = text.partition(":")
    if form in ("random", "zeros"):
        if not 0 < (size := int(rest, 0)) <= LARGEST_BUFFER:
            raise UsageError(f"'{text[:60]}': a buffer has 1 to {LARGEST_BUFFER:,} bytes")
        return Parameter(stream.randbytes(size) if form == "random" else bytes(size), secret)
    if form == "hex":
        return Parameter(bytes.fromhex(rest), secret)
    if form == "file":
        with Path(rest).expanduser().open("rb") as file:
            return Parameter(file.read(LARGEST_BUFFER + 1), secret)  # too much will not fit
    if again := re.fullmatch(r"@([0-9]{1,3})", text):
        index = int(again[1]) - 1
        if not (0 <= index < len(earlier) and isinstance(earlier[index].value, bytes)) or secret:
            raise UsageError(f"{text} must name an earlier buffer, counting arguments from 1")
        return Parameter(0, same_as=index)
    if not -(2**31) <= (number := int(text, 0)) < 2**32:
        raise UsageError(f"{text[:60]} does not fit in 32 bits; pass a wider value as two")
    return Parameter(number, secret)


@contextmanager
def prepared(
    chip: str, image: Path, function: str, parameters: Sequence[Parameter]
) -> Iterator[tuple[Machine, list[int]]]:
    """A machine that has started its clocks, with guarded buffers; and the words to pass."""
    with Machine(chip, image) as machine:
        if not machine.image.has(function):
            hint = suggest(function, (symbol.name for symbol in machine.image.functions))
            raise UsageError(f"no global function is named {function}{hint}; has it a .global?")
        if machine.run(DEFAULT_CYCLE_LIMIT) is not Stop.HALTED:
            raise MupqError(f"the image did not start; it is in {machine.image.locate(machine.pc)}")
        words: list[int] = []
        for number, each in enumerate(parameters, 1):
            if isinstance(each.value, bytes):
                words.append(machine.alloc(each.value))
                machine.guard(words[-1], len(each.value), f"argument {number}")
            else:
                words.append(each.value if each.same_as is None else words[each.same_as])
        yield machine, words
