"""A report as one HTML page that needs nothing else."""

from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from mupq.measure.report import plots
from mupq.measure.report.columns import most_stack, total_cycles
from mupq.measure.report.drawing import Drawing
from mupq.measure.report.tables import FAILED, Cell, Sheet, label, sheets, text_of
from mupq.measure.report.text import revisions
from mupq.measure.results import Result, by_conditions
from mupq.model.kinds import KINDS
from mupq.model.schemes import OWN_ORIGIN

FEW_POINTS = 12
"""So many share one plot, whatever their levels."""


def _cell(cell: Cell, figure: bool) -> str:
    value = f' data-value="{cell}"' if isinstance(cell, int | float) else ""
    text = f"<mark>{FAILED}</mark>" if cell == FAILED else escape(text_of(cell))
    return f"<td{' class=figure' * figure}{value}>{text}</td>"


def _table(sheet: Sheet) -> str:
    columns = list(zip(*sheet.rows, strict=True))
    figures = [any(c == FAILED or not isinstance(c, str) for c in column) for column in columns]
    head = "".join(
        f"<th{' class=figure' * figure}><button>{escape(title)}</button></th>"
        for title, figure in zip(sheet.columns, figures, strict=True)
    )
    rows = "".join(f"<tr>{''.join(map(_cell, row, figures))}</tr>\n" for row in sheet.rows)
    prose = " class=prose" * (sheet.title == "Failed runs")
    return (
        f"<p>{escape(sheet.note)}</p>\n<div class=scroll><table{prose}>"
        f"<thead><tr>{head}</tr></thead>\n<tbody>\n{rows}</tbody></table></div>"
    )


def point_of(result: Result) -> plots.Point:
    figures = most_stack(result) or 0, total_cycles(result) or 0
    outside = result.origin not in (OWN_ORIGIN, "")
    return plots.Point(label(result), result.scheme, *figures, hollow=outside)


def _figure(drawing: Drawing, note: str = "") -> str:
    return (
        f"<figure><figcaption>{escape(drawing.title)}. {note}</figcaption>{drawing.svg()}</figure>"
    )


def _scatters(group: Sequence[Result]) -> Iterator[str]:
    """A drop-in states no level, and takes that of its namesake. No point gets a plot alone."""
    level_of = {result.scheme: result.level for result in group if result.level}
    points = [point_of(result) for result in group if result.has_cycles and result.stack]
    levels = [level_of.get(point.group) for point in points]
    counts = Counter(levels)
    if len(points) <= FEW_POINTS:
        plotted = {"": points}
    else:
        commonest = counts.most_common(1)[0][0]
        homes: dict[int | None, list[int | None]] = {}
        for level in sorted(counts, key=lambda level: level or 99):
            homes.setdefault(level if counts[level] > 1 else commonest, []).append(level)
        plotted = {
            ", NIST level " + " and ".join(str(level or "not stated") for level in home): [
                point for point, level in zip(points, levels, strict=True) if level in home
            ]
            for home in homes.values()
        }
    for which, shown in plotted.items():
        if len(shown) > 1:
            drawing, unnamed = plots.scatter(
                f"Cycles against stack{which}",
                "stack bytes, the most of the operations",
                f"{group[0].clock} cycles, the operations together",
                shown,
            )
            note = "Lower and further left is better."
            note += " Drop-ins are hollow." * any(point.hollow for point in shown)
            yield _figure(drawing, note + " Hover over a point with no name." * bool(unnamed))


def _shares(group: Sequence[Result]) -> Iterator[str]:
    bars = []
    for result in group:
        cycles, shares = result.headline_cycles(), result.hashing or {}
        if (total := sum(cycles.values())) and any(shares.values()):
            share = sum(count * (shares.get(name) or 0) for name, count in cycles.items()) / total
            bars.append(plots.Bar(label(result), (share, 1 - share), f"{share:.0%} of {total:,}"))
    if bars:
        title = "The share of hashing in the operations together"
        yield _figure(plots.bars(title, ("hashing", "the rest"), bars))


def _summary(results: Sequence[Result]) -> str:
    dates = sorted({result.date[:10] for result in results if result.date})
    when = f", measured {' to '.join(dict.fromkeys((dates[0], dates[-1])))}" if dates else ""
    schemes, failed = {r.scheme for r in results}, sum(bool(r.failures) for r in results)
    text = escape(f"{len(results):,} result(s) of {len(schemes):,} parameter set(s){when}.")
    return text + f" <mark>{failed} failed.</mark>" * bool(failed)


def page(results: Sequence[Result]) -> str:
    parts, contents = [], []
    groups = sorted(by_conditions(results).items(), key=lambda item: -len(item[1]))
    for number, ((conditions, kind), unsorted) in enumerate(groups, 1):
        order = {name: n for n, name in enumerate(dict.fromkeys(r.scheme for r in unsorted))}
        group = sorted(unsorted, key=lambda result: order[result.scheme])
        heading, links = f"{KINDS[kind].plural or kind} on {escape(conditions)}", []
        parts.append(f"<article id=s{number}><h2>{heading}</h2>")
        parts.append(f"<p>Source revision: {escape(revisions(group))}.</p>")
        for index, sheet in enumerate(sheets(group), 1):
            links.append(f'<a href="#s{number}-{index}">{escape(sheet.title)}</a>')
            parts.append(f"<section id=s{number}-{index}><h3>{escape(sheet.title)}</h3>")
            parts.append(_table(sheet))
            parts += _scatters(group) if sheet.title == "Cycles and memory" else ()
            parts += _shares(group) if sheet.title == "Where the cycles go" else ()
            parts.append("</section>")
        parts.append("</article>")
        contents.append(f'<li><a href="#s{number}"><b>{heading}</b></a><br>{" ".join(links)}</li>')
    head = f"<p>{_summary(results)}</p>\n<nav><ol>{''.join(contents)}</ol></nav>"
    template = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    return template.replace("<!-- head -->", head).replace("<!-- body -->", "\n".join(parts))
