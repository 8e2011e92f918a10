"""Write what a firmware project needs: one header, namespaced sources, CMake and an archive."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mupq import console
from mupq.build.export import export
from mupq.cli import options
from mupq.model.modules import fallback_note


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="+", metavar="SET/IMPL", help="a bare set means the fastest for the target"
    )
    parser.add_argument("--out", metavar="DIR", type=Path, required=True)
    options.add_sources(parser)
    options.add_target(parser)


def run(arguments: Namespace) -> int:
    catalog = options.catalog(arguments)
    target = options.target(arguments)
    chosen = list(dict.fromkeys(catalog.one(name, target) for name in arguments.names))
    prefixes = export(chosen, target, arguments.out)
    if note := fallback_note(target, chosen):
        console.note(note)
    print(f"Wrote {arguments.out}. Include pqcortex.h, supply pqcortex_randombytes, and call")
    for item in chosen:
        print(f"  {prefixes[str(item)]}* for {item}")
        if item.is_reference and not item.drop_in and item.scheme.name in arguments.names:
            console.note(f"note: {target} has no tuned {item.scheme.name}, and gets portable C")
        if item.aligned and not item.drop_in:
            console.note(f"note: {item} needs its buffers on word boundaries")
        if item.scheme.warning:
            console.note(f"warning: {item.scheme.name}: {item.scheme.warning}")
    return 0
