"""Key encapsulation."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from mupq.errors import MupqError
from mupq.model.apps import App
from mupq.model.cases import Case
from mupq.model.kind import Calls, Effort, Kind, Probe, Trial
from mupq.model.kinds.kem import acvp, exchanges, extras, rejection
from mupq.model.kinds.kem.calls import DECAPS, ENCAPS, KEYPAIR, Kem, KemSizes

REFUSES_ZERO, ZERO_POINT = "refuses-zero", App("refuse_zero")


class KemKind(Kind):
    folder = Path(__file__).resolve().parent
    title = "KEM"
    plural = "KEMs"
    heading = "Key Encapsulation Schemes"
    operations = (KEYPAIR, ENCAPS, DECAPS)
    roomy_extras = extras.ROOMY_FUNCTIONS
    extras = extras.FUNCTIONS
    optional = acvp.FUNCTIONS
    sizes = KemSizes
    size_titles = {"pk": "public key", "sk": "secret key", "ct": "ciphertext"}
    securities = {"cca": "", "cpa": " (CPA)", "tls": " (TLS only)"}
    rules = (REFUSES_ZERO, rejection.SEED_KEY)
    vector_fields = ("pk", "sk", "ct", "the sender's ss", "the receiver's ss")
    answer_fields = ("seed", "pk", "sk", "ct", "ss")
    coin_fields = ("d", "z", "msg")
    replay_fields = ("ct_n", "ss_n")
    goals = ("kat", "reject")
    patience = 25.0

    def guess_security(self, scheme: str) -> str:
        return "cpa" if "cpa" in scheme.lower() else "cca"

    def harness(self, small_ram: bool) -> tuple[list[str], list[str]]:
        if small_ram:
            return ["one_party.c"], ["-Wl,--wrap=randombytes"]
        return ["both_parties.c"], []

    def answer(self, lines: Sequence[bytes]) -> dict[str, bytes]:
        values = super().answer(lines[:-1])
        if lines[-1] != values["ss"]:
            raise MupqError("decapsulation gave another secret")
        return values

    def replay(self, calls: Calls, given: dict[str, bytes]) -> dict[str, bytes]:
        kem = Kem(calls)
        pk, sk = kem.keypair(given["d"] + given["z"])
        ct, ss = kem.enc(pk, given["msg"])
        made = {"pk": pk, "sk": sk, "ct": ct, "ss": kem.dec(ct, sk) if ss == given["ss"] else ss}
        if "ss_n" in given and len(altered := given.get("ct_n", b"")) == len(ct):
            made |= {"ct_n": altered, "ss_n": kem.dec(altered, sk, may_fail=True)}
        return made

    def check_case(self, probe: Probe, case: Case) -> None:
        acvp.check(probe, case)

    def exercise(self, calls: Calls) -> str | None:
        kem = Kem(calls)
        pk, sk = kem.keypair()
        ct, sent = kem.enc(pk)
        agreed = kem.dec(ct, sk) == sent
        kem.dec(bytes([ct[0] ^ 0x5A]) + ct[1:], sk, may_fail=True)
        return None if agreed else "decapsulation gave another secret than encapsulation"

    def exercise_extras(self, calls: Calls, has: Callable[[str], bool]) -> None:
        extras.exercise(calls, has)

    def trial_apps(self, trial: Trial) -> tuple[list[App], list[App]]:
        own = [ZERO_POINT] * (REFUSES_ZERO in trial.rules)
        if trial.security == "cpa":
            return own, []
        return [*own, rejection.app(trial.effort)], [rejection.ORACLE]

    def negative_tests(self, trial: Trial) -> Iterable[str]:
        if REFUSES_ZERO in trial.rules:
            trial.run(ZERO_POINT)
        notes = [] if trial.security == "cpa" else rejection.check(trial)
        if trial.effort is not Effort.QUICK:
            trial.probing(exchanges.check, 0)
        return notes


KIND = KemKind()
