"""Runs an image on the built-in simulator."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from mupq.errors import MupqError
from mupq.run.base import DEFAULT_CYCLE_LIMIT, Runner, read_run, without_errors
from mupq.run.protocol import Reader, Transcript
from mupq.sim import Machine, Stop
from mupq.sim.stack import painted_depths

SLICE_CYCLES = 10_000_000
STREAM_POSITION = "insecure_stream_position"
SEED_STRIDE = 0x9E3779B8
"""A chip with no generator has a fixed stream, and a seed starts so many bytes further into it."""
_COMPILERS_SUFFIX = re.compile(r"(\.(constprop|isra|lto_priv|llvm)\.\d+)+$")
_REPORTS_NO_CYCLES = re.compile(r"(test|testvectors|kat|reject|stack)(-\w+)?")


class SimulatorRunner(Runner):
    clock = "model"

    def __init__(self, chip: str, cycle_limit: int = DEFAULT_CYCLE_LIMIT, seed: int = 0) -> None:
        self.seed: int = seed
        self.chip = chip
        self.cycle_limit = cycle_limit

    def execute(self, image: Path) -> Transcript:
        return self._execute(image, {})

    def run_watching(self, image: Path, outer: str, inner: str) -> Transcript:
        calls: list[list[int]] = [[]]
        watchers: dict[str, Callable[..., None]] = {
            outer: lambda *_: calls.append([]),
            inner: lambda machine, *_: calls[-1].append(machine.cycles),
        }
        run = without_errors(self._execute(image, watchers))
        return replace(run, calls=tuple(map(tuple, calls[1:])))

    def _execute(self, image: Path, watchers: dict[str, Callable[..., None]]) -> Transcript:
        with Machine(self.chip, image, seed=self.seed) as machine:
            if self.seed and machine.image.has(STREAM_POSITION):
                start = (self.seed * SEED_STRIDE % 2**32).to_bytes(4, "little")
                place = machine.image.symbol(STREAM_POSITION)
                watchers = watchers | {"main": lambda *_: machine.write(place, start)}
            for function in machine.image.functions if watchers else ():
                if watcher := watchers.get(_COMPILERS_SUFFIX.sub("", function.name)):
                    machine.watch(function.address, watcher)
            if _REPORTS_NO_CYCLES.fullmatch(image.stem):
                machine.ignore_wait_states()
            return self.read(machine)

    def read(self, machine: Machine) -> Transcript:
        """The run of a machine that stands at reset."""
        depths = painted_depths(machine)
        run = read_run(machine.image, lambda reader: self._listen(machine, reader))
        return replace(run, depths=tuple(depths))

    def _listen(self, machine: Machine, reader: Reader) -> Iterator[bytes]:
        """A scheme's own printing does not count as a sign of life."""
        heard_at, progress, received, stop = 0, 0, 0, Stop.BUDGET
        while stop is not Stop.HALTED:
            stop = machine.run(min(SLICE_CYCLES, self.cycle_limit))
            yield machine.uart_read()
            if reader.progress != progress:
                heard_at, progress, received = machine.cycles, reader.progress, reader.received
            elif machine.cycles - heard_at >= self.cycle_limit:
                chatter = f" but lines like {reader.last_line!r}" * (reader.received > received)
                raise MupqError(
                    f"no output{chatter} for {self.cycle_limit:,} cycles, stopped in "
                    f"{machine.image.locate(machine.pc)}: an endless loop? "
                    "If the scheme is only slow, raise --max-cycles"
                )
