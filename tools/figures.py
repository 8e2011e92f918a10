"""Measure every figure of our own in the README and docs, and write the tables that show them.

A page asks for a table with `<!-- figures KIND [-p PLATFORM] SELECTION... -->`, and the table goes
between that line and `<!-- end -->`. The measurements are kept in docs/figures.json, which is also
what `make check` holds later code to.

    figures.py [SELECTION...]   measure those (default: all), then write the tables
    figures.py --check          measure nothing; fail if a table is not what the data gives
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from figure_tables import (
    ITERATIONS,
    PORTS,
    TABLES,
    TRADE_OFFS,
    TUNINGS,
    Figures,
    headline_plot,
    on_chips,
)

from mupq.measure import results
from mupq.measure.bench import PASSES, Bench
from mupq.model.catalog import Catalog
from mupq.model.modules import as_implementations
from mupq.model.schemes import Implementation
from mupq.model.targets import DEFAULT_PLATFORM, PLATFORMS, Target
from mupq.paths import ROOT, write_whole
from mupq.run.session import Session
from mupq.run.simulator import SimulatorRunner

DATA = ROOT / "docs/figures.json"
PLOT = ROOT / "docs/cycles-and-stack.svg"
MARKER = re.compile(r"(<!-- figures (\S+)(?: -p (\S+))? ?(.*?) -->\n).*?(<!-- end -->)", re.S)
CATALOG = Catalog.load()


@dataclass(frozen=True)
class Request:
    kind: str
    target: Target
    implementations: list[Implementation]

    @staticmethod
    def parse(marker: re.Match[str]) -> "Request":
        target = Target(PLATFORMS[marker[3] or DEFAULT_PLATFORM.name])
        modules = as_implementations(target) if marker[2] in ("kernels", "tunings") else []
        known = Catalog((*CATALOG.implementations, *modules))
        words = marker[4].split()
        if marker[2] == "trade-offs":
            sets = {item.scheme.name for item in CATALOG.implementations}
            words += [f"{word}-shortsk" for word in words if f"{word}-shortsk" in sets]
        named = dict.fromkeys(item for word in words for item in known.select([word]))
        return Request(marker[2], target, [item for item in named if not item.lacks(target)])


def pages() -> list[Path]:
    return [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def wanted() -> Iterator[tuple[Target, Implementation, str]]:
    """Each pass to run: those of every tuned implementation, and what the pages ask for."""
    for item in CATALOG.select():
        if not item.is_reference and not item.drop_in:
            yield from ((Target(item.home), item, name) for name in PASSES)
    for page in pages():
        for request in map(Request.parse, MARKER.finditer(page.read_text())):
            if request.kind == "chips":
                for _, target, item in on_chips(request.implementations):
                    yield from ((target, item, name) for name in ("stack", "speed", "size"))
            for item in request.implementations:
                if request.kind == "kernels":
                    yield from [(request.target, item, "kernels")] if item.parts.kernels else []
                elif request.kind == "tunings":
                    for target in TUNINGS.values():
                        built = (m for m in as_implementations(target) if m.scheme == item.scheme)
                        yield target, next(built), "kernels"
                elif request.kind == "ports":
                    yield from ((PORTS[item.name], item, name) for name in PASSES)
                elif request.kind in ("schemes", "means"):
                    yield from ((request.target, item, name) for name in PASSES)
                elif request.kind == "trade-offs" and item.name == "m4fspeed":
                    for options in () if "shortsk" in item.scheme.name else TRADE_OFFS.values():
                        target = replace(request.target, **options)
                        yield from ((target, item, name) for name in ("stack", "speed", "size"))


def measure(words: list[str]) -> int:
    everything = Catalog((*CATALOG.implementations, *as_implementations(Target())))
    sets = {item.scheme.name for item in everything.select(words)}
    work: dict[Target, list[tuple[Implementation, str]]] = {}
    for target, item, name in dict.fromkeys(wanted()):
        if item.scheme.name in sets:
            work.setdefault(target, []).append((item, name))
    kept = [result for result in results.load(DATA) if result.scheme not in sets] if words else []
    for target, passes in work.items():
        assert target.platform.chip
        session = Session(CATALOG, target, SimulatorRunner(target.platform.chip))
        bench = Bench(session, ITERATIONS, enough=True, expanded=True)
        if session.perform([job for item, name in passes for job in bench.jobs([item], [name])]):
            return 1
        kept += bench.results()
    results.save(DATA, sorted(kept, key=lambda result: (result.conditions, result.name)))
    return 0


def rendered() -> Iterator[tuple[Path, str]]:
    data = results.load(DATA)

    def fill(marker: re.Match[str]) -> str:
        request = Request.parse(marker)
        table = TABLES[request.kind](Figures(data, request.target), request.implementations)
        return f"{marker[1]}{table}{marker[5]}"

    yield from ((page, MARKER.sub(fill, page.read_text())) for page in pages())
    yield PLOT, headline_plot(Figures(data, Target()))


def main(arguments: list[str]) -> int:
    if arguments == ["--check"]:
        stale = [str(file) for file, text in rendered() if file.read_text() != text]
        if stale:
            print(f"out of date, run `make figures`: {', '.join(stale)}")
        return int(bool(stale))
    if measure(arguments):
        return 1
    for file, text in rendered():
        write_whole(file, text)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
