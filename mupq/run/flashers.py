"""Writing an image to a board, with st-flash or OpenOCD."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from mupq.errors import Fatal
from mupq.jobs import checkpoint
from mupq.model.targets import Flashing

PACKAGES = {"st-flash": "stlink-tools", "openocd": "openocd"}
FLASH_START = 0x08000000
ATTEMPTS = 3
SECONDS_TO_CONNECT = 15.0
BYTES_A_SECOND = 10_000
"""Well below what a probe manages, erasing and verifying included."""

NO_PROBE = (
    "Plug in the board's ST-LINK USB port with a cable that carries data, and check that udev "
    "rules give you access to it."
)
_NO_CHIP = r"(Failed|unable) to connect to (the )?target|Unable to reset target"
_UNDER_RESET = {
    "st-flash": "try MUPQ_ST_FLASH_ARGS=--connect-under-reset",
    "openocd": "hold the board's reset button until OpenOCD starts",
}
# The first match counts. OpenOCD ends all of these with "OpenOCD init failed", which says nothing.
_ADVICE = {
    r"unable to claim|claim interface failed": (
        "Another program has the probe: close any debugger or st-util."
    ),
    _NO_CHIP: "The probe cannot reach the chip: fit both ST-LINK jumpers, or {under_reset}.",
    r"find any ST-Link|open failed": NO_PROBE + "{serial}",
    r"Verif\w+ (of flash )?failed|stlink_fwrite_flash|Programming Failed": (
        "The write did not take: check that -p names this board, and that its flash is not "
        "write-protected."
    ),
}


@dataclass(frozen=True)
class Flasher:
    program: str
    board: Flashing
    probe: str | None = None
    """The probe's serial number, where there are several."""

    @staticmethod
    def find(program: str | None, board: Flashing, probe: str | None = None) -> "Flasher":
        """The flasher asked for, or else the first that is installed."""
        for candidate in [program] if program else PACKAGES:
            if shutil.which(candidate):
                return Flasher(candidate, board, probe)
        missing = program or "st-flash"
        raise Fatal(
            f"{missing} was not found on PATH. "
            f"On Debian or Ubuntu: sudo apt-get install {PACKAGES[missing]}"
        )

    def command(self, binary: Path) -> list[str]:
        if self.program == "st-flash":
            extra = os.environ.get("MUPQ_ST_FLASH_ARGS", "").split()
            probe = ["--serial", self.probe] if self.probe else []
            return [
                "st-flash",
                *probe,
                *extra,
                "--reset",
                "write",
                str(binary),
                f"{FLASH_START:#x}",
            ]
        return self.openocd(f"program {{{binary}}} {FLASH_START:#x} verify reset exit")

    def openocd(self, *work: str) -> list[str]:
        # OpenOCD would listen on three network ports, which we do not need.
        steps = [f"{server}_port disabled" for server in ("gdb", "telnet", "tcl")]
        if self.probe:  # OpenOCD 0.11 has only the second command, and 0.12 deprecates it
            serial = f"{{{self.probe}}}"
            steps.append(f"if {{[catch {{adapter serial {serial}}}]}} {{hla_serial {serial}}}")
        steps += [*self.board.openocd_steps, *work]
        options = [word for step in steps for word in ("-c", step)]
        return ["openocd", "-f", self.board.openocd_script, *options]

    def write(self, binary: bytes, wait: Callable[[], None]) -> None:
        """Flash and reset. `wait` is called over and over meanwhile, and should take a moment."""
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "image.bin")
            file.write_bytes(binary)
            limit = SECONDS_TO_CONNECT + len(binary) / BYTES_A_SECOND
            for _ in range(ATTEMPTS):
                status, said = _run(self.command(file), limit, wait)
                if status == 0:
                    return
        attempts = f"in each of {ATTEMPTS} attempts"
        if status is None:
            advice = "Unplug the board and plug it in again."
            raise self.failure(f"hung for {limit:.0f} s, {attempts}", said, advice)
        raise self.failure(f"failed with status {status}, {attempts}", said)

    def failure(self, problem: str, said: str, advice: str = "") -> Fatal:
        words = "".join(f"  {line}\n" for line in said.strip().splitlines()[-12:])
        return Fatal(f"{self.program} {problem}:\n{words}{advice or self._advice(said)}")

    def _advice(self, said: str) -> str:
        known = (text for pattern, text in _ADVICE.items() if re.search(pattern, said, re.I))
        serial = " --probe must be as `st-info --probe` shows it, capitals included."
        return next(known, "`pqcortex doctor` checks the set-up step by step.").format(
            under_reset=_UNDER_RESET[self.program], serial=serial * bool(self.probe)
        )


def _run(command: list[str], limit: float, wait: Callable[[], None]) -> tuple[int | None, str]:
    """The status, or None past the limit, and both streams: st-flash reports errors on either."""
    deadline = time.monotonic() + limit
    with tempfile.TemporaryFile() as output:
        child = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True
        )
        try:
            while (status := child.poll()) is None and time.monotonic() < deadline:
                checkpoint()
                wait()
        finally:
            if child.poll() is None:
                os.killpg(child.pid, signal.SIGKILL)
                child.wait()
        output.seek(0)
        return status, output.read().decode(errors="replace")


@dataclass(frozen=True)
class Probe:
    serial: str
    chip_id: int
    """0 if the probe reaches no chip."""


def find_probes() -> list[Probe]:
    """What st-info sees. Versions 1.7 and 1.8 pad the chip id differently."""
    status, said = _run(["st-info", "--probe"], SECONDS_TO_CONNECT, lambda: time.sleep(0.02))
    if status != 0:
        raise Fatal(f"st-info --probe {'failed' if status else 'hung'}: {said.strip()}")
    serials = re.findall(r"^\s*serial:\s*(\S*)", said, re.M)
    chips = re.findall(r"^\s*chipid:\s*(0x[0-9a-fA-F]+)", said, re.M)
    return [Probe(serial, int(chip, 16)) for serial, chip in zip(serials, chips, strict=False)]
