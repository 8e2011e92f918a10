"""What the simulator sees of the stack, and paint cannot."""

from mupq.errors import MupqError
from mupq.sim import native
from mupq.sim.machine import Machine
from mupq.sim.shared import SP

HEAP_TOP = "hal_heap_top"


def forbid_stores_below_sp(machine: Machine) -> None:
    """From now on such a store is a fault. The machine then runs an instruction at a time."""
    core, image, heap_top = native.library(), machine.image, None
    if image.has(HEAP_TOP):
        heap_top = core.sim_memory(machine.handle, image.symbol(HEAP_TOP), 4, False)
    if not core.sim_forbid_stores_below_sp(machine.handle, heap_top):
        raise MupqError("not enough memory for the simulator")


def painted_depths(machine: Machine) -> list[int]:
    """A list that grows as the machine runs: how far SP went down between each painting of the
    stack and its check, whether or not anything was stored there."""
    depths: list[int] = []
    lowest_sp, set_lowest_sp = native.accessors("lowest_sp")
    start = 0

    def paint(*_: object) -> None:
        nonlocal start
        start = machine.registers[SP]
        set_lowest_sp(machine.handle, start)

    if machine.image.has("hal_spraystack") and machine.image.has("hal_checkstack"):
        machine.watch("hal_spraystack", paint)
        machine.watch("hal_checkstack", lambda *_: depths.append(start - lowest_sp(machine.handle)))
    return depths
