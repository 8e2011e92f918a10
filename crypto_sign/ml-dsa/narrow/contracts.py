"""What the kernels of m3 and m0 take and give, beyond tuned/contracts.py. Transforms and products
are never negative, and a product carries no factor."""

from mupq.prove import I8, I32, U16, WORDS, Buffer, Call, Planes, Value, kernel, packed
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
    size, reduced = c.either((ROW, INVERTED), (None, SLIMMED))
    r, a = c.writes("r", SLIM, N), c.reads("a", I32, N, within=size)
    c.ensure(r, within=reduced, congruent=a, modulo=Q)


@kernel("a, bound")
def poly_reaches(c: Call) -> None:
    p = parameters(c)
    a, bound = c.reads("a", I32, N, INVERTED), c.choice("bound", (p.gamma1 - p.beta, p.gamma2))
    bits = [bit for x in a for bit in std.reaches(x, bound)]
    c.returns_zero_if(bits, equal=[0] * len(bits))


@kernel("r, in", assumed="its path depends on the address")
def unpack_z(c: Call) -> None:
    p, r = parameters(c), c.writes("r", I32, N)
    fields = c.reads("in", packed(p.z_bits), N, inside=c.either(None, (r, r.size - 32 * p.z_bits)))
    c.ensure(r, equals=[p.gamma1 - x for x in fields])


# The matrix. The path of these depends on the stream, so the prover cannot follow it.


def samples(c: Call) -> int:
    """How many of the first 256 candidates are kept."""
    c.reads("b", I32, N, within=TRANSFORMED)
    c.spoils(c.updates("stream", WORDS, 50))
    kept = c.draw((N, N - 1, N - 2))
    c.returns(kept)
    return kept


@kernel("stream, b, sum", assumed="a rejection sampler")
def sample_multiply_add(c: Call) -> None:
    total = c.updates("sum", I32, N, within=(0, 13 * Q))
    c.ensure(total, within=PRODUCT, at=range(samples(c)))


@kernel("stream, b, low, high", assumed="a rejection sampler")
def sample_multiply_add_slim(c: Call) -> None:
    low, high = c.updates("low", U16.aligned(1), N), c.updates("high", I8, N)
    total = [c.any_number(-Q, PRODUCT[1] - Q) for _ in range(samples(c))]
    c.ensure(low, at=range(len(total)), equals=[x % 2**16 for x in total])
    c.ensure(high, at=range(len(total)), equals=[x >> 16 for x in total])
