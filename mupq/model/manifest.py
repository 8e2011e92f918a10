"""Reading the TOML manifests of families and common modules. docs/manifests.md is the format."""

import re
import shlex
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from mupq import text
from mupq.errors import MupqError, suggest
from mupq.paths import ROOT

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

MAX_NESTING = 32
MAX_COUNT = 1 << 30
_TOO_DEEP = f"is nested deeper than the limit of {MAX_NESTING}"
_LONG_KEY = re.compile(rf"""(?:\.[ \t]*(?:[\w-]+|"[^"\n]*"|'[^'\n]*')[ \t]*){{{MAX_NESTING}}}""")

T = TypeVar("T")
Pairs = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Generated:
    """A file that a Python script prints."""

    name: str
    script: Path
    arguments: tuple[str, ...]


@dataclass(frozen=True)
class Parts:
    """What goes into a compilation. Parts add up; of two with one name, the later wins."""

    sources: tuple[Path, ...] = ()
    generated: tuple[Generated, ...] = ()
    defines: Pairs = ()
    kernels: Pairs = ()
    kernel_headers: tuple[Path, ...] = ()

    def __add__(self, other: "Parts") -> "Parts":
        return Parts(
            tuple(dict.fromkeys(self.sources + other.sources)),
            tuple({file.name: file for file in self.generated + other.generated}.values()),
            tuple(dict(self.defines + other.defines).items()),
            tuple(dict(self.kernels + other.kernels).items()),
            tuple(dict.fromkeys(self.kernel_headers + other.kernel_headers)),
        )


PART_KEYS = ("sources", "generated", "defines", "kernels", "kernel_header")


@dataclass(frozen=True)
class Table:
    """A TOML table whose complaints name the file and the key."""

    file: Path
    name: str
    data: dict[str, Any]

    @staticmethod
    def load(file: Path) -> "Table":
        source = text.read(file)
        try:
            if _LONG_KEY.search(source):  # the parser's time grows with the square of a key's parts
                raise RecursionError
            table = Table(file, "", tomllib.loads(source))
        except tomllib.TOMLDecodeError as error:
            raise MupqError(f"{file}: {error}") from error
        except RecursionError:
            raise MupqError(f"{file}: {_TOO_DEEP}") from None
        except ValueError:
            raise MupqError(f"{file}: has a number of more than 64 bits") from None
        table._check_limits("", table.data, 0)
        return table

    def _check_limits(self, key: str, value: object, depth: int) -> None:
        if depth > MAX_NESTING:
            raise self.error(_TOO_DEEP)
        if isinstance(value, int) and value.bit_length() > 64:
            raise self.error(f"has a number of more than 64 bits in '{key}'")
        if "\0" in key or (isinstance(value, str) and "\0" in value):
            raise self.error(f"has a zero byte in {key!r}")
        if isinstance(value, dict):
            for name, inner in value.items():
                self._check_limits(name, inner, depth + 1)
        elif isinstance(value, list):
            for inner in value:
                self._check_limits(key, inner, depth + 1)

    def error(self, problem: str) -> MupqError:
        return MupqError(f"{self.file}: {f'[{self.name}] ' if self.name else ''}{problem}")

    def allow(self, keys: Iterable[str]) -> None:
        known = list(keys)
        for key in self.data.keys() - set(known):
            raise self.error(f"has an unknown key '{key}'{suggest(key, known)}")

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        """The value of `key`, which must be there unless it has a default."""
        value = self.data.get(key, default)
        if not isinstance(value, kind):
            raise self.error(f"needs '{key}' as {kind.__name__}")
        if isinstance(value, int) and not 0 <= value <= MAX_COUNT:
            raise self.error(f"needs '{key}' between 0 and {MAX_COUNT:,}")
        return value

    def each(self, key: str, kind: type[T]) -> tuple[T, ...]:
        values = self.get(key, list, [])
        if not all(isinstance(value, kind) for value in values):
            raise self.error(f"needs '{key}' as a list of {kind.__name__}")
        return tuple(values)

    def words(self, key: str, known: tuple[str, ...]) -> frozenset[str]:
        words = frozenset(self.each(key, str))
        for word in words.difference(known):
            raise self.error(f"has '{word}' in '{key}'; choose from {', '.join(known)}")
        return words

    def table(self, key: str) -> "Table":
        return Table(self.file, f"{self.name}.{key}".lstrip("."), self.get(key, dict, {}))

    def tables(self, key: str) -> dict[str, "Table"]:
        parent = self.table(key)
        return {name: parent.table(name) for name in parent.data}

    def pairs(self, key: str) -> Pairs:
        return tuple(
            (name, str(int(value) if isinstance(value, bool) else value))
            for name, value in self.table(key).data.items()
        )

    def path(self, name: str) -> Path:
        """A file beside the manifest or, if it starts with //, below the project's root."""
        name = name.replace("\\", "/")
        return ROOT / name[2:] if name.startswith("//") else self.file.parent / name

    def parts(self) -> Parts:
        generated = []
        for name, command in self.pairs("generated"):
            try:
                script, *arguments = shlex.split(command) or [""]
            except ValueError as error:
                raise self.error(f"has {str(error).lower()} in the command for {name}") from None
            generated.append(Generated(name, self.path(script), tuple(arguments)))
        header = self.get("kernel_header", str, "")
        return Parts(
            tuple(map(self.path, self.each("sources", str))),
            tuple(generated),
            self.pairs("defines"),
            self.pairs("kernels"),
            (self.path(header),) if header else (),
        )
