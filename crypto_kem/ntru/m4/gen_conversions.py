"""gen_conversions.py N LOG_Q: print the encodings and the other passes that poly.h lists.

Each function writes at r0 and reads at r1. Its formula covers some number of items, and is used for
the rounds of a loop and again for what is left over.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from lanes import REGISTERS, Home, Task, Value, assemble, load, print_functions

Formula = Callable[[int], Iterator[Task]]
ONES = 0x01010101
WIDENERS = {"poly_from_small": 0, "poly_add_small": 1, "poly_subtract_small": -1}


def op(text: str, *sources: Value) -> Value:
    return Value(text, sources)


def function(
    name: str,
    formula: Formula,
    items: tuple[int, int],
    strides: tuple[int, int],
    constants: Sequence[int] = (),
    before: Sequence[str] = (),
    after: Sequence[str] = (),
) -> Iterator[str]:
    """`items` is their number in all and in a round, and `strides` a round's bytes at r0 and r1.
    r2 counts the rounds, and is the caller's if the number is 0. r3 is the formula's own, and the
    constants are in r4 and on."""
    rounds, rest = divmod(items[0], items[1])
    free = REGISTERS[4 + len(constants) :]
    yield from (f"function {name}", "push.w {r4-r11, lr}", *before)
    for register, value in zip(REGISTERS[4:], constants, strict=False):
        yield from (f"movw {register}, #{value & 0xFFFF:#x}", f"movt {register}, #{value >> 16:#x}")
    yield from [f"mov.w r2, #{rounds}", "1:"] if rounds else ["1:"]
    yield from assemble(formula(items[1]), free)
    yield from (f"add.w r{i}, r{i}, #{stride}" for i, stride in enumerate(strides) if stride)
    yield from ("subs r2, #1", "bne 1b", *(assemble(formula(rest), free) if rest else ()))
    yield from (*after, "pop {r4-r11, pc}", f"endfunction {name}")


def pack(bits: int, pairs: int) -> Iterator[Task]:
    """r4 masks both lanes, and r5 = (1, q) joins them."""
    width, size = 2 * bits, (2 * bits * pairs + 7) // 8
    masked = (op("and.w {0}, {1}, r4", load("r1", 4 * i)) for i in range(pairs))
    fields = [op("smuad {0}, {1}, r5", pair) for pair in masked]
    for at in range(0, size, 4):
        first, shift = divmod(8 * at, width)
        word = op(f"lsr.w {{0}}, {{1}}, #{shift}", fields[first]) if shift else fields[first]
        for i, left in zip(range(first + 1, pairs), range(width - shift, 32, width), strict=False):
            word = op(f"orr {{0}}, {{1}}, {{2}}, lsl #{left}", word, fields[i])
        if at + 4 <= size:
            yield word, Home("r0", at)
            continue
        for i in range(size - at):
            yield op(f"ubfx {{0}}, {{1}}, #{8 * i}, #8", word), Home("r0", at + i, "b")


def join(parts: Sequence[Value]) -> Value:
    """Bytes, the lowest first, as a word."""
    word = parts[0]
    for i, part in enumerate(parts[1:], 1):
        word = op(f"orr {{0}}, {{1}}, {{2}}, lsl #{8 * i}", word, part)
    return word


def unpack(bits: int, pairs: int) -> Iterator[Task]:
    """r3 gathers the sums of the lanes."""
    size = (2 * bits * pairs + 7) // 8
    words = [load("r1", at) for at in range(0, size - 3, 4)]
    if size % 4:
        words.append(join([load("r1", at, "b") for at in range(size - size % 4, size)]))
    for i in range(pairs):
        index, shift = divmod(2 * bits * i, 32)
        field = op(f"lsr.w {{0}}, {{1}}, #{shift}", words[index]) if shift else words[index]
        if shift + 2 * bits > 32:
            field = op(f"orr {{0}}, {{1}}, {{2}}, lsl #{32 - shift}", field, words[index + 1])
        pair = op(f"pkhbt {{0}}, {{1}}, {{1}}, lsl #{16 - bits}", field)
        yield from (op("uadd16 r3, r3, {1}", pair), (pair, Home("r0", 4 * i)))


def pack_ternary(count: int) -> Iterator[Task]:
    """(x & 3) + 1, halved, is the digit. The top byte of a product with r5 or r6 gathers digits
    times their powers of 3, and the bytes below it stay under 81."""
    for i in range(count):
        four, last = (
            op("uhadd8 {0}, {1}, r4", op(f"and {{0}}, {{1}}, #{3 * ONES:#x}", source))
            for source in (load("r1", 5 * i), load("r1", 5 * i + 4, "b"))
        )
        total = op("mla {0}, {1}, r6, {2}", last, op("mul {0}, {1}, r5", four))
        yield op("lsr.w {0}, {1}, #24", total), Home("r0", i, "b")


def signed(digits: Value) -> Value:
    """Bytes 0, 1 and 2 as 0, 1 and -1. r4 has a 1 in each byte, and r5 is 253."""
    return op("mla {0}, {1}, r5, {2}", op("and {0}, r4, {1}, lsr #1", digits), digits)


def unpack_ternary(count: int) -> Iterator[Task]:
    """A digit is the quotient by one power of 3, less three times the quotient by the next.
    r6 and r7 hold the reciprocals. The last quotient picks a byte of r8; it is 3 if malformed."""
    for i in range(count):
        byte = load("r1", i, "b")
        thirds = [op(f"smulw{half} {{0}}, {{1}}, r{r}", byte) for r in (6, 7) for half in "bt"]
        yield signed(op("mla {0}, {1}, r5, {2}", join(thirds), byte)), Home("r0", 5 * i)
        last = op("lsr.w {0}, r8, {1}", op("lsl.w {0}, {1}, #3", thirds[-1]))
        yield last, Home("r0", 5 * i + 4, "b")


def widen(sign: int, words: int) -> Iterator[Task]:
    """Add or subtract bytes, or with sign 0 just store them. r4 is 0."""
    for i in range(words):
        word = load("r1", 4 * i)
        word = op("usub8 {0}, r4, {1}", word) if sign < 0 else word
        halves = op("pkhbt {0}, {1}, {1}, lsl #8", word), op("pkhtb {0}, {1}, {1}, asr #8", word)
        for at, half, turn in zip((8 * i, 8 * i + 4), halves, ("", ", ror #8"), strict=True):
            added = op("sxtab16 {0}, {2}, {1}" + turn, half, load("r0", at))
            yield added if sign else op("sxtb16 {0}, {1}" + turn, half), Home("r0", at)


def subtract_from(pairs: int) -> Iterator[Task]:
    return ((op("usub16 {0}, r3, {1}", load("r0", 4 * i)), Home("r0", 4 * i)) for i in range(pairs))


def keys(count: int) -> Iterator[Task]:
    """Fields of 30 bits, shifted up by 2, XOR r3."""
    words = [load("r1", 4 * i) for i in range(15)]
    for i in range(count):
        parts = [(words[i], 2 * i + 2)] if i < 15 else []
        parts += [(op(f"lsr.w {{0}}, {{1}}, #{32 - 2 * i}", words[i - 1]), 2)] if i else []
        key = op(f"eor {{0}}, r3, {{1}}, lsl #{parts[0][1]}", parts[0][0])
        for part, shift in parts[1:]:
            key = op(f"eor {{0}}, {{1}}, {{2}}, lsl #{shift}", key, part)
        yield key, Home("r0", 4 * i)


def tags(words: int) -> Iterator[Task]:
    for i in range(words):
        four = join([load("r1", 16 * i + 4 * k, "b") for k in range(4)])
        yield signed(op(f"and {{0}}, {{1}}, #{3 * ONES:#x}", four)), Home("r0", 4 * i)


def main() -> None:
    n, bits = map(int, sys.argv[1:])
    q, pairs, packed = 1 << bits, n // 2, (n + 3) // 5
    lead = (-n % 64 + 1) // 2 * 4  # the bytes of a poly before its coefficients
    out, source = [f"add.w r0, r0, #{lead}"], [f"add.w r1, r1, #{lead}"]
    third, ninth, by_27, by_81 = (2**16 // 3**k + 1 for k in range(1, 5))

    last = 4 * (pairs % 16)
    sum_zero = ["add r3, r3, r3, lsr #16", "negs r3, r3", f"strh r3, [r0, #{last}]"]
    clear_last = ["movs r3, #0", f"str r3, [r0, #{n - 1 - packed // 4 * 20}]"]
    repeat_last = [*out, f"ldrh.w r3, [r0, #{2 * n - 2}]", "pkhbt r3, r3, r3, lsl #16"]
    add_constant = ["ldrh.w r2, [r0]", "sub.w r2, r2, r1", "strh.w r2, [r0]"]
    # fmt: off
    print_functions(
        function("poly_pack", partial(pack, bits), (pairs, 16), (4 * bits, 64),
                 [(q - 1) * 0x10001, q << 16 | 1], source),
        function("poly_unpack", partial(unpack, bits), (pairs, 16), (64, 4 * bits),
                 [], [*out, "mov.w r3, #0"], sum_zero),
        function("ternary_pack", pack_ternary, (packed, 8), (8, 40), [ONES, 0x0103091B, 81 << 24]),
        function("ternary_unpack", unpack_ternary, (packed, 4), (20, 4),
                 [ONES, 253, ninth << 16 | third, by_81 << 16 | by_27, 0xFF0100], [], clear_last),
        *(function(name, partial(widen, sign), ((n + 3) // 4, 8), (64, 32), [0], out)
          for name, sign in WIDENERS.items()),
        function("poly_subtract_from", subtract_from, (pairs + 1, 18), (72, 0),
                 [], repeat_last + add_constant),
        function("sample_keys", keys, (0, 16), (64, 60)),
        function("sample_tags", tags, (n // 4, 6), (24, 96), [ONES, 253]),
    )
    # fmt: on


if __name__ == "__main__":
    main()
