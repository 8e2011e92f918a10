"""A report as one HTML page that needs nothing else."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from mupq.measure.report import plots
from mupq.measure.report.tables import Cell, Sheet, label, sheets, text_of
from mupq.measure.report.text import revisions
from mupq.measure.results import Result, by_conditions
from mupq.model.kinds import KINDS


def _cell(cell: Cell, figure: bool) -> str:
    value = f' data-value="{cell}"' if isinstance(cell, int | float) else ""
    return f"<td{' class=figure' * figure}{value}>{escape(text_of(cell))}</td>"


def _table(sheet: Sheet) -> str:
    columns = list(zip(*sheet.rows, strict=True))
    figures = [any(not isinstance(cell, str) for cell in column) for column in columns]
    head = "".join(
        f"<th{' class=figure' * figure}><button>{escape(title)}</button></th>"
        for title, figure in zip(sheet.columns, figures, strict=True)
    )
    rows = "".join(f"<tr>{''.join(map(_cell, row, figures))}</tr>\n" for row in sheet.rows)
    return (
        f"<h3>{escape(sheet.title)}</h3>\n<p>{escape(sheet.note)}</p>\n<div class=scroll>"
        f"<table><thead><tr>{head}</tr></thead>\n<tbody>\n{rows}</tbody></table></div>"
    )


def point_of(result: Result) -> plots.Point:
    stack, cycles = max((result.stack or {}).values()), sum(result.headline_cycles().values())
    return plots.Point(result.name, result.family or result.scheme, stack, cycles)


def _scatters(group: Sequence[Result]) -> Iterator[str]:
    levels: dict[int | None, list[plots.Point]] = {}
    for result in group:
        if result.has_cycles and result.stack:
            levels.setdefault(result.level, []).append(point_of(result))
    for level in sorted(levels, key=lambda level: level or 99):
        yield plots.scatter(
            f"Cycles against stack, {f'NIST level {level}' if level else 'no level stated'}",
            "stack bytes, the most of the three operations",
            f"{group[0].clock} cycles, the three operations together",
            levels[level],
        )


def _shares(group: Sequence[Result]) -> Iterator[str]:
    bars = []
    for result in group:
        cycles, shares = result.headline_cycles(), result.hashing or {}
        if (total := sum(cycles.values())) and any(shares.values()):
            hashed = sum(count * (shares.get(name) or 0) for name, count in cycles.items())
            bars.append((label(result), total, hashed / total))
    if bars:
        yield plots.shares("The share of hashing in the three operations together", bars)


def page(results: Sequence[Result]) -> str:
    parts = []
    for (conditions, kind), group in by_conditions(results).items():
        parts.append(f"<h2>{KINDS[kind].plural or kind} on {escape(conditions)}</h2>")
        parts.append(f"<p>Source revision: {escape(revisions(group))}.</p>")
        for sheet in sheets(group):
            parts.append(_table(sheet))
            parts += _scatters(group) if sheet.title == "Cycles and memory" else ()
            parts += _shares(group) if sheet.title == "Where the cycles go" else ()
    template = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    return template.replace("<!-- body -->", "\n".join(parts))
