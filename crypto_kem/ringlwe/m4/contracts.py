"""The ranges of the transforms of poly.h. In them no lane wraps, and each reduction is exact."""

from mupq.prove import I16, Call, kernel

POLY = I16.aligned(4)
MODULUS = {256: 7681, 512: 12289}
LOOSE = 30720


def transforms(c: Call, count: int, inverse: bool = False) -> None:
    n = c.defines["RINGLWE_N"]
    q = MODULUS[n]
    out, small = c.writes("out", POLY, count * n), c.updates("in", POLY, count * n, q // 2 + 512)
    c.ensure(out, within=q // 2 if inverse else LOOSE, modulo=q)
    c.spoils(small)


@kernel("out, in")
def poly_ntt(c: Call) -> None:
    transforms(c, 1)


@kernel("out, in")
def poly_ntt3(c: Call) -> None:
    transforms(c, 3)


@kernel("out, in")
def poly_inverse_ntt(c: Call) -> None:
    transforms(c, 1, inverse=True)
