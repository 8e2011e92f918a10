"""The entry points of ML-DSA on given coins or expanded keys, for the constant-time check."""

import random
from collections.abc import Callable

from mupq.model.kind import Calls, Input, Operation, Output, secret_key

KEYPAIR_DERAND = Operation.direct("crypto_sign_keypair_derand")
SIGN_DERAND = Operation.direct("crypto_sign_signature_mu_derand", "sign_derand")
FUNCTIONS = (KEYPAIR_DERAND.entry, SIGN_DERAND.entry)
EXPAND_SK = Operation.direct("crypto_sign_expand_sk")
SIGN_EXPANDED = Operation.direct("crypto_sign_signature_expanded")
ROOMY_FUNCTIONS = (EXPAND_SK.entry, SIGN_EXPANDED.entry)
EXPANSION = 13
"""An expanded secret key is at most so many times as long as the key."""


def exercise(calls: Calls, has: Callable[[str], bool]) -> None:
    """Signing differs only in how it starts, so it is given a key that it must refuse."""
    if not all(map(has, FUNCTIONS)):
        return
    sizes = calls.sizes
    coins = Input("coins", random.Random(0).randbytes(32), b"\xff" * 32)
    keys = calls.call(KEYPAIR_DERAND, Output("pk", sizes.pk), Output("sk", sizes.sk), coins).after
    outputs = Output("sig", sizes.sig), Output("length", 4)
    malformed = secret_key(b"\xff" * sizes.sk)
    calls.call(SIGN_DERAND, *outputs, Input("mu", bytes(64)), malformed, coins, may_fail=True)
    if all(map(has, ROOMY_FUNCTIONS)):
        room = Output("key", EXPANSION * sizes.sk)
        key = calls.call(EXPAND_SK, room, secret_key(keys["sk"])).after["key"]
        calls.call(SIGN_EXPANDED, *outputs, 0, 0, 0, 0, Input("key", key, b"\xff" * len(key)))
