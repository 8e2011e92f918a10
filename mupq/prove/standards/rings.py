"""Number-theoretic transforms: as FIPS 203 and FIPS 204 both write them, and as evaluation."""

from collections.abc import Sequence
from operator import add, sub

from mupq.prove.forms import Value


def bit_reversed(i: int, bits: int) -> int:
    return int(f"{i:0{bits}b}"[::-1], 2)


def factor(f: Sequence[Value], zetas: Sequence[int]) -> list[Value]:
    """Block i of the whole transform is split by zetas[i], counting from 1."""
    f, blocks = list(f), 1
    while blocks < len(zetas):
        length = len(f) // blocks // 2
        for block in range(blocks):
            for j in range(2 * length * block, 2 * length * block + length):
                t = f[j + length] * zetas[blocks + block]
                f[j], f[j + length] = f[j] + t, f[j] - t
        blocks *= 2
    return f


def unfactor(f: Sequence[Value], zetas: Sequence[int], q: int) -> list[Value]:
    """The inverse of `factor`."""
    f, blocks = list(f), len(zetas) // 2
    while blocks:
        length = len(f) // blocks // 2
        for block in range(blocks):
            inverse = pow(zetas[blocks + block], -1, q)
            for j in range(2 * length * block, 2 * length * block + length):
                f[j], f[j + length] = f[j] + f[j + length], (f[j] - f[j + length]) * inverse
        blocks //= 2
    return [x * pow(len(zetas), -1, q) for x in f]


def values_at(f: Sequence[Value], first: int, step: int, q: int) -> list[Value]:
    """The polynomial f at first * step^j modulo q, for each j. The length of f is a power of 2,
    and the order of `step`."""
    if len(f) == 1:
        return list(f)
    even, odd = (values_at(f[i::2], first**2 % q, step**2 % q, q) for i in (0, 1))
    odd = [x * (first * pow(step, j, q) % q) for j, x in enumerate(odd)]
    return [*map(add, even, odd), *map(sub, even, odd)]


def with_values(values: Sequence[Value], first: int, step: int, q: int) -> list[Value]:
    """The inverse of `values_at`."""
    sums = values_at(values, 1, pow(step, -1, q), q)
    return [x * pow(len(sums) * pow(first, i, q), -1, q) for i, x in enumerate(sums)]


def reordered(f: Sequence[Value]) -> list[Value]:
    """In bit-reversed order."""
    return [f[bit_reversed(i, len(f).bit_length() - 1)] for i in range(len(f))]
