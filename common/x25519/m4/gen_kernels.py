"""The kernels of x25519_kernels.h. A whole step of the ladder, and a whole addition of the comb,
is one run of code, so that a result reaches the next operation in registers."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from field import WORDS, Element, add, choose, multiply, square, subtract

from mupq.gen.ir import Address, Block, load
from mupq.gen.registers import allocate
from mupq.gen.spill import M4, Space
from mupq.gen.text import advance, print_functions

CORE = replace(M4, features=M4.features - {"fpu"})
"""Spilling to FP registers would gain 1%, and shut out the cores that have none."""
SAVED = "{r4-r11, lr}"
SAVED_BYTES = 36
LADDER_WORDS = 5 * WORDS
frames: list[int] = []


def element(base: str, index: int = 0) -> Element:
    return [load(Address(base, 4 * (WORDS * index + i), stable=True)) for i in range(WORDS)]


def put(block: Block, base: str, index: int, value: Element) -> None:
    for i, word in enumerate(value):
        block.store(base, 4 * (WORDS * index + i), word)


def function(name: str, lines: list[str], slots: int) -> Iterator[str]:
    frames.append(4 * slots + SAVED_BYTES)
    yield from (f"function {name}", f"push.w  {SAVED}", *advance("sp", -4 * slots), *lines)
    yield from (*advance("sp", 4 * slots), "pop.w   {r4-r11, pc}", f"endfunction {name}")


def set_choice(register: str) -> list[str]:
    """From bit 0 of a register to the GE flags, which no arithmetic of field.py changes."""
    return [
        f"sbfx    {register}, {register}, #0, #1",
        f"uadd8   {register}, {register}, {register}",
    ]


def binary(name: str, operation: Callable[[Element, Element], Element]) -> Iterator[str]:
    block = Block()
    put(block, "r0", 0, operation(element("r1"), element("r2")))
    code = allocate(block.order(), Space(CORE, ("r0", "r1", "r2")))
    return function(name, code.lines, code.slots)


def squarings() -> Iterator[str]:
    block = Block()
    put(block, "r0", 0, square(element("r0")))
    code = allocate(block.order(), Space(CORE, ("r0", "r1")))
    lines = ["1:", *code.lines, "subs.w  r1, r1, #1", "bne.w   1b"]
    return function("x25519_square", lines, code.slots)


def ladder_step() -> Block:
    """The sum of two points is symmetric in them, so nothing is swapped: the flags only choose
    which is doubled. The double goes first, and the sum second."""
    block = Block()
    x, z, x2, z2, u = (element("sp", i) for i in range(5))
    d, s = subtract(x, z), add(x, z)
    d2, s2 = subtract(x2, z2), add(x2, z2)
    j, f = multiply(s2, d), multiply(s, d2)
    plus, minus = add(j, f), subtract(f, j)
    put(block, "sp", 3, multiply(square(minus), u))
    put(block, "sp", 2, square(plus))
    dd, ss = square(choose(d2, d)), square(choose(s2, s))
    e = subtract(ss, dd)
    put(block, "sp", 1, multiply(add(ss, e, 121665), e))
    put(block, "sp", 0, multiply(ss, dd))
    return block


def copy(to: str, source: str, elements: int) -> list[str]:
    return [f"ldm.w   {source}!, {{r4-r11}}", f"stm.w   {to}!, {{r4-r11}}"] * elements


def ladder() -> Iterator[str]:
    """The state is copied into the frame, which frees its pointer's register."""
    state, choices, bit = (f"[sp, #{4 * (LADDER_WORDS + i)}]" for i in range(3))
    code = allocate(ladder_step().order(), Space(CORE, first_slot=LADDER_WORDS + 3))
    lines = [f"strd    r0, r1, {state}", "add.w   r2, sp, #0", *copy("r2", "r0", 5)]
    lines += ["mov.w   r0, #254", "1:", "lsr.w   r2, r0, #5", f"ldr.w   r1, {choices}"]
    lines += [f"str.w   r0, {bit}", "and.w   r0, r0, #31", "ldr.w   r1, [r1, r2, lsl #2]"]
    lines += ["lsr.w   r1, r1, r0", *set_choice("r1"), *code.lines]
    lines += [f"ldr.w   r0, {bit}", "subs.w  r0, r0, #1", "bpl.w   1b"]
    lines += [f"ldr.w   r0, {state}", "add.w   r2, sp, #0", *copy("r0", "r2", 2)]
    return function("x25519_ladder", lines, code.slots)


def addition() -> Iterator[str]:
    """The formulas of Hisil, Wong, Carter and Dawson, all halved. Negating the entry exchanges its
    first two parts, and the sum and difference that its third enters."""
    block = Block()
    x, y, z, t, plus, minus, cross = (element("r0", i) for i in range(7))
    a = multiply(subtract(y, x), choose(minus, plus))
    b = multiply(add(y, x), choose(plus, minus))
    e, h = subtract(b, a), add(b, a)
    c = multiply(t, cross)
    less, more = subtract(z, c), add(z, c)
    put(block, "r0", 2, multiply(more, less))
    put(block, "r0", 0, multiply(choose(less, more), e))
    put(block, "r0", 1, multiply(choose(more, less), h))
    put(block, "r0", 3, multiply(e, h))
    code = allocate(block.order(), Space(CORE, ("r0",)))
    return function("x25519_add_entry", [*set_choice("r1"), *code.lines], code.slots)


functions = [
    list(lines)
    for lines in (
        binary("x25519_add", add),
        binary("x25519_subtract", subtract),
        binary("x25519_multiply", multiply),
        squarings(),
        ladder(),
        addition(),
    )
]
check = [f".if {max(frames)} > X25519_KERNEL_STACK", '.error "a frame has outgrown it"', ".endif"]
print_functions(*functions, check, head='#include "x25519_kernels.h"')
