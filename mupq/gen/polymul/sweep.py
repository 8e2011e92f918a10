"""Sweeps: a formula applied along arrays, a word at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

from mupq.gen.ir import Address, Block, Value, constant, load
from mupq.gen.polymul.formulas import Formula
from mupq.gen.registers import Code, allocate
from mupq.gen.spill import Space

LOOP_INSTRUCTIONS = 100
"""A loop's body is unrolled to about this length, and a sweep under twice that has no loop."""


@dataclass(frozen=True)
class Array:
    base: str
    """r0, r1, r2 or sp."""
    start: int
    """In words."""
    halfwords: int = 1 << 30
    """Where it ends. Beyond that it reads as zero and is not written."""
    stride: int = 1
    """Words from one index to the next: the same for all arrays on one base."""

    def halfwords_at(self, index: int) -> int:
        return min(max(self.halfwords - 2 * index, 0), 2)


@dataclass(frozen=True)
class Job:
    formula: Formula
    inputs: Sequence[Array]
    outputs: Sequence[Array]
    wide: bool = False
    """Its words hold one 32-bit coefficient, not two of 16 bits."""


def sweep(count: int, jobs: Sequence[Job]) -> list[str]:
    """Run the jobs for each index below `count`. Clobbers every register but sp.

    An item may overwrite its own inputs, and those of earlier items."""
    arrays = [array for job in jobs for array in (*job.inputs, *job.outputs)]
    pointers = {array.base: array.base for array in arrays}
    ends = {end for a in arrays for end in (a.halfwords // 2, (a.halfwords + 1) // 2)}
    lines: list[str] = []
    origin = 0  # the index that the pointers have reached
    pending: list[int] = []

    def block(indices: Iterable[int]) -> Block:
        result = Block(aliased=False)

        def address(array: Array, index: int) -> tuple[str, int]:
            return pointers[array.base], 4 * (array.start + array.stride * (index - origin))

        for index, job in product(indices, jobs):
            words: list[Value] = [
                load(Address(*address(array, index), "h" * (size == 1)), packed=not job.wide)
                if (size := array.halfwords_at(index))
                else constant(0)
                for array in job.inputs
            ]
            for word, array in zip(job.formula(*words), job.outputs, strict=True):
                if size := array.halfwords_at(index):
                    result.store(*address(array, index), word, "h" * (size == 1))
        return result

    def code(indices: Iterable[int], rounds: int = 1) -> Code:
        reserved = [*pointers.values(), *["lr"] * (rounds > 1)]
        return allocate(block(indices).order(), Space(reserved=reserved, first_slot=None), rounds)

    for first, last in pairwise(sorted({0, count} | {end for end in ends if end < count})):
        length = len(block([first]).order())
        if not length:
            continue
        unrolled = max(round(LOOP_INSTRUCTIONS / length), 1)
        rounds = (last - first) // unrolled
        if rounds > 2:
            if pointers.get("sp") == "sp":
                pointers["sp"] = "r12"
                lines.append("mov.w r12, sp")
            before, body = code(pending), code(range(first, first + unrolled), rounds)
            steps = {pointers[array.base]: 4 * array.stride * unrolled for array in arrays}
            counter = min(steps, key=steps.__getitem__)
            lines += [*before.setup, *before.lines, *body.setup]
            lines += [f"addw lr, {counter}, #{steps[counter] * rounds}", "1:", *body.lines]
            lines += [f"addw {pointer}, {pointer}, #{step}" for pointer, step in steps.items()]
            lines += [f"teq {counter}, lr", "bne.w 1b"]
            origin += unrolled * rounds
            first += unrolled * rounds
            pending = []
        pending += range(first, last)
    rest = code(pending)
    return lines + rest.setup + rest.lines
