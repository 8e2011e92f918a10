"""The ranges of the transforms of poly.h. In them no lane wraps, and each reduction is exact."""

from mupq.prove import I16, Call, kernel, packed

POLY = I16.aligned(4)
STARTED = {3329: 25290, 3457: 26352}
"""Three layers of noise with no reduction, and a bias of 4q."""


@kernel("a, lanes")
def ntt_start(c: Call) -> None:
    q, a = c.defines["NEWHOPE_Q"], c.writes("a", POLY, 256)
    c.reads("lanes", packed(1).aligned(4), 16 * 64)
    c.ensure(a, within=STARTED[q], modulo=q)


@kernel("batch")
def ntt_finish(c: Call) -> None:
    n, q = c.defines["NEWHOPE_N"], c.defines["NEWHOPE_Q"]
    batch = c.updates("batch", POLY, 256 if c.defines.get("NEWHOPE_BATCH") else n, STARTED[q])
    c.ensure(batch, within=(5 if n == 512 else 3) * (q // 2), modulo=q)


@kernel("a")
def poly_inverse_ntt(c: Call) -> None:
    q, a = c.defines["NEWHOPE_Q"], c.updates("a", POLY, c.defines["NEWHOPE_N"], within=6000)
    c.ensure(a, within=q // 2, modulo=q)
