"""What the transforms and products of poly.h take and give."""

from collections.abc import Sequence

from mupq.prove import I8, I16, U16, Call, Value, kernel, packed
from mupq.prove.standards.rings import reordered, values_at

Q = 12289
GAMMA = {512: 10968, 1024: 7}
FOURTH_ROOT = 1479
SCALE = -(2**32) % Q
UNSCALE = pow(SCALE, -1, Q)

POLY, FIELDS = I16.aligned(4), packed(14)
PRODUCT, BARRETT = Q // 2, 6230
TRANSFORMED, INVERSE_STARTED = 5 * PRODUCT, 3 * PRODUCT
UNIFORM, FROZEN = (0, 5 * Q - 1), (0, Q - 1)


def ring(c: Call) -> tuple[int, int]:
    return c.defines["NEWHOPE_N"], GAMMA[c.defines["NEWHOPE_N"]]


def noise(c: Call) -> int:
    return 8 if c.defines.get("NEWHOPE_NOISE_OF_8") else 16


def started(c: Call) -> int:
    """One layer with no reduction, and for n = 1024 one more with it."""
    return noise(c) * (FOURTH_ROOT + 1) + PRODUCT * (c.defines["NEWHOPE_N"] == 1024)


def place(p: int, n: int) -> int:
    """Where entry p of a started transform lies."""
    return p % 2 * n // 2 + p % (n // 2) // 2 * 2 + p // (n // 2)


@kernel("a, e, pair")
def ntt_start(c: Call) -> None:
    """Each run of n/256 entries becomes its own transform."""
    n, gamma = ring(c)
    a = c.updates("a", POLY, n)
    e = c.reads("e", I8.aligned(4), 128, within=noise(c))
    pair, run, root = c.choice("pair", range(n // 128)), n // 256, pow(gamma, 256, Q)
    for i in range(0, 128, run):
        for j, x in enumerate(values_at(reordered(e[i : i + run]), root, root**2, Q)):
            at = place(64 * pair + i // 64 * n // 2 + i % 64 + j, n)
            c.ensure(a, at=range(at, at + 1), within=started(c), congruent=[x], modulo=Q)


@kernel("a")
def ntt_finish(c: Call) -> None:
    n, gamma = ring(c)
    a, run = c.updates("a", POLY, n, within=started(c)), n // 256
    values: list[Value] = [0] * n
    for j in range(run):
        f = reordered([SCALE * a[place(p, n)] for p in range(j, n, run)])
        values[j::run] = values_at(f, gamma ** (2 * j + 1), gamma ** (2 * run), Q)
    c.ensure(a, within=TRANSFORMED, congruent=values, modulo=Q)


@kernel("a")
def inverse_ntt_start(c: Call) -> None:
    """The even entries take a cyclic transform, and so do the odd ones."""
    n, gamma = ring(c)
    a = c.updates("a", POLY, n, within=BARRETT)
    sums: list[Value] = [0] * n
    for j in (0, 1):
        sums[j::2] = reordered(values_at(a[j::2], 1, pow(gamma, -4, Q), Q))
    c.ensure(a, within=INVERSE_STARTED, congruent=sums, modulo=Q)


@kernel("a")
def inverse_ntt_finish(c: Call) -> None:
    n, gamma = ring(c)
    a = c.updates("a", POLY, n, within=INVERSE_STARTED)
    even, odd = reordered(a[::2]) * 2, reordered(a[1::2]) * 2
    sums = [even[i] + odd[i] * pow(gamma, -2 * i, Q) for i in range(n)]
    f = [x * pow(n * pow(gamma, i, Q), -1, Q) for i, x in enumerate(sums)]
    c.ensure(a, within=PRODUCT, congruent=reordered(f), modulo=Q)


def products(a: Sequence[Value], b: Sequence[Value], scale: int = UNSCALE) -> list[Value]:
    return [x * y * scale for x, y in zip(a, b, strict=True)]


@kernel("a, b")
def poly_multiply_packed(c: Call) -> None:
    n, _ = ring(c)
    a, b = c.updates("a", POLY, n, TRANSFORMED), c.reads("b", FIELDS, n)
    c.ensure(a, within=PRODUCT, congruent=products(a, b), modulo=Q)


@kernel("out, a, b")
def poly_product_of_packed(c: Call) -> None:
    n, _ = ring(c)
    out, a, b = c.writes("out", POLY, n), c.reads("a", FIELDS, n), c.reads("b", FIELDS, n)
    c.ensure(out, within=BARRETT, congruent=products(a, b, 1), modulo=Q)


@kernel("out, a")
def poly_pack(c: Call) -> None:
    n, _ = ring(c)
    out, a = c.writes("out", FIELDS, n), c.reads("a", POLY, n, TRANSFORMED)
    c.ensure(out, within=FROZEN, congruent=[x * UNSCALE for x in a], modulo=Q)


@kernel("out, s, a, e")
def block_mask(c: Call) -> None:
    out, a = c.writes("out", FIELDS, 64), c.reads("a", U16, 64, UNIFORM)
    s, e = (c.reads(name, I16, 64, TRANSFORMED) for name in "se")
    sums = [x + y * UNSCALE for x, y in zip(products(a, s), e, strict=True)]
    c.ensure(out, within=FROZEN, congruent=sums, modulo=Q)


@kernel("s, u, a")
def block_unmask(c: Call) -> None:
    s, a = c.updates("s", I16, 64, TRANSFORMED), c.reads("a", U16, 64, UNIFORM)
    u = c.reads("u", FIELDS, 64)
    left = [x - y for x, y in zip(products(a, s), u, strict=True)]
    c.ensure(s, within=PRODUCT, congruent=left, modulo=Q)
