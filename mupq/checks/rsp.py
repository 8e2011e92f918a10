"""NIST's known-answer files: `.rsp`."""

import codecs
import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from mupq.errors import MupqError
from mupq.model.kind import Kind

SEED_BYTES = 48
_ASSIGNMENT = re.compile(r"(\w+)\s*=\s*(.*)")


@dataclass(frozen=True)
class Entry:
    count: int
    values: dict[str, bytes]
    lines: dict[str, int] = field(default_factory=dict, compare=False)
    """Where each value stands in the file it came from."""

    def __str__(self) -> str:
        lines = [f"{name} = {value.hex().upper()}\n" for name, value in self.values.items()]
        return f"count = {self.count}\n{''.join(lines)}"


def digest(entries: Iterable[Entry]) -> str:
    """As PQClean takes it of one entry, and liboqs of a hundred."""
    return hashlib.sha256("\n".join(map(str, entries)).encode()).hexdigest()


def format_file(title: str, entries: Iterable[Entry]) -> str:
    return f"# {title}\n\n" + "".join(f"{entry}\n" for entry in entries)


def read_file(file: Path, kind: Kind) -> list[Entry]:
    """Any line ends, case and spacing, with comments. Damage is refused with its line number."""
    try:
        data = file.read_bytes()
    except OSError as error:
        raise MupqError(f"{file}: {error.strerror}") from error
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if wide else "utf-8-sig", errors="replace")

    entries: list[Entry] = []
    for number, line in enumerate(re.split(r"\r*\n|\r", text), 1):
        if line := line.partition("#")[0].strip().strip("\ufeff\x1a"):
            try:
                _add_line(entries, kind, line, number)
            except ValueError as error:
                raise MupqError(f"{file}, line {number}: {error}") from None
    if not entries:
        raise MupqError(f"{file} has no entries")
    for entry in entries:
        for name in kind.answer_fields:
            if name not in entry.values:
                place = f"{file}, line {entry.lines['count']}"
                raise MupqError(f"{place}: entry {entry.count} has no {name}")
            size = SEED_BYTES if name == "seed" else len(entries[0].values[name])
            if len(entry.values[name]) != size:
                raise MupqError(
                    f"{file}, line {entry.lines[name]}: {name} has {len(entry.values[name])} "
                    f"bytes, but {'a seed' if name == 'seed' else 'the first entry'} has {size}"
                )
    return [replace(e, values={n: e.values[n] for n in kind.answer_fields}) for e in entries]


def _add_line(entries: list[Entry], kind: Kind, line: str, number: int) -> None:
    assignment = _ASSIGNMENT.fullmatch(line)
    if not assignment:
        raise ValueError(f"expected 'name = value', found {line[:40]!r}")
    name, value = assignment[1].lower(), "".join(assignment[2].split())
    if name == "count":
        if not (value.isascii() and value.isdecimal()):
            raise ValueError(f"count must be a number, not {value[:40]!r}")
        entries.append(Entry(int(value), {}, {"count": number}))
    elif name not in kind.answer_fields:
        fields = ", ".join(kind.answer_fields)
        raise ValueError(f"'{name}' is no field of a {kind.title}'s file: count, {fields}")
    elif not entries or name in entries[-1].values:
        raise ValueError(f"{name} has no 'count =' line of its own above it")
    elif stray := re.search(r"[^0-9a-fA-F]", value):
        raise ValueError(f"{name} has {stray[0]!r} at digit {stray.start() + 1}, which is not hex")
    elif not value:
        raise ValueError(f"{name} is empty; is this a request (.req) file?")
    elif len(value) % 2:
        raise ValueError(f"{name} has an odd number of hex digits")
    else:
        entries[-1].values[name] = bytes.fromhex(value)
        entries[-1].lines[name] = number
