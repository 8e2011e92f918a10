"""Print the kernels of multiply.c, which has their contracts, for each block size m."""

from collections.abc import Iterator

from mupq.gen.text import print_functions

SIZES = (16, 21, 22, 24, 26, 27)
WIDEST = 5  # a strip takes a word of v, this many of t, and one more accumulator: 12 registers
BIAS = 108  # a multiple of 3, and the most that the 4m products in a byte can take away
FOLDED = 30  # the largest sum of two nibbles
assert 4 * max(SIZES) <= BIAS <= 255 - FOLDED - 4 * max(SIZES)

HEAD = """\
// Replace each byte of x by the sum of its nibbles, which is congruent to it and at most 30.
.macro fold x, t
    and     \\t, \\x, #0xF0F0F0F0
    sub.w   \\x, \\x, \\t
    add     \\x, \\x, \\t, lsr #4
.endm

// Take signed digits from -2..2 to -1..1. As 11/32 is close to 1/3, bits 3 and 4 of 11x + 43
// are x + 1 modulo 3.
.macro centre x
    mla     \\x, \\x, eleven, offset
    and     \\x, threes, \\x, lsr #3
    sub     \\x, #0x01010101
.endm

eleven .req r10; offset .req r11; threes .req r12
"""


def block(m: int) -> Iterator[str]:
    """The output is made in strips. Its 64-bit accumulators overlap by a word, which is exact
    because no byte ever leaves 0..255. The last word of a strip is the first of the next."""
    count = -(-m // WIDEST)
    widths = [(m + i) // count for i in range(count)]
    yield from (f"local_function mod3_block_{m}", "push {r4-r11, lr}", "vmov s0, s1, r0, r1")
    first, pool = 0, [f"r{i}" for i in (0, 1, *range(4, 12), 12, 14)]
    for width in widths:
        sums, window, word = pool[: width + 1], pool[6 : 6 + width], pool[11]
        fresh = range(bool(first), width + 1)
        if not first:
            yield f"mov.w {word}, r1"
        yield from (f"ldr.w {sums[i]}, [{word}, #{4 * (first + i)}]" for i in fresh)
        for j in range(m):
            for k in range(first - j, first - j + (1 if j else width)):
                yield f"ldr{'.w' * (k >= 0)} {window[k % width]}, [r2, #{4 * k}]"
            yield f"ldr.w {word}, [r3, #{4 * j}]"
            if not j:
                yield from (f"add {sums[i]}, #{BIAS * 0x01010101:#x}" for i in fresh)
            for i in range(width):
                yield f"smlal {sums[i]}, {sums[i + 1]}, {window[(first + i - j) % width]}, {word}"
        done = sums if first + width == m else sums[:-1]
        yield f"vmov {window[0]}, s0"
        yield from (f"fold {register}, {word}" for register in done)
        if first + width < m:
            yield f"vmov {word}, s1"
        yield from (f"str.w {r}, [{window[0]}, #{4 * (first + i)}]" for i, r in enumerate(done))
        first += width
        pool[0], pool[width] = pool[width], pool[0]
    yield from ("pop {r4-r11, pc}", f"endfunction mod3_block_{m}")


def split(m: int, h: int) -> Iterator[str]:
    name, step = f"mod3_split_{m}_{h}", 4 * h
    yield from (f"local_function {name}", "push {r4-r11, lr}", "mov eleven, #11")
    yield from ("mov offset, #0x2B2B2B2B", "mov threes, #0x03030303", f"sub.w r1, r1, #{2 * step}")
    yield from (f"add.w r3, r0, #{step}", "1:")
    yield from (f"ldr.w r{4 + i}, [r1, #{i * step}]" for i in (1, 2, 3))
    yield from ("ldr r4, [r1], #4", f"ldr.w r9, [r2, #{step}]", "ldr r8, [r2], #4")
    for i in (4, 5, 6):
        yield from (f"sub.w r{i}, r{i + 1}, r{i}", f"centre r{i}")
    yield from ("add.w r7, r8, r9", "centre r7", "rsb r9, r9, #0", f"str.w r9, [r2, #{step - 4}]")
    yield from (f"str.w r{4 + i}, [r0, #{i * step}]" for i in (1, 2, 3))
    yield from ("str r4, [r0], #4", "cmp r0, r3", "bne 1b", "pop {r4-r11, pc}")
    yield f"endfunction {name}"


def table(m: int) -> Iterator[str]:
    name = f"mod3_m{m}"
    yield from (f'.section .rodata.{name}, "a"', ".balign 4", f".global {name}", f"{name}:")
    yield f".word {m}, mod3_block_{m}, " + ", ".join(f"mod3_split_{m}_{m << i}" for i in range(3))
    yield from (f".type {name}, %object", f".size {name}, . - {name}")


if __name__ == "__main__":
    parts = ((block(m), *(split(m, m << i) for i in range(3)), table(m)) for m in SIZES)
    print_functions(*(part for group in parts for part in group), head=HEAD)
