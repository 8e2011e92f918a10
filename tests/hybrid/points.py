"""Public keys of X25519 that known answers miss, and an oracle that refuses none."""

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

P = 2**255 - 19


def encode(number):
    return number.to_bytes(32, "little")


BASE = encode(9)
_ORDER_8 = (
    325606250916557431795983626356110631294008115727848805560023387167927233504,
    39382357235489614581723060781553021112529911719440698176882885853963445705823,
)
LOW_ORDER = [encode(u + top) for u in (0, 1, *_ORDER_8, P - 1, P, P + 1) for top in (0, 2**255)]
NON_CANONICAL = [encode(u) for u in (P + 2, P + 9, 2**255 - 1, 2**255 + 9, 2**256 - 1)]


def x25519(secret, public=BASE):
    key = X25519PrivateKey.from_private_bytes(secret)
    try:
        return key.exchange(X25519PublicKey.from_public_bytes(public))
    except ValueError:  # OpenSSL's way to say that the result is zero
        return bytes(32)
