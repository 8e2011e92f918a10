"""NTRU Prime's arithmetic and encodings on Python integers, and calls into an image."""

from typing import NamedTuple

from tests.support.calls import Rig
from tests.support.values import as_bytes, as_values, centred, convolve, pack

MODULUS = {653: 4621, 761: 4591, 857: 5167}


class Ring(NamedTuple):
    p: int

    @property
    def q(self):
        return MODULUS[self.p]

    @property
    def half(self):
        return self.q // 2

    def centred(self, x):
        return centred(x, self.q)

    def multiply(self, a, b):
        return [self.centred(term) for term in fold(convolve(a, b, self.q), self.p)]

    def monomial(self, k):
        return [int(i == k) for i in range(self.p)]


def fold(c, p):
    """Modulo x^p - x - 1."""
    c = list(c)
    for k in reversed(range(p, len(c))):
        c[k - p] += c[k]
        c[k - p + 1] += c[k]
    return c[:p]


def pack_small(f):
    return pack([x + 1 for x in f], 2)


def _merged(bounds):
    """For each digit of the next pass: the bytes shed, and its bound."""
    for i in range(0, len(bounds), 2):
        size, bound = 0, bounds[i] * (bounds[i + 1] if i + 1 < len(bounds) else 1)
        while bound >= (16384 if len(bounds) > 1 else 2):
            size, bound = size + 1, (bound + 255) // 256
        yield size, bound


def encode(digits, bounds):
    out, rest = b"", []
    for i, (size, _) in enumerate(_merged(bounds)):
        value = digits[2 * i] + bounds[2 * i] * sum(digits[2 * i + 1 : 2 * i + 2])
        out += (value % 256**size).to_bytes(size, "little")
        rest.append(value // 256**size)
    return out + (encode(rest, [m for _, m in _merged(bounds)]) if len(digits) > 1 else b"")


def decode(data, bounds):
    sizes, next_bounds = zip(*_merged(bounds), strict=True)
    rest = decode(data[sum(sizes) :], next_bounds) if len(bounds) > 1 else [0]
    digits, at = [], 0
    for i, size in enumerate(sizes):
        value = int.from_bytes(data[at : at + size], "little") + rest[i] * 256**size
        at += size
        for bound in bounds[2 * i : 2 * i + 2]:
            value, digit = divmod(value, bound)
            digits.append(digit)
    return digits


def values(data, count, code="h"):
    return as_values(data, code)[:count]


def as_small(f):
    return as_bytes([*f, *[0] * (-len(f) % 32)], "b")


class Code(Rig):
    """The functions of one implementation."""

    def __init__(self, machine, implementation):
        super().__init__(machine)
        defines = dict(implementation.parts.defines)
        self.ring = Ring(int(defines["NTRUP_P"]))
        self.sizes = implementation.scheme.sizes
        self.factor_bytes = 4 * int(defines.get("NTRUP_FACTOR_WORDS", 0))
        self.poly_bytes = 4 * int(defines.get("NTRUP_PRODUCT_WORDS", 0))

    def poly(self, a=()):
        return as_bytes(a, size=self.poly_bytes)
