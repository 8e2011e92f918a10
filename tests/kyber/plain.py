"""Kyber's arithmetic straight from its definitions, and the tuned code's memory layouts."""

from functools import cache

from tests.support.values import pack, reverse, unpack

Q = 3329
N = 256
ROOTS = [pow(17, 2 * reverse(i, 7) + 1, Q) for i in range(128)]


@cache
def powers(root):
    return [pow(root, n, Q) for n in range(128)]


def ntt(f):
    """The remainders of f modulo each X^2 - root."""
    return [
        sum(c * p for c, p in zip(f[parity::2], powers(root), strict=True)) % Q
        for root in ROOTS
        for parity in (0, 1)
    ]


def multiply(a, b):
    product = []
    for root, a0, a1, b0, b1 in zip(ROOTS, a[::2], a[1::2], b[::2], b[1::2], strict=True):
        product += [a0 * b0 + root * a1 * b1, a0 * b1 + a1 * b0]
    return product


def residues(*polys):
    """The sum of the polynomials, in [0, q)."""
    return [sum(terms) % Q for terms in zip(*polys, strict=True)]


def compress(x, bits):
    return ((x % Q << bits) + Q // 2) // Q % 2**bits


def decompress(y, bits):
    return (Q * y + 2 ** (bits - 1)) >> bits


def binomial(stream, eta):
    ones = [value.bit_count() for value in unpack(stream, eta)]
    return [plus - minus for plus, minus in zip(ones[::2], ones[1::2], strict=True)]


def uniform(stream, fips203):
    """Every candidate of the stream that is kept."""
    bits, limit = (12, Q) if fips203 else (16, 19 * Q)
    return [value % Q for value in unpack(stream, bits) if value < limit]


def as_noise(coefficients, eta):
    """For width 3 the top four bits of each halfword are junk; here they are set."""
    shifts, junk = ((0, 4, 8, 12), 0) if eta == 2 else ((0, 6, 3, 9), 0xF000)
    halves = [coefficients[at + odd : at + 8 : 2] for at in range(0, N, 8) for odd in (0, 1)]
    return pack(
        [junk + sum(x + eta << s for x, s in zip(half, shifts, strict=True)) for half in halves], 16
    )
