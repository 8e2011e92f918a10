"""A signature scheme that only verifies, with a stored signature in place of a signer."""

from mupq.model.kind import Calls, Input, Operation, Output, Trial
from mupq.model.kinds.sign import forgery
from mupq.model.kinds.sign.calls import Claim, Interface, interfaces, sized

VERIFY = Operation("verify", "Verify", "crypto_sign_verify", "scheme_verify", has_secrets=False)
SPECIMEN = Operation(
    "specimen", "", "the copying of specimen.h", "mupq_copy_specimen", has_secrets=False
)
MESSAGE_BYTES = 59


def specimen(calls: Calls) -> Claim:
    outputs = Output("sig", calls.sizes.sig), Output("m", MESSAGE_BYTES)
    made = calls.call(SPECIMEN, *outputs, MESSAGE_BYTES, Output("pk", calls.sizes.pk)).after
    return Claim(made["sig"], made["m"], made["pk"])


def exercise(calls: Calls) -> None:
    claim = specimen(calls)
    calls.call(
        VERIFY, *sized("sig", claim.signed), *sized("m", claim.message), Input("pk", claim.pk)
    )


class Forger(forgery.Forger):
    """Alters the one claim that there is."""

    def prepare(self) -> None:
        self.interfaces = interfaces(self.probe)
        self.claim = specimen(self.probe)

    def _claim(self, interface: Interface, message: bytes, context: bytes = b"") -> Claim:
        true = self.claim
        return true._replace(signed=true.signed + true.message) if interface.attached else true


def negative_tests(trial: Trial) -> list[str]:
    return forgery.check(trial, Forger)
