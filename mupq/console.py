"""What a command says while it works: verdicts, notes and progress, and the log of it all."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from typing import TYPE_CHECKING, TextIO

from mupq.paths import output_dir

if TYPE_CHECKING:  # rich is imported where it is used: the CMake build runs without it
    from rich.table import Table

log = logging.getLogger("pqcortex")
log.propagate = False

OLD_LOGS = 10
PLAIN_PROGRESS_SECONDS = 10
LONGEST_STYLED_TABLE = 300


def start_log() -> None:
    """Begin a new mupq.log. A folder that cannot be written to just gets none."""
    with suppress(OSError):
        file = output_dir() / "mupq.log"
        handler = RotatingFileHandler(file, backupCount=OLD_LOGS, encoding="utf-8", delay=True)
        if file.exists() and not file.is_symlink():
            handler.doRollover()
        file.touch()
        for old in log.handlers:
            old.close()
        log.handlers = [handler]
        log.setLevel(logging.DEBUG)


def note(text: str) -> None:
    """A line for the user that is no part of the command's result."""
    say(text, sys.stderr)


def say(text: str, stream: TextIO | None = None) -> None:
    log.info(text)
    print(text, file=stream or sys.stdout, flush=True)


def plain(text: str) -> str:
    """Text from a file, with nothing in it that a terminal would act on."""
    return text if text.isprintable() else "".join(c if c.isprintable() else "?" for c in text)


def show(table: "Table") -> None:
    """Print a table at its natural width: a figure cut short is worse than a long line."""
    from rich.console import Console

    if table.row_count <= LONGEST_STYLED_TABLE:
        Console(width=1000, markup=False, highlight=False, emoji=False).print(table)
        return
    columns = []  # rich takes about a millisecond for each row
    for column in table.columns:
        cells = [str(column.header).replace("\n", " "), *map(str, column.cells)]
        width, pad = max(map(len, cells)), str.ljust if column.justify == "left" else str.rjust
        columns.append([pad(cell, width) for cell in cells])
    print("\n".join(map("  ".join, zip(*columns, strict=True))))


def new_table(*columns: str, left: int = 1) -> "Table":
    """A table whose first `left` columns are text, and the others figures."""
    from rich.table import Table

    table = Table(box=None, pad_edge=False, header_style="bold")
    for index, column in enumerate(columns):
        table.add_column(column, justify="left" if index < left else "right", no_wrap=True)
    return table


@contextmanager
def progress(title: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function of (done, total): a bar on a terminal, and a line now and then elsewhere."""
    if not sys.stderr.isatty():
        shown_at = time.monotonic()

        def line(done: int, total: int) -> None:
            nonlocal shown_at
            if time.monotonic() - shown_at > PLAIN_PROGRESS_SECONDS:
                shown_at = time.monotonic()
                note(f"{title}: {done}/{total}")

        yield line
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    columns = (TextColumn(title), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    console = Console(stderr=True, soft_wrap=True)
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
