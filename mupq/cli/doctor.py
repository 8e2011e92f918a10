"""Check the toolchain and then, for a board, the flasher, probe, chip, port and wiring.

With -u, a short test image is flashed. Without -u or --run-on board, no board is needed, and a
missing one is not a failure."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import replace

from mupq.cli import options
from mupq.errors import MupqError
from mupq.run.doctor import BoardChecks, ChipWhispererChecks, NotChecked, check_toolchain


def configure(parser: ArgumentParser) -> None:
    options.add_target(parser)
    options.add_runner(parser)


def _step(name: str, check: Callable[[], str], failure: str = "FAILED") -> bool:
    try:
        mark, text = "ok", check()
    except NotChecked as reason:
        mark, text = "skipped", str(reason)
    except MupqError as error:
        mark, text = failure, str(error)
    print(f"{mark:<8} {name:<10} {text}", flush=True)
    return mark != failure


def run(arguments: Namespace) -> int:
    target = options.target(arguments)
    plain = replace(target, rtt=False)
    if not _step("toolchain", lambda: check_toolchain(plain, options.emulator(arguments, plain))):
        return 1
    wanted = options.wants_board(arguments, target)
    if target.platform.flashing is None:
        return 0
    flashing = target.platform.flashing
    board = (
        ChipWhispererChecks(target, flashing, arguments.probe, wanted)
        if flashing.chipwhisperer
        else BoardChecks(target, flashing, arguments.flasher, arguments.probe, arguments.uart)
    )
    failure = "FAILED" if wanted else "missing"
    reaches_chip = (
        _step("flasher", board.flasher, failure)
        and _step("probe", board.probe, failure)
        and _step("chip id", board.chip, failure)
    )
    has_port = not isinstance(board, BoardChecks) or _step("port", board.port)
    if has_port and reaches_chip and _step("wiring", board.wiring):
        return 0
    if not wanted:
        print("The simulator needs no board, so everything else is ready.")
    return int(wanted)
