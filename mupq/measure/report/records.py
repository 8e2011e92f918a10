"""The published records, from records.toml."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from mupq.model.manifest import Table


@dataclass(frozen=True)
class Record:
    cycles: tuple[int, ...]
    peer: tuple[int, ...]
    stack: tuple[int, ...]
    sources: dict[str, str]


@cache
def records() -> dict[str, Record]:
    top = Table.load(Path(__file__).with_name("records.toml"))
    titles = dict(top.pairs("sources"))
    return {
        name: Record(
            table.each("cycles", int),
            table.each("peer", int),
            table.each("stack", int),
            {key: titles[key] for key in table.each("sources", str)},
        )
        for name, table in top.tables("sets").items()
    }
