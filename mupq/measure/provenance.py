"""Which sources a measurement is of, by content, so that only like results are merged."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from mupq.model.schemes import Implementation
from mupq.paths import PACKAGE, ROOT

SUFFIXES = (".c", ".h", ".s", ".S", ".inc", ".ld", ".mk", ".py", ".toml")
SHARED = (ROOT / "common", ROOT / "ldscripts")
SHARED_TOOLS = ("build", "firmware", "gen", "model", "sim")
_INCLUDE = re.compile(rb'[#.][ \t]*inc(?:lude|bin)[ \t]*"([^"\n\0]+)"')


class Digests:
    """Digests that depend on what files say, and not on where they are or on their dates."""

    def of(self, item: Implementation) -> str:
        """Of its own sources, its family's, what they include, and all that schemes share."""
        families = [top for top in item.folder.parents if (top / "family.toml").is_file()]
        files = [*item.parts.sources, *_sources_in([item.folder, *families])]
        settings = (item.parts.defines, item.target_defines, item.namespace)
        used = "".join(self.of(other) for _, other in item.uses)
        return _digest(files, f"{self._shared}{settings}{used}")

    @cached_property
    def _shared(self) -> str:
        return _digest(_sources_in([*SHARED, *(PACKAGE / name for name in SHARED_TOOLS)]), "")


def _sources_in(folders: Iterable[Path]) -> Iterator[Path]:
    return (file for folder in folders for file in folder.rglob("*") if file.suffix in SUFFIXES)


def _digest(files: Iterable[Path], salt: str) -> str:
    found: dict[tuple[str, str], bytes] = {}
    waiting = list(files)
    while waiting:
        file = waiting.pop()
        place = (os.path.realpath(file.parent), file.name)
        if place not in found and file.is_file():
            text = file.read_bytes()
            found[place] = hashlib.sha256(os.fsencode(file.name) + b"\0" + text).digest()
            waiting += (Path(place[0], os.fsdecode(name)) for name in _INCLUDE.findall(text))
    return hashlib.sha256(b"".join([salt.encode(), *sorted(found.values())])).hexdigest()[:16]
