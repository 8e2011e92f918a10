"""Compiles the simulator's C core on first use, and loads it."""

import ctypes
import hashlib
import os
import platform
import shlex
import struct
import subprocess
import tempfile
from collections.abc import Iterator
from ctypes import POINTER, c_bool, c_char_p, c_int, c_size_t, c_uint8, c_uint32, c_uint64, c_void_p
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from mupq.errors import MupqError
from mupq.paths import build_dir, locked
from mupq.sim import shared

SOURCES = Path(__file__).resolve().parent / "core"
FLAGS = (
    *("-std=gnu11", "-O2", "-Wall", "-Wextra", "-Wshadow"),
    *("-shared", "-fPIC", "-fvisibility=hidden", "-ffp-contract=off"),
)

_SIGNATURES: dict[str, tuple[Any, ...]] = {
    # name: (result, arguments...)
    "sim_chip_name": (c_char_p, c_uint32),
    "sim_chip_memories": (c_void_p, c_uint32),
    "sim_create": (c_void_p, c_uint32),
    "sim_destroy": (None, c_void_p),
    "sim_reset": (None, c_void_p),
    "sim_run": (c_int, c_void_p, c_uint64),
    "sim_jump": (None, c_void_p, c_uint32),
    "sim_prepare_call": (None, c_void_p),
    "sim_registers": (POINTER(c_uint32), c_void_p),
    "sim_memory": (c_void_p, c_void_p, c_uint32, c_uint32, c_bool),
    "sim_guard": (c_bool, c_void_p, c_uint32, c_uint32, c_uint8),
    "sim_lift_guards": (None, c_void_p),
    "sim_set_breakpoint": (c_bool, c_void_p, c_uint32, c_bool),
    "sim_uart_write": (c_bool, c_void_p, c_char_p, c_size_t),
    "sim_uart_read": (c_void_p, c_void_p, POINTER(c_size_t)),
    "sim_fault_text": (c_char_p, c_void_p),
    "sim_stall_name": (c_char_p, c_uint32),
    "sim_profile": (c_void_p, c_void_p, POINTER(c_uint32), c_size_t),
    "sim_profile_done": (c_bool, c_void_p),
    "sim_profile_sites": (c_void_p, c_void_p),
    "sim_profile_nodes": (c_void_p, c_void_p),
    "sim_track": (c_void_p, c_void_p),
    "sim_taint_memory": (c_void_p, c_void_p, c_uint32, c_uint32),
    "sim_taint_registers": (POINTER(c_uint32), c_void_p),
    "sim_taint_expect": (None, c_void_p, c_char_p, c_size_t),
    "sim_taint_writer": (c_uint32, c_void_p, c_uint32),
    "sim_taint_restart": (None, c_void_p),
    "sim_taint_leaks": (c_void_p, c_void_p, c_void_p),
    "sim_forbid_stores_below_sp": (c_void_p, c_void_p, c_void_p),
    "sim_debug": (c_void_p, c_void_p),
    "sim_detach": (None, c_void_p, c_void_p),
}


def _header() -> str:
    return shared.header(sorted(file.stem for file in SOURCES.glob("chips/*.c")))


def compile_core(compiler: list[str], output: Path) -> None:
    with tempfile.TemporaryDirectory(dir=output.parent, prefix=".partial-") as folder:
        draft = Path(folder) / output.name
        Path(folder, "shared.h").write_text(_header())
        sources = sorted(str(path) for path in SOURCES.rglob("*.c"))
        command = [*compiler, *FLAGS, "-iquote", folder, "-iquote", str(SOURCES)]
        command += [*sources, "-lm", "-o", str(draft)]
        try:
            done = subprocess.run(command, capture_output=True, text=True, check=False)
        except OSError as error:
            raise MupqError(
                f"the simulator needs a C compiler for this computer, but {compiler[0]} cannot be "
                f"run ({error.strerror}); install gcc or clang, or name one in HOST_CC"
            ) from None
        if done.returncode:
            raise MupqError(f"the simulator does not compile:\n{done.stderr}")
        draft.replace(output)


def _built() -> Path:
    compiler = shlex.split(os.environ.get("HOST_CC", "")) or ["cc"]
    digest = hashlib.sha256(repr((compiler, FLAGS, _header(), platform.machine())).encode())
    for path in sorted(SOURCES.rglob("*.[ch]")):
        digest.update(path.name.encode() + path.read_bytes())
    output = build_dir() / "sim" / f"core-{digest.hexdigest()[:16]}.so"
    if not output.exists():
        with locked(output.parent):
            if not output.exists():
                compile_core(compiler, output)
    return output


@cache
def library() -> ctypes.CDLL:
    """The core. Calls into it release the interpreter's lock."""
    core = ctypes.CDLL(str(_built()))
    for name, (result, *arguments) in _SIGNATURES.items():
        function = getattr(core, name)
        function.restype, function.argtypes = result, arguments
    return core


@cache
def accessors(field: str) -> tuple[Any, Any]:
    """The functions that get and set one of the fields that core/api.c lists."""
    getter, setter = library()[f"sim_get_{field}"], library()[f"sim_set_{field}"]
    getter.restype, getter.argtypes = c_uint64, [c_void_p]
    setter.restype, setter.argtypes = None, [c_void_p, c_uint64]
    return getter, setter


def records(pointer: int | None, layout: str) -> Iterator[tuple[int, list[Any]]]:
    """The records of a C list, whose link follows the fields in `layout`."""
    record = struct.Struct(f"@{layout}P")
    while pointer:
        *fields, older = record.unpack(ctypes.string_at(pointer, record.size))
        yield pointer, fields
        pointer = older


def names(function: str) -> list[str]:
    """The list that a function of the core gives by index."""
    found: list[str] = []
    while name := getattr(library(), function)(len(found)):
        found.append(name.decode())
    return found


def chips() -> list[str]:
    """The names of the chips that the core models."""
    return names("sim_chip_name")


class Bank(NamedTuple):
    name: str
    start: int
    end: int
    slow: bool


def banks(chip: str) -> list[Bank]:
    """A chip's banks of RAM."""
    record, found = struct.Struct("@3I?0I"), list[Bank]()
    table = library().sim_chip_memories(chips().index(chip))
    while (fields := record.unpack(ctypes.string_at(table, record.size)))[1]:
        start, size, kind, writable = fields
        number = 1 + sum(bank.name != "CCM" for bank in found)
        name = "CCM" if kind == shared.Bank.CCM else f"SRAM{number}"
        found += [Bank(name, start, start + size, kind >= shared.Bank.SLOW_RAM)] * writable
        table += record.size
    return found
