"""Write what a firmware project needs: one header, namespaced sources, CMake and an archive."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mupq import console
from mupq.build.export.identity import Needs
from mupq.build.export.library import export, warn_of
from mupq.cli import options
from mupq.errors import MupqError
from mupq.measure import needs
from mupq.model.schemes import Implementation


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="+", metavar="SET/IMPL", help="a bare set means the fastest for the target"
    )
    parser.add_argument("--out", metavar="DIR", type=Path, required=True)
    options.add_sources(parser)
    options.add_target(parser)
    parser.set_defaults(max_cycles=needs.CYCLE_LIMIT)


def run(arguments: Namespace) -> int:
    catalog = options.catalog(arguments)
    target = options.target(arguments)
    chosen = list(dict.fromkeys(catalog.one(name, target) for name in arguments.names))

    def measure(item: Implementation) -> Needs | None:
        try:
            session, chip = options.simulator_session(arguments)
            return needs.measure(session, chip, item)
        except MupqError as error:
            reason = str(error).partition("\n")[0]
            console.note(f"note: the header gives no stack or flash for {item}: {reason}")
            return None

    prefixes = export(chosen, target, arguments.out, measure)
    print(f"Wrote {arguments.out}. Include pqcortex.h, supply pqcortex_randombytes, and call")
    for item in chosen:
        print(f"  {prefixes[str(item)]}* for {item}")
    if target.ram_code:
        print("For --ram-code, your linker script needs *(.RamFunc*) in its .data section.")
    warn_of(chosen, arguments.names, target)
    return 0
