"""Writing an export over an earlier one, without touching anything else in the folder."""

import os
import re
from itertools import count
from pathlib import Path

from mupq import console
from mupq.build.export.identity import SBOM, edited
from mupq.build.export.sources import CONFIG
from mupq.errors import UsageError
from mupq.paths import write_whole

ARCHIVE = "lib/libpqcortex.a"
INVENTORY = "exported-files.txt"
"""What an export wrote, so that the next one replaces just that."""
_ALWAYS = {"CMakeLists.txt", "LICENSE", "include/pqcortex.h"}


def earlier_export(out: Path) -> set[str]:
    """The files that an export wrote to `out`."""
    if out.exists() and not out.is_dir():
        raise UsageError(f"--out needs a folder, and {out} is a file")
    file = out / INVENTORY
    if not os.path.lexists(file):
        return set()
    names = set(file.read_text(errors="replace").splitlines()) - {""} if file.is_file() else set()
    sources = (
        re.fullmatch(r"(src/\w+)/[^/\0]+", name) for name in names - _ALWAYS - {ARCHIVE, SBOM}
    )
    if not (names >= _ALWAYS and all(s and f"{s[1]}/{CONFIG}" in names for s in sources)):
        raise _not_ours(file)
    return {name for name in names if out.resolve() in (out / name).resolve().parents}


def replace_export(out: Path, earlier: set[str], contents: dict[str, bytes]) -> None:
    for name in sorted(contents.keys() - earlier):
        if os.path.lexists(out / name):
            raise _not_ours(out / name)
    for name in sorted(edited(out) & earlier):
        if (out / name).read_bytes() != contents.get(name):
            _set_aside(out / name)
    write_whole(out / INVENTORY, "".join(f"{name}\n" for name in sorted({*contents, *earlier})))
    for name in earlier - contents.keys():
        (out / name).unlink(missing_ok=True)
        if (out / name).parent.is_dir() and not any((out / name).parent.iterdir()):
            (out / name).parent.rmdir()
    for name, content in contents.items():
        write_whole(out / name, content)
    write_whole(out / INVENTORY, "".join(f"{name}\n" for name in sorted(contents)))


def _set_aside(file: Path) -> None:
    copies = (file.with_name(f"{file.name}.edited{n or ''}") for n in count())
    copy = next(copy for copy in copies if not os.path.lexists(copy))
    write_whole(copy, file.read_bytes())
    console.note(f"note: {file} was changed since the last export, and is kept as {copy.name}")


def _not_ours(file: Path) -> UsageError:
    return UsageError(f"{file} exists, and no export wrote it; choose another --out")
