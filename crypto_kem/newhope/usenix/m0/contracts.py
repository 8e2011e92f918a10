"""What the arithmetic kernels of poly.h take and give."""

from mupq.prove import U16, Call, kernel
from mupq.prove.standards.rings import bit_reversed, reordered, values_at, with_values

N, Q, GAMMA = 1024, 12289, 7
POLY = U16.aligned(4)
LIFTED, LOOSE, FROZEN = (2 * Q, 40000), (0, 53245), (0, Q - 1)
UNIFORM, FIELD = (0, 5 * Q - 1), (0, 2**14 - 1)
SCALE = -(2**32) % Q
RUN = 32


@kernel("a")
def poly_ntt(c: Call) -> None:
    a = c.updates("a", POLY, N, within=LIFTED)
    c.ensure(a, within=LOOSE, congruent=values_at(reordered(a), GAMMA, GAMMA**2, Q), modulo=Q)


@kernel("a")
def poly_inverse_ntt(c: Call) -> None:
    a = c.updates("a", POLY, N, within=LIFTED)
    f = with_values(reordered([SCALE * x for x in a]), GAMMA, GAMMA**2, Q)
    c.ensure(a, within=FROZEN, congruent=f, modulo=Q)


@kernel("a")
def poly_freeze(c: Call) -> None:
    a = c.updates("a", POLY, N)
    c.ensure(a, equals=[x % Q for x in a])


@kernel("sum, a, s, n")
def multiply_add(c: Call) -> None:
    n = c.choice("n", range(16, 97, 16))  # what one block of the sampler can complete
    total = c.updates("sum", POLY, n, LOOSE)
    a, s = c.reads("a", POLY, n, UNIFORM), c.reads("s", POLY, n, LOOSE)
    sums = [z + x * y for x, y, z in zip(a, s, total, strict=True)]
    c.ensure(total, within=FROZEN, congruent=sums, modulo=Q)


@kernel("out, a, s")
def multiply_reversed(c: Call) -> None:
    out = c.updates("out", U16, N - RUN + 1)
    a, s = c.reads("a", POLY, RUN, FIELD), c.reads("s", POLY, RUN, LOOSE)
    for i in range(RUN):
        at, product = bit_reversed(i, 10), a[i] * s[i] * pow(SCALE, -1, Q)
        c.ensure(out, at=range(at, at + 1), within=LIFTED, congruent=[product], modulo=Q)
