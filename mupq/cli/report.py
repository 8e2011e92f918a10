"""Write stored results as Markdown, CSV or one self-contained HTML page.

Several files, such as the parts of a run made with --shard, are merged."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from mupq import console
from mupq.errors import MupqError, UsageError
from mupq.measure import results
from mupq.measure.report import page, text
from mupq.paths import is_stream, obstacle, output_dir, write_whole

WRITERS = {"md": text.markdown, "csv": text.comma_separated, "html": page.page}
ENDINGS = {f".{name}": name for name in WRITERS} | {".htm": "html"}
ENDINGS |= dict.fromkeys(("", ".markdown", ".txt"), "md")
START = r"# pqcortex results|scheme,implementation,origin,|(?s:<!doctype html>.*<title>pqcortex )"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", type=Path, help="files or folders (default: results/)"
    )
    parser.add_argument(
        "-f", "--format", choices=WRITERS, help="default: as --out ends, or else md"
    )
    parser.add_argument("--out", metavar="FILE", type=Path, help="default: standard output")


def _format(out: Path | None, chosen: str | None) -> str:
    if not out or is_stream(out):
        return chosen or ENDINGS.get(out.suffix.lower() if out else "", "md")
    ending = out.suffix.lower()
    if ending == ".json" or out.is_dir():
        raise UsageError(f"--out needs a file that ends in .md, .csv or .html, not {out}")
    if not chosen and ending not in ENDINGS:
        raise UsageError(f"no format ends in {ending}: use .md, .csv or .html, or give --format")
    if reason := obstacle(out, START, "a report"):
        raise UsageError(reason)
    return chosen or ENDINGS[ending]


def run(arguments: Namespace) -> int:
    out, stored = arguments.out, output_dir() / "results"
    if not arguments.files and not stored.is_dir():
        raise MupqError(f"there are no results in {stored}; run `pqcortex bench` first")
    writer = WRITERS[_format(out, arguments.format)]
    report = writer(results.load_all(arguments.files or [stored]))
    if out:
        write_whole(out, report)
        console.note(f"Wrote {out}")
    else:
        sys.stdout.write(report)
    return 0
