"""Show what changed between two runs or two git revisions, or between board and model."""

import math
import shlex
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from mupq import console
from mupq.errors import MupqError, UsageError
from mupq.measure import results, revisions
from mupq.measure.report.changes import changes, gaps, pair, same_seed
from mupq.measure.report.text import revisions as revisions_of
from mupq.measure.results import Result


def _percent(text: str) -> float:
    try:
        value = float(text.removesuffix("%"))
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise ArgumentTypeError(f"'{text}' is not a percentage, such as 1 or 0.5")
    return value


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", help="a result file, a folder of them, or a git revision")
    parser.add_argument("b", metavar="B", nargs="?", help="after a revision: the working tree")
    parser.add_argument(
        "--bench",
        metavar="'SELECTION [OPTIONS]'",
        help="what to measure at each git revision, as for `pqcortex bench`",
    )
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


def _sides(arguments: Namespace) -> list[list[Result]]:
    """A file wins over a revision of the same name."""
    names = (arguments.a, arguments.b)
    commits = {n: revisions.commit(n) for n in names if n and not Path(n).exists()}
    if arguments.bench is None:
        if named := [name for name, commit in commits.items() if commit]:
            raise UsageError(f"{named[0]} is a git revision: say what to measure with --bench")
        if arguments.b is None:
            raise UsageError("compare needs B, or a git revision and --bench")
        return [results.load_all([Path(name)]) for name in names]
    if unknown := [name for name, commit in commits.items() if not commit]:
        raise UsageError(f"{unknown[0]} is neither a file nor a revision of the repository here")
    if arguments.b and not commits:
        raise UsageError("--bench is for git revisions, and A and B are both files")
    try:
        options = shlex.split(arguments.bench)
    except ValueError as error:
        raise UsageError(f"--bench: {str(error).lower()}") from None
    found = []
    for name in names:
        if name and name not in commits:
            found.append(results.load_all([Path(name)]))
        else:
            console.note(f"Measuring {name or 'the working tree'}")
            found.append(revisions.measure(commits.get(name), options))
    return found


def _say_how_runs_pair(pairs: list[tuple[Result, Result]]) -> None:
    unequal, unpaired = [], []
    for a, b in pairs:
        counts = [max(map(len, (side.cycles or {}).values()), default=0) for side in (a, b)]
        if all(counts) and not same_seed(a, b):
            unpaired.append(f"{a.name} ({counts[0]} and {counts[1]})")
        elif all(counts) and counts[0] != counts[1]:
            unequal.append(f"{a.name} ({min(counts)} of {max(counts)})")
    if unequal:
        print(
            console.plain(f"Runs are paired over the rounds that both have: {', '.join(unequal)}")
        )
    if unpaired:
        print(console.plain(f"The runs share no seed, so are not paired: {', '.join(unpaired)}"))


def run(arguments: Namespace) -> int:
    names = (arguments.a, arguments.b or "the working tree")
    sides = dict(zip("AB", _sides(arguments), strict=True))
    pairs = pair(*sides.values())
    found = [change for before, after in pairs for change in changes(before, after)]
    for index, (title, side) in enumerate(sides.items()):
        print(console.plain(f"{title} is {names[index]}, at revision {revisions_of(side)}"))
        for result in side:
            for reason in result.reasons():
                print(console.plain(f"{title} failed, for {result.name}: {reason}"))
    if not found:
        raise MupqError(f"{names[0]} and {names[1]} have no figure in common")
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

    _say_how_runs_pair(pairs)
    if unlike := [a.name for a, b in pairs if not a.is_like(b)]:
        console.note(f"warning: A and B were measured under unlike settings: {', '.join(unlike)}")
    threshold = math.inf if arguments.threshold is None else arguments.threshold
    heads = [f"{t}\n{console.plain(Path(n).name[-20:])}" for t, n in zip("AB", names, strict=True)]
    table = console.new_table("implementation", "figure", *heads, "change", "noise", "", left=2)
    for change in found:
        if change.before != change.after:
            mark = "PAST THRESHOLD" if change.exceeds(threshold) else ""
            figures = (
                f"{change.before:,}",
                f"{change.after:,}",
                f"{change.percent:+.2f}%",
                change.doubt,
            )
            table.add_row(*map(console.plain, (change.name, change.figure)), *figures, mark)
    if table.row_count:
        console.show(table)
    if threshold < math.inf and any(change.noise == math.inf for change in found):
        console.note("warning: single runs with unlike seeds cannot be held to a threshold; use -i")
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
