"""The entry points of ML-DSA that take their coins from the caller, for the constant-time check."""

import random
from collections.abc import Callable

from mupq.model.kind import Calls, Input, Operation, Output, secret_key


def _derand(name: str, function: str) -> Operation:
    symbol = f"crypto_sign_{function}_derand"
    return Operation(f"{name}_derand", "", symbol, symbol)


KEYPAIR_DERAND = _derand("keypair", "keypair")
SIGN_DERAND = _derand("sign", "signature_mu")
FUNCTIONS = (KEYPAIR_DERAND.entry, SIGN_DERAND.entry)


def exercise(calls: Calls, has: Callable[[str], bool]) -> None:
    """Signing differs only in how it starts, so it is given a key that it must refuse."""
    if not all(map(has, FUNCTIONS)):
        return
    sizes = calls.sizes
    coins = Input("coins", random.Random(0).randbytes(32), b"\xff" * 32)
    calls.call(KEYPAIR_DERAND, Output("pk", sizes.pk), Output("sk", sizes.sk), coins)
    outputs = Output("sig", sizes.sig), Output("length", 4)
    malformed = secret_key(b"\xff" * sizes.sk)
    calls.call(SIGN_DERAND, *outputs, Input("mu", bytes(64)), malformed, coins, may_fail=True)
