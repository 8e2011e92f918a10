"""Reports as Markdown and CSV. Names come from users' folders, so both keep them plain text."""

import csv
import io
import re
from collections.abc import Sequence

from mupq.measure import spread
from mupq.measure.report.tables import Cell, Sheet, sheets, text_of
from mupq.measure.results import Result, by_conditions
from mupq.model.kinds import KINDS


def escape(text: str) -> str:
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"[\\`*_\[\]|~$]", r"\\\g<0>", re.sub(r"[\s\0-\x1f\x7f-\x9f]", " ", text))


def markdown_table(columns: Sequence[str], rows: Sequence[Sequence[Cell]]) -> str:
    """A column is set to the right if it holds figures."""
    texts = [[escape(text_of(cell)) for cell in row] for row in rows]
    figures = [
        index > 0
        and all(
            re.fullmatch(r"[-+\d,./%×±()kM ]*|not measured|failed", row[index]) for row in texts
        )
        for index in range(len(columns))
    ]
    rule = "|" + "".join("---:|" if right else "---|" for right in figures)
    lines = [f"| {' | '.join(cells)} |" for cells in (list(map(escape, columns)), *texts)]
    return "\n".join([lines[0], rule, *lines[1:]]) + "\n"


def _section(sheet: Sheet) -> str:
    note = f"{escape(sheet.note)}\n\n" if sheet.note else ""
    return f"### {sheet.title}\n\n{note}{markdown_table(sheet.columns, sheet.rows)}"


def markdown(results: Sequence[Result]) -> str:
    parts = ["# pqcortex results\n"]
    for (conditions, kind), group in by_conditions(results).items():
        parts.append(f"## {KINDS[kind].plural or kind} on {escape(conditions)}\n")
        parts.append(f"Source revision: {escape(revisions(group))}.\n")
        parts += map(_section, sheets(group))
    return "\n".join(parts)


def revisions(group: Sequence[Result]) -> str:
    return ", ".join(sorted({result.revision or "not recorded" for result in group}))


def inert(cell: Cell) -> Cell:
    """A spreadsheet would run text that starts like a formula."""
    formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if formula else cell


def comma_separated(results: Sequence[Result]) -> str:
    """A row for each operation and for each kernel, with all that is known of it."""
    out = io.StringIO()
    columns = [
        "scheme",
        "implementation",
        "origin",
        "platform",
        "clock",
        "build",
        "revision",
        "operation",
    ]
    columns += [
        "cycles",
        "min_cycles",
        "max_cycles",
        "runs",
        "stack",
        "hashing_share",
        "code",
        "static_ram",
        "heap",
    ]
    columns += dict.fromkeys(size for kind in KINDS.values() for size in kind.size_titles)
    columns += ["standard_error", "first_attempt", "further_attempt", "message_bytes"]
    columns += ["mean_cycles", "sd_cycles", "seed", "failures"]
    writer = csv.DictWriter(out, columns, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    for result in results:
        shared: dict[str, Cell] = {key: vars(result).get(key) for key in columns[:7]}
        shared["build"] = " ".join([result.compiler, *result.flags])
        rows: list[dict[str, Cell]] = []
        for name in result.measured_operations:
            runs = (result.cycles or {}).get(name, [])
            share = (result.hashing or {}).get(name)
            attempts = (result.attempts or {}).get(name, {})
            rows.append(
                {
                    "operation": name,
                    "cycles": result.headline_cycles().get(name),
                    "min_cycles": min(runs, default=None),
                    "max_cycles": max(runs, default=None),
                    "runs": len(runs),
                    "stack": (result.stack or {}).get(name),
                    "hashing_share": "not measured" if result.hashing and share is None else share,
                    "code": (result.size or {}).get("text"),
                    "static_ram": result.static_ram,
                    "heap": result.heap,
                    "standard_error": (result.standard_error or {}).get(name),
                    "first_attempt": attempts.get("first"),
                    "further_attempt": attempts.get("further"),
                    "message_bytes": result.message_bytes,
                    "mean_cycles": spread.summary(runs).get("mean"),
                    "sd_cycles": spread.summary(runs).get("sd"),
                    "seed": result.seed,
                    "failures": "; ".join(map(": ".join, (result.failures or {}).items())),
                    **(result.bytes or {}),
                }
            )
        rows += [{"operation": name, "cycles": n} for name, n in (result.kernels or {}).items()]
        writer.writerows({key: inert(cell) for key, cell in (shared | row).items()} for row in rows)
    return out.getvalue()
