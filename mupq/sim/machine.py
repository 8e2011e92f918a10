"""A simulated chip with a firmware image in its flash."""

import ctypes
import weakref
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from mupq.elf import Image
from mupq.errors import MupqError, StackOverflow, UsageError, suggest
from mupq.jobs import checkpoint
from mupq.sim import native
from mupq.sim.faults import SimFault
from mupq.sim.shared import LR, PC, RETURN_ADDRESS, S0, SP, Fault, RngFault, Stop

DEFAULT_CALL_LIMIT = 2_000_000_000
GUARD_BYTES = 16
"""How far a guard reaches on each side of its buffer, and the gap between allocated buffers."""

_WORD = 0xFFFFFFFF
_LOWEST_RAM, _RAM = 0x10000000, 0x20000000  # the STM32F4's core-coupled memory, and the main RAM
_SLICE = 20_000_000  # cycles between returns to Python, so that Ctrl-C is seen
_KEPT = {f"r{n}": n for n in range(4, 12)} | {f"s{n}": S0 + n for n in range(16, 32)}

Hook = Callable[["Machine", int, int, int, int], int | None]


@dataclass(frozen=True)
class CallResult:
    """What a direct call returned and cost."""

    value: int
    """r0, unsigned."""
    cycles: int
    """From the function's first instruction to the end of its return."""
    stack: int
    """How far SP went below its value at the call, in bytes."""

    @property
    def signed(self) -> int:
        return self.value - (self.value >> 31 << 32)


class Machine(AbstractContextManager["Machine"]):
    """One chip. Use each machine from one thread at a time.

    A fault raises SimFault. With `take_faults` the core enters the HardFault handler instead, as
    the chip does. `seed` picks the stream of the random number generator.
    """

    def __init__(
        self, chip: str, image: Path | str | Image, *, take_faults: bool = False, seed: int = 0
    ) -> None:
        known = native.chips()
        if chip not in known:
            raise UsageError(f"the simulator has no chip {chip!r}{suggest(chip, known)}")
        self.chip = chip
        self.image = image if isinstance(image, Image) else Image(Path(image))
        self._core = native.library()
        self._handle: int | None = self._core.sim_create(known.index(chip))
        if not self._handle:
            raise MupqError("not enough memory for the simulator")
        self._destroy = weakref.finalize(self, self._core.sim_destroy, self._handle)
        self._hooks: dict[int, tuple[Hook, bool]] = {}
        self.pauses: set[int] = set()
        self.pilot: Callable[[int], Stop] | None = None
        """A debugger's stand-in for `advance`."""
        self._guards: list[tuple[int, int, str]] = []
        self._free = 0
        self._set("take_faults", take_faults)
        self._set("rng_state", seed)
        for segment in self.image.segments:
            if segment.data:
                self._flash(segment.load_address, segment.data)
        self.reset()

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._handle = None
        self._destroy()

    @property
    def handle(self) -> int:
        """The core's pointer to this machine, for the layers that attach to it."""
        if self._handle is None:
            raise MupqError("the machine is closed")
        return self._handle

    def _get(self, field: str) -> int:
        return int(native.accessors(field)[0](self.handle))

    def _set(self, field: str, value: int) -> None:
        native.accessors(field)[1](self.handle, value)

    def _flash(self, address: int, data: bytes) -> None:
        if not self._core.sim_memory(self.handle, address, len(data), False):
            raise MupqError(
                f"{self.image.path} does not fit the {self.chip}: it has {len(data)} bytes "
                f"at {address:#010x}"
            )
        self.write(address, data)

    # State

    @property
    def cycles(self) -> int:
        """Cycles since the machine was made."""
        return self._get("cycles")

    @property
    def instructions(self) -> int:
        return self._get("instructions")

    @property
    def registers(self) -> "ctypes._Pointer[ctypes.c_uint32]":
        """The live registers, by index; good until the machine is closed."""
        registers: ctypes._Pointer[ctypes.c_uint32] = self._core.sim_registers(self.handle)
        return registers

    @property
    def pc(self) -> int:
        return int(self.registers[PC])

    @property
    def baud(self) -> int:
        """The rate at which the last byte was sent."""
        return self._get("baud")

    @property
    def wait_states(self) -> int:
        """Those that the flash is being timed with."""
        return self._get("wait_states")

    def _view(self, address: int, size: int, for_writing: bool) -> int:
        in_range = 0 <= address <= _WORD and 0 <= size <= _WORD
        pointer = in_range and self._core.sim_memory(self.handle, address, size, for_writing)
        if not pointer:
            raise MupqError(f"the {self.chip} has no {size} bytes of memory at {address:#010x}")
        return int(pointer)

    def read(self, address: int, size: int) -> bytes:
        return ctypes.string_at(self._view(address, size, False), size)

    def write(self, address: int, data: bytes | bytearray | memoryview) -> None:
        raw = bytes(data)
        ctypes.memmove(self._view(address, len(raw), True), raw, len(raw))

    def uart_read(self) -> bytes:
        """All that the chip has sent since the last call."""
        count = ctypes.c_size_t()
        pointer = self._core.sim_uart_read(self.handle, ctypes.byref(count))
        return ctypes.string_at(pointer, count.value) if count.value else b""

    def uart_write(self, data: bytes) -> None:
        if not self._core.sim_uart_write(self.handle, bytes(data), len(data)):
            raise MupqError("not enough memory for the simulator")

    def ignore_wait_states(self) -> None:
        """Before a run whose cycles nobody reads, which then goes twice as fast."""
        self._set("ideal_flash", True)

    def break_rng(self, how: RngFault, after_words: int = 0) -> None:
        """Make the random number generator fail once it has given so many more words."""
        self._set("rng_fault", how)
        self._set("rng_healthy_words", after_words)

    # Running

    def reset(self) -> None:
        """Press the reset button. This also gives back all that `alloc` gave out."""
        self._core.sim_reset(self.handle)
        image = self.image
        self.stack_top = (
            image.symbol("_stack_top") if image.has("_stack_top") else int(self.registers[SP])
        )
        limits = [name for name in ("_stack_limit", "end") if image.has(name)]
        self.stack_limit = image.symbol(limits[0]) if limits else self.stack_top & 0xFF000000
        if not self._is_ram(self.stack_top - 4, 4):  # no vector table: all RAM past the variables
            self.stack_top = _RAM
            while self._is_ram(self.stack_top, 1024):
                self.stack_top += 1024
            ends = [address + len(content) for address, content in image.variables()]
            self.stack_limit = max([_RAM, *(end for end in ends if end <= self.stack_top)])
        self._data_ready = False
        self.free_all()

    def _is_ram(self, address: int, size: int) -> bool:
        return address >= _LOWEST_RAM and bool(
            self._core.sim_memory(self.handle, address, size, False)
        )

    def jump(self, address: int) -> None:
        """Continue at `address`."""
        self._core.sim_jump(self.handle, address)

    def run(self, cycles: int) -> Stop:
        """Run until the budget is spent or the core sleeps for good."""
        self._data_ready = True
        return self._run(cycles)

    def advance(self, deadline: int) -> Stop:
        """Run the core alone, to that cycle at most: no hook is called and no fault raised."""
        return Stop(self._core.sim_run(self.handle, deadline))

    def _run(self, cycles: int) -> Stop:
        deadline = self.cycles + cycles
        while True:
            checkpoint()
            stop = (self.pilot or self.advance)(min(deadline, self.cycles + _SLICE))
            if stop is Stop.FAULT:
                raise self._fault()
            if stop is Stop.BREAK:
                self._run_hook()
            elif stop is not Stop.BUDGET or self.cycles >= deadline:
                return stop

    def _fault(self) -> SimFault:
        kind, pc = Fault(self._get("fault")), self._get("fault_pc")
        address = self._get("fault_address")
        text = self._core.sim_fault_text(self.handle).decode()
        if kind is Fault.GUARD:
            text += self._beside_buffer(address)
        if kind in (Fault.UNDEFINED, Fault.UNALIGNED, Fault.FPU_OFF):
            text += f" ({self.image.disassemble(pc)})"
        return SimFault(f"{text} in {self.image.locate(pc)}, pc {pc:#010x}", kind, pc, address)

    # Hooks

    def hook(self, function: str | int, replacement: Hook | None) -> None:
        """Run `replacement(machine, r0, r1, r2, r3)` instead of a function, in no cycles.

        Its result goes to r0. None in its place restores the function.
        """
        self._set_hook(function, replacement, replaces=True)

    def watch(self, place: str | int, callback: Hook | None) -> None:
        """Call `callback(machine, r0, r1, r2, r3)` whenever execution reaches a place."""
        self._set_hook(place, callback, replaces=False)

    def _address_of(self, place: str | int) -> int:
        return (self.image.symbol(place) if isinstance(place, str) else place) & ~1

    def _set_hook(self, place: str | int, hook: Hook | None, replaces: bool) -> None:
        address = self._address_of(place)
        if hook is None:
            self._hooks.pop(address, None)
        else:
            self._hooks[address] = (hook, replaces)
        self._place_breakpoint(address)

    def pause_at(self, address: int, wanted: bool) -> None:
        """Make `advance` stop at an address, for a debugger."""
        (self.pauses.add if wanted else self.pauses.discard)(address)
        self._place_breakpoint(address)

    def _place_breakpoint(self, address: int) -> None:
        wanted = address in self._hooks or address in self.pauses
        if not self._core.sim_set_breakpoint(self.handle, address, wanted):
            raise MupqError("not enough memory for the simulator")

    def _run_hook(self) -> None:
        r = self.registers
        if self.pc not in self._hooks:
            return
        hook, replaces = self._hooks[self.pc]
        result = hook(self, r[0], r[1], r[2], r[3])
        if replaces:
            r[0] = (result or 0) & _WORD
            self.jump(r[LR])

    # Direct calls

    def alloc(self, content: int | bytes | bytearray, offset: int = 0) -> int:
        """A buffer of that size (zeroed) or content, `offset` bytes past an 8-byte boundary.

        It comes from the bottom of the stack's area, and the stack's limit moves up past it.
        """
        data = bytes(content)
        address = (self._free + GUARD_BYTES + 7) // 8 * 8 + offset
        end = address + len(data) + GUARD_BYTES
        if end > self.stack_top:
            raise StackOverflow(
                f"the {self.chip} has no room for another buffer of {len(data)} bytes"
            )
        self.write(address, data)
        self._free = address + len(data)
        self._set("stack_limit", end)
        return address

    def free_all(self) -> None:
        """Give back every buffer, and lift every guard."""
        self.unguard()
        self._free = self.stack_limit
        self._set("stack_limit", self.stack_limit)

    def guard(self, address: int, size: int, name: str, reach: int = GUARD_BYTES) -> None:
        """Make any access within `reach` bytes before or after a buffer a fault that names it."""
        for start in (address - reach, address + size):
            if not self._core.sim_guard(self.handle, start, reach, 1):
                raise MupqError(f"cannot guard {name}: {start:#010x} is not in RAM")
        self._guards.append((address, size, name))
        for start, length, _ in self._guards:  # a near neighbour is no trespasser
            self._core.sim_guard(self.handle, start, length, 0)

    def unguard(self) -> None:
        """Lift every guard."""
        self._core.sim_lift_guards(self.handle)
        self._guards.clear()

    def _beside_buffer(self, address: int) -> str:
        def distance(guard: tuple[int, int, str]) -> int:
            start, size, _ = guard
            return start - address if address < start else address - (start + size) + 1

        start, size, name = nearest = min(self._guards, key=distance)
        count = distance(nearest)
        side = "before the start" if address < start else "past the end"
        return f" {count} byte{'s' * (count != 1)} {side} of {name} ({size} bytes)"

    def prepare_data(self) -> None:
        """Do what start-up code would: copy .data, clear .bss, and put code in RAM."""
        for address, content in self.image.variables():
            self.write(address, content)
        self._data_ready = True
        if self.image.has("board_load_code"):
            self.call("board_load_code")

    def call(self, function: str | int, *words: int, limit: int = DEFAULT_CALL_LIMIT) -> CallResult:
        """Call a function by the AAPCS, and check that it keeps the registers that it must."""
        entry, r = self._address_of(function), self.registers
        if not self._data_ready:
            self.prepare_data()
        on_stack = b"".join((word & _WORD).to_bytes(4, "little") for word in words[4:])
        sp = (self.stack_top - len(on_stack)) & ~7
        if on_stack:
            self.write(sp, on_stack)
        for index, word in enumerate(words[:4]):
            r[index] = word & _WORD
        kept = {name: (index, 0xC0DE0000 + index * 0x101) for name, index in _KEPT.items()}
        kept["sp"] = (SP, sp)
        for index, value in kept.values():
            r[index] = value
        r[LR] = RETURN_ADDRESS | 1
        self.jump(entry)
        self._core.sim_prepare_call(self.handle)

        start = self.cycles
        stop = self._run(limit + 1)
        if stop is not Stop.RETURNED:
            why = "halted" if stop is Stop.HALTED else f"did not return within {limit:,} cycles"
            where = self.image.locate(self.pc)
            message = f"{self.image.function_name(entry)} {why}; it was in {where}"
            raise SimFault(message, Fault.LIMIT, self.pc)
        if changed := [name for name, (index, value) in kept.items() if r[index] != value]:
            message = f"{self.image.locate(entry)} did not preserve {', '.join(changed)}"
            raise SimFault(message, Fault.ABI, entry)
        return CallResult(r[0], self.cycles - start, sp - self._get("lowest_sp"))
