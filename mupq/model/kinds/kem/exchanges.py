"""Faults that leave each honest exchange working, and show only beside other exchanges."""

from mupq.errors import MupqError
from mupq.model.coins import require_enough_used
from mupq.model.kind import Calls
from mupq.model.kinds.kem.calls import ENCAPS, KEYPAIR, Kem

SECRETS = 8
"""A random byte is the same in so many once in 2^56 times."""
PIECE_BYTES = 12


def check(calls: Calls) -> None:
    kem = Kem(calls)
    pk, sk = kem.keypair()
    sent = [kem.enc(pk) for _ in range(SECRETS)]
    for at, values in enumerate(zip(*(ss for _, ss in sent), strict=True)):
        if len(set(values)) == 1:
            raise MupqError(f"byte {at} of the shared secret is the same in {SECRETS} exchanges")
    ct, ss = sent[0]
    for at in range(len(ss) - PIECE_BYTES + 1):
        if ss[at : at + PIECE_BYTES] in ct:
            raise MupqError(f"the ciphertext holds the shared secret, from its byte {at} on")

    require_enough_used(lambda coins: kem.enc(pk, coins)[1], ENCAPS.function, "ss")
    require_enough_used(lambda coins: kem.keypair(coins)[0], KEYPAIR.function, "pk")
    if kem.dec(ct, sk, may_fail=True) != ss:
        raise MupqError(
            "decapsulation gave another secret after other keys and ciphertexts were made: "
            "does it rely on static data?"
        )
