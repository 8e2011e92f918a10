"""What a report says, apart from how it is written down."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from mupq.measure import spread
from mupq.measure.report.records import records
from mupq.measure.report.rows import origin_name
from mupq.measure.results import Result, machines
from mupq.model.kinds import KINDS
from mupq.model.schemes import OWN_ORIGIN
from mupq.model.targets import DEFAULT_PLATFORM, PLATFORMS

Cell = str | int | float | None
"""Text, a count, a ratio, or nothing measured."""
FAILED = "failed"


@dataclass(frozen=True)
class Sheet:
    title: str
    columns: list[str]
    rows: list[list[Cell]]
    note: str = ""


def text_of(cell: Cell) -> str:
    if cell is None:
        return "-"
    return (
        cell if isinstance(cell, str) else f"{cell:,}" if isinstance(cell, int) else f"{cell:.2f}"
    )


def label(result: Result) -> str:
    origin = result.origin not in (OWN_ORIGIN, "")
    return f"{result.name} (from {origin_name(result)})" if origin else result.name


def hashing_percent(result: Result, operation: str) -> Cell:
    share = (result.hashing or {}).get(operation)
    if share is None:
        return "not measured" if operation in (result.hashing or {}) else None
    return round(100 * share)


def sheets(group: Sequence[Result]) -> Iterator[Sheet]:
    """The tables for results of one kind under one set of conditions."""
    for make in (
        _measurements,
        _failures,
        varying,
        spreads,
        expanded,
        _hashing,
        _sizes,
        _kernels,
        _against_records,
    ):
        if (sheet := make(group, group[0].operations)).rows:
            yield sheet


def _failures(group: Sequence[Result], _: Sequence[str]) -> Sheet:
    rows: list[list[Cell]] = [
        [label(result), ", ".join(passes), reason]
        for result in group
        for reason, passes in result.reasons().items()
    ]
    return Sheet("Failed runs", ["implementation", "passes", "reason"], rows)


def _or_failed(result: Result, name: str, cells: Iterable[Cell]) -> list[Cell]:
    failed = name in (result.failures or ())
    return [FAILED if failed and cell is None else cell for cell in cells]


def spreads(group: Sequence[Result], operations: Sequence[str]) -> Sheet:
    rows: list[list[Cell]] = [
        [label(result), name, *map(spread.summary(runs).get, spread.STATISTICS), result.seed]
        for result in group
        for name in operations
        if len(set(runs := (result.cycles or {}).get(name, []))) > 1
    ]
    columns = ["implementation", "operation", *spread.STATISTICS, "seed"]
    note = f"In {group[0].clock} cycles, where the runs differ; sd is their standard deviation."
    return Sheet("Spread", columns, rows, note)


def _measurements(group: Sequence[Result], operations: Sequence[str]) -> Sheet:
    columns = ["implementation", *(f"{name} ({group[0].clock} cycles)" for name in operations)]
    columns += [*(f"{name} stack" for name in operations), "code", "static RAM", "heap"]
    rows: list[list[Cell]] = [
        [
            label(result),
            *_or_failed(result, "speed", map(result.headline_cycles().get, operations)),
            *_or_failed(result, "stack", map((result.stack or {}).get, operations)),
            *_or_failed(result, "size", [(result.size or {}).get("text"), result.static_ram]),
            result.heap,
        ]
        for result in group
        if result.cycles
        or result.stack
        or result.size
        or (result.failures or {}).keys() - {"kernels"}
    ]
    if group[0].clock is None:
        rest = slice(1 + len(operations), None)
        columns, rows = [columns[0], *columns[rest]], [[row[0], *row[rest]] for row in rows]
    means = " Those of the next table are means." * bool(varying(group, operations).rows)
    note = f"Cycles are medians.{means} Memory is in bytes; code leaves out hashing."
    note += "".join(f" {line}." for line in machines(group))
    return Sheet("Cycles and memory", columns, rows, note)


def varying(group: Sequence[Result], operations: Sequence[str]) -> Sheet:
    """What stands behind each figure that is a mean."""
    rows: list[list[Cell]] = []
    for result in group:
        for name in operations:
            if name in result.averaged and (runs := (result.cycles or {}).get(name)):
                error = (result.standard_error or {}).get(name)
                attempts = (result.attempts or {}).get(name, {})
                row: list[Cell] = [label(result), name, result.headline_cycles()[name], error]
                row += map(attempts.get, ("first", "further", "mean"))
                rows.append([*row, len(runs), result.message_bytes])
    columns = ["implementation", "operation", f"mean ({group[0].clock} cycles)", "standard error"]
    columns += ["with one attempt", "each further one", "attempts expected", "runs"]
    note = "Where attempts are given, the mean follows from them; elsewhere it is that of the runs."
    return Sheet("Means", [*columns, "message bytes"], rows, note)


def expanded(group: Sequence[Result], _: Sequence[str]) -> Sheet:
    rows: list[list[Cell]] = [
        [label(result), name, cycles]
        for result in group
        for name, cycles in (result.expanded or {}).items()
    ]
    columns = ["implementation", "operation", f"{group[0].clock} cycles"]
    return Sheet(
        "Expanded keys", columns, rows, "One run each. Records do not keep a key's matrix."
    )


def _hashing(group: Sequence[Result], operations: Sequence[str]) -> Sheet:
    rows: list[list[Cell]] = [
        [label(result), *(hashing_percent(result, name) for name in operations)]
        for result in group
        if result.hashing
    ]
    columns = ["implementation", *(f"{name} hashing (%)" for name in operations)]
    return Sheet("Where the cycles go", columns, rows, "The share spent in SHA-3, SHA-2 and AES.")


def _sizes(group: Sequence[Result], _: Sequence[str]) -> Sheet:
    fields = KINDS[group[0].kind].size_titles
    rows: dict[tuple[str, str], list[Cell]] = {
        (result.scheme, result.origin): [
            result.scheme,
            result.level,
            *map(result.bytes.get, fields),
        ]
        for result in group
        if result.bytes
    }
    return Sheet("Sizes", ["set", "NIST level", *fields.values()], list(rows.values()), "In bytes.")


def _kernels(group: Sequence[Result], _: Sequence[str]) -> Sheet:
    rows: list[list[Cell]] = [
        [label(result), name, cycles]
        for result in group
        for name, cycles in (result.kernels or {}).items()
    ]
    return Sheet("Kernels", ["implementation", "kernel", f"{group[0].clock} cycles"], rows)


def _against_records(group: Sequence[Result], operations: Sequence[str]) -> Sheet:
    """Only for our own schemes on an M4: a drop-in may be another scheme under the same name."""
    platform = PLATFORMS.get(group[0].platform)
    fastest: dict[str, Result] = {}
    for result in sorted(group, key=lambda result: -sum(result.headline_cycles().values())):
        ours = result.origin == OWN_ORIGIN and result.scheme in records()
        if ours and platform and platform.core == DEFAULT_PLATFORM.core and result.has_cycles:
            fastest[result.scheme] = result
    rows: list[list[Cell]] = []
    sources: dict[str, str] = {}
    for result in (result for result in group if fastest.get(result.scheme) is result):
        record = records()[result.scheme]
        sources |= record.sources
        for name, published, peer in zip(operations, record.cycles, record.peer, strict=True):
            cycles = result.headline_cycles()[name]
            rows.append([result.name, name, cycles, published, peer, cycles / peer])
    columns = ["implementation", "operation", f"ours ({group[0].clock} cycles)"]
    columns += ["published (silicon)", "best peer", "ours / peer"]
    note = (
        "The best peer is the lower of the published count and a model count of the best public "
        f"code with today's Keccak. Sources: {'; '.join(sources.values())}."
    )
    return Sheet("Beside the published records", columns, rows, note)
