"""Follows secrets through a machine, bit by bit."""

import ctypes
import re
from collections import Counter
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial

from mupq.errors import MupqError
from mupq.sim import native
from mupq.sim.machine import Machine
from mupq.sim.shared import LeakKind

_MARK = re.compile(r"declassify\.(\w+)\.(\w+)\.\d+")
_ALIASES = {"sb": 9, "sl": 10, "fp": 11, "ip": 12, "sp": 13, "lr": 14}
_REGISTERS = {f"r{n}": n for n in range(15)} | _ALIASES


@dataclass(frozen=True)
class Leak:
    kind: LeakKind
    address: int
    call_site: int
    """Where the function was called from; 0 for the outermost."""
    count: int


class Tracker(AbstractContextManager["Tracker"]):
    """While it is open, the machine runs slowly and obeys the image's crypto_declassify marks.
    Everything starts public."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self._core = native.library()
        self._marks = _marks(machine)
        self._expected = b""
        self._handle = self._core.sim_track(machine.handle)
        if not self._handle:
            raise MupqError("not enough memory to track secrets")
        for address, pairs in self._marks.items():
            machine.watch(address, partial(self._at_mark, pairs))

    def __exit__(self, *_: object) -> None:
        for address in self._marks:
            self.machine.watch(address, None)
        self._core.sim_detach(self.machine.handle, self._handle)

    def _at_mark(self, registers: tuple[int, int], machine: Machine, *_: int) -> None:
        self.release(*(machine.registers[index] for index in registers))

    def _view(self, address: int, size: int) -> int:
        pointer = self._core.sim_taint_memory(self.machine.handle, address, size)
        if not pointer:
            raise MupqError(f"there are no {size} bytes of RAM at {address:#010x}")
        return int(pointer)

    @property
    def registers(self) -> "ctypes._Pointer[ctypes.c_uint32]":
        """The live masks of secret bits, indexed like `Machine.registers`."""
        masks: ctypes._Pointer[ctypes.c_uint32] = self._core.sim_taint_registers(self._handle)
        return masks

    def masks(self, address: int, size: int) -> bytes:
        """For each byte, which of its bits are secret."""
        return ctypes.string_at(self._view(address, size), size)

    def set_masks(self, address: int, masks: bytes) -> None:
        ctypes.memmove(self._view(address, len(masks)), masks, len(masks))

    def conceal(self, address: int, size: int) -> None:
        self.set_masks(address, b"\xff" * size)

    def release(self, address: int, size: int) -> None:
        """Flash is public already."""
        if pointer := self._core.sim_taint_memory(self.machine.handle, address, size):
            ctypes.memset(pointer, 0, size)

    def expect(self, published: bytes) -> None:
        """Release any copy of 16 or more of these bytes as soon as it is passed to a function."""
        self._expected = published
        self._core.sim_taint_expect(self._handle, published, len(published))

    def restart(self) -> None:
        """Between calls: forget the leaks, and make the registers public. Memory stays marked."""
        self._core.sim_taint_restart(self._handle)

    def leaks(self) -> list[Leak]:
        """In the order in which they first happened."""
        kinds = list(LeakKind)
        found = native.records(self._core.sim_taint_leaks(self._handle, self.machine.handle), "Q3I")
        return [Leak(kinds[kind], at, site, count) for _, (count, kind, at, site) in found][::-1]

    def residue(self, address: int, size: int) -> Counter[int]:
        """The secret bytes in a part of the stack, by the instruction that stored them."""
        secret = (address + n for n, mask in enumerate(self.masks(address, size)) if mask)
        return Counter(self._core.sim_taint_writer(self._handle, byte) for byte in secret)


def _marks(machine: Machine) -> dict[int, tuple[int, int]]:
    """The address of each mark, with the registers that hold its pointer and length."""
    marks = {}
    for symbol in machine.image.symbols:
        if match := _MARK.fullmatch(symbol.name):
            if not {match[1], match[2]} <= _REGISTERS.keys():
                where = machine.image.locate(symbol.address)
                raise MupqError(f"crypto_declassify in {where} needs plain register names")
            marks[symbol.address] = _REGISTERS[match[1]], _REGISTERS[match[2]]
    return marks
