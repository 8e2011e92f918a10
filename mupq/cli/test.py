"""Check that each implementation works, keeps to its buffers, and rejects what it should."""

from argparse import ArgumentParser, Namespace

from mupq.checks import functional
from mupq.cli import options
from mupq.model.kind import Effort


def configure(parser: ArgumentParser) -> None:
    options.add_all(parser)
    options.add_seed(parser)
    parser.add_argument(
        "--rounds",
        metavar="N",
        type=options.positive,
        help="rounds to find rare failures (default: up to 460 on the simulator; --quick: none)",
    )
    sweep = parser.add_mutually_exclusive_group()
    for flag, value, text in (
        ("--quick", Effort.QUICK, "alter the ciphertext only near its fields' edges"),
        ("--every-byte", Effort.EVERY_BYTE, "flip every ciphertext bit, however long it takes"),
    ):
        sweep.add_argument(flag, dest="sweep", action="store_const", const=value, help=text)


def run(arguments: Namespace) -> int:
    session, chosen = options.open_session(arguments)
    sweep = arguments.sweep or Effort.USUAL
    return session.perform(
        [functional.job(session, item, sweep, arguments.rounds) for item in chosen]
    )
