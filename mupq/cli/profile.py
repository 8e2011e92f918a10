"""Show where the cycles of one operation or kernel go, on the simulator."""

import struct
from argparse import ArgumentParser, Namespace
from pathlib import Path

from mupq import console
from mupq.build import App
from mupq.cli import options
from mupq.errors import UsageError, suggest
from mupq.measure import profile, profile_formats
from mupq.model.schemes import Implementation
from mupq.paths import obstacle, write_whole
from mupq.sim import Machine
from mupq.sim.profiler import Profile, profile_run

FORMATS = {"callgrind": profile_formats.callgrind, "speedscope": profile_formats.speedscope}
START = r'# callgrind format|\{"\$schema": "https://www.speedscope.app/'
OPERATION = struct.Struct("<4I")  # struct operation, in firmware/operations.h; `run` comes last


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("implementation", metavar="SET/IMPL")
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--op", help="keypair, encaps (default) or decaps; or sign, verify")
    what.add_argument("--kernel", metavar="NAME", help="a kernel that the manifest lists")
    parser.add_argument(
        "-f",
        "--function",
        metavar="NAME",
        action="append",
        default=[],
        help="list this function's instructions with their stalls",
    )
    for name in FORMATS:
        parser.add_argument(f"--{name}", metavar="FILE", type=Path, help=f"write a {name} file")
    options.add_sources(parser)
    options.add_target(parser)
    options.add_cycle_limit(parser)


def _index(word: str, known: list[str], what: str, item: Implementation) -> int:
    if word not in known:
        hint = suggest(word, known) or f"; it has {', '.join(known) or 'none'}"
        raise UsageError(f"{item} has no {what} '{word}'{hint}")
    return known.index(word)


def run(arguments: Namespace) -> int:
    for name in FORMATS:
        if (path := getattr(arguments, name)) and (reason := obstacle(path, START, "a profile")):
            raise UsageError(reason)
    session, chip = options.simulator_session(arguments)
    item = session.catalog.one(arguments.implementation, session.target)
    if reason := item.lacks(session.target):
        raise UsageError(f"{item} {reason}")
    if arguments.op and arguments.op not in item.scheme.operations:
        item = item.whole
    if arguments.kernel:
        app, what = "kernels", arguments.kernel
        index = _index(what, [name for name, _ in item.parts.kernels], "kernel", item)
    else:
        app, what = "speed", arguments.op or item.scheme.operations[:2][-1]
        index = _index(what, list(item.scheme.operations), "operation", item)

    def record(image: Path) -> Profile:
        with Machine(chip, image) as machine:
            if arguments.kernel:
                return profile_run(machine, f"kernel_{index}", arguments.max_cycles)
            entry = machine.image.symbol("mupq_operations") + index * OPERATION.size
            *_, function = OPERATION.unpack(machine.read(entry, OPERATION.size))
            return profile_run(machine, function, arguments.max_cycles)

    result = session.with_image(item, App(app), record)
    title = f"{item} {what}"
    lines = [line for name in arguments.function for line in profile.listing(result, name)]
    settings = " ".join((session.target.platform.name, *session.target.settings))
    print(f"{title}: {result.cycles:,} {session.target.platform.core.model_cycles} ({settings})")
    if not lines:
        console.show(profile.function_table(result))
        lines = ["", *profile.stall_lines(result.sites)]
    print("\n".join(lines))
    for name, render in FORMATS.items():
        if path := getattr(arguments, name):
            write_whole(path, render(result, title))
    return 0
