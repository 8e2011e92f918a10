"""Calls into a scheme on the simulator, one function at a time."""

import random
import re
import struct
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from mupq.errors import MupqError
from mupq.model.kind import Argument, CallFailed, Input, Kind, Operation, Output, Returned
from mupq.run.base import DEFAULT_CYCLE_LIMIT
from mupq.sim import CallResult, Machine
from mupq.sim.faults import SimFault
from mupq.sim.shared import Fault
from mupq.sim.stack import HEAP_TOP

SMALL_RAM = 16 << 10
BUFFER_SLACK = 512
"""Room for guards, messages and lengths, beside the buffers that have a kind's sizes."""

Self = TypeVar("Self", bound="Caller")


class Caller:
    """The `Calls` of an `api`, `ct` or `library` image.

    Each call gets buffers of its own, as small chips have room for no more, and gives back all that
    the machine had allocated. They start `offset` bytes past a word boundary, outputs start as
    noise, and any access beside one is a fault.

    A `ct` image on a small chip gets its public inputs in flash, with no guards, to spare RAM.
    """

    def __init__(
        self,
        chip: str,
        image: Path,
        kind: Kind,
        offset: int = 0,
        limit: int = DEFAULT_CYCLE_LIMIT,
        slack: int = BUFFER_SLACK,
    ) -> None:
        self.machine = machine = Machine(chip, image)
        self.offset = offset
        self.limit = limit
        table = machine.image.entry("scheme_sizes")
        words = struct.unpack(f"<{table.size // 4}I", machine.read(table.address, table.size))
        self.sizes = kind.sizes(*words)
        self.stream = random.Random(0)
        self.places: dict[str, range] = {}
        """Where the buffers of the last call are."""
        self._spares_ram = machine.image.path.stem == "ct"
        self._in_flash: dict[str, int] = {}
        self._coins: bytes | None = None
        if machine.image.has("randombytes"):
            machine.hook("randombytes", self._randombytes)
        if machine.image.has("_malloc_r") and machine.image.has(HEAP_TOP):
            machine.prepare_data()  # the heap would start where the buffers go
            heap = (machine.stack_limit + sum(words) + slack) & ~7
            machine.write(machine.image.symbol(HEAP_TOP), struct.pack("<I", heap))

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.machine.close()

    def call(
        self,
        operation: Operation,
        *arguments: Argument,
        coins: bytes | None = None,
        may_fail: bool = False,
    ) -> Returned:
        buffers = {each.name: each for each in arguments if not isinstance(each, int)}
        before = {
            name: each.content if isinstance(each, Input) else self.stream.randbytes(each.size)
            for name, each in buffers.items()
        }
        self._flash(buffers.values())
        self._place({name: data for name, data in before.items() if name not in self._in_flash})
        self._coins = coins
        status = self.enter(operation, arguments).signed
        after = {name: self.machine.read(self._start(name), len(before[name])) for name in before}
        returned = Returned(status, before, after)
        if status and not may_fail:
            raise CallFailed(operation.function, returned)
        for name, each in buffers.items():
            if not isinstance(each, Output) and not each.in_place and after[name] != before[name]:
                raise MupqError(f"{operation.function} changed its input {name}")
        return returned

    def enter(self, operation: Operation, arguments: Sequence[Argument]) -> CallResult:
        """Run the function, on buffers that are in place."""
        words = [a if isinstance(a, int) else self._start(a.name) for a in arguments]
        try:
            return self.machine.call(operation.entry, *words, limit=self.limit)
        except SimFault as fault:
            if fault.kind not in (Fault.ABI, Fault.LIMIT):
                raise
            # The binding only passes the call on, so the scheme's function is the one to name.
            text = re.sub(rf"^{operation.entry}( \(.*?\))?", operation.function, str(fault))
            raise SimFault(text, fault.kind, fault.pc) from None

    def _start(self, name: str) -> int:
        return self._in_flash[name] if name in self._in_flash else self.places[name].start

    def _flash(self, buffers: Iterable[Input | Output]) -> None:
        machine, self._in_flash = self.machine, {}
        if not self._spares_ram or machine.stack_top - machine.stack_limit > SMALL_RAM:
            return
        end = max(
            part.load_address + len(part.data) for part in machine.image.segments if part.data
        )
        for each in buffers:
            if isinstance(each, Input) and not each.in_place and not any(each.secret):
                start = (end + 7) & ~7
                with suppress(MupqError):  # flash is full
                    machine.write(start, each.content)
                    self._in_flash[each.name], end = start, start + len(each.content)

    def _place(self, contents: dict[str, bytes]) -> None:
        self.machine.free_all()
        self.places = {}
        for name, content in contents.items():
            # A word, such as a length, is an object of its own type and so is always aligned.
            start = self.machine.alloc(content, self.offset if len(content) != 4 else 0)
            self.places[name] = range(start, start + len(content))
        for name, place in self.places.items():
            self.machine.guard(place.start, len(place), name)

    def _randombytes(self, machine: Machine, out: int, length: int, *_: int) -> int:
        for name, place in self.places.items():  # the host's writes pass the simulator's guards
            if place.start <= out <= place.stop < out + length:
                raise MupqError(f"randombytes was asked to write past the end of {name}")
        if self._coins is None:
            self.give(out, self.stream.randbytes(length))
        elif len(self._coins) < length:
            return -1
        else:
            self.give(out, self._coins[:length])
            self._coins = self._coins[length:]
        return 0

    def give(self, address: int, coins: bytes) -> None:
        """What randombytes does when it succeeds."""
        self.machine.write(address, coins)
