"""What the transforms of ntt.h take and give.

A word holds 79.9 M. Where two ranges are given, they are of a public factor and of a secret one."""

from collections.abc import Sequence

from mupq.prove import I32, Call, Layout, Value, kernel
from mupq.prove.standards.rings import bit_reversed, reordered, values_at

M = 72**4 + 1
PSI = 268732
SECRET = 5
BEGUN = [size * (1 + 72 + 72**2 + 72**3) for size in (4096, SECRET)]
MIDDLE = [int(size * M) for size in (59.1, 1.1)]
TRANSFORMED = [int(size * M) for size in (60.5, 2.2)]
PRODUCT = int(3.85 * M)
MOST_PRODUCTS = 4
INVERTED = int(3.5 * M)


def zeta(layers: int, block: int) -> int:
    """After that many layers, this block is a remainder modulo x^m - zeta."""
    return pow(PSI, (2 * bit_reversed(block, layers) + 1) << 6 - layers, M)


def two_layers(f: Sequence[Value], start: int, done: int) -> list[Value]:
    """Those that follow the first `done`, on the part of a polynomial from `start` on."""
    size = 64 >> done
    remainders = []
    for i in range(len(f)):
        z, first = zeta(done + 2, (start + i) // size), i - i % (4 * size) + i % size
        remainders.append(sum(f[first + j * size] * pow(z, j, M) for j in range(4)))
    return remainders


def part(c: Call) -> range:
    """m4fstack takes one quarter at a time."""
    if not c.defines.get("SABER_QUARTERS"):
        c.number("k", 0, 2**32 - 1)  # there is no such argument
        return range(256)
    k = c.choice("k", range(4))
    return range(64 * k, 64 * k + 64)


def begins(c: Call, bits: int, size: int, after: int) -> None:
    at = part(c)
    a, f = c.writes("a", I32, len(at)), c.reads("packed", Layout((bits,), signed=True), 256, size)
    c.ensure(a, after, congruent=two_layers(f, 0, 0)[at.start : at.stop], modulo=M)


@kernel("a, packed, k")
def ntt_begin_q(c: Call) -> None:
    """Decryption takes its secret from a key, which must be one that key generation can make."""
    begins(c, 13, *c.either((4096, BEGUN[0]), (SECRET, BEGUN[1])))


@kernel("a, packed, k")
def ntt_begin_p(c: Call) -> None:
    begins(c, 10, 512, BEGUN[0])


def begins_secret(c: Call, bits: int, words: Sequence[int], align: int) -> None:
    """`words` has the number of fields in each word of a span. Above them may be anything."""
    widths = [w for count in words for w in (*[bits] * count, 32 - bits * count) if w]
    is_field = [k < count for count in words for k in range(count + (bits * count < 32))]
    at, sizes = part(c), [SECRET if field else 2**31 for field in is_field]
    a = c.writes("a", I32, len(at))
    every = c.reads("fields", Layout(tuple(widths), True, align), 16 * len(widths), sizes)
    f = [x for x, field in zip(every, 16 * is_field, strict=True) if field]
    c.ensure(a, BEGUN[1], congruent=two_layers(f, 0, 0)[at.start : at.stop], modulo=M)


@kernel("a, fields, k")
def ntt_begin_fields(c: Call) -> None:
    bits = 7 - c.defines["SABER_L"]
    begins_secret(c, bits, (6, 6, 4) if bits == 5 else (8, 8), align=4)


@kernel("a, fields, k")
def ntt_begin_kept(c: Call) -> None:
    begins_secret(c, min(7 - c.defines["SABER_L"], 4), (8, 8), align=1)


def continues(c: Call, done: int, before: list[int], after: list[int]) -> None:
    which, at = c.either(0, 1), part(c)
    a = c.updates("a", I32, len(at), before[which])
    c.ensure(a, after[which], congruent=two_layers(a, at.start, done), modulo=M)


@kernel("a, k")
def ntt_middle(c: Call) -> None:
    continues(c, 2, BEGUN, MIDDLE)


@kernel("a, k")
def ntt_end(c: Call) -> None:
    continues(c, 4, MIDDLE, TRANSFORMED)


def multiplies(c: Call, earlier: int) -> None:
    at = part(c)
    n = len(at)
    total = c.updates("sum", I32, n, earlier * PRODUCT) if earlier else c.writes("sum", I32, n)
    a = two_layers(c.reads("a", I32, n, within=MIDDLE[0]), at.start, 4)
    s = c.reads("s", I32, n, within=TRANSFORMED[1])
    sums = []
    for i in range(n):
        first, k, z = i - i % 4, i % 4, zeta(6, at[i] // 4)
        terms = (a[first + j] * s[first + (k - j) % 4] * (z if j > k else 1) for j in range(4))
        sums.append(sum(terms) * pow(2, -32, M) + (total[i] if earlier else 0))
    c.ensure(total, (earlier + 1) * PRODUCT, congruent=sums, modulo=M)


@kernel("sum, a, s, k")
def ntt_end_multiply(c: Call) -> None:
    multiplies(c, 0)


@kernel("sum, a, s, k")
def ntt_end_multiply_add(c: Call) -> None:
    multiplies(c, c.either(*range(1, MOST_PRODUCTS)))


@kernel("sum")
def ntt_inverse(c: Call) -> None:
    total = c.updates("sum", I32, 256, MOST_PRODUCTS * PRODUCT)
    twisted: list[Value] = [0] * 256
    for i in range(4):
        twisted[i::4] = values_at(reordered(total[i::4]), 1, pow(PSI, -2, M), M)
    c.ensure(total, INVERTED, congruent=twisted, modulo=M)
