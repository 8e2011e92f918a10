"""What the arithmetic kernels of poly.h take and give."""

from mupq.prove import I16, Call, kernel
from mupq.prove.standards.rings import values_at, with_values

POLY = I16.aligned(4)
RINGS = {256: (7681, 62), 512: (12289, 49)}
"""q and psi, by n. A transform is the values at the odd powers of psi."""
LOOSE = 30720


def small(q: int) -> int:
    return q // 2 + 512


def ring(c: Call) -> tuple[int, int, int]:
    return c.defines["RINGLWE_N"], *RINGS[c.defines["RINGLWE_N"]]


def transforms(c: Call, count: int) -> None:
    n, q, psi = ring(c)
    out, f = c.writes("out", POLY, count * n), c.updates("in", POLY, count * n, small(q))
    for i in range(0, count * n, n):
        values = values_at(f[i : i + n], psi, psi**2, q)
        c.ensure(out, at=range(i, i + n), within=LOOSE, congruent=values, modulo=q)
    c.spoils(f)


@kernel("out, in")
def poly_ntt(c: Call) -> None:
    transforms(c, 1)


@kernel("out, in")
def poly_ntt3(c: Call) -> None:
    transforms(c, 3)


@kernel("out, in")
def poly_inverse_ntt(c: Call) -> None:
    n, q, psi = ring(c)
    out, values = c.writes("out", POLY, n), c.updates("in", POLY, n, small(q))
    c.ensure(out, within=q // 2, congruent=with_values(values, psi, psi**2, q), modulo=q)
    c.spoils(values)


@kernel("out, a, b, c")
def poly_multiply_add_small(c: Call) -> None:
    """poly_multiply_add and poly_multiply_subtract take the same."""
    n, q, _ = ring(c)
    out, shared = c.writes("out", POLY, n), c.either("", "a", "b", "c")
    inside = {shared: (out, 0)}.get
    a = c.reads("a", POLY, n, (0, 2 ** q.bit_length() - 1), inside("a"))
    b, addend = (c.reads(name, POLY, n, LOOSE, inside(name)) for name in "bc")
    sums = [z + x * y for x, y, z in zip(a, b, addend, strict=True)]
    c.ensure(out, within=small(q), congruent=sums, modulo=q)


@kernel("a")
def poly_freeze(c: Call) -> None:
    n, q, _ = ring(c)
    a = c.updates("a", POLY, n)
    c.ensure(a, equals=[x % q for x in a])
