"""The scheme's definitions in plain Python, and a way to call either implementation."""

from dataclasses import dataclass

from tests.support.calls import Rig
from tests.support.values import as_values

COLUMNS = 109
DRAW = 300  # bytes that the plain scheme takes from randombytes at a time


@dataclass(frozen=True)
class Params:
    n: int
    q: int
    bits: int
    psi: int
    rows: int
    matrix_sha256: str  # of the rows, each as 14 big-endian bytes
    bit_failure: float  # by exact convolution of the noise

    @property
    def half(self):
        return (self.q - 1) // 2


SETS = {
    "ringlwe256": Params(
        256, 7681, 13, 62, 55,
        "54cc1c21c865a8f8c13576a3a71b16fcc4d50724ae83e76041e904b28aa631eb", 3.4721e-5,
    ),
    "ringlwe512": Params(
        512, 12289, 14, 49, 59,
        "6415356f60533bacbf5ac1b55f26588056c5f6d65dbb1d3ffd35bca7663e179b", 5.0577e-5,
    ),
}  # fmt: skip


def ntt(p, a):
    powers = [pow(p.psi, e, p.q) for e in range(2 * p.n)]
    return [
        sum(x * powers[j * (2 * i + 1) % (2 * p.n)] for j, x in enumerate(a)) % p.q
        for i in range(p.n)
    ]


class Device(Rig):
    """An implementation on the simulator. `random(n)` is its randombytes; None is a failure."""

    def __init__(self, machine, params, random=None):
        super().__init__(machine)
        self.params, self.random = params, random
        machine.hook("randombytes", self._randombytes)

    def _randombytes(self, machine, out, length, *_):
        data = self.random(length)
        if data is None:
            return 1
        machine.write(out, data)
        return 0

    def blank(self, polynomials=1):
        return bytes(2 * self.params.n * polynomials)

    def noise(self):
        return as_values(self.call("ringlwe_noise", self.blank()))

    def uniform(self, seed):
        return self.call("ringlwe_uniform", self.blank(), seed)

    def keypair(self, a):
        return self.run("ringlwe_keypair", self.blank(), self.blank(), a)[:2]

    def encrypt(self, message, a, p):
        return self.call("ringlwe_encrypt", self.blank(2), message, a, p)

    def decrypt(self, c, r2):
        return self.call("ringlwe_decrypt", bytes(self.params.n // 8), c, r2)
