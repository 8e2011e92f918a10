"""A board with no serial adapter: OpenOCD flashes it, then passes on its ring buffer (RTT)."""

import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from mupq.elf import Image
from mupq.errors import Fatal
from mupq.jobs import checkpoint
from mupq.run import flashers
from mupq.run.board import HardwareRunner, Link
from mupq.run.flashers import Flasher
from mupq.run.gdb import LOOPBACK
from mupq.run.port import POLL_SECONDS
from mupq.run.protocol import Transcript

PORT = "rtt"
"""What -u calls it."""
BLOCK_ID = "pqcortex RTT"


def _free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        return int(probe.getsockname()[1])


class RttRunner(HardwareRunner):
    def __init__(self, flasher: Flasher, silence: float | None = None) -> None:
        super().__init__("the probe's RTT channel", flasher.board, silence)
        self.flasher = flasher
        self.wiring = "the ST-LINK's USB port alone"
        self._block = (0, 0)

    def execute(self, image: Path) -> Transcript:
        block = Image(image).entry("hal_rtt")
        self._block = block.address, block.size
        return super().execute(image)

    def command(self, port: int) -> list[str]:
        """It attaches to the running chip, whose start-up code has by then written the block."""
        return self.flasher.openocd(
            f"bindto {LOOPBACK}",
            "init",
            f'rtt setup {self._block[0]:#x} {self._block[1]} "{BLOCK_ID}"',
            "rtt start",
            "rtt polling_interval 10",
            f"rtt server start {port} 0",
        )

    @contextmanager
    def connect(self) -> Iterator[Link]:
        with ExitStack() as attached:
            channels: list[socket.socket] = []

            def flash(binary: bytes) -> bytes:
                attached.close()
                self.flasher.write(binary, lambda: time.sleep(POLL_SECONDS))
                channels[:] = [attached.enter_context(self._channel())]
                return b""

            def read() -> bytes:
                try:
                    if data := channels[0].recv(1 << 16):
                        return data
                except TimeoutError:
                    return b""
                except ConnectionError:
                    pass
                raise Fatal("OpenOCD stopped during the run: was the probe unplugged?")

            yield Link(flash, read)

    @contextmanager
    def _channel(self) -> Iterator[socket.socket]:
        port, deadline = _free_port(), time.monotonic() + flashers.SECONDS_TO_CONNECT
        with (
            tempfile.TemporaryFile() as log,
            subprocess.Popen(
                self.command(port), stdin=subprocess.DEVNULL, stdout=log, stderr=log
            ) as openocd,
        ):
            try:
                while openocd.poll() is None and time.monotonic() < deadline:
                    checkpoint()
                    with socket.socket() as channel:
                        channel.settimeout(POLL_SECONDS)
                        if channel.connect_ex((LOOPBACK, port)) == 0:
                            yield channel
                            return
                    time.sleep(POLL_SECONDS)
                log.seek(0)
                said = log.read().decode(errors="replace")
                raise self.flasher.failure("opened no RTT channel", said)
            finally:
                openocd.kill()
