"""Stops a machine where a debugger asks, whoever is running it."""

import ctypes
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntFlag
from signal import SIGINT, SIGTRAP

from mupq.errors import MupqError
from mupq.sim import native
from mupq.sim.machine import Machine
from mupq.sim.shared import S0, Stop

MAX_WATCHES = 16
_SLICE = 1_000_000
_N, _GE, _FPSCR = S0 + 32, S0 + 37, S0 + 38


class Access(IntFlag):
    WRITE = 1
    READ = 2


class _Controls(ctypes.Structure):
    """`struct controls` of core/observers/debug.c."""

    _fields_ = (
        ("steps", ctypes.c_uint32),
        ("hit", ctypes.c_uint32),
        ("watches", ctypes.c_uint32 * 3 * MAX_WATCHES),
    )


@dataclass(frozen=True)
class Halt:
    signal: int = SIGTRAP
    message: str = ""
    watch: tuple[int, int, Access] | None = None


class Debugger:
    """`on_halt` is called at each stop, and returns when the machine may go on. `interrupted` is
    asked now and then whether to stop."""

    def __init__(
        self, machine: Machine, on_halt: Callable[[Halt], None], interrupted: Callable[[], bool]
    ) -> None:
        self.machine = machine
        self._on_halt, self._interrupted = on_halt, interrupted
        if not (pointer := native.library().sim_debug(machine.handle)):
            raise MupqError("not enough memory for the simulator")
        self._controls = _Controls.from_address(pointer)
        self._watches: list[tuple[int, int, Access]] = []
        self._controls.steps = 1  # so that it stops before the first instruction
        machine.pilot = self._advance

    def step(self) -> None:
        self._controls.steps = 2

    def watch(self, start: int, size: int, on: Access, wanted: bool) -> bool:
        """Returns whether there was room."""
        others = [watch for watch in self._watches if watch != (start, size, on)]
        if wanted and len(others) == MAX_WATCHES:
            return False
        self._watches = others + [(start, size, on)] * wanted
        for index, slot in enumerate(self._controls.watches):
            slot[:] = self._watches[index] if index < len(self._watches) else (0, 0, 0)
        return True

    def _advance(self, deadline: int) -> Stop:
        machine, controls = self.machine, self._controls
        while True:
            stop = machine.advance(min(deadline, machine.cycles + _SLICE))
            if hit := controls.hit:
                controls.hit = 0
                self._halt(Halt(watch=self._watches[hit - 2] if hit > 1 else None))
            elif stop is Stop.BREAK and machine.pc in machine.pauses:
                pc = machine.pc
                self._halt(Halt())
                if machine.pc == pc:  # a hook may be waiting there too
                    return stop
            elif stop is Stop.BUDGET and self._interrupted():
                self._halt(Halt(SIGINT))
            elif stop is not Stop.BUDGET or machine.cycles >= deadline:
                return stop

    def _halt(self, halt: Halt) -> None:
        self._controls.steps = 0
        self._on_halt(halt)

    @property
    def xpsr(self) -> int:
        r, (get_it, _) = self.machine.registers, native.accessors("itstate")
        it = get_it(self.machine.handle)
        flags = sum(r[_N + n] << 31 - n for n in range(5)) | r[_GE] << 16
        return int(flags | 1 << 24 | (it & 3) << 25 | (it & 0xFC) << 8)

    @xpsr.setter
    def xpsr(self, value: int) -> None:
        for n in range(5):
            self.machine.registers[_N + n] = value >> 31 - n & 1
        self.machine.registers[_GE] = value >> 16 & 15

    @property
    def fpscr(self) -> int:
        return int(self.machine.registers[_FPSCR])

    @fpscr.setter
    def fpscr(self, value: int) -> None:
        self.machine.registers[_FPSCR] = value
