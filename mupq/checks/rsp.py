"""NIST's known-answer files: `.rsp`."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from mupq import text
from mupq.errors import MupqError
from mupq.model.kind import Kind

SEED_BYTES = 48
EMPTY = b"\0"
"""How NIST writes a value of no bytes."""
MAX_COUNT_DIGITS = 18
MAX_LINES = 1_000_000
_ASSIGNMENT = re.compile(r"(\w[\w -]{0,40}?)\s*=\s*(.*)")


@dataclass(frozen=True)
class Entry:
    count: int
    values: dict[str, bytes]
    lines: dict[str, int] = field(default_factory=dict, compare=False)
    """Where each value stands in the file it came from, and each field that is not understood."""
    length_fields: Mapping[str, str] = field(default_factory=dict, compare=False)
    """As its kind has them."""
    lengths: dict[str, int] = field(default_factory=dict, compare=False)
    """What the file gives in those."""

    def has_coins(self, kind: Kind) -> bool:
        return bool(kind.coin_fields) and all(name in self.values for name in kind.coin_fields)

    def __str__(self) -> str:
        lines = [f"count = {self.count}\n"]
        for name, value in self.values.items():
            if name in self.length_fields:
                lines.append(f"{self.length_fields[name]} = {len(value)}\n")
            lines.append(f"{name} = {value.hex().upper() or EMPTY.hex()}\n")
        return "".join(lines)


def digest(entries: Iterable[Entry]) -> str:
    """As PQClean takes it of one entry, and liboqs of a hundred."""
    return hashlib.sha256("\n".join(map(str, entries)).encode()).hexdigest()


def format_file(title: str, entries: Iterable[Entry]) -> str:
    return f"# {title}\n\n" + "".join(f"{entry}\n" for entry in entries)


def read_file(file: Path, kind: Kind) -> list[Entry]:
    return parse(file, text.read(file, text.ANSWERS_LIMIT), kind)


def parse(file: Path, content: str, kind: Kind) -> list[Entry]:
    """Any line ends, case and spacing, with comments. Damage is refused with its line number."""
    lines = content.split("\n", MAX_LINES)
    if any(lines[MAX_LINES:]):
        raise MupqError(f"{file} is longer than the limit of {MAX_LINES:,} lines")
    entries: list[Entry] = []
    for number, line in enumerate(lines, 1):
        if line := line.partition("#")[0].strip():
            try:
                _add_line(entries, kind, line, number)
            except ValueError as error:
                raise MupqError(f"{file}, line {number}: {error}") from None
    if not entries:
        raise MupqError(f"{file} has no entries: no line says 'count = 0'")
    for entry in entries:
        for name in kind.answer_fields:
            if name == "seed" and entry.has_coins(kind):
                continue
            if name not in entry.values:
                place = f"{file}, line {entry.lines['count']}"
                raise MupqError(f"{place}: entry {entry.count} has no {name}")
            size, source = _expected_size(entry, name, entries[0])
            if (size, entry.values[name]) == (0, EMPTY):
                entry.values[name] = b""
            if len(entry.values[name]) != size:
                raise MupqError(
                    f"{file}, line {entry.lines[name]}: {name} has {len(entry.values[name])} "
                    f"bytes, but {source} {size}"
                )
    order = (*kind.answer_fields, *kind.coin_fields, *kind.replay_fields)
    return [replace(e, values={n: e.values[n] for n in order if n in e.values}) for e in entries]


def _expected_size(entry: Entry, name: str, first: Entry) -> tuple[int, str]:
    if name == "seed":
        return SEED_BYTES, "a seed has"
    if length := entry.length_fields.get(name):
        return entry.lengths.get(length, len(entry.values[name])), f"{length} says"
    return len(first.values[name]), "the first entry has"


def _number(name: str, value: str) -> int:
    if not (value.isascii() and value.isdecimal()):
        raise ValueError(f"{name} must be a number, not {value[:40]!r}")
    if len(value) > MAX_COUNT_DIGITS:
        raise ValueError(f"{name} has more than the limit of {MAX_COUNT_DIGITS} digits")
    return int(value)


def _add_line(entries: list[Entry], kind: Kind, line: str, number: int) -> None:
    assignment = _ASSIGNMENT.fullmatch(line)
    if not assignment:
        if not entries or (line[0], line[-1]) == ("[", "]"):  # a title, or a section's name
            return
        raise ValueError(f"expected 'name = value', found {line[:40]!r}")
    name, value = assignment[1].lower(), "".join(assignment[2].split())
    if name == "count":
        entries.append(Entry(_number(name, value), {}, {"count": number}, kind.length_fields))
    elif name in kind.length_fields.values() and entries:
        if value:
            entries[-1].lengths[name] = _number(name, value)
    elif name not in kind.answer_fields + (kind.coin_fields + kind.replay_fields) * bool(value):
        if entries:
            entries[-1].lines[name] = number
    elif not entries or name in entries[-1].values:
        raise ValueError(f"{name} has no 'count =' line of its own above it")
    elif stray := re.search(r"[^0-9a-fA-F]", value):
        raise ValueError(f"{name} has {stray[0]!r} at digit {stray.start() + 1}, which is not hex")
    elif not value and entries[-1].lengths.get(kind.length_fields.get(name, "")) != 0:
        raise ValueError(f"{name} is empty; is this a request (.req) file?")
    elif len(value) % 2:
        raise ValueError(f"{name} has an odd number of hex digits")
    else:
        entries[-1].values[name] = bytes.fromhex(value)
        entries[-1].lines[name] = number
