"""Show what changed between two runs, or between board and model."""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from mupq import console
from mupq.errors import MupqError
from mupq.measure import results
from mupq.measure.report.changes import changes, gaps, pair


def _percent(text: str) -> float:
    try:
        value = float(text.removesuffix("%"))
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise ArgumentTypeError(f"'{text}' is not a percentage, such as 1 or 0.5")
    return value


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", type=Path, help="a result file, or a folder of them")
    parser.add_argument("b", metavar="B", type=Path)
    parser.add_argument(
        "--threshold",
        metavar="PERCENT",
        type=_percent,
        help="fail if a figure grew by more than this; between board and model, if it differs",
    )
    parser.add_argument(
        "--allow-missing",
        action="store_true",
        help="with --threshold, do not fail over figures that only one side has",
    )


def run(arguments: Namespace) -> int:
    sides = {"A": results.load_all([arguments.a]), "B": results.load_all([arguments.b])}
    pairs = pair(*sides.values())
    found = [change for before, after in pairs for change in changes(before, after)]
    if not found:
        raise MupqError(f"{arguments.a} and {arguments.b} have no figure in common")
    lacking, missing = [gaps(*both) for both in pairs], 0
    for index, (title, side) in enumerate(sides.items()):
        paired = {id(both[index]): both[index].conditions for both in pairs}
        lines = [f"{title}: {'; '.join(sorted(set(paired.values())))}"]
        lines += results.machines([both[index] for both in pairs])
        if alone := [result.name for result in side if id(result) not in paired]:
            lines.append(f"Only in {title}: {', '.join(alone)}")
        for both, keys in zip(pairs, lacking, strict=True):
            if keys[index]:
                missing += len(keys[index])
                lines.append(f"{title} lacks, for {both[index].name}: {', '.join(keys[index])}")
        print("\n".join(map(console.plain, lines)))

    if unlike := [a.name for a, b in pairs if not a.is_like(b)]:
        console.note(f"warning: A and B were measured under unlike settings: {', '.join(unlike)}")
    threshold = math.inf if arguments.threshold is None else arguments.threshold
    table = console.new_table("implementation", "figure", "A", "B", "change", "", left=2)
    for change in found:
        if change.before != change.after:
            mark = "PAST THRESHOLD" if change.exceeds(threshold) else ""
            figures = (f"{change.before:,}", f"{change.after:,}", f"{change.percent:+.2f}%")
            table.add_row(*map(console.plain, (change.name, change.figure)), *figures, mark)
    if table.row_count:
        console.show(table)
    past = sum(change.exceeds(threshold) for change in found)
    print(
        f"{table.row_count} of {len(found)} figures differ"
        + f"; {past} past the threshold" * bool(past)
        + f"; {missing} on one side only" * bool(missing)
    )
    if missing and arguments.threshold is not None and not arguments.allow_missing:
        raise MupqError(
            f"{missing} figure(s) could not be held to the threshold; "
            "measure them on both sides, or give --allow-missing"
        )
    return int(past > 0)
