"""libopencm3 and XKCP, which users build themselves and point us to."""

from dataclasses import dataclass
from pathlib import Path

from mupq.errors import UsageError
from mupq.model.targets import RAM_CODE, Target
from mupq.paths import ROOT


@dataclass(frozen=True)
class Library:
    archive: Path
    include: Path


def opencm3(target: Target) -> Library | None:
    folder, platform = target.opencm3_dir, target.platform
    if folder is None:
        return None
    if platform.opencm3_library is None:
        raise UsageError(f"HAL=opencm3 does not support {platform.name}")
    library = Library(folder / "lib" / f"lib{platform.opencm3_library}.a", folder / "include")
    for file in (library.include / "libopencm3/stm32/rcc.h", library.archive):
        if not file.is_file():
            raise UsageError(
                f"OPENCM3_DIR={folder} is not a built libopencm3: there is no {file}. "
                "Point it to the top of a copy that you have built."
            )
    return library


def xkcp(target: Target) -> Library | None:
    folder = target.xkcp_dir
    if folder is None:
        return None
    variant = "ARMv7M" if "thumb2" in target.features else "ARMv6M"
    for place in (folder / "bin" / variant, folder):
        library = Library(place / "libXKCP.a", place / "libXKCP.a.headers")
        if library.archive.is_file() and (library.include / "KeccakP-1600-SnP.h").is_file():
            return library
    raise UsageError(
        f"XKCP_DIR={folder} is not a built XKCP: there is no bin/{variant}/libXKCP.a with "
        "libXKCP.a.headers/ beside it. Point it to the top of a copy that you have built."
    )


def hal_sources(target: Target) -> list[Path]:
    hal = ROOT / "common/hal"
    if target.is_host:
        return [hal / "serial.c", hal / "host.c"]
    shared = ["serial.c", "cortex.c", "stack.S", "heap.c", "fault_entry.S", "fault.c"]
    shared += ["rtt.c"] * target.rtt
    name = f"{target.platform.name}.c"
    if target.opencm3_dir:
        return [*(hal / file for file in shared), ROOT / "libopencm3" / name]
    return [*(hal / file for file in shared), hal / "startup.c", hal / "boards" / name]


def script_folders(target: Target) -> list[Path]:
    """Where the linker looks for a board's script and those that it includes, in order."""
    library = opencm3(target)
    first = [ROOT / "libopencm3", library.archive.parent] if library else []
    return [*first, *[RAM_CODE] * target.ram_code, ROOT / "ldscripts"]
