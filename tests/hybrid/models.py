"""Both hybrids from their specifications, on other people's ML-KEM and X25519."""

import hashlib

from kyber_py.ml_kem import ML_KEM_768

from tests.hybrid.points import x25519


class Tls:
    KEY_COINS = 96

    def keypair(self, coins):
        ek, dk = ML_KEM_768._keygen_internal(coins[:32], coins[32:64])
        return ek + x25519(coins[64:]), dk + coins[64:]

    def enc(self, pk, coins):
        k, c = ML_KEM_768._encaps_internal(pk[:-32], coins[:32])
        return c + x25519(coins[32:]), k + x25519(coins[32:], pk[-32:])

    def dec(self, ct, sk):
        return ML_KEM_768.decaps(sk[:-32], ct[:-32]) + x25519(sk[-32:], ct[-32:])


class XWing:
    """The same exchange, from a seed and with a hash at the end."""

    KEY_COINS = 32
    LABEL = bytes.fromhex("5c2e2f2f5e5c")

    def expand(self, sk):
        return Tls().keypair(hashlib.shake_256(sk).digest(96))

    def combine(self, secrets, ct, pk):
        return hashlib.sha3_256(secrets + ct[-32:] + pk[-32:] + self.LABEL).digest()

    def keypair(self, coins):
        return self.expand(coins)[0], coins

    def enc(self, pk, coins):
        ct, secrets = Tls().enc(pk, coins)
        return ct, self.combine(secrets, ct, pk)

    def dec(self, ct, sk):
        pk, both = self.expand(sk)
        return self.combine(Tls().dec(ct, both), ct, pk)


MODELS = {"x-wing": XWing(), "x25519mlkem768": Tls()}
