"""Draw stored results as a figure for a paper: bars, or with --against, points."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from mupq import console
from mupq.cli import choosing
from mupq.errors import UsageError
from mupq.measure.report import columns, drawing, latex, paper, plots, rows
from mupq.measure.report.columns import Column
from mupq.measure.results import Result

FORMATS = {"svg": drawing.SVG_START, "tex": latex.START}


def configure(parser: ArgumentParser) -> None:
    choosing.add_choices(parser, FORMATS)
    parser.add_argument("--against", metavar="COLUMN", help="the other axis, such as max-stack")


def _title(shown: Sequence[Column]) -> str:
    if len({column.group for column in shown}) > 1:
        raise UsageError("the columns of a plot are added up, so they must be of one quantity")
    return ": ".join(filter(None, [shown[0].group, " + ".join(column.title for column in shown)]))


def _parts(result: Result, shown: Sequence[Column]) -> list[int] | None:
    """None if the result lacks a figure; the operations of another kind count as nothing."""
    values = [column.value(result) for column in shown]
    own = (c.title in result.operations for c, v in zip(shown, values, strict=True) if v is None)
    if any(own) or all(value is None for value in values):
        return None
    return [value or 0 for value in values]


def run(arguments: Namespace) -> int:
    form = choosing.chosen_format(arguments, FORMATS, "a plot")
    chosen = rows.choose(choosing.load(arguments), arguments.rows)
    results = [row.result for row in chosen]
    shown = columns.choose(results, arguments.columns or ["cycles"])
    across = columns.choose(results, [arguments.against]) if arguments.against else shown
    title, points, bars = _title(shown), [], []
    for row in chosen:
        y, x = _parts(row.result, shown), _parts(row.result, across)
        if y is None or x is None:
            console.note(f"{row.name} is left out: it lacks one of the figures")
            continue
        hollow = row.result.origin != results[0].origin
        points.append(plots.Point(row.name, row.result.scheme, sum(x), sum(y), hollow))
        bars.append(plots.Bar(row.name, y, f"{sum(y):,}"))
    if not points:
        raise UsageError("no row has all of these figures")
    if arguments.against:
        picture, unnamed = plots.scatter(title, _title(across), title, points, plots.PAPER_WIDTH)
        if unnamed:
            console.note(f"note: no room for {len(unnamed)} name(s); choose or shorten with --rows")
    else:
        legend = [column.title for column in shown]
        legend[-1] += f" ({shown[0].group})" * bool(shown[0].group)
        picture = plots.bars(title, legend, bars, plots.PAPER_WIDTH)
    caption = f"{arguments.caption} {latex.escape(paper.conditions(chosen))}".strip()
    text = picture.tikz(caption, arguments.label) if form == "tex" else picture.svg()
    choosing.write(arguments.out, text)
    return 0
