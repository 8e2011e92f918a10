"""The splits of a Toeplitz product, as formulas on one word from each block of coefficients.

A product of size k blocks has a vector of k blocks and a matrix of 2k: entry (i, j) is the one
at i - j from the middle. Each split makes smaller matrices and vectors, and combines the products.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from mupq.gen.ir import Address, Value, load
from mupq.gen.polymul.formulas import toom4_evaluate


def at(base: str, offset: int, suffix: str = "") -> Address:
    """Nothing here overwrites an input before its last use."""
    return Address(base, offset, suffix, stable=True)


def word(base: str, offset: int, suffix: str = "") -> Value:
    return load(at(base, offset, suffix), packed=True)


class Window(NamedTuple):
    """A matrix in Karatsuba's split: the original one, differenced at each of some distances, and
    seen from `centre`. Windows of the same differences overlap, and share their blocks."""

    distances: tuple[int, ...]
    centre: int

    def parts(self, half: int) -> tuple["Window", "Window", "Window"]:
        """With t for this and d for the differences, the result is
        (t (v0 + v1) - d v1, t (v0 + v1) + d' v0), where d' lies `half` further on."""
        further = (*self.distances, half)
        return self, Window(further, self.centre), Window(further, self.centre + half)


def karatsuba_vectors(window: Window, v: Sequence[Value]) -> Iterator[tuple[Window, Value]]:
    if len(v) == 1:
        yield window, v[0]
        return
    half = len(v) // 2
    both, first, second = window.parts(half)
    yield from karatsuba_vectors(first, v[half:])
    yield from karatsuba_vectors(second, v[:half])
    yield from karatsuba_vectors(both, [v[i] + v[half + i] for i in range(half)])


def karatsuba_matrices(t: Sequence[Value]) -> Callable[[Window], Value]:
    """The function that gives the block just after a window's centre."""

    @cache
    def block(window: Window) -> Value:
        if not window.distances:
            return t[window.centre]
        before, distance = window.distances[:-1], window.distances[-1]
        here = block(Window(before, window.centre))
        return here - block(Window(before, window.centre - distance))

    return block


def karatsuba_combine(window: Window, size: int, product: Callable[[Window], Value]) -> list[Value]:
    if size == 1:
        return [product(window)]
    both, first, second = (
        karatsuba_combine(part, size // 2, product) for part in window.parts(size // 2)
    )
    low = [x - y for x, y in zip(both, first, strict=True)]
    return low + [x + y for x, y in zip(both, second, strict=True)]


# Toom-4 at 0, infinity, 1, -1, 2, -2 and 1/2. Let N = x (x^2 - 1) (x^2 - 4) (2x - 1), and let x
# shift the blocks. The matrix for a point p is N / (x - p) applied to them, and for infinity N.
# The weight of Lagrange's formula, times 8 so that it exists modulo 2^16, goes on the vector.


def _filter(u: Sequence[Value], span: int, f: Callable[[Value, Value], Value]) -> list[Value]:
    return [f(u[i], u[i + span]) for i in range(len(u) - span)]


def toom_matrices_first(u: Sequence[Value]) -> list[Value]:
    """Two blocks each for 2 and -2, then three that 0 and infinity share."""
    y = _filter(_filter(u, 1, lambda a, b: (b << 1) - a), 2, lambda a, b: b - a)
    twice = [x << 1 for x in y]
    plus = [y[i + 1] + twice[i] for i in (1, 2)]
    minus = [y[i + 1] - twice[i] for i in (1, 2)]
    return plus + minus + [y[i + 2] - (twice[i] << 1) for i in range(3)]


def toom_matrices_second(u: Sequence[Value]) -> list[Value]:
    """Two blocks each for 1, -1 and 1/2."""
    z = _filter(u[1:-1], 2, lambda a, b: b - (a << 2))
    y = _filter(z, 1, lambda a, b: (b << 1) - a)
    plus, minus = _filter(y, 1, lambda a, b: b + a), _filter(y, 1, lambda a, b: b - a)
    return plus + minus + _filter(z, 2, lambda a, b: b - a)


def toom_vectors(v: Sequence[Value]) -> list[Value]:
    """For 1, -1, 2, -2 and 1/2. The vector for 0 is the last block, and for infinity the first."""
    values = toom4_evaluate(*reversed(v))
    weights = ((-4, 3), (4, 9), (1, 9), (-1, 15), (4, 45))
    return [x * (a * pow(b, -1, 2**16)) for x, (a, b) in zip(values, weights, strict=True)]


def toom_combine(zero: Value, infinity: Value, others: Sequence[Value]) -> list[Value]:
    """The weights of 0 and infinity, -2 and 4, are applied here. The shift takes out the 8, and
    leaves the top three bits of each lane meaningless."""
    one, minus_one, two, minus_two, half = others
    even, odd, even_2, odd_2 = one + minus_one, one - minus_one, two + minus_two, two - minus_two
    half_2, twice_odd_2 = half << 1, odd_2 << 1
    half_4 = half_2 << 1
    rows = (
        even + even_2 + (half_4 - zero << 1),
        odd + twice_odd_2 + half_4,
        even + (even_2 << 2) + half_2,
        odd + (twice_odd_2 + infinity << 2) + half,
    )
    return [row >> 3 for row in rows]
