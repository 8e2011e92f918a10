"""Show the schemes, their sizes in bytes, and their implementations."""

from argparse import ArgumentParser, Namespace

from mupq import console
from mupq.cli import options
from mupq.model.schemes import Implementation, Scheme
from mupq.model.targets import platform_named


def configure(parser: ArgumentParser) -> None:
    options.add_selection(parser)
    parser.add_argument("-p", "--platform", help="only what has the instructions to run there")


def run(arguments: Namespace) -> int:
    platform = platform_named(arguments.platform) if arguments.platform else None
    schemes: dict[Scheme, list[Implementation]] = {}
    for item in options.selection(arguments, options.catalog(arguments)):
        if not (platform and item.lacks(platform)):
            schemes.setdefault(item.scheme, []).append(item)
    sent = "/".join(dict.fromkeys(list(scheme.kind.size_titles)[-1] for scheme in schemes))
    table = console.new_table(
        "set", "family", "implementations", "kind", "level", "pk", "sk", sent, left=4
    )
    warnings: dict[str, list[str]] = {}
    for scheme, items in schemes.items():
        table.add_row(
            scheme.name,
            scheme.family or f"(from {scheme.origin})",
            " ".join(item.name for item in items),
            scheme.kind.title + scheme.kind.securities[scheme.security],
            str(scheme.level or "-"),
            *(f"{size:,}" for size in (scheme.sizes or ())[:3]),
        )
        if scheme.warning:
            warnings.setdefault(scheme.warning, []).append(scheme.name)
    console.show(table)
    for warning, names in warnings.items():
        print(f"\n{', '.join(names)}: {warning}")
    return 0
