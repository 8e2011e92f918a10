"""Show the schemes, their sizes in bytes, and their implementations."""

import os
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from mupq import console
from mupq.build import App, Order, Workshop
from mupq.cli import options
from mupq.errors import MupqError
from mupq.measure.bench import buffer_sizes
from mupq.model.schemes import Implementation, Scheme
from mupq.model.targets import Target, platform_named

SIZES = App("sizes")


def configure(parser: ArgumentParser) -> None:
    options.add_selection(parser)
    parser.add_argument("-p", "--platform", help="only what has the instructions to run there")


def _compiled_sizes(schemes: dict[Scheme, list[Implementation]]) -> dict[Scheme, list[int]]:
    """A drop-in's are macros, which only the compiler can work out. With none, they stay blank."""
    target = Target(cross_prefix=os.environ.get("CROSS_PREFIX") or Target.cross_prefix)
    found: dict[Scheme, list[int]] = {}
    waiting = {scheme: list(items) for scheme, items in schemes.items() if not scheme.sizes}
    workshop = Workshop()
    with suppress(MupqError, OSError):
        while orders := {
            s: Order(target, left.pop(), SIZES) for s, left in waiting.items() if left
        }:
            workshop.build(orders.values())
            for scheme, order in orders.items():
                with suppress(MupqError):
                    found[scheme] = list(buffer_sizes(workshop.get(order), scheme.kind).values())
                    del waiting[scheme]
    return found


def run(arguments: Namespace) -> int:
    platform = platform_named(arguments.platform) if arguments.platform else None
    schemes: dict[Scheme, list[Implementation]] = {}
    chosen = options.selection(arguments, options.catalog(arguments))
    for item in chosen:
        if not (item.is_stand_in or (platform and item.lacks(platform))):
            schemes.setdefault(item.scheme, []).append(item)
    sent = "/".join(dict.fromkeys(list(scheme.kind.size_titles)[-1] for scheme in schemes))
    table = console.new_table(
        "set", "family", "implementations", "kind", "level", "pk", "sk", sent, left=4
    )
    sizes = _compiled_sizes(schemes)
    warnings: dict[str, list[str]] = {}
    for scheme, items in schemes.items():
        table.add_row(
            scheme.name,
            scheme.family or f"(from {scheme.origin})",
            " ".join(item.name for item in items),
            scheme.kind.title + scheme.kind.securities[scheme.security],
            str(scheme.level or "-"),
            *(f"{size:,}" for size in [*(scheme.sizes or ()), *sizes.get(scheme, [])][:3]),
        )
        if scheme.warning:
            warnings.setdefault(scheme.warning, []).append(scheme.name)
    console.show(table)
    for warning, names in warnings.items():
        print(f"\n{', '.join(names)}: {warning}")
    for problem in dict.fromkeys(item.problem for item in chosen if item.problem):
        console.note(problem)
    return int(any(item.is_stand_in for item in chosen))
