"""Write chosen rows and columns of stored results as a table for a paper."""

from argparse import ArgumentParser, Namespace

from mupq import console
from mupq.cli import choosing
from mupq.errors import UsageError
from mupq.measure.report import columns, latex, paper, rows

FORMATS = {
    "md": r"\| (scheme \| implementation|function \| file) \|",
    "tex": latex.START,
    "csv": "scheme,implementation,|function,file,",
}


def configure(parser: ArgumentParser) -> None:
    choosing.add_choices(parser, FORMATS)
    parser.add_argument("--baseline", metavar="ROW", default="", help="give ratios to this")
    parser.add_argument("--speedup", action="store_true", help="divide the baseline by each row")
    parser.add_argument("--unit", choices=paper.UNITS, default="1", help="of cycles")


def run(arguments: Namespace) -> int:
    form = choosing.chosen_format(arguments, FORMATS, "a table")
    if arguments.speedup and not arguments.baseline:
        raise UsageError("--speedup needs a --baseline")
    chosen = rows.choose(choosing.load(arguments), arguments.rows, arguments.baseline)
    bases = rows.baselines(chosen, arguments.baseline) if arguments.baseline else {}
    shown = columns.choose([row.result for row in chosen], arguments.columns)
    for row in chosen:
        base = bases.get(row, row).result
        if base.conditions != row.result.conditions:
            console.note(
                f"warning: {row.name} was measured under other conditions than its baseline"
            )
        for reason in row.result.reasons():
            console.note(f"warning: {row.name} failed: {reason}")
    table = paper.Table(chosen, shown, bases, arguments.unit, arguments.speedup)
    if form == "tex":
        text = table.latex(arguments.caption, arguments.label)
    else:
        text = table.markdown(arguments.caption) if form == "md" else table.comma_separated()
    choosing.write(arguments.out, text)
    return 0
