"""The number-theoretic transform as FIPS 203 and FIPS 204 both write it, for any table of roots."""

from collections.abc import Sequence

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
