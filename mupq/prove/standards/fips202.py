"""Keccak-f[1600], from section 3 of FIPS 202. Lane x + 5 y is a number of 64 bits."""

from collections.abc import Sequence
from functools import reduce
from operator import xor

from mupq.prove.forms import Value
from mupq.prove.terms import chi, gather


def _rotate(lane: Value, by: int) -> Value:
    return gather(lane, [(z - by) % 64 for z in range(64)]) if by % 64 else lane


def _rc(t: int) -> int:
    """Algorithm 5."""
    r = 1
    for _ in range(t % 255):
        r <<= 1
        r ^= 0x171 * (r >> 8)
    return r & 1


def _round(a: Sequence[Value], number: int) -> list[Value]:
    c = [reduce(xor, a[x::5]) for x in range(5)]
    d = [c[x - 1] ^ _rotate(c[(x + 1) % 5], 1) for x in range(5)]
    b = [lane ^ d[i % 5] for i, lane in enumerate(a)]

    x, y = 1, 0
    for t in range(24):
        b[x + 5 * y] = _rotate(b[x + 5 * y], (t + 1) * (t + 2) // 2)
        x, y = y, (2 * x + 3 * y) % 5

    rows = [[b[(x + 3 * y) % 5 + 5 * x] for x in range(5)] for y in range(5)]
    a = [chi(row[x], row[(x + 1) % 5], row[(x + 2) % 5], 64) for row in rows for x in range(5)]
    return [a[0] ^ sum(_rc(j + 7 * number) << 2**j - 1 for j in range(7)), *a[1:]]


def keccak_f(lanes: Sequence[Value]) -> list[Value]:
    return reduce(_round, range(24), list(lanes))
