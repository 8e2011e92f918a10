"""A whole multiplier, as an assembly file that needs no other."""

import re

from mupq.errors import UsageError
from mupq.gen.polymul import split as splits
from mupq.gen.polymul.levels import Level
from mupq.gen.polymul.schoolbook import Kernel
from mupq.gen.polymul.split import KARATSUBA, Split
from mupq.gen.text import indented

DEFAULT_NAME = "polymul"
SIGNATURE = "// Written by: pqcortex polymul"
SCRATCH_FP_REGISTERS = 16

CONTRACT = """\
// time: constant
// Pointers are 4-byte aligned, and r overlaps neither operand. Needs the DSP instructions and
// the FPU's registers. Partial products stay behind on the stack and in s0-s15.
    .syntax unified
    .thumb
"""


def check_name(name: str) -> None:
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
        raise UsageError(f"the name '{name}' is not a C identifier")


def multiplier(n: int, q: int, split: Split, name: str = DEFAULT_NAME) -> str:
    splits.check(n, q, split)
    bits = splits.LANE_BITS - splits.lost_bits(split)
    return (
        f"{SIGNATURE} --n {n} --q {q} --split {splits.spell(split)}\n//\n"
        f"// void {name}(uint16_t r[{2 * n - 1}], const uint16_t a[{n}], const uint16_t b[{n}])\n"
        f"// in:   any 16-bit coefficients\n"
        f"// out:  r = a b in the low {bits} bits of each coefficient; mask them to reduce them\n"
    ) + _Routines(n, split, name, wide=False).text()


def exact_multiplier(n: int, levels: int, name: str) -> str:
    """Karatsuba alone, with 32-bit results: for moduli that are not powers of two."""
    split = (KARATSUBA,) * levels
    splits.check(n, 2**splits.LANE_BITS, split)
    return (
        f"// void {name}(int32_t r[{2 * n - 1}], const int16_t a[{n}], const int16_t b[{n}])\n"
        f"// in:   |a[i]|, |b[i]| < {2**15 >> levels}, so that sums of {1 << levels} fit 16 bits\n"
        f"// out:  r = a b modulo 2^32\n"
    ) + _Routines(n, split, name, wide=True).text()


class _Routines:
    def __init__(self, n: int, split: Split, name: str, wide: bool) -> None:
        check_name(name)
        self.name, self.wide = name, wide
        self.kernel_size = splits.kernel_size(n, split)
        self.fp_registers = 0
        self.bodies: dict[str, list[str]] = {}
        self.top = self._routine(n, split)

    def _routine(self, n: int, split: Split) -> str:
        # A short last part may be a kernel already, or too short for its step.
        while split and (n <= self.kernel_size or not split[0].applies(n)):
            split = split[1:]
        name = f"{self.name}_{split[0].name if split else splits.SCHOOLBOOK}{n}"
        name += f"_{len(split)}" if len(split) > 1 else ""
        if name not in self.bodies:
            if split:
                level = Level(split[0], n, self.wide, lambda size: self._routine(size, split[1:]))
                self.bodies[name] = level.lines
            else:
                kernel = Kernel(n, self.wide)
                self.fp_registers = max(self.fp_registers, kernel.fp_registers)
                self.bodies[name] = kernel.lines
        return name

    def text(self) -> str:
        call = [f"bl {self.top}"]
        if self.fp_registers > SCRATCH_FP_REGISTERS:
            kept = ", ".join(f"s{i}" for i in range(SCRATCH_FP_REGISTERS, self.fp_registers))
            call = [f"vpush {{{kept}}}", *call, f"vpop {{{kept}}}"]
        bodies = {self.name: ["push.w {r4-r11, lr}", *call, "pop.w {r4-r11, pc}"]}
        bodies |= reversed(self.bodies.items())
        start = f'    .section .text.{self.name}, "ax", %progbits\n    .global {self.name}\n'
        return CONTRACT + start + "".join(function_text(*body) for body in bodies.items())


def function_text(name: str, lines: list[str]) -> str:
    """A local function, in the current section."""
    return (
        f"\n    .balign 4\n    .type {name}, %function\n    .thumb_func\n{name}:\n"
        f"{indented(lines)}\n    .size {name}, . - {name}\n"
    )
