"""What the kernels of poly.h take and give. `pqcortex prove` holds them to it."""

from functools import reduce
from operator import and_

from mupq.prove import U8, U16, Call, Value, kernel, less, operation, packed
from mupq.prove.standards import fips203 as std
from mupq.prove.standards.fips203 import N, Q

POLY = U16.aligned(4)
R = -pow(2**32, -1, Q) % Q
ZERO = 5 * Q
GROWTH = 7 * 1665
"""Of a range, in a transform."""
SECRET = (ZERO - 3 - GROWTH, ZERO + Q + GROWTH)
SUM = (ZERO, ZERO + 4 * Q)


def scaled(constant: int) -> int:
    return constant * pow(R, -1, Q) % Q


def widths(c: Call) -> tuple[int, ...]:
    return (1, 5, 11, 12) if c.defines["KYBER_K"] == 4 else (1, 4, 10, 12)


@kernel("a")
def poly_reset(c: Call) -> None:
    c.ensure(c.writes("a", POLY, N), equals=[ZERO] * N)


@kernel("a")
def poly_ntt(c: Call) -> None:
    a = c.updates("a", POLY, N, within=(ZERO - 3, ZERO + Q))
    c.ensure(a, within=SECRET, congruent=lambda: std.ntt(a), modulo=Q)


@kernel("a")
def poly_untwisted_inverse(c: Call) -> None:
    a = c.updates("a", POLY, N, within=SUM)

    def untwisted() -> list[Value]:
        return [128 * 17 ** (i // 2) % Q * x for i, x in enumerate(std.inverse_ntt(a))]

    c.ensure(a, within=(SUM[0] - GROWTH, SUM[1] + GROWTH), congruent=untwisted, modulo=Q)


@kernel("a, c, step")
def poly_twist(c: Call) -> None:
    a, first = c.updates("a", POLY, N), scaled(scaled(pow(128, -1, Q)))
    factor = R * c.choice("c", (first, Q - first, scaled(scaled(1))))
    step = R * c.choice("step", (scaled(pow(17, -1, Q)), scaled(1)))
    result = [factor * pow(step, i // 2, Q) % Q * x for i, x in enumerate(a)]
    c.ensure(a, within=(Q, 2 * Q - 1), congruent=result, modulo=Q)


@kernel("sum, a, b")
def poly_multiply_add(c: Call) -> None:
    """The sum starts as 0 or as transformed noise, and takes K terms."""
    low, high = c.either((ZERO, ZERO), SECRET)
    high += Q * c.either(*range(c.defines["KYBER_K"]))
    total = c.updates("sum", POLY, N, within=(low, high))
    a, b = (c.reads(name, POLY, N, within=(0, 2**15)) for name in "ab")

    def result() -> list[Value]:
        return [x + R * y for x, y in zip(total, std.multiply_ntts(a, b), strict=True)]

    c.ensure(total, within=(low, high + Q), congruent=result, modulo=Q)


def add_noise(c: Call, eta: int) -> None:
    a = c.updates("a", POLY, N, within=(eta, 2**16 - 1 - eta))
    bits = c.reads("in", packed(1), 2 * eta * N + 8)
    noise = std.sample_poly_cbd(bits[:-8], eta)
    c.ensure(a, equals=[x + e for x, e in zip(a, noise, strict=True)])


@kernel("a, in")
def poly_add_noise2(c: Call) -> None:
    add_noise(c, 2)


@kernel("a, in")
def poly_add_noise3(c: Call) -> None:
    add_noise(c, 3)


@kernel("a, in, d")
def poly_add_decoded(c: Call) -> None:
    d = c.choice("d", widths(c))
    a, values = c.updates("a", POLY, N, within=(0, 2**15)), c.reads("in", packed(d), N)
    terms = values if d == 12 else [std.decompress(y, d) for y in values]
    c.ensure(a, equals=[x + y for x, y in zip(a, terms, strict=True)])


@kernel("bytes, a, d, compare")
def poly_encode(c: Call) -> None:
    d, compare = c.choice("d", widths(c)), c.choice("compare", (0, 1))
    out = (c.reads if compare else c.writes)("bytes", packed(d), N)
    values = [x % Q if d == 12 else std.compress(x, d) for x in c.reads("a", POLY, N)]
    if compare:
        c.returns_zero_if(out, equal=values)
    else:
        c.ensure(out, equals=values)


def keeps_one(c: Call) -> None:
    c.ensure(c.writes("out", U16, 1), within=(0, Q - 1))


def stops(c: Call) -> None:
    c.returns(c.pointer("out"))


@kernel("out, in, length", assumed="a rejection sampler")
def sample_uniform(c: Call) -> None:
    length = c.choice("length", [168])
    out = c.writes("out", U16, length * 2 // 3)
    c.reads("in", U8, length)
    c.repeats(keeps_one, len(out.indices), then=stops, out=2)


@operation("w, rho, nonce", stands_in=True)
def sample_entry(c: Call) -> None:
    """w starts with a sponge, an entry with room for one more block, and two blocks of bytes."""
    w = c.writes("w", POLY, 100 + N + 112 + 136)
    c.reads("rho", U8, 32)
    c.number("nonce", 0, 2**16 - 1)
    c.ensure(w, at=range(100, 100 + N), within=(0, Q - 1))


@kernel("pk")
def pke_key_is_reduced(c: Call) -> None:
    """The modulus check of section 7.2. It may read one byte of rho."""
    t = c.reads("pk", packed(12), c.defines["KYBER_K"] * N + 2)[:-2]
    c.returns(reduce(and_, (less(x, Q) for x in t)))
