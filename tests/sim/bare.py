"""Images of bare assembly, with no start-up code and no HAL."""

import tempfile
from functools import cache
from pathlib import Path

from mupq.elf import Image
from mupq.sim import Machine
from tests.support.programs import execute

FLASH, RAM = 0x08000000, 0x20000000
STACK_LIMIT, STACK_TOP = RAM + 0x1000, RAM + 0x8000

PRELUDE = r"""
    .syntax unified
    .thumb
.macro function name
    .ltorg
    .balign 4
    .global \name
    .type \name, %function
\name:
.endm
.macro set register, value
    movw \register, #:lower16:\value
    movt \register, #:upper16:\value
.endm
.macro poke address, value
    set r0, \address
    set r1, \value
    str r1, [r0]
.endm
    .text
    .global _start
_start:
"""


@cache
def assemble(text, flash=FLASH, ram=RAM):
    """The text starts at the bottom of flash. Its first line is line 1 of bare.s."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "prelude.s").write_text(PRELUDE)
        Path(folder, "bare.s").write_text(text + "\n")
        steps = (
            "arm-none-eabi-as -g -mcpu=cortex-m4 -mfpu=vfpv4-d16 prelude.s bare.s -o bare.o",
            f"arm-none-eabi-ld -n -Ttext={flash:#x} --defsym=_stack_limit={STACK_LIMIT - RAM + ram}"
            f" --defsym=_stack_top={STACK_TOP - RAM + ram} bare.o -o bare.elf",
        )
        for step in steps:
            execute(*step.split(), cwd=folder)
        return Image(Path(folder, "bare.elf"))


def machine(text, **options):
    return Machine("stm32f407", assemble(text), **options)


def function(body):
    """A machine with the function `f`. Semicolons may separate its instructions."""
    return machine(f"function f; {body}; bx lr")


def firmware(text, **options):
    """A machine about to run `reset`. The text may define `hard_fault`, `svc`, `pendsv` and
    `tick` as well."""
    handlers = {1: "reset", 3: "hard_fault", 11: "svc", 14: "pendsv", 15: "tick"}
    used = {n: name for n, name in handlers.items() if f"function {name}" in text}
    vectors = ", ".join(used.get(n, "0") for n in range(1, 16))
    return machine(f".word _stack_top, {vectors}; {text}", **options)
