"""What `table` and `plot` share: the choice of results, and where their text goes."""

import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Mapping
from pathlib import Path

from mupq import console
from mupq.errors import MupqError, UsageError
from mupq.measure import results
from mupq.measure.results import Result
from mupq.paths import is_stream, obstacle, output_dir, write_whole


def words(text: str) -> list[str]:
    """Split at commas. One inside a name is written with a space after it, as in prose."""
    return [word for word in re.split(r",(?! )", text) if word]


def _label(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9:._/+-]*", text):
        raise ArgumentTypeError(f"'{text}' is no label: use letters, digits and :._/+-")
    return text


def add_files(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", type=Path, help="files or folders (default: results/)"
    )
    parser.add_argument("--out", metavar="FILE", type=Path, help="default: standard output")


def add_choices(parser: ArgumentParser, formats: Mapping[str, str]) -> None:
    add_files(parser)
    parser.add_argument("-f", "--format", choices=formats, help="default: as --out ends")
    for name, text in (
        ("rows", "such as ml-kem-*/m4fspeed,m4fspeed@pqm4=Title (default: all)"),
        ("columns", "such as cycles,stack:sign,max-stack,code,kernels:ntt"),
    ):
        parser.add_argument(
            f"--{name}", metavar="A,B", type=words, action="extend", default=[], help=text
        )
    parser.add_argument("--caption", default="", help="goes before the conditions, unescaped")
    parser.add_argument("--label", type=_label, default="", help="for LaTeX's \\ref")


def load(arguments: Namespace) -> list[Result]:
    stored = output_dir() / "results"
    if not arguments.files and not stored.is_dir():
        raise MupqError(f"there are no results in {stored}; run `pqcortex bench` first")
    return results.load_all(arguments.files or [stored])


def chosen_format(arguments: Namespace, formats: Mapping[str, str], what: str) -> str:
    """`formats` has how a file of each begins. The first is the default."""
    out, default = arguments.out, next(iter(formats))
    ending = out.suffix.lower()[1:] if out else ""
    name = arguments.format or (ending if ending in formats else default)
    if out and not is_stream(out):
        if ending == "json" or not (arguments.format or ending in formats):
            endings = ", ".join(f".{known}" for known in formats)
            raise UsageError(f"--out needs a file that ends in one of {endings}, not {out}")
        if reason := obstacle(out, "|".join(formats.values()), what):
            raise UsageError(reason)
    return str(name)


def write(out: Path | None, text: str) -> None:
    if out:
        write_whole(out, text)
        console.note(f"Wrote {out}")
    else:
        sys.stdout.write(text)
