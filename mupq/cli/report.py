"""Write stored results as Markdown, CSV or one self-contained HTML page.

Several files, such as the parts of a run made with --shard, are merged."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mupq.cli import choosing
from mupq.errors import UsageError
from mupq.measure.report import page, text
from mupq.paths import is_stream, obstacle

WRITERS = {"md": text.markdown, "csv": text.comma_separated, "html": page.page}
ENDINGS = {f".{name}": name for name in WRITERS} | {".htm": "html"}
ENDINGS |= dict.fromkeys(("", ".markdown", ".txt"), "md")
START = r"# pqcortex results|scheme,implementation,origin,|(?s:<!doctype html>.*<title>pqcortex )"


def configure(parser: ArgumentParser) -> None:
    choosing.add_files(parser)
    parser.add_argument(
        "-f", "--format", choices=WRITERS, help="default: as --out ends, or else md"
    )


def _format(out: Path | None, chosen: str | None) -> str:
    if not out or is_stream(out):
        return chosen or ENDINGS.get(out.suffix.lower() if out else "", "md")
    ending = out.suffix.lower()
    if ending == ".json" or out.is_dir():
        raise UsageError(f"--out needs a file that ends in .md, .csv or .html, not {out}")
    if not chosen and ending == ".tex":
        raise UsageError("LaTeX comes from `pqcortex table` and `pqcortex plot`")
    if not chosen and ending not in ENDINGS:
        raise UsageError(f"no format ends in {ending}: use .md, .csv or .html, or give --format")
    if reason := obstacle(out, START, "a report"):
        raise UsageError(reason)
    return chosen or ENDINGS[ending]


def run(arguments: Namespace) -> int:
    writer = WRITERS[_format(arguments.out, arguments.format)]
    choosing.write(arguments.out, writer(choosing.load(arguments)))
    return 0
