"""The entry points that some KEMs have beside NIST's three, for the constant-time check."""

import random
from collections.abc import Callable

from mupq.model.kind import Calls, Input, Operation, Output, secret_key
from mupq.model.kinds.kem.calls import ENCAPS, Kem

KEYPAIR_DERAND = Operation.direct("crypto_kem_keypair_derand")
SECRET_KEY_DERAND = Operation.direct("crypto_kem_secret_key_derand")
ENCAPS_DERAND = Operation.direct("crypto_kem_enc_derand", "encaps_derand")
CHECK_PK = "crypto_kem_check_pk"
FUNCTIONS = (KEYPAIR_DERAND.entry, SECRET_KEY_DERAND.entry, ENCAPS_DERAND.entry, CHECK_PK)
MOST_COINS = 128
PK_FROM_SEED = Operation.direct("crypto_kem_pk_from_seed")
DEC_FROM_SEED = Operation.direct("crypto_kem_dec_from_seed")
EXPAND_PK = Operation.direct("crypto_kem_expand_pk", has_secrets=False)
EXPAND_SK = Operation.direct("crypto_kem_expand_sk")
EXPAND_SEED = Operation.direct("crypto_kem_expand_seed")
ENC_EXPANDED = Operation.direct("crypto_kem_enc_expanded")
ENC_EXPANDED_DERAND = Operation.direct("crypto_kem_enc_expanded_derand")
DEC_EXPANDED = Operation.direct("crypto_kem_dec_expanded")
PAIRWISE_TEST = Operation.direct("crypto_kem_pairwise_test")
_ON_SEEDS = (PK_FROM_SEED, DEC_FROM_SEED)
_EXPANDING = (EXPAND_PK, EXPAND_SK, EXPAND_SEED, ENC_EXPANDED, ENC_EXPANDED_DERAND, DEC_EXPANDED)
ROOMY_FUNCTIONS = tuple(each.entry for each in (*_ON_SEEDS, *_EXPANDING, PAIRWISE_TEST))
MOST_EXPANDED = 12 << 10


def exercise(calls: Calls, has: Callable[[str], bool]) -> None:
    if not any(map(has, FUNCTIONS)):
        return
    sizes = calls.sizes
    coins = Input("coins", random.Random(0).randbytes(MOST_COINS), b"\xff" * MOST_COINS)
    sk, sent = Output("sk", sizes.sk), (Output("ct", sizes.ct), Output("ss", sizes.ss))
    if has(KEYPAIR_DERAND.entry):
        made = calls.call(KEYPAIR_DERAND, Output("pk", sizes.pk), sk, coins).after
        pk, secret = made["pk"], made["sk"]
    else:
        pk, secret = Kem(calls).keypair()
    _exercise_kept_keys(calls, has, Input("pk", pk), secret_key(secret, pk), coins)
    if has(SECRET_KEY_DERAND.entry):
        calls.call(SECRET_KEY_DERAND, sk, coins)
    refused = [Input("pk", b"\xff" * sizes.pk)] if has(CHECK_PK) else []
    for key in refused:
        calls.call(ENCAPS, *sent, key, may_fail=True)
    for key in (Input("pk", pk), *refused) if has(ENCAPS_DERAND.entry) else ():
        calls.call(ENCAPS_DERAND, *sent, key, coins, may_fail=key in refused)


def _exercise_kept_keys(
    calls: Calls, has: Callable[[str], bool], pk: Input, sk: Input, coins: Input
) -> None:
    """Any bytes are a ciphertext, and no secret chooses a path, so one call of each will do."""
    sizes, room = calls.sizes, Output("key", MOST_EXPANDED)
    ct, ss = Input("ct", random.Random(1).randbytes(sizes.ct)), Output("ss", sizes.ss)
    each: dict[Operation, tuple[Input | Output, ...]] = {
        PK_FROM_SEED: (Output("pk", sizes.pk), coins),
        DEC_FROM_SEED: (ss, ct, coins),
        EXPAND_SEED: (room, coins),
        PAIRWISE_TEST: (pk, sk),
    }
    if has(EXPAND_PK.entry):
        key = Input("key", calls.call(EXPAND_PK, room, pk).after["key"])
        each[ENC_EXPANDED] = (Output("ct", sizes.ct), ss, key)
        each[ENC_EXPANDED_DERAND] = (*each[ENC_EXPANDED], coins)
    if has(EXPAND_SK.entry):
        expanded = calls.call(EXPAND_SK, room, sk).after["key"]
        each[DEC_EXPANDED] = (ss, ct, Input("key", expanded, b"\xff" * len(expanded)))
    for operation, arguments in each.items():
        if has(operation.entry):
            calls.call(operation, *arguments)
