"""The parts of both schemes as their definitions state them."""

from dataclasses import dataclass

from tests.support.values import centred, pack


@dataclass(frozen=True)
class Params:
    n: int
    q: int
    q_bits: int
    v_bits: int
    root: int

    @property
    def half(self):
        return self.q // 2

    @property
    def threshold(self):
        return {512: self.half, 768: 2592, 1024: self.q}[self.n]

    def centred(self, x):
        return centred(x, self.q)

    def residues(self, values):
        return [x % self.q for x in values]

    def compress(self, x):
        return (((x % self.q) << self.v_bits) + self.half) // self.q % 2**self.v_bits

    def decompress(self, y):
        return (self.q * y + 2 ** (self.v_bits - 1)) >> self.v_bits


NEWHOPE = {
    "newhope512cca": Params(512, 12289, 14, 3, 10968),
    "newhope1024cca": Params(1024, 12289, 14, 3, 7),
}
COMPACT = {
    "newhope-compact512": Params(512, 3329, 12, 3, 17),
    "newhope-compact768": Params(768, 3457, 12, 4, 55),
    "newhope-compact1024": Params(1024, 3329, 12, 4, 17),
}


def borderline_decryption(p, rng):
    """A polynomial, a compressed v and their message, with every bit's sum of distances one below
    the threshold or right on it, and the distances split in every way."""
    copies = p.n // 256
    bits = [rng.getrandbits(1) for _ in range(256)]
    v = [rng.getrandbits(p.v_bits) for _ in range(p.n)]
    w = [0] * p.n
    for i, bit in enumerate(bits):
        left = p.threshold - bit
        for j in range(copies):
            least, most = max(0, left - (copies - 1 - j) * p.half), min(left, p.half)
            distance = rng.choice([least, most, rng.randint(least, most)])
            left -= distance
            x = p.half + rng.choice([-distance, distance])
            w[i + 256 * j] = p.centred(x + p.decompress(v[i + 256 * j]))
    return w, pack(v, p.v_bits), pack(bits, 1)
