"""A board's serial port, with errors that give their remedy."""

import errno
import os
import stat
from contextlib import AbstractContextManager
from pathlib import Path

import serial

from mupq.errors import Fatal

BAUD = 38400
POLL_SECONDS = 0.05


class Port(AbstractContextManager["Port"]):
    def __init__(self, name: str) -> None:
        self.name = name
        path = Path(name)
        if not path.exists():
            found = sorted([*Path("/dev").glob("ttyUSB*"), *Path("/dev").glob("ttyACM*")])
            hint = f"try {', '.join(map(str, found))}" if found else "plug in the serial adapter"
            raise Fatal(f"the serial port {name} does not exist: {hint}")
        not_serial = Fatal(f"{name} is not a serial port: give one such as /dev/ttyUSB0")
        if not stat.S_ISCHR(path.stat().st_mode):
            raise not_serial
        try:
            self._serial = serial.Serial(name, BAUD, timeout=POLL_SECONDS, exclusive=True)
        except serial.SerialException as error:
            if error.errno in (errno.EACCES, errno.EPERM):
                raise Fatal(
                    f"no permission to open {name}: run `sudo usermod -aG dialout $USER`, "
                    "then log in again"
                ) from error
            if error.errno in (errno.EAGAIN, errno.EBUSY):
                raise Fatal(f"{name} is in use: close the other program that reads it") from error
            if error.errno is None:  # it opened, but took no terminal settings
                raise not_serial from error
            raise Fatal(f"cannot open {name}: {os.strerror(error.errno)}") from error

    def __exit__(self, *_: object) -> None:
        self._serial.close()

    def read(self) -> bytes:
        """What has arrived, after waiting a moment for anything to."""
        try:
            return self._serial.read(max(self._serial.in_waiting, 1))
        except OSError as error:
            raise self._lost() from error

    def write(self, data: bytes) -> None:
        try:
            self._serial.write(data)
        except OSError as error:
            raise self._lost() from error

    def _lost(self) -> Fatal:
        return Fatal(f"{self.name} was unplugged, or another program is reading it")
