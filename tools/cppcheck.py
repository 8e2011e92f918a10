"""Run cppcheck on our C, giving each scheme's files the defines of a set that uses them."""

import subprocess
import sys
from pathlib import Path

from mupq.jobs import core_count, spread
from mupq.model.apps import FIRMWARE
from mupq.model.catalog import Catalog
from mupq.paths import ROOT, build_dir, write_whole
from mupq.sim import native, shared

COMMAND = [
    "cppcheck",
    "--quiet",
    "--enable=warning,performance,portability",
    "--inline-suppr",
    "--error-exitcode=1",
    "--std=c99",
    "--suppress=shiftTooManyBitsSigned",  # gcc and clang define >> as arithmetic
    "--suppress=ctuuninitvar",  # takes the address of an output's array for a read of it
    "--suppress=ctuPointerArith",  # takes a pointer to an array's end for an overflow
    "-D__GNUC__",
    "-DPQCORTEX_TEST_IMAGE",
    "-DEACH_KERNEL(X)=",
    "-DUNROLL=0",
    "-DMUPQ_NAMESPACE=",
    *(f"-I{folder}" for folder in sorted(ROOT.glob("common/*/"))),
]


def batches() -> list[list[str]]:
    command = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "*.c"]
    listing = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    left = {ROOT / name for name in listing.stdout.splitlines() if (ROOT / name).is_file()}
    found = []
    for item in Catalog.load().implementations:
        if sources := left.intersection(item.parts.sources):
            left -= sources
            defines = [f"-D{name}={value}" for name, value in item.parts.defines]
            found.append([f"-I{item.folder}", *defines, *map(str, sorted(sources))])
    by_folder: dict[Path, list[str]] = {}
    for file in sorted(left):
        by_folder.setdefault(file.parent, []).append(str(file))
    generated = build_dir() / "cppcheck" / "shared.h"
    write_whole(generated, shared.header(["chip"]))
    folders = [f"-I{folder}" for folder in (FIRMWARE, native.SOURCES, generated.parent)]
    return found + [[*folders, *files] for files in by_folder.values()]


def check(batch: list[str]) -> int:
    cache = (
        build_dir() / "cppcheck" / Path(batch[-1]).relative_to(ROOT).as_posix().replace("/", "-")
    )
    cache.mkdir(parents=True, exist_ok=True)
    return subprocess.call([*COMMAND, f"--cppcheck-build-dir={cache}", *batch])


if __name__ == "__main__":
    with spread(check, batches(), core_count()) as finished:
        sys.exit(max(future.result() for _, future in finished))
