"""ML-DSA's arithmetic. Results that are only meant modulo q are not reduced."""

from collections.abc import Sequence
from typing import NamedTuple

from mupq.prove.forms import Value
from mupq.prove.standards.rings import bit_reversed, factor, unfactor
from mupq.prove.terms import is_zero, less

N, Q, ZETA, D = 256, 8380417, 1753, 13
_ZETAS = [pow(ZETA, bit_reversed(i, 8), Q) for i in range(256)]


class Parameters(NamedTuple):
    """Table 1."""

    k: int
    columns: int
    eta: int
    tau: int
    omega: int
    gamma1: int
    gamma2: int

    @property
    def beta(self) -> int:
        return self.tau * self.eta

    @property
    def z_bits(self) -> int:
        return self.gamma1.bit_length()

    @property
    def secret_bits(self) -> int:
        return (2 * self.eta).bit_length()


PARAMETERS = {
    4: Parameters(4, 4, 2, 39, 80, 2**17, (Q - 1) // 88),
    6: Parameters(6, 5, 4, 49, 55, 2**19, (Q - 1) // 32),
    8: Parameters(8, 7, 2, 60, 75, 2**19, (Q - 1) // 32),
}


def ntt(w: Sequence[Value]) -> list[Value]:
    """Algorithm 41."""
    return factor(w, _ZETAS)


def inverse_ntt(w: Sequence[Value]) -> list[Value]:
    """Algorithm 42."""
    return unfactor(w, _ZETAS, Q)


def centred(x: Value, m: int) -> Value:
    """x mod± m, which is above -m/2 and at most m/2."""
    return (x + (m - 1) // 2) % m - (m - 1) // 2


def power2round(r: Value) -> tuple[Value, Value]:
    """Algorithm 35."""
    r0 = centred(r % Q, 1 << D)
    return (r % Q - r0) >> D, r0


def decompose(r: Value, gamma2: int) -> tuple[Value, Value]:
    """Algorithm 36: HighBits and LowBits."""
    r0 = centred(r % Q, 2 * gamma2)
    wraps = is_zero(r % Q - r0 - (Q - 1))
    return (r % Q - r0) // (2 * gamma2) - wraps * ((Q - 1) // (2 * gamma2)), r0 - wraps


def make_hint(z: Value, r: Value, gamma2: int) -> Value:
    """Algorithm 39."""
    return 1 - is_zero(decompose(r, gamma2)[0] - decompose(r + z, gamma2)[0])


def reaches(x: Value, bound: int) -> list[Value]:
    """Two bits, of which one is set if x has at least this size."""
    return [less(bound - 1, x), less(x, 1 - bound)]
