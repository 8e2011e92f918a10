"""The compilers for a target, and the options that every file gets."""

import os
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from mupq.errors import MupqError
from mupq.model.targets import OPTIMISATIONS, Target


@dataclass(frozen=True)
class Toolchain:
    name: str
    """Such as "gcc 12.2.1": what results record."""
    cc: tuple[str, ...]
    gcc: tuple[str, ...]
    """Links, and assembles what `cc` cannot."""
    ar: str
    nm: str
    objcopy: str
    flags: tuple[str, ...]


def require(program: str, package: str) -> str:
    """`program`, once it is known to be installed."""
    if shutil.which(program) is None:
        raise MupqError(
            f"{program} was not found on PATH. On Debian or Ubuntu: sudo apt-get install {package}"
        )
    return program


@cache
def toolchain_for(target: Target) -> Toolchain:
    flags = [*target.cpu_flags, OPTIMISATIONS[target.opt], "-g"]
    flags += ["-ffunction-sections", "-fdata-sections", "-fno-common"]
    if own := target.command:  # only for listing symbols and headers, which LTO would hide
        return Toolchain(_name(own), own, own, "", target.nm, "", ("-fno-lto", "-w"))
    if target.is_host:
        program, *options = shlex.split(os.environ.get("HOST_CC") or "cc")
        host = (require(program, "gcc"), *options)
        if target.sanitize:
            flags += ["-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
        ar = require("ar", "binutils")
        return Toolchain(_name(host), host, host, ar, "nm", "objcopy", tuple(flags))

    prefix = target.cross_prefix
    gcc = (require(f"{prefix}-gcc", "gcc-arm-none-eabi libnewlib-arm-none-eabi"),)
    includes = _system_includes(gcc)
    if not any((folder / "string.h").is_file() for folder in includes):
        raise MupqError(
            f"{gcc[0]} has no C library. "
            "On Debian or Ubuntu: sudo apt-get install libnewlib-arm-none-eabi"
        )
    cc: tuple[str, ...] = gcc
    if target.compiler == "clang":
        if target.lto:
            raise MupqError("--lto needs gcc")
        libc = next(folder for folder in includes if (folder / "string.h").is_file())
        cc = (require("clang", "clang"), "--target=arm-none-eabi", "-fshort-enums")
        cc += ("-isystem", str(libc))
    if target.lto:
        flags.append("-flto=1")
    if target.cflags:
        flags += [*target.cflags, "-DMUPQ_OTHER_CFLAGS"]
        _probe((*cc, *flags))
    ar, nm = (f"{prefix}-{'gcc-' if target.lto else ''}{tool}" for tool in ("ar", "nm"))
    return Toolchain(_name(cc), cc, gcc, ar, nm, f"{prefix}-objcopy", tuple(flags))


def preprocess(compiler: tuple[str, ...], text: str) -> str:
    return _probe(compiler, "-P", text=text).stdout


def _probe(
    compiler: tuple[str, ...], *options: str, text: str = ""
) -> subprocess.CompletedProcess[str]:
    command = [*compiler, "-E", "-xc", *options, "-"]
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise MupqError(f"{compiler[0]} does not work:\n{done.stderr.strip()}")
    return done


def _name(compiler: tuple[str, ...]) -> str:
    macros = dict(re.findall(r"#define (\w+) (\d+)", _probe(compiler, "-dM").stdout))
    if "__clang__" in macros:
        keys = ["__clang_major__", "__clang_minor__", "__clang_patchlevel__"]
        return "clang " + ".".join(macros[key] for key in keys)
    keys = ["__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__"]
    return "gcc " + ".".join(macros.get(key, "0") for key in keys)


def _system_includes(compiler: tuple[str, ...]) -> list[Path]:
    listing = _probe(compiler, "-v").stderr.partition("<...>")[2]
    return [Path(line.strip()) for line in listing.splitlines() if line.startswith(" /")]
