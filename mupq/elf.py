"""Firmware images: their contents, symbols and source lines."""

import io
import os
import struct
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from elftools.common.exceptions import DWARFError, ELFError
from elftools.construct import ConstructError
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from mupq import text
from mupq.errors import MupqError, suggest

_LOADED = SH_FLAGS.SHF_ALLOC | SH_FLAGS.SHF_EXECINSTR
_DAMAGE = (
    *(ELFError, DWARFError, ConstructError, struct.error, zlib.error, RecursionError),
    *(ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError),
)
"""All that pyelftools raises when a file's tables contradict each other."""


@dataclass(frozen=True)
class Segment:
    """Bytes that a flasher writes."""

    load_address: int
    data: bytes


@dataclass(frozen=True)
class Symbol:
    """A name in the image. The address of a function has no Thumb bit."""

    name: str
    address: int
    size: int
    kind: str
    """FUNC, OBJECT or NOTYPE."""
    is_global: bool


@dataclass(frozen=True)
class SourceLine:
    path: Path
    line: int

    def __str__(self) -> str:
        return f"{self.path.name}:{self.line}"


class Image:
    """An Arm ELF executable, read whole, so that a later build cannot change it underfoot."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._content = text.read_bytes(path, text.IMAGE_LIMIT)
        try:
            elf = self._open()
            if elf["e_machine"] != "EM_ARM" or elf["e_type"] != "ET_EXEC" or elf.elfclass != 32:
                raise MupqError(f"{path} is not an executable for 32-bit Arm")
            self._check_sizes(elf)
            self.segments = [
                Segment(segment["p_paddr"], segment.data())
                for segment in elf.iter_segments("PT_LOAD")
            ]
            self.symbols = list(_read_symbols(elf))
        except _DAMAGE as error:
            raise MupqError(f"{path} is not a whole ELF file: {error}") from None
        self._by_name = {s.name: s for s in sorted(self.symbols, key=lambda s: s.is_global)}

    def _check_sizes(self, elf: Any) -> None:
        """Headers must not promise more than the file has, or than memory should be asked for."""
        pieces = [(s["p_offset"], s["p_filesz"]) for s in elf.iter_segments("PT_LOAD")]
        claimed = sum(size for _, size in pieces)
        for section in elf.iter_sections():
            if section["sh_type"] != "SHT_NOBITS":
                pieces.append((section["sh_offset"], section["sh_size"]))
            if section.compressed and section["sh_flags"] & _LOADED:
                raise ELFError("a section that is loaded is marked as compressed")
            claimed += section.data_size
        if any(size and offset + size > len(self._content) for offset, size in pieces):
            raise ELFError("a part of it lies past its end")
        if claimed > 2 * text.IMAGE_LIMIT:
            raise MupqError(f"{self.path} describes {claimed:,} bytes, which is past the limit")

    def _open(self) -> Any:
        # A reader has a position in its stream, so threads do not share one.
        return ELFFile(io.BytesIO(self._content))

    def has(self, name: str) -> bool:
        return name in self._by_name

    def entry(self, name: str) -> Symbol:
        """The symbol of that name; a global one wins over a static one."""
        if name not in self._by_name:
            raise MupqError(f"{self.path.name} has no symbol {name}{suggest(name, self._by_name)}")
        return self._by_name[name]

    def symbol(self, name: str) -> int:
        """The address of a symbol."""
        return self.entry(name).address

    @cached_property
    def build_id(self) -> str:
        """The linker's build ID in hexadecimal, or "" if the image has none."""
        with suppress(*_DAMAGE):
            for section in self._open().iter_sections("SHT_NOTE"):
                for note in section.iter_notes():
                    if note["n_type"] == "NT_GNU_BUILD_ID":
                        return str(note["n_desc"])
        return ""

    def variables(self) -> Iterator[tuple[int, bytes]]:
        """The address and initial content of each section of variables."""
        wanted = SH_FLAGS.SHF_ALLOC | SH_FLAGS.SHF_WRITE
        for section in self._open().iter_sections():
            in_flash = str(section["sh_type"]).endswith("_ARRAY")  # constructors, though "writable"
            if section["sh_flags"] & wanted == wanted and section["sh_size"] and not in_flash:
                yield section["sh_addr"], section.data()

    def read(self, address: int, size: int) -> bytes:
        """Up to `size` bytes of what is flashed at `address`."""
        for segment in self.segments:
            offset = address - segment.load_address
            if 0 <= offset < len(segment.data):
                return segment.data[offset : offset + size]
        return b""

    @cached_property
    def _code_sections(self) -> list[tuple[int, bytes]]:
        return [
            (section["sh_addr"], section.data())
            for section in self._open().iter_sections("SHT_PROGBITS")
            if section["sh_flags"] & SH_FLAGS.SHF_EXECINSTR
            and not section["sh_flags"] & SH_FLAGS.SHF_WRITE
        ]

    def read_constant(self, address: int, size: int) -> bytes:
        """As `read`, but it also finds code that start-up copies to RAM, where that runs."""
        for start, data in self._code_sections:
            if 0 <= address - start < len(data):
                return data[address - start : address - start + size]
        return self.read(address, size)

    @cached_property
    def functions(self) -> list[Symbol]:
        """One symbol for each function, by address.

        Assembly often has no .type or .size, so a global label in code counts too, and a function
        with no size reaches to the next one.
        """
        code = [
            range(section["sh_addr"], section["sh_addr"] + section["sh_size"])
            for section in self._open().iter_sections()
            if section["sh_flags"] & SH_FLAGS.SHF_EXECINSTR
        ]
        found: list[Symbol] = []
        for s in sorted(self.symbols, key=lambda s: (s.address, s.kind, not s.is_global, s.name)):
            is_label = s.kind == "NOTYPE" and s.is_global and any(s.address in c for c in code)
            last = found[-1] if found else None
            if last and s.address < last.address + (max(last.size, 1) if is_label else 1):
                continue
            if s.kind == "FUNC" or is_label:
                found.append(s)
        ends = sorted({s.address for s in found} | {c.stop for c in code})
        sized = []
        for s in found:
            following = ends[min(bisect_right(ends, s.address), len(ends) - 1)]
            size = s.size or following - s.address
            sized.append(Symbol(s.name, s.address, size, "FUNC", s.is_global))
        return sized

    @cached_property
    def _function_starts(self) -> list[int]:
        return [function.address for function in self.functions]

    def function_at(self, address: int) -> Symbol | None:
        index = bisect_right(self._function_starts, address)
        for function in reversed(self.functions[max(index - 4, 0) : index]):  # they may nest
            if address < function.address + function.size:
                return function
        return None

    def function_name(self, address: int) -> str:
        function = self.function_at(address)
        return function.name if function else f"{address:#010x}"

    @cached_property
    def _lines(self) -> tuple[list[int], list[SourceLine | None]]:
        elf, rows = self._open(), {}
        try:
            if elf.has_dwarf_info():
                dwarf = elf.get_dwarf_info()
                for unit in dwarf.iter_CUs():
                    for address, line in _read_lines(dwarf, unit):
                        if line or address not in rows:
                            rows[address] = line
        except _DAMAGE:
            pass  # a place can still be named by its function
        starts = sorted(rows)
        return starts, [rows[start] for start in starts]

    def source_line(self, address: int) -> SourceLine | None:
        starts, lines = self._lines
        index = bisect_right(starts, address)
        return lines[index - 1] if index else None

    def locate(self, address: int) -> str:
        """A place in the code, as "function (file:line)"."""
        name, line = self.function_name(address & ~1), self.source_line(address & ~1)
        return f"{name} ({line})" if line else name

    def disassemble(self, address: int) -> str:
        """The instruction at `address`, or its encoding if it is none."""
        code = self.read_constant(address, 4)
        for instruction in disassembler().disasm(code, address, 1):
            return f"{instruction.mnemonic} {instruction.op_str}".strip()
        halves = [code[at : at + 2][::-1].hex() for at in (0, 2)]
        return f".inst 0x{''.join(halves if halves[0] >= 'e8' else halves[:1])}" if code else "?"


@cache
def disassembler() -> Any:
    """Capstone, set up for Cortex-M code."""
    import capstone  # slow to import, and most runs never need it

    engine = capstone.Cs(capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS)
    engine.syntax = capstone.CS_OPT_SYNTAX_NOREGNAME
    return engine


def _read_symbols(elf: Any) -> Iterator[Symbol]:
    # pyelftools takes 100 microseconds a symbol, which would dominate a short run.
    kinds = {0: "NOTYPE", 1: "OBJECT", 2: "FUNC"}
    for table in elf.iter_sections("SHT_SYMTAB"):
        names = table.stringtable.data()
        for start, value, size, info, _, section in struct.iter_unpack("<IIIBBH", table.data()):
            if (end := names.find(0, start)) < 0:
                raise ELFError("a symbol's name lies outside the string table")
            name = names[start:end].decode(errors="replace")
            kind = kinds.get(info & 15)
            if kind and section and name and not name.startswith("$"):
                yield Symbol(name, value & ~1 if kind == "FUNC" else value, size, kind, info > 15)


def _read_lines(dwarf: Any, unit: Any) -> Iterator[tuple[int, SourceLine | None]]:
    program = dwarf.line_program_for_CU(unit)
    if program is None:
        return
    home = unit.get_top_DIE().attributes.get("DW_AT_comp_dir")
    base = Path(os.fsdecode(home.value) if home else "")
    counts_from_one = program["version"] < 5
    folders = [b""] * counts_from_one + list(program["include_directory"])
    paths = [
        base / os.fsdecode(folders[entry.dir_index]) / os.fsdecode(entry.name)
        for entry in program["file_entry"]
    ]
    sequence: list[tuple[int, SourceLine | None]] = []
    for state in (entry.state for entry in program.get_entries() if entry.state):
        if not state.end_sequence:
            line = SourceLine(paths[state.file - counts_from_one], state.line)
            if state.line:
                sequence.append((state.address, line))
            continue
        if sequence and sequence[0][0] > 1:  # the linker leaves discarded code at address 0
            yield from (row for row in sequence if row[0] < state.address)
            yield state.address, None
        sequence = []
