"""The simulator's decoder, for Python. core/isa/insn.h says what each field means."""

import ctypes
import re
from functools import cache
from typing import NamedTuple

from mupq.sim import native
from mupq.sim.shared import S0

N, Z, C, V, Q, GE, FPSCR, ZERO, SINK = range(S0 + 32, S0 + 41)
"""The indices that follow s31. An absent source is ZERO, and an absent result goes to SINK."""
LSL, LSR, ASR, ROR, RRX = range(5)
ALWAYS = 14


class Instruction(NamedTuple):
    op: str
    """Its name in `enum op`, without OP_."""
    rd: int
    rd2: int
    rn: int
    rm: int
    ra: int
    rb: int
    imm: int
    shift: int
    amount: int
    variant: int
    sets_flags: int
    writeback: int
    step: int
    size: int
    cond: int
    length: int
    needs_v8m: int
    registers: int
    next_itstate: int


@cache
def operations() -> list[str]:
    header = (native.SOURCES / "isa" / "insn.h").read_text()
    body = re.sub(r"/\*.*?\*/", "", header.split("enum op {")[1].split("}")[0], flags=re.S)
    return re.findall(r"OP_(\w+)", re.sub(r"WITH_FORMS\((\w+)\)", r"\1, \1_REG, \1_SHIFTED", body))


def decode(code: bytes, address: int, itstate: int = 0) -> Instruction:
    """The instruction that starts `code`."""
    fields = (ctypes.c_int64 * len(Instruction._fields))()
    halfwords = ctypes.c_uint32(int.from_bytes(code[:4], "little"))
    native.library().sim_describe(fields, ctypes.c_uint32(address), halfwords, itstate)
    return Instruction(operations()[fields[0]], *fields[1:])
