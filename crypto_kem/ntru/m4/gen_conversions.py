"""gen_conversions.py N LOG_Q: print the encodings and the other passes that poly.h lists.

Each function writes at r0 and reads at r1. Its formula covers some number of items, and is used for
the rounds of a loop and again for what is left over.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from splits import at, word

from mupq.gen.ir import Value, constant, on_demand, op, store
from mupq.gen.ntt import halves
from mupq.gen.registers import allocate
from mupq.gen.spill import Space
from mupq.gen.text import advance, print_functions

Formula = Callable[[int], Iterator[Value]]
ONES = 0x01010101
WIDENERS = {"poly_from_small": 0, "poly_add_small": 1, "poly_subtract_small": -1}
SPACE = Space(reserved=("r0", "r1", "r2", "r3"), first_slot=None)


def function(
    name: str,
    formula: Formula,
    items: tuple[int, int],
    strides: tuple[int, int],
    before: Sequence[str] = (),
    after: Sequence[str] = (),
) -> Iterator[str]:
    """`items` is their number in all and in a round, and `strides` a round's bytes at r0 and r1.
    r2 counts the rounds, and is the caller's if the number is 0. r3 is the formula's own."""
    rounds, rest = divmod(items[0], items[1])
    body = allocate(on_demand(formula(items[1])), SPACE, rounds)
    tail = allocate(on_demand(formula(rest)), SPACE) if rest else None
    yield from (f"function {name}", "push.w {r4-r11, lr}", *before, *body.setup)
    yield from [f"mov.w r2, #{rounds}", "1:"] if rounds else ["1:"]
    yield from (*body.lines, *advance("r0", strides[0]), *advance("r1", strides[1]))
    yield from ("subs r2, #1", "bne 1b", *(tail.setup + tail.lines if tail else ()))
    yield from (*after, "pop {r4-r11, pc}", f"endfunction {name}")


def pack(bits: int, pairs: int) -> Iterator[Value]:
    width, size, q = 2 * bits, (2 * bits * pairs + 7) // 8, 1 << bits
    masked = (op("and.w", word("r1", 4 * i), constant(halves(q - 1, q - 1))) for i in range(pairs))
    fields = [op("smuad", pair, constant(halves(1, q))) for pair in masked]
    for start in range(0, size, 4):
        first, shift = divmod(8 * start, width)
        whole = fields[first] >> shift if shift else fields[first]
        for i, left in zip(range(first + 1, pairs), range(width - shift, 32, width), strict=False):
            whole = op("orr", whole, fields[i], f"lsl #{left}")
        if start + 4 <= size:
            yield store(at("r0", start), whole)
            continue
        for i in range(size - start):
            yield store(at("r0", start + i, "b"), op("ubfx", whole, f"#{8 * i}", "#8"))


def join(parts: Sequence[Value]) -> Value:
    """Bytes, the lowest first, as a word."""
    whole = parts[0]
    for i, part in enumerate(parts[1:], 1):
        whole = op("orr", whole, part, f"lsl #{8 * i}")
    return whole


def unpack(bits: int, pairs: int) -> Iterator[Value]:
    """r3 gathers the sums of the lanes."""
    size = (2 * bits * pairs + 7) // 8
    words = [word("r1", i) for i in range(0, size - 3, 4)]
    if size % 4:
        words.append(join([word("r1", i, "b") for i in range(size - size % 4, size)]))
    for i in range(pairs):
        index, shift = divmod(2 * bits * i, 32)
        field = words[index] >> shift if shift else words[index]
        if shift + 2 * bits > 32:
            field = op("orr", field, words[index + 1], f"lsl #{32 - shift}")
        pair = op("pkhbt", field, field, f"lsl #{16 - bits}")
        yield from (op("uadd16", "r3", "r3", pair, writes=0), store(at("r0", 4 * i), pair))


def pack_ternary(count: int) -> Iterator[Value]:
    """(x & 3) + 1, halved, is the digit. The top byte of each product gathers digits times their
    powers of 3, and the bytes below it stay under 81."""
    for i in range(count):
        four, last = (
            op("uhadd8", op("and", source, f"#{3 * ONES:#x}"), constant(ONES))
            for source in (word("r1", 5 * i), word("r1", 5 * i + 4, "b"))
        )
        total = op("mla", last, constant(81 << 24), op("mul", four, constant(0x0103091B)))
        yield store(at("r0", i, "b"), total >> 24)


def signed(digits: Value) -> Value:
    """Bytes 0, 1 and 2 as 0, 1 and -1."""
    return op("mla", op("and", constant(ONES), digits, "lsr #1"), constant(253), digits)


def unpack_ternary(count: int) -> Iterator[Value]:
    """A digit is the quotient by one power of 3, less three times the quotient by the next.
    The last quotient picks a byte of a constant; it is 3 if malformed."""
    reciprocals = [constant(halves(2**16 // 3**k + 1, 2**16 // 3 ** (k + 1) + 1)) for k in (1, 3)]
    for i in range(count):
        byte = word("r1", i, "b")
        thirds = [op(f"smulw{half}", byte, pair) for pair in reciprocals for half in "bt"]
        yield store(at("r0", 5 * i), signed(op("mla", join(thirds), constant(253), byte)))
        last = op("lsr.w", constant(0xFF0100), op("lsl.w", thirds[-1], "#3"))
        yield store(at("r0", 5 * i + 4, "b"), last)


def widen(sign: int, words: int) -> Iterator[Value]:
    """Add or subtract bytes, or with sign 0 just store them."""
    for i in range(words):
        four = word("r1", 4 * i)
        four = op("usub8", constant(0), four) if sign < 0 else four
        twos = op("pkhbt", four, four, "lsl #8"), op("pkhtb", four, four, "asr #8")
        for k, two, turn in zip((8 * i, 8 * i + 4), twos, ((), ("ror #8",)), strict=True):
            added = op("sxtab16", word("r0", k), two, *turn)
            yield store(at("r0", k), added if sign else op("sxtb16", two, *turn))


def subtract_from(pairs: int) -> Iterator[Value]:
    return (store(at("r0", 4 * i), op("usub16", "r3", word("r0", 4 * i))) for i in range(pairs))


def keys(count: int) -> Iterator[Value]:
    """Fields of 30 bits, shifted up by 2, XOR r3."""
    words = [word("r1", 4 * i) for i in range(15)]
    for i in range(count):
        parts = [(words[i], 2 * i + 2)] if i < 15 else []
        parts += [(words[i - 1] >> 32 - 2 * i, 2)] if i else []
        key = op("eor", "r3", parts[0][0], f"lsl #{parts[0][1]}")
        for part, shift in parts[1:]:
            key = op("eor", key, part, f"lsl #{shift}")
        yield store(at("r0", 4 * i), key)


def tags(words: int) -> Iterator[Value]:
    for i in range(words):
        four = join([word("r1", 16 * i + 4 * k, "b") for k in range(4)])
        yield store(at("r0", 4 * i), signed(op("and", four, f"#{3 * ONES:#x}")))


def main() -> None:
    n, bits = map(int, sys.argv[1:])
    pairs, packed = n // 2, (n + 3) // 5
    lead = (-n % 64 + 1) // 2 * 4  # the bytes of a poly before its coefficients
    out, source = [f"add.w r0, r0, #{lead}"], [f"add.w r1, r1, #{lead}"]

    last = 4 * (pairs % 16)
    no_sum = [*out, "mov.w r3, #0"]
    sum_zero = ["add r3, r3, r3, lsr #16", "negs r3, r3", f"strh r3, [r0, #{last}]"]
    clear_last = ["movs r3, #0", f"str r3, [r0, #{n - 1 - packed // 4 * 20}]"]
    repeat_last = [*out, f"ldrh.w r3, [r0, #{2 * n - 2}]", "pkhbt r3, r3, r3, lsl #16"]
    minuend = [*repeat_last, "ldrh.w r2, [r0]", "sub.w r2, r2, r1", "strh.w r2, [r0]"]
    unpacked, widened = (pairs, 16), ((n + 3) // 4, 8)
    print_functions(
        function("poly_pack", partial(pack, bits), unpacked, (4 * bits, 64), source),
        function("poly_unpack", partial(unpack, bits), unpacked, (64, 4 * bits), no_sum, sum_zero),
        function("ternary_pack", pack_ternary, (packed, 8), (8, 40)),
        function("ternary_unpack", unpack_ternary, (packed, 4), (20, 4), [], clear_last),
        *(
            function(f, partial(widen, sign), widened, (64, 32), out)
            for f, sign in WIDENERS.items()
        ),
        function("poly_subtract_from", subtract_from, (pairs + 1, 18), (72, 0), minuend),
        function("sample_keys", keys, (0, 16), (64, 60)),
        function("sample_tags", tags, (n // 4, 6), (24, 96)),
    )


if __name__ == "__main__":
    main()
