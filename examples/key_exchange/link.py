"""Framed messages to and from the board, over a serial port or the simulator's UART."""

import struct
from binascii import crc_hqx
from enum import IntEnum
from typing import Protocol

from mupq.errors import MupqError
from mupq.run.port import POLL_SECONDS
from mupq.sim import Machine

START = b"\xa5"
PATIENCE_SECONDS = 3
BOARD_HZ = 24_000_000
LONGEST_PAYLOAD = 2048


class Kind(IntEnum):
    HELLO = 1
    READY = 2
    OFFER = 3
    ANSWER = 4
    PROOF = 5
    AGREED = 6
    FAILED = 7


class Line(Protocol):
    def read(self) -> bytes:
        """What has arrived, after waiting up to POLL_SECONDS."""

    def write(self, data: bytes) -> None: ...


class SimulatedLine:
    """The board runs only while the host waits for it, so time is the board's own."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine

    def read(self) -> bytes:
        self.machine.run(int(POLL_SECONDS * BOARD_HZ))
        return self.machine.uart_read()

    def write(self, data: bytes) -> None:
        self.machine.uart_write(data)


def frame(kind: Kind, payload: bytes) -> bytes:
    body = struct.pack(">BH", kind, len(payload)) + payload
    return START + body + struct.pack(">H", crc_hqx(body, 0xFFFF))


class Link:
    def __init__(self, line: Line) -> None:
        self.line = line
        self._pending = b""

    def send(self, kind: Kind, payload: bytes) -> None:
        self.line.write(frame(kind, payload))

    def receive(self, kind: Kind, length: int) -> bytes:
        for _ in range(16 * LONGEST_PAYLOAD):  # of noise, such as an earlier image's output
            if self._take(1, f"the board sent no {kind.name}") == START:
                break
        else:
            raise MupqError("the line carries only noise")
        truncated = f"the board's {kind.name} was truncated"
        header = self._take(3, truncated)
        found, size = struct.unpack(">BH", header)
        if size > LONGEST_PAYLOAD or (found != Kind.FAILED and (found, size) != (kind, length)):
            raise MupqError(f"the board sent something else than its {kind.name}")
        rest = self._take(size + 2, truncated)
        if crc_hqx(header + rest, 0xFFFF):
            raise MupqError(f"the board's {kind.name} was damaged")
        if found == Kind.FAILED:
            raise MupqError(f"the board gave up: {rest[:-2].decode(errors='replace')}")
        return rest[:-2]

    def _take(self, count: int, problem: str) -> bytes:
        silent = 0
        while len(self._pending) < count:
            data = self.line.read()
            self._pending += data
            silent = 0 if data else silent + 1
            if silent * POLL_SECONDS > PATIENCE_SECONDS:
                self._pending = b""
                raise MupqError(f"{problem}: the line was silent for {PATIENCE_SECONDS} s")
        taken, self._pending = self._pending[:count], self._pending[count:]
        return taken
