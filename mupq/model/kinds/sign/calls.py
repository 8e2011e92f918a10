"""A signature scheme's functions, called from Python."""

from dataclasses import dataclass
from typing import NamedTuple

from mupq.errors import MupqError
from mupq.model.kind import Argument, Calls, Function, Input, Operation, Output, Probe, secret_key

KEYPAIR = Operation("keypair", "Key Generation", "crypto_sign_keypair", "scheme_keypair")
SIGN = Operation("sign", "Sign", "crypto_sign", "scheme_sign")
VERIFY = Operation("verify", "Verify", "crypto_sign_open", "scheme_open", has_secrets=False)

PLAIN_ARGUMENTS = 5
"""Of each signer and verifier. A context makes two more."""
FUNCTIONS = tuple(
    f"crypto_sign_{name}"
    for name in ("signature", "signature_ctx", "verify", "verify_ctx", "ctx", "open_ctx")
)


class SignatureSizes(NamedTuple):
    pk: int
    sk: int
    sig: int


class Claim(NamedTuple):
    """What a verifier is given. Where signature and message are one, `signed` is both."""

    signed: bytes
    message: bytes
    pk: bytes
    context: bytes = b""


def keypair(calls: Calls, coins: bytes | None = None) -> tuple[bytes, bytes]:
    outputs = Output("pk", calls.sizes.pk, published=True), Output("sk", calls.sizes.sk)
    made = calls.call(KEYPAIR, *outputs, coins=coins).after
    return made["pk"], made["sk"]


def sized(name: str, content: bytes) -> tuple[Argument, Argument]:
    return Input(name, content), len(content)


def make(
    probe: Probe, signer: Function, room: int, *inputs: Argument, coins: bytes | None = None
) -> bytes:
    """The output of a function that starts with a buffer and the place for its length."""
    outputs = Output("sig", room), Input("length", bytes(8), in_place=True)
    made = signer.call(probe, *outputs, *inputs, coins=coins).after
    if (length := int.from_bytes(made["length"], "little")) > room:
        raise MupqError(f"{signer} gave a length of {length}, where {room} is the most")
    return made["sig"][:length]


@dataclass(frozen=True)
class Interface:
    """A verifier, and the signer that goes with it if there is one."""

    probe: Probe
    signer: Function | None
    verifier: Function
    attached: bool
    """Whether signature and message are one string."""

    @property
    def takes_context(self) -> bool:
        return len(self.verifier.wide) > PLAIN_ARGUMENTS

    def sign(
        self, message: bytes, sk: bytes, context: bytes = b"", coins: bytes | None = None
    ) -> bytes:
        assert self.signer
        room = self.probe.sizes.sig + len(message) * self.attached
        inputs = *sized("m", message), *self._context(context), secret_key(sk)
        return make(self.probe, self.signer, room, *inputs, coins=coins)

    def accepts(self, claim: Claim) -> bool:
        first: list[Argument]
        if self.attached:
            both = Input("sm", claim.signed, in_place=True)  # as pqm4 always opens it
            first = [both, Input("length", bytes(8), in_place=True), both, len(claim.signed)]
        else:
            first = [*sized("sig", claim.signed), *sized("m", claim.message)]
        arguments = *first, *self._context(claim.context), Input("pk", claim.pk)
        return self.verifier.call(self.probe, *arguments, may_fail=True).status == 0

    def open_apart(self, claim: Claim) -> bytes:
        """The message of an attached claim, opened into a buffer of its own."""
        outputs = Output("m", len(claim.signed)), Input("length", bytes(8), in_place=True)
        inputs = *sized("sm", claim.signed), *self._context(claim.context), Input("pk", claim.pk)
        made = self.verifier.call(self.probe, *outputs, *inputs).after
        return made["m"][: int.from_bytes(made["length"], "little")]

    def _context(self, context: bytes) -> tuple[Argument, ...]:
        return sized("ctx", context) if self.takes_context else ()


def interfaces(probe: Probe) -> list[Interface]:
    """Every way that the scheme has to verify, starting with crypto_sign_open if it signs."""
    narrow = (False,) * PLAIN_ARGUMENTS
    bound = Interface(probe, Function(SIGN, narrow), Function(VERIFY, narrow), True)
    found = [bound] if probe.has(SIGN) else []
    for signing, verifying in (
        ("signature", "verify"),
        ("signature_ctx", "verify_ctx"),
        ("ctx", "open_ctx"),
    ):
        signer, verifier = (probe.find(f"crypto_sign_{name}") for name in (signing, verifying))
        if verifier and len(verifier.wide) in (PLAIN_ARGUMENTS, PLAIN_ARGUMENTS + 2):
            matching = signer if signer and len(signer.wide) == len(verifier.wide) else None
            found.append(Interface(probe, matching, verifier, verifying == "open_ctx"))
    return found
