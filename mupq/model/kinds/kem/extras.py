"""The entry points that some KEMs have beside NIST's three, for the constant-time check."""

import random
from collections.abc import Callable

from mupq.model.kind import Calls, Input, Operation, Output
from mupq.model.kinds.kem.calls import ENCAPS, Kem


def _derand(name: str, function: str) -> Operation:
    symbol = f"crypto_kem_{function}_derand"
    return Operation(f"{name}_derand", "", symbol, symbol)


KEYPAIR_DERAND = _derand("keypair", "keypair")
SECRET_KEY_DERAND = _derand("secret_key", "secret_key")
ENCAPS_DERAND = _derand("encaps", "enc")
CHECK_PK = "crypto_kem_check_pk"
FUNCTIONS = (KEYPAIR_DERAND.entry, SECRET_KEY_DERAND.entry, ENCAPS_DERAND.entry, CHECK_PK)
MOST_COINS = 128


def exercise(calls: Calls, has: Callable[[str], bool]) -> None:
    if not any(map(has, FUNCTIONS)):
        return
    sizes = calls.sizes
    coins = Input("coins", random.Random(0).randbytes(MOST_COINS), b"\xff" * MOST_COINS)
    sk, sent = Output("sk", sizes.sk), (Output("ct", sizes.ct), Output("ss", sizes.ss))
    if has(KEYPAIR_DERAND.entry):
        pk = calls.call(KEYPAIR_DERAND, Output("pk", sizes.pk), sk, coins).after["pk"]
    else:
        pk, _ = Kem(calls).keypair()
    if has(SECRET_KEY_DERAND.entry):
        calls.call(SECRET_KEY_DERAND, sk, coins)
    refused = [Input("pk", b"\xff" * sizes.pk)] if has(CHECK_PK) else []
    for key in refused:
        calls.call(ENCAPS, *sent, key, may_fail=True)
    for key in (Input("pk", pk), *refused) if has(ENCAPS_DERAND.entry) else ():
        calls.call(ENCAPS_DERAND, *sent, key, coins, may_fail=key in refused)
