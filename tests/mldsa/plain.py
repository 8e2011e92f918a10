"""The oracle, dilithium-py, and signatures that no honest signer would make."""

import hashlib
from functools import cache

from dilithium_py import ml_dsa
from dilithium_py.utilities import utils

from tests.support.values import pack

N, Q = 256, 8380417
SETS = {f"ml-dsa-{n}": getattr(ml_dsa, f"ML_DSA_{n}") for n in (44, 65, 87)}
SEED, COINS, MU = (hashlib.shake_256(w).digest(n) for w, n in ((b"k", 32), (b"c", 32), (b"m", 64)))
RING = ml_dsa.ML_DSA_44.R


def decompose(oracle, r):
    return utils.decompose(r % Q, 2 * oracle.gamma_2, Q)


def z_bits(oracle):
    return oracle.gamma_1.bit_length()


def w1_bits(oracle):
    return 6 if oracle.k == 4 else 4


def s_bits(oracle):
    return (2 * oracle.eta).bit_length()


@cache
def keys(name):
    return SETS[name].key_derive(SEED)


@cache
def signature(name, sk, mu=MU, coins=COINS):
    return SETS[name]._sign_internal(sk, mu, coins, external_mu=True)


def with_t0(name, rows):
    """The secret key with other values of t0, and zeros in the rows not given."""
    oracle, fields = SETS[name], [4096 - x for row in rows for x in row]
    fields += [4096] * (N * oracle.k - len(fields))
    return keys(name)[1][: -416 * oracle.k] + pack(fields, 13)


class Forger:
    """Signs the empty message under a key whose t1 is constant. If that is 0, the challenge drops
    out of w, so any z and any hint will do. If it is 1023, c t1 2^13 is small and mostly does."""

    def __init__(self, name, t1=0):
        self.oracle = oracle = SETS[name]
        self.pk = SEED + pack([t1] * N * oracle.k, 10)
        self.mu = oracle.prehash_external_mu(self.pk, b"")
        self.matrix = oracle._expand_matrix_from_seed(SEED)
        self.products = {}

    def w(self, z):
        if z not in self.products:
            vector = self.oracle.M.vector([RING(list(z[i : i + N])) for i in range(0, len(z), N)])
            product = (self.matrix @ vector.to_ntt()).from_ntt()
            self.products[z] = [x % Q for row in product._data for x in row[0].coeffs]
        return self.products[z]

    def z(self, place=0, value=0):
        return tuple(value * (i == place) for i in range(N * self.oracle.l))

    def hint(self, rows):
        """Encodes the lists as they are, with no check."""
        rows = [*rows, *[[]] * (self.oracle.k - len(rows))]
        positions = bytes(n for row in rows for n in row).ljust(self.oracle.omega, b"\0")
        return positions + bytes(sum(map(len, rows[: i + 1])) for i in range(len(rows)))

    def sign(self, z, rows=(), hint=None):
        """Commits to hints at `rows`, whatever the bytes in `hint` say."""
        oracle = self.oracle
        ones = {N * i + n for i, row in enumerate(rows) for n in row}
        w1 = [utils.use_hint(n in ones, r, 2 * oracle.gamma_2, Q) for n, r in enumerate(self.w(z))]
        seed = hashlib.shake_256(self.mu + pack(w1, w1_bits(oracle))).digest(oracle.c_tilde_bytes)
        packed = pack([oracle.gamma_1 - x for x in z], z_bits(oracle))
        return seed + packed + (hint or self.hint(rows))

    def aim(self, target):
        """A z, and a position in the first row at which its w is `target`."""
        for n, entry in enumerate(self.w(self.z(0, 1))[:N]):
            value = (target * pow(entry, -1, Q) + Q // 2) % Q - Q // 2
            if abs(value) < self.oracle.gamma_1 - self.oracle.beta:
                return self.z(0, value), n
        raise AssertionError(f"no small multiple gives {target}")


forger = cache(Forger)
