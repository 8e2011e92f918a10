"""A table of chosen rows and columns, with ratios to a baseline."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from mupq.measure.report import latex, text
from mupq.measure.report.columns import Column
from mupq.measure.report.rows import Row, shared_traits

UNITS = {"1": 1, "k": 10**3, "M": 10**6}


def conditions(rows: Sequence[Row]) -> str:
    """What holds for every row, which a reader needs to repeat them."""
    results = [row.result for row in rows]
    words = shared_traits(results)
    clocks = {(result.mhz, result.wait_states) for result in results if result.mhz}
    if len(clocks) == 1:
        words.append("{} MHz, {} wait states".format(*clocks.pop()))
    simulated = any(result.clock == "model" for result in results)
    return f"{', '.join(words)}." * bool(words) + " Model cycles are simulated." * simulated


@dataclass(frozen=True)
class Table:
    rows: Sequence[Row]
    columns: Sequence[Column]
    bases: Mapping[Row, Row]
    unit: str = "1"
    speedup: bool = False

    def note(self) -> str:
        parts = [conditions(self.rows)]
        if any(column.error(row.result) for row in self.rows for column in self.columns):
            parts.append("A figure with ± is a mean and its standard error.")
        pairs = self.bases.items()
        across = any(row.result.scheme != base.result.scheme for row, base in pairs)
        if names := list(dict.fromkeys(base.name if across else base.title for _, base in pairs)):
            sense = "the speed-up or saving over" if self.speedup else "the ratio to"
            parts.append(f"In brackets: {sense} {', '.join(names)}.")
        return " ".join(parts).strip()

    def _figure(self, row: Row, column: Column) -> str:
        value, error = column.value(row.result), column.error(row.result)
        if value is None:
            return "failed" if row.result.failures else "-"
        unit = self.unit if column.timed else "1"
        places, scale, letter = 2 * (unit == "M"), UNITS[unit], unit.strip("1")
        shown = (n for n in (value, error or None) if n is not None)
        return " ± ".join(f"{n / scale:,.{places}f}{letter}" if letter else f"{n:,}" for n in shown)

    def _ratio(self, row: Row, column: Column) -> float | None:
        if row not in self.bases:
            return None
        over, under = (column.value(each.result) for each in (row, self.bases[row]))
        if self.speedup:
            over, under = under, over
        return over / under if over is not None and under else None

    def _with_ratio(self) -> Iterator[tuple[Column, bool]]:
        return ((column, bool(self.bases) and column.comparable) for column in self.columns)

    def _cells(self, row: Row) -> Iterator[list[str]]:
        for column, compared in self._with_ratio():
            ratio = self._ratio(row, column)
            digits = ".2f" if not ratio or ratio >= 0.1 else "#.2g"
            shown = "" if ratio is None else f"({ratio:{digits}}×)"
            yield [self._figure(row, column), *[shown] * compared]

    def _names(self) -> list[str]:
        called = all(row.result.scheme in (row.result.kernels or ()) for row in self.rows)
        return ["function", "file"] if called else ["scheme", "implementation"]

    def _flat_titles(self) -> list[str]:
        return [f"{c.title} ({c.group})" if c.group else c.title for c in self.columns]

    def latex(self, caption: str, label: str) -> str:
        headings, alignment = [("", name) for name in self._names()], "ll"
        for column, compared in self._with_ratio():
            headings += [(column.group, column.title)] * (1 + compared)
            alignment += "r@{~}l" if compared else "r"
        blocks = []
        for scheme, rows in groupby(self.rows, lambda row: row.result.scheme):
            block = [
                [scheme * (not index), row.title, *(c for pair in self._cells(row) for c in pair)]
                for index, row in enumerate(rows)
            ]
            blocks.append([["--" if c == "-" else latex.escape(c) for c in row] for row in block])
        if all(len(block) == 1 for block in blocks):
            blocks = [[block[0] for block in blocks]]
        whole = f"{caption} {latex.escape(self.note())}".strip()
        return latex.table(headings, alignment, blocks, latex.caption(whole, label))

    def markdown(self, caption: str) -> str:
        rows = [
            [row.result.scheme, row.title, *(" ".join(c).strip() for c in self._cells(row))]
            for row in self.rows
        ]
        table = text.markdown_table([*self._names(), *self._flat_titles()], rows)
        return f"{table}\n{f'{caption} {text.escape(self.note())}'.strip()}\n"

    def comma_separated(self) -> str:
        """Plain numbers, whatever the unit."""
        out = io.StringIO()
        writer = csv.writer(out, lineterminator="\n")
        head, ratio = self._names(), "speed-up" if self.speedup else "ratio"
        for title, (_, compared) in zip(self._flat_titles(), self._with_ratio(), strict=True):
            head += [title, *[f"{title} {ratio}"] * compared]
        writer.writerow(map(text.inert, head))
        for row in self.rows:
            cells: list[str | float | None] = [row.result.scheme, row.title]
            for column, compared in self._with_ratio():
                found = self._ratio(row, column)
                cells += [column.value(row.result), *[found and round(found, 4)] * compared]
            writer.writerow(map(text.inert, cells))
        return out.getvalue()
