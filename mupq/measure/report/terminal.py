"""Results as tables for a terminal."""

from collections.abc import Sequence
from textwrap import wrap

from mupq import console
from mupq.measure.report.tables import Sheet, expanded, spreads, text_of, varying
from mupq.measure.results import Result, by_conditions, machines


def show_results(results: Sequence[Result]) -> None:
    for (conditions, _), group in by_conditions(results).items():
        operations = group[0].operations
        columns = {"implementation": [result.name for result in group]}
        if any(result.cycles for result in group):
            for name in operations:
                columns[f"{name}\n{group[0].clock} cycles"] = [
                    text_of(result.headline_cycles().get(name)) for result in group
                ]
        if any(result.stack for result in group):
            columns["stack\nbytes"] = [
                " / ".join(text_of((result.stack or {}).get(name)) for name in operations)
                for result in group
            ]
        if any(result.hashing for result in group):
            columns["hashing\n%"] = [_hashing(result) for result in group]
        if any(result.size for result in group):
            columns["code\nbytes"] = [text_of((result.size or {}).get("text")) for result in group]
        if any(static := [result.static_ram for result in group]):
            columns["static RAM\nbytes"] = [text_of(value) for value in static]
        if any(result.heap for result in group):
            columns["heap (malloc)\nbytes"] = [text_of(result.heap) for result in group]
        table = console.new_table(*columns)
        for row in zip(*columns.values(), strict=True):
            table.add_row(*row)
        print("", conditions, *machines(group), sep="\n")
        console.show(table)
        _show_sheet(varying(group, operations), "These figures above are means.")
        _show_sheet(spreads(group, operations), "The spread of the runs.")
        _show_sheet(expanded(group, operations), "With expanded keys.")


def _show_sheet(sheet: Sheet, heading: str) -> None:
    if sheet.rows:
        table = console.new_table(*("\n".join(wrap(title, 14)) for title in sheet.columns), left=2)
        for row in sheet.rows:
            table.add_row(*(console.plain(text_of(cell)) for cell in row))
        print(f"\n{heading} {sheet.note}")
        console.show(table)


def show_kernels(results: Sequence[Result]) -> None:
    for (conditions, _), group in by_conditions(results).items():
        table = console.new_table("implementation", "kernel", f"{group[0].clock} cycles", left=2)
        for result in group:
            for index, (name, cycles) in enumerate((result.kernels or {}).items()):
                table.add_row("" if index else result.name, name, text_of(cycles))
        print("", conditions, *machines(group), sep="\n")
        console.show(table)


def _hashing(result: Result) -> str:
    if not result.hashing:
        return "-"
    shares = [share for share in result.hashing.values() if share is not None]
    return " / ".join(f"{100 * share:.0f}" for share in shares) or "not measured"
