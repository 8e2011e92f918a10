"""Print the benchmarks/ folder as pqm4's tables."""

from argparse import ArgumentParser, Namespace

from mupq import console
from mupq.errors import MupqError
from mupq.measure.report import pqm4
from mupq.paths import output_dir


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("format", nargs="*", metavar="md|csv")


def run(arguments: Namespace) -> int:
    if arguments.format not in (["md"], ["csv"]):  # status 1, which is pqm4's
        raise MupqError("usage: convert_benchmarks.py md|csv")
    top = output_dir() / "benchmarks"
    print(pqm4.convert(top, markdown=arguments.format == ["md"]), end="")
    for settings in pqm4.settings_in(top):
        console.note(f"note: measured on {console.plain(settings)}")
    return 0
