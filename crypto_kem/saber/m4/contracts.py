"""The ranges of the transforms of ntt.h. Within them no word wraps, and each reduction is exact.

A word holds 79.9 M. Where two ranges are given, they are of a public factor and of a secret one."""

from mupq.prove import I32, Call, Layout, kernel

M = 72**4 + 1
BEGUN = [size * (1 + 72 + 72**2 + 72**3) for size in (4096, 5)]
MIDDLE = [int(size * M) for size in (59.1, 1.1)]
TRANSFORMED = [int(size * M) for size in (60.5, 2.2)]
PRODUCT = int(3.85 * M)
MOST_PRODUCTS = 4
INVERTED = int(3.5 * M)


def length(c: Call) -> int:
    """m4fstack takes one quarter at a time."""
    if not c.defines.get("SABER_QUARTERS"):
        c.number("k", 0, 2**32 - 1)  # there is no such argument
        return 256
    c.choice("k", range(4))
    return 64


def begins(c: Call, bits: int) -> None:
    a = c.writes("a", I32, length(c))
    c.reads("packed", Layout((bits,), signed=True), 256)
    c.ensure(a, within=BEGUN[0], modulo=M)


@kernel("a, packed, k")
def ntt_begin_q(c: Call) -> None:
    begins(c, 13)


@kernel("a, packed, k")
def ntt_begin_p(c: Call) -> None:
    begins(c, 10)


def grows(c: Call, before: list[int], after: list[int]) -> None:
    which = c.either(0, 1)
    c.ensure(c.updates("a", I32, length(c), before[which]), after[which], modulo=M)


@kernel("a, k")
def ntt_middle(c: Call) -> None:
    grows(c, BEGUN, MIDDLE)


@kernel("a, k")
def ntt_end(c: Call) -> None:
    grows(c, MIDDLE, TRANSFORMED)


def multiplies(c: Call, earlier: int) -> None:
    n = length(c)
    total = c.updates("sum", I32, n, earlier * PRODUCT) if earlier else c.writes("sum", I32, n)
    c.reads("a", I32, n, within=MIDDLE[0])
    c.reads("s", I32, n, within=TRANSFORMED[1])
    c.ensure(total, within=(earlier + 1) * PRODUCT, modulo=M)


@kernel("sum, a, s, k")
def ntt_end_multiply(c: Call) -> None:
    multiplies(c, 0)


@kernel("sum, a, s, k")
def ntt_end_multiply_add(c: Call) -> None:
    multiplies(c, c.either(*range(1, MOST_PRODUCTS)))


@kernel("sum")
def ntt_inverse(c: Call) -> None:
    c.ensure(c.updates("sum", I32, 256, MOST_PRODUCTS * PRODUCT), within=INVERTED, modulo=M)
