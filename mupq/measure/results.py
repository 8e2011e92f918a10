"""Measurements, and the JSON files that hold them. docs/results.md is the format."""

import json
import re
import reprlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from statistics import fmean, median_low
from typing import Any

from mupq.errors import MupqError
from mupq.model.kinds import DEFAULT_KIND, KINDS
from mupq.model.targets import PLATFORMS
from mupq.paths import write_whole

FORMAT = 1
START = r'(?s)\s*\{(\s*"format":\s*1,\s*"results"|\s*"results":\s*\[\s*\{.*"implementation")'
"""How a result file begins, even one that is cut short."""
LARGEST_FILE = 64 << 20
LARGEST_COUNT = 2**64 - 1
_ADDED: tuple[str, ...] = ("sources", "mhz", "wait_states", "banks", "spilled")
_ADDED += ("mean", "standard_error", "attempts", "message_bytes", "expanded", "seed", "failures")
"""Keys that the first files lacked. They are written only where there is a value."""


@dataclass
class Result:
    """One implementation under one set of conditions. A pass that did not run leaves None."""

    scheme: str
    implementation: str
    platform: str
    clock: str | None
    kind: str = DEFAULT_KIND.name
    origin: str = ""
    family: str = ""
    level: int | None = None
    compiler: str = ""
    flags: list[str] = field(default_factory=list)
    revision: str = ""
    date: str = ""
    bytes: dict[str, int] | None = None
    cycles: dict[str, list[int]] | None = None
    stack: dict[str, int] | None = None
    heap: int | None = None
    hashing: dict[str, float | None] | None = None
    """The share of each operation, from 0 to 1; None where the scheme hashes for itself."""
    size: dict[str, int] | None = None
    kernels: dict[str, int] | None = None
    sources: str = ""
    """A digest of the sources' content. Older files have none."""
    mhz: float | None = None
    wait_states: int | None = None
    banks: list[str] | None = None
    """The banks of RAM that held its data and stack while it was timed."""
    spilled: bool | None = None
    """Whether it outgrew the platform's usual bank, so that its loads time differently."""
    mean: dict[str, int] | None = None
    """The cycles of the operations that a median would misrepresent."""
    standard_error: dict[str, int] | None = None
    attempts: dict[str, dict[str, float]] | None = None
    """Where the mean is `first` + (`mean` - 1) * `further`, and not that of the runs."""
    message_bytes: int | None = None
    expanded: dict[str, int] | None = None
    """The cycles to expand each key, and of the operations on expanded keys."""
    seed: int | None = None
    """Of the simulator's random bytes. A model run that has none used 0."""
    failures: dict[str, str] | None = None
    """Why a pass gave no figures, by its name."""

    @property
    def name(self) -> str:
        return f"{self.scheme}/{self.implementation}"

    @property
    def conditions(self) -> str:
        """Results may be pooled only if this is equal."""
        clock = f"{self.clock} cycles" if self.clock else "no cycle counts"
        if self.clock == "model" and self.platform in PLATFORMS:
            clock = PLATFORMS[self.platform].core.model_cycles
        return f"{self.platform}, {clock}, {' '.join([self.compiler, *self.flags])}".strip()

    @property
    def machine(self) -> str:
        """The clock and the memory that it was timed with, as far as they are known."""
        clock = f"{self.mhz} MHz, {self.wait_states} wait states" * bool(self.mhz)
        banks = f"data in {', '.join(self.banks)}" if self.banks else ""
        return ", ".join(filter(None, [clock, banks])) + " (SPILLED)" * bool(self.spilled)

    @property
    def operations(self) -> tuple[str, ...]:
        return KINDS[self.kind].operation_names

    @property
    def measured_operations(self) -> tuple[str, ...]:
        """Fewer, for a set that lacks some or is too slow in them."""
        seen = {*(self.cycles or ()), *(self.stack or ()), *(self.hashing or ())}
        part = KINDS[self.kind].part
        return (
            part.operation_names if part and seen == set(part.operation_names) else self.operations
        )

    @property
    def has_cycles(self) -> bool:
        return set(self.operations) <= set(self.cycles or ())

    @property
    def has_figures(self) -> bool:
        return bool(self.cycles or self.stack or self.hashing or self.size or self.kernels)

    def reasons(self) -> dict[str, list[str]]:
        """Each reason for a failure, with the passes that it stopped."""
        found: dict[str, list[str]] = {}
        for name, reason in sorted((self.failures or {}).items()):
            found.setdefault(re.sub(r", pc 0x[0-9a-f]+$", "", reason), []).append(name)
        return found

    @property
    def static_ram(self) -> int | None:
        return self.size.get("data", 0) + self.size.get("bss", 0) if self.size else None

    def shares_sources_with(self, other: "Result") -> bool:
        """With no digest to go by, only a clean commit or a version says what was measured."""
        known = self.sources or (self.revision and not self.revision.endswith("-dirty"))
        return bool(known) and (self.revision, self.sources) == (other.revision, other.sources)

    def is_like(self, other: "Result") -> bool:
        """Whether both have one platform, build and memory. Board and model may differ."""
        banks = self.banks == other.banks or not (self.banks and other.banks)
        return banks and (self.platform, self.flags) == (other.platform, other.flags)

    def median_cycles(self) -> dict[str, int]:
        return {name: median_low(runs) for name, runs in (self.cycles or {}).items()}

    @property
    def averaged(self) -> tuple[str, ...]:
        return KINDS[self.kind].averaged(self.scheme)

    def headline_cycles(self) -> dict[str, int]:
        """The figure of each operation: its median, or for some its mean."""
        found = self.median_cycles()
        for name in found.keys() & self.averaged:
            found[name] = (self.mean or {}).get(name, round(fmean((self.cycles or {})[name])))
        return found


def _row(result: Result) -> dict[str, object]:
    known = vars(result).items()
    return {name: v for name, v in known if v not in (None, "", {}) or name not in _ADDED}


def document(results: Iterable[Result]) -> str:
    """A line for each result, which keeps files short and their differences readable. Those with
    nothing but failures stand apart, so that a reader may take any in `results` as measured."""
    lists: dict[str, list[str]] = {"results": []}
    for result in results:
        key = "failed" if result.failures and not result.has_figures else "results"
        lists.setdefault(key, []).append(json.dumps(_row(result)))
    parts = (f'"{key}": [\n' + ",\n".join(rows) + "\n]" for key, rows in lists.items())
    return f'{{"format": {FORMAT}, {", ".join(parts)}}}\n'


def save(file: Path, results: Iterable[Result]) -> None:
    write_whole(file, document(results))


def read(file: Path) -> bytes:
    """A file of measurements, which may be a pipe."""
    try:
        with file.open("rb") as stream:
            data = stream.read(LARGEST_FILE + 1)
    except OSError as error:
        raise MupqError(f"{file}: {error.strerror}") from error
    if len(data) > LARGEST_FILE:
        raise MupqError(f"{file} is larger than {LARGEST_FILE >> 20} MiB, the limit for results")
    return data


def load(file: Path) -> list[Result]:
    try:
        data = json.loads(read(file))
    except RecursionError:
        raise MupqError(f"{file} is not a result file: it is nested too deeply") from None
    except ValueError as error:
        reason = str(error).partition("; use sys.")[0]
        raise MupqError(f"{file} is damaged, or is not a result file: {reason}") from error
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is int and FORMAT < version <= LARGEST_COUNT:
        raise MupqError(
            f"{file} has format {version}, from a newer pqcortex; this one reads up to {FORMAT}"
        )
    if version != FORMAT or not isinstance(data.get("results"), list):
        raise MupqError(f"{file} is not a result file: it needs 'format' and 'results'")
    if not isinstance(failed := data.get("failed", []), list):
        raise MupqError(f"{file} is damaged: 'failed' is not a list")
    return [
        _result(row, f"{file}, result {n}") for n, row in enumerate(data["results"] + failed, 1)
    ]


def _count(value: object) -> bool:
    return type(value) is int and 0 <= value <= LARGEST_COUNT


def _text(value: object) -> bool:
    return isinstance(value, str)


def _share(value: object) -> bool:
    return value is None or (isinstance(value, int | float) and 0 <= value <= 1)


def _runs(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(map(_count, value))


def _attempts(value: object) -> bool:
    if not (isinstance(value, dict) and _count(value.get("first"))):
        return False
    mean = value.get("mean")
    return _count(value.get("further")) and isinstance(mean, int | float) and 1 <= mean < 2**32


def _valid(name: str, value: object) -> bool:
    tables = {"cycles": _runs, "hashing": _share, "attempts": _attempts, "failures": _text}
    if name in (*tables, "bytes", "stack", "size", "kernels", "mean", "standard_error", "expanded"):
        entry = tables.get(name, _count)
        return value is None or (isinstance(value, dict) and all(map(entry, value.values())))
    if name in ("level", "heap", "wait_states", "message_bytes", "seed"):
        return value is None or _count(value)
    if name == "mhz":
        return value is None or (isinstance(value, int | float) and 0 < value < 2**32)
    if name == "spilled":
        return value is None or isinstance(value, bool)
    if name in ("flags", "banks"):
        listed = isinstance(value, list) and all(map(_text, value))
        return listed or (name == "banks" and value is None)
    if name == "clock":
        return value in ("model", "board", None)
    return value in list(KINDS) if name == "kind" else _text(value)


def _result(row: Any, place: str) -> Result:
    """Keys that this version does not know are passed over: adding one is no new format."""
    if not isinstance(row, dict):
        raise MupqError(f"{place} is damaged: it is not an object")
    for name in ("scheme", "implementation", "platform", "clock"):
        if name not in row:
            raise MupqError(f"{place} is damaged: it has no '{name}'")
    known = {item.name: row[item.name] for item in fields(Result) if item.name in row}
    for name, value in known.items():
        if not _valid(name, value):
            raise MupqError(f"{place} is damaged: '{name}' is {reprlib.repr(value)[:100]}")
    return Result(**known)


def load_all(places: Sequence[Path]) -> list[Result]:
    """The merged results of files, and of the .json files in folders."""
    files = [
        file
        for place in places
        for file in (sorted(place.glob("*.json")) if place.is_dir() else [place])
    ]
    if not files:
        raise MupqError(f"{', '.join(map(str, places))} holds no results; run `pqcortex bench`")
    return merge(result for file in files for result in load(file))


def merge(results: Iterable[Result]) -> list[Result]:
    """One result for each implementation and set of conditions. Nothing is averaged: the latest
    wins, and takes the passes that it lacks from earlier runs of the same sources."""
    runs: dict[tuple[str, str, str], list[Result]] = {}
    for result in results:
        runs.setdefault((result.name, result.origin, result.conditions), []).append(result)
    merged = []
    for alike in runs.values():
        alike.sort(key=lambda result: result.date)
        same = [r for r in alike if r is alike[-1] or r.shares_sources_with(alike[-1])]
        values = {name: v for result in same for name, v in vars(result).items() if v is not None}
        failures = {
            name: reason
            for result in same
            for name, reason in (result.failures or {}).items()
            if values.get("cycles" if name == "speed" else name) is None or result is alike[-1]
        }
        merged.append(replace(alike[-1], **values | {"failures": failures or None}))
    return merged


def machines(group: Sequence[Result]) -> list[str]:
    """What most of a group were timed with, then each that differs."""
    timed = [result for result in group if result.machine and (result.cycles or result.kernels)]
    usual = [text for text, _ in Counter(result.machine for result in timed).most_common(1)]
    return usual + [f"{r.name}: {r.machine}" for r in timed if r.machine not in usual]


def by_conditions(results: Sequence[Result]) -> dict[tuple[str, str], list[Result]]:
    """Groups that can share a table: one kind of scheme under one set of conditions."""
    groups: dict[tuple[str, str], list[Result]] = {}
    for result in results:
        groups.setdefault((result.conditions, result.kind), []).append(result)
    return groups
