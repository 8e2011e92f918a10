"""Show what arrives on a board's serial port, until Ctrl-C. Nothing is flashed."""

import math
import sys
import time
from argparse import ArgumentParser, Namespace

from mupq import console
from mupq.cli import options
from mupq.run.port import BAUD, Port

_PRINTABLE = bytes(c if 32 <= c < 127 or c in b"\t\n" else ord("?") for c in range(256))


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("-u", "--uart", metavar="PORT", required=True)
    parser.add_argument("--seconds", type=options.positive, help="stop after this long")


def run(arguments: Namespace) -> int:
    with Port(arguments.uart) as port:
        console.note(f"{port.name} at {BAUD} baud. Press the board's reset button; Ctrl-C ends.")
        deadline = time.monotonic() + (arguments.seconds or math.inf)
        while time.monotonic() < deadline:
            sys.stdout.write(port.read().translate(_PRINTABLE, b"\r").decode())
            sys.stdout.flush()
    return 0
