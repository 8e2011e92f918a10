"""Build a multiplier, check it against plain multiplication, and time it on the simulator."""

import random
import struct
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from mupq.build.toolchain import toolchain_for
from mupq.errors import MupqError
from mupq.gen.polymul.assembly import DEFAULT_NAME, multiplier
from mupq.gen.polymul.split import Split, spell
from mupq.model.targets import DEFAULT_PLATFORM, Target
from mupq.sim import Machine

CHIP = "stm32f407"
LINKER_SCRIPT = """
SECTIONS { .text 0x08000000 : { _code_start = .; *(.text*) _code_end = .; } }
_stack_limit = 0x20000000;
_stack_top = 0x2001C000;
"""
CYCLE_LIMIT = 10**7

PUBLISHED = (
    (256, 2**13, "toom4,karatsuba,karatsuba", 39_124),
    (256, 2**14, "toom3,karatsuba,karatsuba", 41_121),
    (701, 2**13, "toom4,karatsuba,karatsuba,karatsuba", 182_129),
    (743, 2**11, "toom4,toom3,karatsuba,karatsuba", 196_940),
    (1024, 2**11, "toom4,toom3,karatsuba,karatsuba", 313_744),
)
"""n, q, the split that the search keeps, and the published cycles that docs/polymul.md cites."""


@dataclass(frozen=True)
class Measured:
    """Model cycles of one call, and bytes."""

    split: Split
    cycles: int
    stack: int
    code: int


def plain_product(a: Sequence[int], b: Sequence[int]) -> list[int]:
    """The len(a) + len(b) coefficients of a b, for coefficients from 0 to 2^16: they are the digits
    of a product of integers, in a base so large that nothing carries."""
    x, y = (int.from_bytes(struct.pack(f"<{len(p)}Q", *p), "little") for p in (a, b))
    count = len(a) + len(b)
    return list(struct.unpack(f"<{count}Q", (x * y).to_bytes(8 * count, "little")))


@cache
def _cases(n: int) -> list[tuple[list[int], list[int], list[int]]]:
    """Operands use all 16 bits, whatever q is."""
    draw = random.Random(n).getrandbits
    pairs = [([draw(16) for _ in range(n)], [draw(16) for _ in range(n)]) for _ in range(3)]
    pairs += [([0xFFFF] * n, [0xFFFF] * n), ([0x8000] * n, [0x7FFF] * n)]
    return [(a, b, plain_product(a, b)[:-1]) for a, b in pairs]


def load(assembly: str) -> Machine:
    """A machine that holds nothing but this code."""
    tools = toolchain_for(Target(DEFAULT_PLATFORM))
    with tempfile.TemporaryDirectory(prefix="pqcortex-polymul-") as folder:
        source, script, image = (Path(folder) / f"polymul.{end}" for end in ("s", "ld", "elf"))
        source.write_text(assembly)
        script.write_text(LINKER_SCRIPT)
        command = [*tools.gcc, *tools.flags, "-nostdlib", f"-T{script}", f"-o{image}", str(source)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise MupqError(f"the multiplier does not build:\n{done.stderr.strip()}")
        return Machine(CHIP, image)


def measure(n: int, q: int, split: Split) -> Measured:
    with load(multiplier(n, q, split)) as machine:
        buffers = []
        for name, size in (("r", 4 * n - 2), ("a", 2 * n), ("b", 2 * n)):
            buffers.append(machine.alloc(size + 32) + 16)
            machine.guard(buffers[-1], size, name)
        for a, b, expected in _cases(n):
            machine.write(buffers[1], struct.pack(f"<{n}H", *a))
            machine.write(buffers[2], struct.pack(f"<{n}H", *b))
            machine.write(buffers[0], b"\xa5" * (4 * n - 2))
            call = machine.call(DEFAULT_NAME, *buffers, limit=CYCLE_LIMIT)
            found = struct.unpack(f"<{2 * n - 1}H", machine.read(buffers[0], 4 * n - 2))
            for k, (ours, plain) in enumerate(zip(found, expected, strict=True)):
                if (ours - plain) % q:
                    raise MupqError(
                        f"{spell(split)} is wrong for n = {n}, q = {q}: "
                        f"coefficient {k} is {ours % q}, not {plain % q}"
                    )
        code = machine.image.symbol("_code_end") - machine.image.symbol("_code_start")
        return Measured(split, call.cycles, call.stack, code)
