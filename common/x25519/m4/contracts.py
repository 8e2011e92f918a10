"""What the field arithmetic of x25519_kernels.h takes and gives."""

from mupq.prove import U32, Buffer, Call, Value, kernel

P = 2**255 - 19
WORDS = 8
TIGHT: list[int | tuple[int, int]] = [*[(0, 2**32 - 1)] * (WORDS - 1), (0, 2**31 + 2**18 - 1)]


def is_tight(c: Call, out: Buffer, residue: Value) -> None:
    c.ensure(out, within=TIGHT)
    c.ensure_joined(out, residue, P)


@kernel("out, a, b")
def x25519_add(c: Call) -> None:
    out, a, b = c.writes("out", U32, WORDS), c.reads("a", U32, WORDS), c.reads("b", U32, WORDS)
    is_tight(c, out, a.joined() + b.joined())


@kernel("out, a, b")
def x25519_subtract(c: Call) -> None:
    """a - b, plus 2p if that is negative, modulo 2^256. Nothing wraps, as a tight b is below 2p."""
    out, a, b = c.writes("out", U32, WORDS), c.reads("a", U32, WORDS), c.reads("b", U32, WORDS)
    sign: Value = 0
    for x, y in zip(a, b, strict=True):
        sign = (x - y + sign) >> 32
    c.ensure(out)
    c.ensure_joined(out, a.joined() - b.joined() - 2 * P * sign, 2**256)


@kernel("out, a, b")
def x25519_multiply(c: Call) -> None:
    out, a, b = c.writes("out", U32, WORDS), c.reads("a", U32, WORDS), c.reads("b", U32, WORDS)
    is_tight(c, out, a.joined() * b.joined())


@kernel("a, times")
def x25519_square(c: Call) -> None:
    a = c.updates("a", U32, WORDS)
    c.choice("times", [1])
    is_tight(c, a, a.joined() * a.joined())
