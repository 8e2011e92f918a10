"""ML-KEM's arithmetic. Results that are only meant modulo q are not reduced."""

from collections.abc import Sequence

from mupq.prove.forms import Value
from mupq.prove.standards.rings import bit_reversed, factor, unfactor

N, Q, ZETA = 256, 3329, 17
_ZETAS = [pow(ZETA, bit_reversed(i, 7), Q) for i in range(128)]


def ntt(f: Sequence[Value]) -> list[Value]:
    """Algorithm 9."""
    return factor(f, _ZETAS)


def inverse_ntt(f: Sequence[Value]) -> list[Value]:
    """Algorithm 10."""
    return unfactor(f, _ZETAS, Q)


def multiply_ntts(f: Sequence[Value], g: Sequence[Value], first: int = 0) -> list[Value]:
    """Algorithms 11 and 12, on a run of coefficients that starts at number `first`."""
    h: list[Value] = []
    for i in range(0, len(f), 2):
        gamma = pow(ZETA, 2 * bit_reversed((first + i) // 2, 7) + 1, Q)
        h += [f[i] * g[i] + f[i + 1] * g[i + 1] * gamma, f[i] * g[i + 1] + f[i + 1] * g[i]]
    return h


def compress(x: Value, d: int) -> Value:
    """Equation 4.7. Adding q to x adds 2^d before the last step, so x need not be reduced."""
    return ((x << d) + Q // 2) // Q % (1 << d)


def decompress(y: Value, d: int) -> Value:
    """Equation 4.8."""
    return (y * Q + (1 << d - 1)) >> d


def sample_poly_cbd(bits: Sequence[Value], eta: int) -> list[Value]:
    """Algorithm 8, on as many bits as are given."""
    sums = [sum(bits[i : i + eta]) for i in range(0, len(bits), eta)]
    return [x - y for x, y in zip(sums[::2], sums[1::2], strict=True)]
