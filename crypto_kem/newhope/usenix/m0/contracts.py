"""The ranges of the transforms of poly.h. In them no word wraps, and each reduction is exact."""

from mupq.prove import U16, Call, kernel

N, Q = 1024, 12289
POLY = U16.aligned(4)
LIFTED, LOOSE = (2 * Q, 40000), (0, 53245)


@kernel("a")
def poly_ntt(c: Call) -> None:
    c.ensure(c.updates("a", POLY, N, within=LIFTED), within=LOOSE, modulo=Q)


@kernel("a")
def poly_inverse_ntt(c: Call) -> None:
    c.ensure(c.updates("a", POLY, N, within=LIFTED), within=(0, Q - 1), modulo=Q)
