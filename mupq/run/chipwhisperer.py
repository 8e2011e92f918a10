"""An STM32 on a CW308, which a ChipWhisperer clocks, flashes and reads. Untried on hardware."""

import importlib
import io
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

from mupq import console
from mupq.errors import Fatal, MupqError
from mupq.model.targets import Flashing
from mupq.run.board import HardwareRunner, Link
from mupq.run.flashers import FLASH_START
from mupq.run.port import BAUD

PORT = "chipwhisperer"
"""What -u takes in place of a serial port."""
RESET_SECONDS = 0.05
POLL_SECONDS = 0.002
"""The device may buffer as few as 128 bytes, which arrive in 33 ms."""


def package() -> ModuleType:
    try:
        return importlib.import_module("chipwhisperer")
    except (ImportError, OSError) as error:  # OSError: it found no libusb
        raise Fatal(
            f"a CW308 is flashed through the Python package chipwhisperer, which did not load "
            f"({error}). In the checkout, run: {sys.executable} -m pip install -e "
            "'.[chipwhisperer]'"
        ) from error


def intel_hex(binary: bytes, base: int) -> str:
    """The one format that the package's STM32 programmer reads. `base` is a multiple of 16."""

    def record(kind: int, address: int, data: bytes) -> str:
        body = bytes([len(data), address >> 8 & 255, address & 255, kind]) + data
        return f":{body.hex().upper()}{-sum(body) & 255:02X}\n"

    lines = []
    for offset in range(0, len(binary), 16):
        address = base + offset
        if offset == 0 or address & 0xFFFF == 0:
            lines.append(record(4, 0, (address >> 16).to_bytes(2, "big")))
        lines.append(record(0, address, binary[offset : offset + 16]))
    return "".join(lines) + record(1, 0, b"")


class _Diverted:
    """A stdout that keeps back what this thread prints: the others' verdicts still get through."""

    def __init__(self) -> None:
        self.kept = io.StringIO()
        self._thread, self._stdout = threading.get_ident(), sys.stdout

    def __getattr__(self, name: str) -> Any:
        return getattr(self.kept if threading.get_ident() == self._thread else self._stdout, name)


@contextmanager
def _attempt(action: str, advice: str) -> Iterator[None]:
    """The package prints its progress, and raises anything from Warning to libusb's errors."""
    stdout: Any = _Diverted()
    try:
        with redirect_stdout(stdout):
            yield
    except MupqError:
        raise
    except Exception as error:
        raise Fatal(f"the ChipWhisperer could not {action}: {error}\n{advice}") from error
    finally:
        if said := stdout.kept.getvalue():
            console.log.debug("chipwhisperer:\n%s", said)


class ChipWhisperer(AbstractContextManager["ChipWhisperer"]):
    def __init__(self, board: Flashing, serial: str | None) -> None:
        self._board, self._package = board, package()
        advice = "Check its USB cable and udev rules. If there are several, name one with --probe."
        with _attempt("be opened", advice):
            self._scope = self._package.scope(sn=serial)
            try:
                self._scope.default_setup()  # the 7.37 MHz clock, and the serial pins
                self._target = self._package.target(self._scope)
                self._target.baud = BAUD
            except BaseException:
                self._scope.dis()
                raise
        self.serial = str(self._scope.sn)

    def __exit__(self, *_: object) -> None:
        with _attempt("be closed", "Unplug it and plug it in again."):
            self._target.dis()
            self._scope.dis()

    @contextmanager
    def _bootloader(self) -> Iterator[Any]:
        """The package's programmer, talking to the ROM of the right kind of chip."""
        with _attempt("program the chip", f"Check the wiring ({self._board.wiring})."):
            programmer = self._package.programmers.STM32FProgrammer()
            programmer.scope = self._scope
            programmer.open()
            try:
                programmer.find()
                found, wanted = programmer.stm32prog().cmdGetID(), self._board.chip_id
                if found != wanted:
                    raise Fatal(
                        f"the chip id is {found:#x}, not {wanted:#x}: "
                        "check that -p names the target on the CW308"
                    )
                yield programmer
            finally:
                programmer.close()

    def check_chip(self) -> None:
        with self._bootloader():
            pass

    def flash(self, binary: bytes) -> bytes:
        with tempfile.TemporaryDirectory() as folder, self._bootloader() as programmer:
            file = Path(folder, "image.hex")
            file.write_text(intel_hex(binary, FLASH_START))
            programmer.erase()
            programmer.program(str(file), memtype="flash", verify=True)
        # Closing the programmer started the image while nobody read it, so start it again.
        with _attempt("reset the chip", "Unplug it and plug it in again."):
            self._scope.io.nrst = "low"
            time.sleep(RESET_SECONDS)
            self._target.flush()
            self._scope.io.nrst = "high"
        return b""

    def read(self) -> bytes:
        """What has arrived, after waiting a moment if nothing had."""
        with _attempt("be read", "Was it unplugged?"):
            text: str = self._target.read()
        if not text:
            time.sleep(POLL_SECONDS)
        return text.encode("latin-1")


class ChipWhispererRunner(HardwareRunner):
    def __init__(self, board: Flashing, serial: str | None, silence: float | None = None) -> None:
        super().__init__("the ChipWhisperer", board, silence)
        self.serial = serial
        with ChipWhisperer(board, serial):  # a missing one is reported before anything is built
            pass

    @contextmanager
    def connect(self) -> Iterator[Link]:
        with ChipWhisperer(self.board, self.serial) as device:
            yield Link(device.flash, device.read)
