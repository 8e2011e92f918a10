"""What Python and the C core both know. This is its one source: `header` writes it as C."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, IntEnum, auto

from mupq.model.cores import CORES, FEATURES, VARIABLE_TIME, Core

SP, LR, PC, S0 = 13, 14, 15, 16
"""Indices into `Machine.registers`. The flags follow s31: N, Z, C, V, Q, GE, then FPSCR."""
RETURN_ADDRESS = 0xDFFFFFF0
"""A direct call returns here, where no chip has memory."""


class Stop(IntEnum):
    """Why a run ended. `Machine.run` gives only the first two."""

    BUDGET = 1
    HALTED = auto()
    FAULT = auto()
    BREAK = auto()
    RETURNED = auto()


class Fault(IntEnum):
    """What can go wrong inside a simulated chip."""

    UNDEFINED = 0
    STATE = auto()
    RETURN = auto()
    FPU_OFF = auto()
    UNALIGNED = auto()
    DIVIDE = auto()
    FETCH = auto()
    BUS = auto()
    STACK = auto()
    GUARD = auto()
    PERIPHERAL = auto()
    BREAKPOINT = auto()
    HOST = auto()
    LIMIT = auto()
    """A direct call did not return in time."""
    ABI = auto()
    """A direct call changed a register that it must keep."""


class Bank(IntEnum):
    """Where an access went. There may be two blocks of RAM, and two of RAM with a wait state."""

    FLASH = 0
    CORE = auto()
    PERIPHERAL = auto()
    CCM = auto()
    RAM = auto()
    SLOW_RAM = 6


class RngFault(IntEnum):
    """Ways for the hardware random number generator to fail."""

    NONE = 0
    NEVER_READY = auto()
    SEED_ERROR = auto()
    REPEATS = auto()


class LeakKind(Enum):
    """What a secret decided. C counts them from 0."""

    BRANCH = "branch"
    CONDITION = "condition"
    ADDRESS = "address"
    DIVISION = "division"
    MULTIPLY = "multiply"


def _enum(kind: type[Enum], prefix: str) -> str:
    members = (
        f"{prefix}_{member.name} = {member if isinstance(member, int) else index:d}"
        for index, member in enumerate(kind)
    )
    tag = re.sub(r"\B[A-Z]", r"_\g<0>", kind.__name__).lower()
    return f"enum {tag} {{ {', '.join(members)} }};"


def _bits(prefix: str, words: Iterable[str]) -> Iterator[str]:
    return (f"{prefix}_{word.upper().replace(' ', '_')}" for word in words)


def _core(core: Core) -> str:
    fields = {
        "time": f"time_{core.pipeline}",
        "features": " | ".join(_bits("FEATURE", sorted(core.features))),
        "variable_time": " | ".join(_bits("VARIABLE", sorted(core.variable_time))) or 0,
        "cpuid": core.cpuid,
        "priority_mask": 0xFF00 >> core.priority_bits & 0xFF,
        "entry_cycles": core.exception_cycles[0],
        "return_cycles": core.exception_cycles[1],
    }
    values = ", ".join(f".{name} = {value}" for name, value in fields.items())
    return f"X(cortex_{core.name}, {core.pipeline}, {values})"


def header(chips: Iterable[str]) -> str:
    prefixes = {Stop: "STOP", Fault: "FAULT", Bank: "BANK", RngFault: "RNG", LeakKind: "LEAK"}
    lines = ["#pragma once", *(_enum(kind, prefix) for kind, prefix in prefixes.items())]
    for prefix, words in (("FEATURE", FEATURES), ("VARIABLE", VARIABLE_TIME)):
        lines += [f"#define {name} (1u << {n})" for n, name in enumerate(_bits(prefix, words))]
    lines += [
        f"enum {{ R_SP = {SP}, R_LR = {LR}, R_PC = {PC}, R_S0 = {S0} }};",
        f"#define RETURN_ADDRESS {RETURN_ADDRESS:#x}u",
        f"#define EACH_CORE(X) {' '.join(map(_core, CORES.values()))}",
        f"#define EACH_CHIP(X) {' '.join(f'X({chip})' for chip in chips)}",
    ]
    return "\n".join(lines) + "\n"
