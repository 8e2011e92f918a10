"""A KEM's three functions, called from Python."""

from typing import NamedTuple

from mupq.errors import MupqError
from mupq.model.kind import Calls, Input, Operation, Output, secret_key

KEYPAIR = Operation("keypair", "Key Generation", "crypto_kem_keypair", "scheme_keypair")
ENCAPS = Operation("encaps", "Encapsulation", "crypto_kem_enc", "scheme_enc")
DECAPS = Operation("decaps", "Decapsulation", "crypto_kem_dec", "scheme_dec")


class KemSizes(NamedTuple):
    pk: int
    sk: int
    ct: int
    ss: int


class Kem:
    def __init__(self, calls: Calls) -> None:
        self.calls = calls
        self.sizes: KemSizes = calls.sizes
        self._pk = b""

    def keypair(self, coins: bytes | None = None) -> tuple[bytes, bytes]:
        outputs = Output("pk", self.sizes.pk, published=True), Output("sk", self.sizes.sk)
        made = self.calls.call(KEYPAIR, *outputs, coins=coins).after
        self._pk = made["pk"]
        return made["pk"], made["sk"]

    def enc(self, pk: bytes, coins: bytes | None = None) -> tuple[bytes, bytes]:
        outputs = Output("ct", self.sizes.ct), Output("ss", self.sizes.ss)
        made = self.calls.call(ENCAPS, *outputs, self._sized(Input("pk", pk)), coins=coins).after
        return made["ct"], made["ss"]

    def dec(self, ct: bytes, sk: bytes, may_fail: bool = False) -> bytes:
        inputs = self._sized(Input("ct", ct)), self._sized(secret_key(sk, self._pk))
        ss = Output("ss", self.sizes.ss)
        return self.calls.call(DECAPS, ss, *inputs, may_fail=may_fail).after["ss"]

    def _sized(self, buffer: Input) -> Input:
        if len(buffer.content) != (size := getattr(self.sizes, buffer.name)):
            raise MupqError(f"{buffer.name} has {len(buffer.content)} bytes, not {size}")
        return buffer
