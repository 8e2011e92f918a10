"""Runners whose machine is a child process: the host itself, and QEMU."""

import os
import select
import signal
import subprocess
import tempfile
import time
from collections.abc import Generator, Sequence
from contextlib import closing
from pathlib import Path

from mupq.build.toolchain import require
from mupq.elf import Image
from mupq.errors import MupqError
from mupq.run.base import Runner, read_run, without_errors
from mupq.run.protocol import Transcript

DEFAULT_SILENCE = 120.0
POLL_SECONDS = 0.1


def _output(
    name: str, command: Sequence[str | Path], feed: bytes, silence: float
) -> Generator[bytes, None, None]:
    """What a command prints, as it comes. Closing the iterator ends the process."""
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stderr:
        stdin.write(feed)
        stdin.seek(0)
        with subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE, stderr=stderr) as child:
            assert child.stdout
            try:
                heard_at = time.monotonic()
                while time.monotonic() - heard_at < silence:
                    if not select.select([child.stdout], [], [], POLL_SECONDS)[0]:
                        yield b""
                    elif chunk := os.read(child.stdout.fileno(), 1 << 16):
                        heard_at = time.monotonic()
                        yield chunk
                    else:
                        break
                else:
                    raise MupqError(
                        f"{name} was silent for {silence:g} s: an endless loop? "
                        "If the scheme is only slow, raise --timeout"
                    )
                status = child.wait()
            finally:
                child.kill()
        stderr.seek(0)
        said = stderr.read(4000).decode(errors="replace").strip()
    how = signal.strsignal(-status) if status < 0 else f"status {status}"
    raise MupqError(f"{name} ended early ({how})" + (f":\n{said}" if said else ""))


class HostRunner(Runner):
    def __init__(self, silence: float = DEFAULT_SILENCE) -> None:
        self.silence = silence

    def execute(self, image: Path) -> Transcript:
        return self.ask(image, b"")

    def ask(self, program: Path, feed: bytes) -> Transcript:
        """Run a program with `feed` as its standard input."""
        with closing(_output("the host reference", [program], feed, self.silence)) as chunks:
            transcript = read_run(None, lambda _: chunks)
        try:
            return without_errors(transcript)
        except MupqError as error:
            raise MupqError(f"on the host, {error}") from None


class QemuRunner(Runner):
    def __init__(
        self, machine: str, silence: float = DEFAULT_SILENCE, options: Sequence[str] = ()
    ) -> None:
        self.command = [require("qemu-system-arm", "qemu-system-arm"), "-M", machine, *options]
        self.command += ["-display", "none", "-monitor", "none", "-serial", "stdio", "-nic", "none"]
        self.silence = silence

    def execute(self, image: Path) -> Transcript:
        with closing(
            _output("QEMU", [*self.command, "-kernel", image], b"", self.silence)
        ) as chunks:
            return read_run(Image(image), lambda _: chunks)
