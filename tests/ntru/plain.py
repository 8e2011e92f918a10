"""NTRU's encodings and products on Python's integers, as an oracle."""

from dataclasses import dataclass
from hashlib import sha3_256

from tests.support.values import centred, convolve, pack, unpack


def pack_ternary(a):
    groups = (a[i : i + 5] for i in range(0, len(a) - 1, 5))
    return bytes(sum(c % 3 * 3**k for k, c in enumerate(group)) for group in groups)


@dataclass(frozen=True)
class Set:
    name: str
    n: int
    bits: int

    def __str__(self):
        return self.name

    @property
    def q(self):
        return 2**self.bits

    @property
    def hrss(self):
        return "hrss" in self.name

    @property
    def weight(self):
        return self.q // 8 - 2

    @property
    def seed_bytes(self):
        return (self.n - 1) * (16 if self.hrss else 38) // 8

    def multiply(self, a, b):
        full = convolve(a, b, self.q)
        return [(full[i] + full[self.n + i]) % self.q for i in range(self.n)]

    def reduce_phi(self, a):
        return [(c - a[-1]) % self.q for c in a]

    def pack(self, a):
        return pack(a[:-1], self.bits)

    def unpack(self, data):
        a = unpack(data, self.bits)[: self.n - 1]
        return [*a, -sum(a) % self.q]

    def lift(self, m):
        """For HRSS, the multiple of x - 1 that is congruent to m and has a ternary cofactor."""
        if not self.hrss:
            return m
        c = next(c for c in range(3) if (sum(m) + c * self.n) % 3 == 0)
        b = [0]
        for value in m:
            b.append(centred(b[-1] - value - c, 3))
        return [b[i] - b[i + 1] for i in range(self.n)]

    def sample(self, seed):
        """The two ternary polynomials of a seed."""
        first, rest = seed[: self.n - 1], seed[self.n - 1 :]
        if not self.hrss:
            tags = [1] * (self.weight // 2) + [2] * (self.weight // 2) + [0] * self.n
            keys = zip(unpack(rest, 30), tags, strict=False)
            rest = [key % 4 for key in sorted(centred(4 * y + tag, 2**32) for y, tag in keys)]
        return [[centred(x, 3) for x in [*part, 0]] for part in (first, rest)]

    def encrypt(self, pk, r, m):
        """The ciphertext and shared secret, whether or not r and m are valid."""
        c = [x + y for x, y in zip(self.multiply(r, self.unpack(pk)), self.lift(m), strict=True)]
        return self.pack(c), sha3_256(pack_ternary(r) + pack_ternary(m)).digest()


SETS = [
    Set("ntruhps2048509", 509, 11),
    Set("ntruhps2048677", 677, 11),
    Set("ntruhps4096821", 821, 12),
    Set("ntruhrss701", 701, 13),
]
