"""pqm4's benchmarks/ folder, and the tables that its convert_benchmarks.py makes of it."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from statistics import mean

from mupq.errors import MupqError
from mupq.measure.report.text import escape, inert
from mupq.measure.results import Result, read
from mupq.model.kind import Kind
from mupq.model.kinds import KINDS
from mupq.model.schemes import OWN_ORIGIN
from mupq.paths import locked, write_whole
from mupq.run.protocol import Transcript

SETTINGS = "settings: "
"""Starts a line that pqm4's converter passes over, and that keeps unlike runs apart in ours."""
REVISION = "revision: "
SOURCES = "sources: "
CSV_FIELDS = 11


def store(top: Path, start: datetime, result: Result, name: str, rounds: Sequence[str]) -> None:
    folder = top / name / KINDS[result.kind].home / result.scheme / result.implementation
    origin = "" if result.origin == OWN_ORIGIN else f", from {result.origin}"
    labels = f"{SETTINGS}{result.conditions}{origin}\n{REVISION}{result.revision}\n"
    labels += f"{SOURCES}{result.sources}\n"
    with locked(top):
        while any(folder.glob(f"{start:%Y%m%d%H%M%S}*")):  # another run began in the same second
            start += timedelta(seconds=1)
        for index, text in enumerate(rounds):
            suffix = f"_{index}" if name in ("speed", "hashing") else ""
            write_whole(folder / f"{start:%Y%m%d%H%M%S}{suffix}", text + labels)


@dataclass(frozen=True)
class Row:
    """The files of one implementation that were measured alike."""

    scheme: str
    implementation: str
    kind: Kind
    files: dict[Path, dict[str, list[int]]]

    def values(self, label: str) -> list[int]:
        for file, figures in self.files.items():
            if label not in figures:
                raise MupqError(f"{file} is damaged: it has no number after '{label}:'")
        return [value for figures in self.files.values() for value in figures[label]]

    def each(self, quantity: str) -> list[list[int]]:
        return [self.values(f"{name} {quantity}") for name in self.kind.operation_names]


def _files(top: Path, pattern: str) -> Iterator[tuple[Path, tuple[str, ...]]]:
    for file in sorted(filter(Path.is_file, top.glob(f"{pattern}/[!.]*"))):
        text = read(file).decode("utf-8-sig", "replace")
        yield file, tuple(filter(None, map(str.strip, text.splitlines())))


def _kind_of(kind: Kind, files: dict[Path, dict[str, list[int]]]) -> Kind:
    """The kind's part, if the files name its operations and no others."""
    named = {label.split()[0] for figures in files.values() for label in figures}
    is_part = kind.part and named & set(kind.operation_names) == set(kind.part.operation_names)
    return kind.part if kind.part and is_part else kind


def _rows(top: Path, kind: Kind) -> dict[str, list[Row]]:
    """By pass. Rows say which sources they are of if any pass of the implementation has others."""
    found: dict[Path, dict[tuple[str, ...], dict[Path, dict[str, list[int]]]]] = {}
    versions: dict[tuple[str, ...], set[tuple[str, ...]]] = {}
    for file, lines in _files(top, f"*/{kind.home}/*/*"):
        key = tuple(_labelled(lines, label) for label in (SETTINGS, REVISION, SOURCES))
        figures = Transcript(lines).figures()
        group = (*key, *_kind_of(kind, {file: figures}).operation_names)
        found.setdefault(file.parent, {}).setdefault(group, {})[file] = figures
        if key[0]:
            versions.setdefault(file.parts[-3:-1], set()).add(key[1:])
    rows: dict[str, list[Row]] = {}
    for folder, groups in found.items():
        name, _, scheme, implementation = folder.parts[-4:]
        several = len(versions.get((scheme, implementation), ())) > 1
        for (settings, revision, sources, *_), files in sorted(groups.items()):
            words = [settings or "settings not recorded"] if len(groups) > 1 else []
            words += [revision, sources and f"sources {sources[:8]}"] if several else []
            label = f" ({', '.join(filter(None, words))})" if any(words) else ""
            rows.setdefault(name, []).append(
                Row(scheme, implementation + label, _kind_of(kind, files), files)
            )
    return rows


def _labelled(lines: Sequence[str], label: str) -> str:
    return next((line.removeprefix(label) for line in lines if line.startswith(label)), "")


Cells = Callable[[Row, bool], list[str]]
"""A row's figures, for Markdown or not."""


def _speed(row: Row, markdown: bool) -> list[str]:
    summaries = [(sum(runs) // len(runs), min(runs), max(runs)) for runs in row.each("cycles")]
    if markdown:
        return ["AVG: {:,} <br /> MIN: {:,} <br /> MAX: {:,}".format(*each) for each in summaries]
    return [str(value) for summary in summaries for value in summary]


def _memory(row: Row, markdown: bool) -> list[str]:
    return [f"{max(runs):{',' if markdown else ''}}" for runs in row.each("stack usage")]


def _hashing(row: Row, markdown: bool) -> list[str]:
    hashing, total = row.each("hash cycles"), row.each("cycles")
    if not any(map(any, hashing)):
        return ["not measured"] * len(hashing)
    if list(map(len, hashing)) != list(map(len, total)):
        raise MupqError(f"{next(iter(row.files)).parent} is damaged: a file lacks some counts")
    shares = [
        mean(100 * part / max(whole, 1) for part, whole in zip(parts, wholes, strict=True))
        for parts, wholes in zip(hashing, total, strict=True)
    ]
    return [f"{share:.1f}{'%' if markdown else ''}" for share in shares]


def _size(row: Row, markdown: bool) -> list[str]:
    labels = (".text bytes", ".data bytes", ".bss bytes", ".total bytes")
    return [f"{max(row.values(label)):{',' if markdown else ''}}" for label in labels]


SECTIONS: dict[str, tuple[str, Cells]] = {
    "speed": ("Speed Evaluation", _speed),
    "stack": ("Memory Evaluation", _memory),
    "hashing": ("Hashing Evaluation", _hashing),
    "size": ("Size Evaluation", _size),
}


def _header(name: str, kind: Kind, markdown: bool) -> list[str]:
    first, titles = ["Scheme", "Implementation"], [operation.title for operation in kind.operations]
    if name == "size":
        return first + [f"{title} [bytes]" for title in (".text", ".data", ".bss", "Total")]
    if name != "speed":
        return first + [f"{title} [{'bytes' if name == 'stack' else '%'}]" for title in titles]
    if markdown:
        return [text.lower() for text in first + [f"{title} [cycles]" for title in titles]]
    return first + [f"{title} [cycles] ({x})" for title in titles for x in ("mean", "min", "max")]


def _name(text: str, markdown: bool) -> str:
    """A folder's name as plain text. An underscore within a word is that already, as in pqm4."""
    return re.sub(r"(?<=[^\W_])\\_(?=[^\W_])", "_", escape(text)) if markdown else str(inert(text))


def convert(top: Path, markdown: bool) -> str:
    out = io.StringIO()
    rows = {kind.name: _rows(top, kind) for kind in KINDS.values()}

    def line(cells: Sequence[str], heading: str = "") -> None:
        if not markdown:
            padded = [*cells, *[""] * (CSV_FIELDS - len(cells))]
            csv.writer(out, lineterminator="\n").writerow(padded)
        elif heading:
            out.write(f"{heading} {cells[0]}\n")
        else:
            out.write("| " + " | ".join(cells) + " |\n")

    for name, (title, figures) in SECTIONS.items():
        line([title], "#")
        for kind in KINDS.values():
            line([kind.heading], "##")
            line(header := _header(name, kind, markdown))
            if markdown:
                line(["-" * len(column) for column in header])
            for row in rows[kind.name].get(name, ()):
                runs = f" ({len(row.each('cycles')[0])} executions)" if name == "speed" else ""
                names = (_name(text, markdown) for text in (row.scheme + runs, row.implementation))
                cells = figures(row, markdown)
                # A part has the kind's last operations.
                line([*names, *[""] * (len(header) - 2 - len(cells)), *cells])
    return out.getvalue()


def settings_in(top: Path) -> list[str]:
    """The conditions of the runs under `top`, for which pqm4's tables have no place."""
    return sorted({_labelled(lines, SETTINGS) for _, lines in _files(top, "*/crypto_*/*/*")} - {""})
