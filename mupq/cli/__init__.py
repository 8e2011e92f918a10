"""The `pqcortex` command. A subcommand is a module here, with `configure` and `run`."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from mupq.errors import MupqError, UsageError, suggest
from mupq.paths import explain

COMMANDS = {
    "list": "show the schemes and their implementations",
    "doctor": "check the toolchain, and a board's flasher, probe, port and wiring",
    "test": "check that each implementation works, and rejects what it should",
    "testvectors": "compare each implementation with the host and with known answers",
    "bench": "measure cycles, stack, hashing share and code size",
    "kernels": "measure the building blocks that a manifest lists",
    "ct": "check that no branch, address or division depends on a secret",
    "prove": "prove that the kernels meet their contracts for every input",
    "profile": "show where the cycles go, by function and by instruction",
    "call": "time one function of your own file, and check it for constant time",
    "debug": "run an implementation under GDB, and stop where its test fails",
    "polymul": "write the fastest multiplier for a power-of-two modulus",
    "report": "write stored results as Markdown, CSV or one HTML page",
    "table": "write chosen results as a LaTeX table, with ratios to a baseline",
    "plot": "draw chosen results as a figure, in SVG or for LaTeX",
    "compare": "show what changed between two runs or git revisions, or between board and model",
    "export": "write schemes as a library for your own firmware",
    "new": "write a skeleton for a scheme of your own",
    "monitor": "show what a board sends",
    "build": "build the five images of each implementation",
    "make": "build one of pqm4's make targets",
    "convert": "print benchmarks/ as pqm4's tables",
}
RUN_SCHEMES = ("test", "testvectors", "bench", "kernels", "ct", "make")
"""The commands whose status says whether a scheme failed."""
INTERRUPTED = 130


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see `{self.prog} --help`)")

    def parse(self, arguments: Sequence[str]) -> argparse.Namespace:
        """Options and bare words may come in any order."""
        parsed, unknown = self.parse_known_intermixed_args(arguments)
        for word in unknown:
            hint = suggest(word.partition("=")[0], self._option_string_actions)
            self.error(f"unknown argument '{word}'{hint}")
        return parsed


def usage() -> str:
    rows = "".join(f"  {name:<12} {summary}\n" for name, summary in COMMANDS.items())
    return f"usage: pqcortex COMMAND [ARGUMENTS]\n\n{rows}\n`pqcortex COMMAND --help` says more."


def dispatch(arguments: Sequence[str]) -> int:
    if not arguments:
        raise UsageError(f"no command\n{usage()}")
    name, *rest = arguments
    if name in ("-h", "--help", "help"):
        print(usage())
        return 0
    if name == "--version":
        print(f"pqcortex {import_module('importlib.metadata').version('pqcortex')}")
        return 0
    if name not in COMMANDS:
        raise UsageError(f"unknown command '{name}'{suggest(name, COMMANDS)}")
    command = import_module(f"{__name__}.{name}")
    parser = Parser(prog=f"pqcortex {name}", description=command.__doc__, allow_abbrev=False)
    command.configure(parser)
    parsed = parser.parse(rest)
    try:
        status = int(command.run(parsed))
    except MupqError as error:
        if name != "profile" or isinstance(error, UsageError):  # it gives no verdicts
            raise
        raise MupqError(f"{error}\n{_recipe(arguments, parsed)}") from error
    if status and name in RUN_SCHEMES:
        import_module("mupq.console").note(_recipe(arguments, parsed))
    return status


def _recipe(arguments: Sequence[str], parsed: argparse.Namespace) -> str:
    return str(import_module(f"{__name__}.repeat").recipe(arguments, parsed))


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name may not fit the terminal's encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        status = dispatch(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
        return status
    except MupqError as error:
        print(f"pqcortex: {error}", file=sys.stderr)
        return error.status
    except KeyboardInterrupt:
        print("pqcortex: interrupted", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:  # as in `pqcortex list | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        print(f"pqcortex: {explain(error)}", file=sys.stderr)
        return 1
    finally:
        signal.signal(signal.SIGTERM, previous)
