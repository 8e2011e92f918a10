"""The ranges of the transforms of poly.h. In them no lane wraps, and each reduction is exact."""

from mupq.prove import I8, I16, Call, kernel

Q = 12289
PRODUCT = Q // 2
POLY = I16.aligned(4)
FOURTH_ROOT = 1479


def noise(c: Call) -> int:
    return 8 if c.defines.get("NEWHOPE_NOISE_OF_8") else 16


def started(c: Call) -> int:
    """One layer with no reduction, and for n = 1024 one more with it."""
    return noise(c) * (FOURTH_ROOT + 1) + PRODUCT * (c.defines["NEWHOPE_N"] == 1024)


@kernel("a, e, pair")
def ntt_start(c: Call) -> None:
    n = c.defines["NEWHOPE_N"]
    a = c.updates("a", POLY, n, within=started(c))
    c.reads("e", I8.aligned(4), 128, within=noise(c))
    c.choice("pair", range(n // 128))
    c.ensure(a, within=started(c), modulo=Q)


@kernel("a")
def ntt_finish(c: Call) -> None:
    a = c.updates("a", POLY, c.defines["NEWHOPE_N"], within=started(c))
    c.ensure(a, within=5 * PRODUCT, modulo=Q)


@kernel("a")
def inverse_ntt_start(c: Call) -> None:
    a = c.updates("a", POLY, c.defines["NEWHOPE_N"], within=6230)
    c.ensure(a, within=3 * PRODUCT, modulo=Q)


@kernel("a")
def inverse_ntt_finish(c: Call) -> None:
    a = c.updates("a", POLY, c.defines["NEWHOPE_N"], within=3 * PRODUCT)
    c.ensure(a, within=PRODUCT, modulo=Q)
