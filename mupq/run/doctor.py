"""The steps between a checkout and a measurement. Each says what it found, or raises a remedy."""

import shutil
from dataclasses import dataclass, field
from pathlib import Path

from mupq.build import Order, Workshop
from mupq.build.toolchain import toolchain_for
from mupq.errors import MupqError
from mupq.model.apps import self_test
from mupq.model.targets import HOST_TARGET, PLATFORMS, Flashing, Target
from mupq.run.base import Runner
from mupq.run.board import BoardRunner
from mupq.run.chipwhisperer import ChipWhisperer, ChipWhispererRunner, package
from mupq.run.flashers import NO_PROBE, Flasher, Probe, find_probes
from mupq.run.port import Port
from mupq.run.rtt import RttRunner

_ARRIVED = "a test image was flashed, and its output arrived whole"


class NotChecked(MupqError):
    """A step could not be tried, which is no fault."""


def _board_test(target: Target) -> Path:
    return Workshop().get(Order(target, self_test("boardtest")))


def check_toolchain(target: Target, emulator: Runner) -> str:
    host, cross = toolchain_for(HOST_TARGET), toolchain_for(target)
    emulator.run(_board_test(target))
    return f"{target.cross_prefix}-{cross.name} and the host's {host.name} build images that run"


@dataclass
class BoardChecks:
    """In order: each step needs those before it."""

    target: Target
    board: Flashing
    program: str | None
    serial: str | None
    uart: str | None
    _probe: Probe | None = field(default=None, init=False)

    def _flasher(self) -> Flasher:
        return Flasher.find("openocd" if self.target.rtt else self.program, self.board, self.serial)

    def flasher(self) -> str:
        return str(shutil.which(self._flasher().program))

    def probe(self) -> str:
        if not shutil.which("st-info"):
            raise NotChecked("it needs st-info, from stlink-tools")
        probes = find_probes()
        serials = ", ".join(probe.serial for probe in probes)
        if not probes:
            raise MupqError(f"no ST-LINK probe was found. {NO_PROBE}")
        chosen = [p for p in probes if not self.serial or p.serial == self.serial]
        if not chosen:
            near = any(p.serial.lower() == str(self.serial).lower() for p in probes)
            hint = ". The flashers tell capitals from small letters" * near
            raise MupqError(f"no probe has the serial number {self.serial}; found {serials}{hint}")
        if len(chosen) > 1:
            raise MupqError(f"there are several probes; choose one with --probe: {serials}")
        self._probe = chosen[0]
        return f"ST-LINK {self._probe.serial}"

    def chip(self) -> str:
        if self._probe is None:
            raise NotChecked("it needs st-info, from stlink-tools")
        found = self._probe.chip_id
        if found == self.board.chip_id:
            return f"{found:#x}, as on the {self.target.platform.name}"
        if found == 0:
            raise MupqError("the probe reaches no chip: fit both ST-LINK jumpers, and check power")
        names = [p.name for p in PLATFORMS.values() if p.flashing and p.flashing.chip_id == found]
        remedy = f"use -p {names[0]}" if names else "no platform here has that chip"
        raise MupqError(f"the chip id is {found:#x}, not {self.board.chip_id:#x}: {remedy}")

    def port(self) -> str:
        if not self.uart:
            raise NotChecked("name it with -u PORT")
        if self.target.rtt:
            raise NotChecked("output comes through the probe")
        with Port(self.uart):
            return f"{self.uart} opens"

    def wiring(self) -> str:
        if not self.uart:
            raise NotChecked("with -u PORT, a short test image is flashed and read")
        flasher = self._flasher()
        runner = RttRunner(flasher) if self.target.rtt else BoardRunner(self.uart, flasher)
        runner.run(_board_test(self.target))
        return _ARRIVED


@dataclass(frozen=True)
class ChipWhispererChecks:
    """The same steps for a CW308."""

    target: Target
    board: Flashing
    serial: str | None
    wanted: bool
    """Opening the device resets its settings, so that is done only on request."""

    def _open(self) -> ChipWhisperer:
        if not self.wanted:
            raise NotChecked("the ChipWhisperer is opened only with --run-on board")
        return ChipWhisperer(self.board, self.serial)

    def flasher(self) -> str:
        return f"the Python package chipwhisperer {package().__version__}"

    def probe(self) -> str:
        with self._open() as device:
            return f"ChipWhisperer {device.serial}"

    def chip(self) -> str:
        with self._open() as device:
            device.check_chip()
        return f"{self.board.chip_id:#x}, as on the {self.target.platform.name}"

    def wiring(self) -> str:
        if not self.wanted:
            raise NotChecked("with --run-on board, a short test image is flashed and read")
        ChipWhispererRunner(self.board, self.serial).run(_board_test(self.target))
        return _ARRIVED
