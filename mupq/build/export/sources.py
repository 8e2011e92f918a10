"""Self-contained copies of sources: they need no include path, no define and no generator."""

import os
import re
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from mupq.build.freshness import prerequisites
from mupq.build.ninja import Graph

CONFIG = "pqcortex_config.h"
_INCLUDE = re.compile(r'^([ \t]*(?:#[ \t]*include|\.include)[ \t]*)"([^"]+)"', re.M)


@dataclass(frozen=True)
class Unit:
    """A compiled source: what it read, and the global symbols that it defines and uses."""

    source: Path
    headers: tuple[Path, ...]
    defines: frozenset[str]
    uses: frozenset[str]

    @staticmethod
    def read(graph: Graph, output: Path, nm: str) -> "Unit":
        source, *beside = (graph.folder / path for path in graph.steps[output].inputs)
        read = [graph.folder / name for name in prerequisites(graph.folder / f"{output}.d") or ()]
        # The assembler's own .include is in no depfile, so a drop-in's candidates stand in.
        read += [file for file in beside if file.suffix in (".i", ".inc")]
        listing = subprocess.run(
            [nm, "-gP", output], cwd=graph.folder, capture_output=True, text=True, check=True
        )
        rows = map(str.split, listing.stdout.splitlines())
        symbols = [(name, kind not in "Uvw") for name, kind, *_ in rows]
        return Unit(
            source,
            tuple(file for file in dict.fromkeys(read) if file != source),
            frozenset(name for name, defined in symbols if defined),
            frozenset(name for name, defined in symbols if not defined),
        )


def defined_by(units: Iterable[Unit]) -> set[str]:
    return {name for unit in units for name in unit.defines}


def needed(roots: Iterable[str], units: list[Unit]) -> list[Unit]:
    """The units that a linker would take for these symbols."""
    wanted, taken = set(roots), set[Unit]()
    while more := {unit for unit in units if unit.defines & wanted} - taken:
        taken |= more
        wanted |= {name for unit in more for name in unit.uses}
    return [unit for unit in units if unit in taken]


def flatten(units: list[Unit], config: str) -> tuple[dict[str, str], list[str]]:
    """The files of one flat folder by name, and which of them to compile.

    Each source starts by including `config`, which holds its defines and renames its symbols.
    """
    names: dict[Path, str] = {}
    sources = [unit.source for unit in units]
    for file in [*sources, *(header for unit in units for header in unit.headers)]:
        if _normal(file) not in names:
            name = file.name[:-2] + ".S" if file.suffix == ".s" else file.name
            while name.lower() in map(str.lower, [CONFIG, *names.values()]):
                name = f"{file.parent.name}_{name}"
            names[_normal(file)] = name

    def copy(file: Path) -> str:
        def relink(match: re.Match[str]) -> str:
            wanted = Path(match[2]).parts
            matching = [other for other in names if other.parts[-len(wanted) :] == wanted]
            for other in (_normal(file.parent / match[2]), *matching):
                if other in names:
                    return f'{match[1].replace(".include", "#include")}"{names[other]}"'
            return match[0]

        text = _INCLUDE.sub(relink, file.read_text(encoding="utf-8-sig", errors="replace"))
        return f'#include "{CONFIG}"\n{text}' if file in map(_normal, sources) else text

    files = {name: copy(file) for file, name in names.items()}
    return {CONFIG: config, **files}, [names[_normal(source)] for source in sources]


def _normal(path: Path) -> Path:
    """Without `..`, but with links as they are: a header is looked for beside the link."""
    return Path(os.path.normpath(path))
