"""What the kernels of m3 and m0 take and give, beyond tuned/contracts.py. Transforms and products
are never negative, and a product carries no factor."""

from mupq.prove import (
    I32,
    U8,
    WORDS,
    Buffer,
    Call,
    Planes,
    Value,
    kernel,
    operation,
    packed,
)
from mupq.prove.standards import fips204 as std
from mupq.prove.standards.fips204 import N, Q

SLIM = Planes((24,), signed=True, align=4)

ENTRY = (0, Q - 1)
TRANSFORMED = (0, int(1.04 * Q))
PRODUCT = (0, int(1.48 * Q))
ROW = 12 * Q
"""A sum of L + 1 products."""
INVERTED = int(0.52 * Q)
SLIMMED = int(0.76 * Q)


def parameters(c: Call) -> std.Parameters:
    return std.PARAMETERS[c.defines["MLDSA_K"]]


# Arithmetic


@kernel("a")
def poly_ntt(c: Call) -> None:
    a = c.updates("a", I32, N, within=2**19)
    c.ensure(a, within=TRANSFORMED, congruent=lambda: std.ntt(a), modulo=Q)


@kernel("a")
def poly_inverse_ntt(c: Call) -> None:
    a = c.updates("a", I32, N, within=ROW)
    c.ensure(a, within=INVERTED, congruent=lambda: std.inverse_ntt(a), modulo=Q)


def multiplies(c: Call, r: Buffer, a: Buffer, b: Buffer) -> None:
    c.ensure(r, within=PRODUCT, congruent=lambda: [a[i] * b[i] for i in range(N)], modulo=Q)


@kernel("r, a, b")
def poly_multiply(c: Call) -> None:
    r, same = c.writes("r", I32, N), c.either("", "a", "b")
    a, b = (c.reads(x, I32, N, TRANSFORMED, (r, 0) if x == same else None) for x in "ab")
    multiplies(c, r, a, b)


@kernel("a, b")
def poly_multiply_slim(c: Call) -> None:
    a = c.updates("a", I32, N, within=TRANSFORMED)
    multiplies(c, a, a, c.reads("b", SLIM, N, within=INVERTED))


@kernel("entry, transformed")
def coefficient_multiply(c: Call) -> None:
    product = c.number("entry", *ENTRY) * c.number("transformed", *TRANSFORMED)
    c.ensure(c.result(I32), within=PRODUCT, congruent=[product], modulo=Q)


@kernel("v, a")
def matrix_multiply(c: Call) -> None:
    k, columns = parameters(c)[:2]
    v = c.updates("v", I32, k * N, [TRANSFORMED] * (columns * N) + [2**31] * ((k - columns) * N))
    a = c.reads("a", I32, N * k * columns, within=ENTRY)

    def row(i: int, n: int) -> Value:
        return sum(a[(n * k + i) * columns + j] * v[j * N + n] for j in range(columns))

    c.ensure(v, PRODUCT, congruent=lambda: [row(*divmod(x, N)) for x in v.indices], modulo=Q)


@kernel("r, a")
def slim_store(c: Call) -> None:
    """A smaller input gives a smaller result, which poly_multiply_slim needs."""
    size, reduced = c.either((ROW, INVERTED - 2**16), (None, SLIMMED))
    r, a = c.writes("r", SLIM, N), c.reads("a", I32, N, within=size)
    c.ensure(r, within=reduced, congruent=a, modulo=Q)


@kernel("a, bound")
def poly_reaches(c: Call) -> None:
    p = parameters(c)
    a, bound = c.reads("a", I32, N, INVERTED), c.choice("bound", (p.gamma1 - p.beta, p.gamma2))
    bits = [bit for x in a for bit in std.reaches(x, bound)]
    c.returns_zero_if(bits, equal=[0] * len(bits))


@kernel("r, in")
def unpack_z(c: Call) -> None:
    c.at_each_alignment("in")
    p, r = parameters(c), c.writes("r", I32, N)
    fields = c.reads("in", packed(p.z_bits), N, inside=c.either(None, (r, r.size - 32 * p.z_bits)))
    c.ensure(r, equals=[p.gamma1 - x for x in fields])


# The matrix. A sampler does the first coefficients of an entry and entry_finish the others, but
# these contracts allow each to do all of them.


def streams(c: Call) -> None:
    c.reads("b", I32, N, within=TRANSFORMED)
    c.spoils(c.updates("stream", WORDS, 59))


def samples(c: Call) -> None:
    streams(c)
    c.returns(c.draw(range(N + 1)))


def finishes(c: Call) -> None:
    c.number("n", 0, N)
    streams(c)


@kernel("stream, b, sum", assumed="a rejection sampler")
def sample_multiply_add(c: Call) -> None:
    """A sum is either reduced or left alone."""
    within = (0, PRODUCT[1] * c.either(*range(1, 9)))
    total = c.updates("sum", I32, N, within)
    samples(c)
    c.ensure(total, within)


@operation("stream, b, sum, n", stands_in=True)
def entry_finish(c: Call) -> None:
    terms = c.either(*range(1, parameters(c).columns + 1))
    total = c.updates("sum", I32, N, within=(0, PRODUCT[1] * terms))
    finishes(c)
    c.ensure(total, within=(0, PRODUCT[1] * (terms + 1)))


@kernel("stream, b, low, high", assumed="a rejection sampler")
def sample_multiply_add_slim(c: Call) -> None:
    planes = c.updates("low", U8, 2 * N), c.updates("high", U8, N)
    samples(c)
    for plane in planes:
        c.ensure(plane)


@operation("stream, b, low, high, n", stands_in=True)
def entry_finish_slim(c: Call) -> None:
    planes = c.updates("low", U8, 2 * N), c.updates("high", U8, N)
    finishes(c)
    for plane in planes:
        c.ensure(plane)


@operation("sum, first, b", stands_in=True)
def stored_multiply_add(c: Call) -> None:
    total, stride = c.updates("sum", SLIM, N), parameters(c).k * parameters(c).columns
    c.reads("first", I32, (N - 1) * stride + 1, within=(0, Q - 1))
    c.reads("b", I32, N, within=TRANSFORMED)
    c.ensure(total)
