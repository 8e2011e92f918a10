"""Signatures."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from mupq.model.cases import Case, Skipped
from mupq.model.kind import Calls, Input, Kind, Operation, Output, Probe, Trial, secret_key
from mupq.model.kinds.sign import acvp, extras, forgery, verifier
from mupq.model.kinds.sign.calls import FUNCTIONS, KEYPAIR, SIGN, VERIFY, SignatureSizes

MESSAGE = bytes(range(100, 159))

HASH_BASED = re.compile(r"sphincs|slh|xmss|\b(lms|hss)\b", re.I)


class SignatureKind(Kind):
    folder = Path(__file__).resolve().parent
    title = "signature"
    plural = "Signatures"
    heading = "Signature Schemes"
    operations: tuple[Operation, ...] = (KEYPAIR, SIGN, VERIFY)
    roomy_extras = extras.ROOMY_FUNCTIONS
    extras: tuple[str, ...] = extras.FUNCTIONS
    optional: tuple[str, ...] = FUNCTIONS + acvp.FUNCTIONS
    sizes = SignatureSizes
    size_titles = {"pk": "public key", "sk": "secret key", "sig": "signature"}
    securities = {"euf-cma": "", "malleable": " (malleable)"}
    vector_fields: tuple[str, ...] = ("pk", "sk", "the signed message")
    answer_fields: tuple[str, ...] = ("seed", "msg", "pk", "sk", "sm")
    length_fields = {"msg": "mlen", "sm": "smlen"}
    goals: tuple[str, ...] = ("kat",)
    patience = 1800.0

    def guess_security(self, scheme: str) -> str:
        """CROSS's signatures have bytes that nothing reads."""
        return "malleable" if scheme.lower().startswith("cross-") else "euf-cma"

    def averaged(self, scheme: str) -> tuple[str, ...]:
        return (SIGN.name, VERIFY.name) if HASH_BASED.search(scheme) else (SIGN.name,)

    def request(self, given: dict[str, bytes]) -> bytes:
        return given["seed"] + len(given["msg"]).to_bytes(4, "little") + given["msg"]

    def answer(self, lines: Sequence[bytes]) -> dict[str, bytes]:
        values = super().answer(lines)
        return values | {"msg": values["msg"][1:]}  # kat.c puts a byte before it

    def check_case(self, probe: Probe, case: Case) -> None:
        acvp.check(probe, case)

    def negative_tests(self, trial: Trial) -> Iterable[str]:
        return forgery.check(trial, forgery.Forger)

    def exercise(self, calls: Calls) -> str | None:
        sizes: SignatureSizes = calls.sizes
        keys = calls.call(KEYPAIR, Output("pk", sizes.pk, published=True), Output("sk", sizes.sk))
        pk, sk = Input("pk", keys.after["pk"]), secret_key(keys.after["sk"], keys.after["pk"])
        sm, length = Output("sm", sizes.sig + len(MESSAGE)), Output("length", 4)
        signed = calls.call(SIGN, sm, length, Input("m", MESSAGE), len(MESSAGE), sk).after
        both = Input("sm", signed["sm"], in_place=True)  # as pqm4 always opens it
        opened = calls.call(VERIFY, both, length, both, _number(signed["length"]), pk).after
        agreed = opened["sm"][: _number(opened["length"])] == MESSAGE
        return None if agreed else "crypto_sign_open gave another message than was signed"

    def exercise_extras(self, calls: Calls, has: Callable[[str], bool]) -> None:
        extras.exercise(calls, has)


class VerifierKind(SignatureKind):
    operations = (verifier.VERIFY,)
    extras = (verifier.SPECIMEN.entry,)
    optional = (
        *extras,
        *(name for name in SignatureKind.optional if re.search("verify|open", name)),
    )
    vector_fields = ("pk", "the message", "the status")
    answer_fields = goals = ()

    @property
    def firmware(self) -> Path:
        return self.folder / "verifier_firmware"

    def averaged(self, scheme: str) -> tuple[str, ...]:
        """None: a specimen takes the mean time."""
        return ()

    def check_case(self, probe: Probe, case: Case) -> None:
        if case.word("mode") != "sigVer":
            raise Skipped("the scheme only verifies")
        super().check_case(probe, case)

    def negative_tests(self, trial: Trial) -> Iterable[str]:
        return verifier.negative_tests(trial)

    def exercise(self, calls: Calls) -> str | None:
        verifier.exercise(calls)
        return None


def _number(word: bytes) -> int:
    return int.from_bytes(word, "little")


KIND = SignatureKind()
KIND.part = VerifierKind()
