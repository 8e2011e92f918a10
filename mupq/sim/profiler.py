"""Records where the cycles of one call go."""

import ctypes
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from mupq.elf import Image
from mupq.errors import MupqError
from mupq.sim import native
from mupq.sim.machine import DEFAULT_CALL_LIMIT, Machine
from mupq.sim.shared import Stop

_SLICE = 100_000


@dataclass(frozen=True)
class Site:
    """One instruction, summed over its runs. A folded instruction takes no cycles."""

    address: int
    function: int
    runs: int
    cycles: int
    stalls: dict[str, int]
    """Cycles beyond the first, by cause."""


@dataclass(eq=False)
class Call:
    """The calls of one function from one place, by one path from the root."""

    function: int
    site: int
    count: int
    own: int
    total: int = 0
    """With everything below it."""
    parent: "Call | None" = None
    children: list["Call"] = field(default_factory=list)

    def path(self) -> list["Call"]:
        """From the root down to this call."""
        calls = [self]
        while calls[-1].parent:
            calls.append(calls[-1].parent)
        return calls[::-1]


@dataclass(frozen=True)
class Profile:
    """Functions are known by their addresses, since static ones may share a name."""

    image: Image
    sites: list[Site]
    """By address."""
    calls: list[Call]
    """Parents come before their children."""

    @property
    def cycles(self) -> int:
        return self.calls[0].total


class _Recording(AbstractContextManager["_Recording"]):
    """Starts when the machine next enters the function."""

    def __init__(self, machine: Machine, function: str | int) -> None:
        self.machine = machine
        self.core = native.library()
        self.function = function
        self.handle: int | None = None
        machine.watch(function, self._start)

    def _start(self, machine: Machine, *_: int) -> None:
        if self.handle:
            return
        starts = [function.address for function in machine.image.functions]
        table = (ctypes.c_uint32 * len(starts))(*starts)
        self.handle = self.core.sim_profile(machine.handle, table, len(starts))
        if not self.handle:
            raise MupqError("not enough memory for the profiler")

    def __exit__(self, *_: object) -> None:
        self.machine.watch(self.function, None)
        if self.handle:
            self.core.sim_detach(self.machine.handle, self.handle)

    @property
    def done(self) -> bool:
        return bool(self.handle and self.core.sim_profile_done(self.handle))

    def result(self) -> Profile:
        causes = native.names("sim_stall_name")
        sites = []
        head = self.core.sim_profile_sites(self.handle)
        for _, (runs, cycles, *stalls, address, function) in native.records(
            head, f"{2 + len(causes)}Q2I"
        ):
            by_cause = {cause: n for cause, n in zip(causes, stalls, strict=True) if n}
            sites.append(Site(address, function, runs, cycles, by_cause))

        calls: dict[int, Call] = {}
        nodes = list(native.records(self.core.sim_profile_nodes(self.handle), "2Q2IP"))
        for pointer, (count, own, function, site, parent) in reversed(nodes):
            call = calls[pointer] = Call(function, site, count, own, parent=calls.get(parent))
            if call.parent:
                call.parent.children.append(call)
        for call in reversed(calls.values()):
            call.total = call.own + sum(child.total for child in call.children)
        return Profile(
            self.machine.image, sorted(sites, key=lambda s: s.address), [*calls.values()]
        )


def profile_call(
    machine: Machine, function: str | int, *words: int, limit: int = DEFAULT_CALL_LIMIT
) -> Profile:
    """Call a function directly, as `Machine.call` does."""
    with _Recording(machine, function) as recording:
        machine.call(function, *words, limit=limit)
        return recording.result()


def profile_run(machine: Machine, function: str | int, limit: int = DEFAULT_CALL_LIMIT) -> Profile:
    """Let the image run on, until its next call of the function has returned."""
    deadline = machine.cycles + limit
    with _Recording(machine, function) as recording:
        while True:
            stop = machine.run(_SLICE)
            if recording.done:
                return recording.result()
            where = machine.image.locate(machine.pc) if machine.cycles >= deadline else ""
            if where:
                raise MupqError(f"no end after {limit:,} cycles, stopped in {where}")
            if stop is Stop.HALTED:
                last = machine.uart_read().decode(errors="replace").splitlines()[-4:]
                raise MupqError("\n".join(["the image stopped too soon. It said:", *last]))
