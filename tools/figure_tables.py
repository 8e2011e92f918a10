"""The kinds of table that a page can ask figures.py for."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from mupq.errors import MupqError
from mupq.gen.polymul import split
from mupq.measure import multipliers as measure
from mupq.measure.report import plots
from mupq.measure.report.page import point_of
from mupq.measure.report.records import records
from mupq.measure.report.tables import Cell, hashing_percent, text_of, varying
from mupq.measure.report.text import markdown_table
from mupq.measure.results import Result
from mupq.model.catalog import Catalog
from mupq.model.schemes import Implementation
from mupq.model.targets import PLATFORMS, Target

ITERATIONS = 5
TRADE_OFFS: dict[str, dict[str, Any]] = {
    "UNROLL=1": {"unroll": True},
    "--lto": {"lto": True},
    "-o size": {"opt": "size"},
}
PORTS = {
    "m4": Target(float_abi="soft"),
    "m3": Target(PLATFORMS["cortex-m3"]),
    "m0": Target(PLATFORMS["cortex-m0plus"]),
    "small": Target(opt="size", float_abi="soft"),
}
TUNINGS = {  # a build that gets each variant of Keccak
    "M4": Target(),
    "M4, no FPU": PORTS["m4"],
    "M4, -o size": Target(opt="size"),
    "M4, 168 MHz": Target(mhz=168),
    "M3": PORTS["m3"],
    "M33 (rough)": Target(PLATFORMS["cortex-m33"]),
    "M0+": PORTS["m0"],
}
CHIPS = {  # each with the implementation to ask for, where the export's own choice is not meant
    "M4F, no wait states": (Target(), ""),
    "the same, least stack": (Target(), "/m4fstack"),
    "M4F at 168 MHz": (Target(mhz=168), ""),
    "the same, code in RAM": (Target(mhz=168, ram_code=True), ""),
    "M4, no FPU": (PORTS["m4"], ""),
    "the same, least flash": (PORTS["small"], "/small"),
    "M33 (rough model)": (TUNINGS["M33 (rough)"], ""),
    "M3": (PORTS["m3"], ""),
    "M0+": (PORTS["m0"], ""),
}
PLOTTED = ("ml-kem-768", "kyber768", "newhope-compact768", "saber", "ntruhps2048677", "sntrup761")


@dataclass(frozen=True)
class Figures:
    data: Sequence[Result]
    target: Target

    def get(self, name: object) -> Result | None:
        key = (str(name), self.target.platform.name, self.target.settings)
        return next((r for r in self.data if (r.name, r.platform, tuple(r.flags)) == key), None)

    def __getitem__(self, name: object) -> Result:
        if result := self.get(name):
            return result
        raise MupqError(f"{name} has no recorded figures; run `make figures`")


Items = Sequence[Implementation]


def _triple(values: Iterable[Cell]) -> str:
    return " / ".join(map(text_of, values))


def _cycles(result: Result) -> list[int]:
    return [result.headline_cycles()[name] for name in result.measured_operations]


def _titles(items: Items) -> list[str]:
    scheme = items[0].scheme
    means = scheme.kind.averaged(scheme.name)
    return [f"{name} ({'mean ' * (name in means)}model cycles)" for name in scheme.operations]


def _stack(result: Result) -> list[int]:
    return [(result.stack or {})[name] for name in result.measured_operations]


def _code(result: Result) -> int:
    return (result.size or {})["text"]


def _saved(ours: Sequence[int], theirs: Sequence[int]) -> str:
    return _triple(f"{a / b:.2f}" for a, b in zip(ours, theirs, strict=True))


def schemes(figures: Figures, items: Items) -> str:
    rows: list[list[Cell]] = []
    for result in filter(None, map(figures.get, items)):  # what does not fit has no row
        hashing = _triple(hashing_percent(result, name) for name in result.measured_operations)
        rows.append(
            [result.name, *_cycles(result), _triple(_stack(result)), hashing, _code(result)]
        )
    return markdown_table(
        ["", *_titles(items), "stack (bytes)", "hashing (%)", "code (bytes)"], rows
    )


def ports(figures: Figures, items: Items) -> str:
    """Each on the target that it is meant for."""
    rows: list[list[Cell]] = []
    for item in items:
        result = Figures(figures.data, PORTS[item.name])[item]
        flash = (result.size or {})["flash"]
        rows.append([result.name, *_cycles(result), _triple(_stack(result)), flash])
    return markdown_table(["", *_titles(items), "stack (bytes)", "flash (bytes)"], rows)


def on_chips(items: Items) -> Iterator[tuple[str, Target, Implementation]]:
    """What each chip gets of each set."""
    catalog, names = Catalog(tuple(items)), set(map(str, items))
    for chip, (target, wish) in CHIPS.items():
        for name in dict.fromkeys(item.scheme.name for item in items):
            yield chip, target, catalog.one(name + wish if name + wish in names else name, target)


def chips(figures: Figures, items: Items) -> str:
    rows: dict[str, list[Cell]] = {}
    for chip, target, item in on_chips(items):
        result = Figures(figures.data, target)[item]
        cycles = _triple(round(count / 1000) for count in _cycles(result))
        sizes = (max(_stack(result)), (result.size or {})["flash"])
        rows.setdefault(chip, [chip]).extend([item.name, cycles, *sizes])
    sets = dict.fromkeys(item.scheme.name for item in items)
    columns = [title for name in sets for title in (name, "model kcycles", "stack", "flash")]
    return markdown_table(["", *columns], list(rows.values()))


def means(figures: Figures, items: Items) -> str:
    group = list(filter(None, map(figures.get, items)))
    sheet = varying(group, group[0].operations)
    return markdown_table(sheet.columns, sheet.rows)


def expanded(figures: Figures, items: Items) -> str:
    measured = {str(item): figures[item].expanded or {} for item in items}
    rows: list[list[Cell]] = [[name, *each.values()] for name, each in measured.items()]
    return markdown_table(["model cycles", *measured[str(items[0])]], rows)


def kernels(figures: Figures, items: Items) -> str:
    measured = {str(item): figures[item].kernels or {} for item in items if item.parts.kernels}
    names = list(dict.fromkeys(name for each in measured.values() for name in each))
    if len(names) == sum(map(len, measured.values())):  # no kernel is in two columns
        pairs: list[list[Cell]] = [
            [owner, name, cycles]
            for owner, each in measured.items()
            for name, cycles in each.items()
        ]
        return markdown_table(["", "kernel", "model cycles"], pairs)
    rows: list[list[Cell]] = [
        [name, *(each.get(name) for each in measured.values())] for name in names
    ]
    return markdown_table(["model cycles", *measured], rows)


def tunings(figures: Figures, items: Items) -> str:
    """The kernels of a module, as each of TUNINGS builds it."""
    columns = [
        replace(figures, target=target)[f"{items[0].scheme.name}/{target.platform.core.name}"]
        for target in TUNINGS.values()
    ]
    rows: list[list[Cell]] = [
        [name, *((column.kernels or {})[name] for column in columns)]
        for name in columns[0].kernels or {}
    ]
    return markdown_table(["model cycles", *TUNINGS], rows)


def trade_offs(figures: Figures, items: Items) -> str:
    rows: list[list[Cell]] = []
    for item in items:
        if item.is_reference:
            continue
        builds = {"": figures}
        if item.name == "m4fspeed" and "shortsk" not in item.scheme.name:
            for word, options in TRADE_OFFS.items():
                builds[word] = Figures(figures.data, replace(figures.target, **options))
        for word, build in builds.items():
            result = build[item]
            sk = (result.bytes or {})["sk"]
            rows.append(
                [result.name, word, *_cycles(result), _triple(_stack(result)), _code(result), sk]
            )
    return markdown_table(
        ["", "option", *_titles(items), "stack (bytes)", "code (bytes)", "sk (bytes)"], rows
    )


def against_records(figures: Figures, items: Items) -> str:
    """A row for each set: its fastest implementation, and its least stack, among those named."""
    by_set: dict[str, list[Result]] = {}
    for item in items:
        if not item.is_reference and item.scheme.name in records():
            by_set.setdefault(item.scheme.name, []).append(figures[item])
    speed: list[list[Cell]] = []
    stack: list[list[Cell]] = []
    sources: dict[str, str] = {}
    for name, group in by_set.items():
        record = records()[name]
        sources |= record.sources
        fast = min(
            group, key=lambda result: (sum(_cycles(result)), result.implementation != "m4fspeed")
        )
        small = min(group, key=lambda result: (sum(_stack(result)), result is not fast))
        speed.append([fast.name, _triple(record.cycles), _triple(record.peer)])
        speed[-1].append(_saved(_cycles(fast), record.peer))
        stack.append([small.name, _triple(record.stack), _saved(_stack(small), record.stack)])
    return "\n".join(
        [
            markdown_table(
                ["cycles", "published (silicon)", "best peer", "ours (model) / peer"], speed
            ),
            markdown_table(["stack", "least published (bytes)", "ours / published"], stack),
            f"Sources: {'; '.join(sources.values())}.\n",
        ]
    )


def headline(figures: Figures, items: Items) -> str:
    rows: list[list[Cell]] = []
    for item in items:
        result, record = figures[item], records()[item.scheme.name]
        rows.append(
            [
                result.name,
                _triple(round(cycles / 1000) for cycles in _cycles(result)),
                _triple(round(cycles / 1000) for cycles in record.peer),
                _saved(_cycles(result), record.peer),
                max(_stack(result)),
                max(_stack(small))
                if (small := figures.get(f"{item.scheme.name}/m4fstack"))
                else None,
                max(record.stack),
            ]
        )
    columns = ["", "ours (model kcycles)", "best peer (kcycles)", "ratio"]
    return markdown_table([*columns, "stack (bytes)", "with m4fstack", "least published"], rows)


def polymul(*_: object) -> str:
    """Measured as the table is written, since it takes a second."""
    rows: list[list[Cell]] = []
    for n, q, words, published in measure.PUBLISHED:
        found = measure.measure(n, q, split.parse(words))
        rows.append([f"{n}", f"2^{q.bit_length() - 1}", words, found.cycles, published])
        rows[-1] += [found.stack, found.code]
    columns = ["n", "q", "split", "model cycles", "published", "stack (bytes)", "code (bytes)"]
    return markdown_table(columns, rows)


def headline_plot(figures: Figures) -> str:
    points = []
    for name in PLOTTED:
        for result in filter(None, map(figures.get, (f"{name}/m4fspeed", f"{name}/m4fstack"))):
            points.append(replace(point_of(result), group=name))
        record = records()[name]
        points.append(
            plots.Point(f"{name}: peers", name, max(record.stack), sum(record.peer), True)
        )
    title = "Ours (filled), and the best peer's cycles with the least published stack (hollow)"
    drawing, _ = plots.scatter(
        title,
        "stack bytes, the most of the three operations",
        "cycles, the three operations together (ours: model)",
        points,
    )
    drawing.text(70, 22, title)
    return drawing.svg()


TABLES: dict[str, Callable[[Figures, Items], str]] = {
    "schemes": schemes,
    "ports": ports,
    "chips": chips,
    "means": means,
    "expanded": expanded,
    "kernels": kernels,
    "tunings": tunings,
    "trade-offs": trade_offs,
    "records": against_records,
    "headline": headline,
    "polymul": polymul,
}
