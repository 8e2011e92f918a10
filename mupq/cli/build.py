"""Build the five images of each selected implementation, into elf/ and bin/."""

from argparse import ArgumentParser, Namespace

from mupq.build import goals
from mupq.cli import options


def configure(parser: ArgumentParser) -> None:
    options.add_all(parser)


def run(arguments: Namespace) -> int:
    chosen = options.selection(arguments, options.catalog(arguments))
    maker = goals.Maker(options.target(arguments), arguments.iterations, chosen)
    return maker.make(["all"])
