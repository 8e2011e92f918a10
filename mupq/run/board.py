"""Runs an image on a real board: flash it, then read its serial port."""

import os
import time
from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from mupq.elf import Image
from mupq.errors import Fatal, MupqError
from mupq.model.kinds import DEFAULT_KIND, KINDS
from mupq.model.targets import Flashing
from mupq.run.base import Runner, read_run
from mupq.run.flashers import Flasher
from mupq.run.port import Port
from mupq.run.protocol import LineError, Reader, Transcript

ATTEMPTS = 2
SECONDS_TO_START = 5.0
NONCE_BYTES = 8


class NoStart(LineError):
    """The image never announced itself."""


def stamped(image: Image) -> tuple[bytes, str]:
    """The bytes to flash, and the id they will announce.

    The id ends in a nonce. An adapter may still hold an earlier run of the very same image, and
    no flushing can be sure to have emptied it.
    """
    segments = [segment for segment in image.segments if segment.data]
    base = min(segment.load_address for segment in segments)
    binary = bytearray()
    for segment in sorted(segments, key=lambda segment: segment.load_address):
        binary += b"\xff" * (segment.load_address - base - len(binary)) + segment.data
    start, end = (image.symbol(name) - base for name in ("_image_id_start", "_image_id_end"))
    binary[end - NONCE_BYTES : end] = os.urandom(NONCE_BYTES)
    return bytes(binary), binary[start:end].hex()


@dataclass(frozen=True)
class Link:
    """An open way to a board."""

    flash: Callable[[bytes], bytes]
    """Writes an image and starts it. Returns what the board sent meanwhile."""
    read: Callable[[], bytes]


class HardwareRunner(Runner):
    clock = "board"

    def __init__(self, port: str, board: Flashing, silence: float | None) -> None:
        self.port = port
        self.board = board
        self.silence = silence
        self.wiring = board.wiring

    @abstractmethod
    def connect(self) -> AbstractContextManager[Link]: ...

    @property
    def workers(self) -> int:
        return 1

    def execute(self, image: Path) -> Transcript:
        elf = Image(image)
        kinds = [k for k in KINDS.values() if all(elf.has(op.entry) for op in k.operations)]
        usual = (kinds[0] if kinds else DEFAULT_KIND).patience
        with self.connect() as link:
            for _ in range(ATTEMPTS):
                binary, image_id = stamped(elf)
                listen = partial(self._listen, link, binary, self.silence or usual)
                try:
                    return read_run(elf, listen, image_id)
                except LineError as error:
                    last = error
        message = f"{last}, in each of {ATTEMPTS} attempts"
        wiring = f"Check the wiring ({self.wiring})"
        if isinstance(last, NoStart):
            raise Fatal(f"{message}. {wiring}, and that -u and -p name this board's port and kind.")
        raise MupqError(f"{message}. {wiring}. If the scheme is only slow, raise --timeout.")

    def _listen(self, link: Link, binary: bytes, silence: float, reader: Reader) -> Iterator[bytes]:
        yield link.flash(binary)
        progress, heard_at = reader.progress, time.monotonic()
        while True:
            working = reader.started and not reader.closing
            limit = silence if working else min(silence, SECONDS_TO_START)
            if time.monotonic() - heard_at > limit:
                raise self._silent(reader, limit)
            yield link.read()
            if reader.progress != progress:
                progress, heard_at = reader.progress, time.monotonic()

    def _silent(self, reader: Reader, seconds: float) -> LineError:
        if reader.started:
            return LineError(
                f"the run stopped: nothing readable for {seconds:g} s after {reader.last_line!r}"
            )
        if reader.other_image:
            return NoStart(f"{self.port} carries another image's output, not the one just flashed")
        if reader.received:
            return NoStart(f"{self.port} gave {reader.received:,} bytes of noise and no run")
        return NoStart(f"{self.port} stayed silent for {seconds:g} s after flashing")


class BoardRunner(HardwareRunner):
    """With an ST-LINK and a serial port."""

    def __init__(self, port: str, flasher: Flasher, silence: float | None = None) -> None:
        super().__init__(port, flasher.board, silence)
        self.flasher = flasher
        with Port(port):  # a wrong port is reported before anything is built or flashed
            pass

    @contextmanager
    def connect(self) -> Iterator[Link]:
        with Port(self.port) as port:

            def flash(binary: bytes) -> bytes:
                early = bytearray()
                self.flasher.write(binary, lambda: early.extend(port.read()))
                return bytes(early)

            yield Link(flash, port.read)
