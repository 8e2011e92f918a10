"""Each of a scheme's verifiers must refuse all but the very claim that was signed, and must keep
to its buffers while it does."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from mupq.errors import MupqError
from mupq.model.kind import Effort, Probe, Trial
from mupq.model.kinds.sign.alterations import Alteration, Alterations
from mupq.model.kinds.sign.calls import Claim, Interface, interfaces, keypair

MESSAGE = random.Random(1).randbytes(59)
CONTEXT = b"the context"
TOO_LONG = 256
"""For a context, whose length is signed as one byte."""
ROOM = 2 * TOO_LONG
KEY_RETRIES = 7
CYCLES = {
    Effort.QUICK: (2 * 10**8, 0, 0),
    Effort.USUAL: (2**62, 8 * 10**9, 3 * 10**9),
    Effort.EVERY_BYTE: (2**62, 2**62, 2**62),
}
"""The cycles, in all, at which each stage stops: the essentials, each byte, and the other bits."""


class Forgery(NamedTuple):
    interface: Interface
    true: Claim
    alteration: Alteration


def check(trial: Trial, forger: "type[Forger]") -> list[str]:
    def run(probe: Probe) -> list[str]:
        return forger(probe, trial.fields, trial.security == "malleable").run(trial.effort)

    notes = trial.probing(run, ROOM)
    return ["most altered signatures are tried only on the simulator"] if notes is None else notes


class Forger:
    def __init__(self, probe: Probe, fields: Sequence[int], malleable: bool) -> None:
        self.probe, self.fields, self.malleable = probe, fields, malleable
        self.notes: dict[str, str] = {}
        self._signed: dict[tuple[bool, bytes, bytes], bytes] = {}
        self.prepare()

    def prepare(self) -> None:
        self.interfaces = interfaces(self.probe)
        self.pk, self.sk = keypair(self.probe)

    def run(self, effort: Effort) -> list[str]:
        subjects = [(each, found) for each in self.interfaces if (found := self._subject(each))]
        stages = (
            _by_turns(self._essential(*subject) for subject in subjects),
            (Forgery(each, a.claim, x) for each, a in subjects for x in a.of_each_byte()),
            (Forgery(each, a.claim, x) for each, a in subjects for x in a.of_other_bits()),
        )
        start, tried, finished = self.probe.cycles, 0, 0
        for stage, budget in zip(stages, CYCLES[effort], strict=True):
            while self.probe.cycles - start < budget:
                if not (forgery := next(stage, None)):
                    finished += 1
                    break
                self._require_refused(forgery)
                tried += 1
        if effort is Effort.USUAL and finished < len(stages):
            what = "bit" if finished == len(stages) - 1 else "byte"
            self.notes["time"] = (
                f"time allowed {tried:,} alterations, which is not every {what} for every "
                "verifier; --every-byte tries every bit"
            )
        return list(self.notes.values())

    def _subject(self, interface: Interface) -> Alterations | None:
        claim = self._claim(interface, MESSAGE)
        if interface.accepts(claim):
            return Alterations(claim, interface.attached, self.fields)
        if interface.signer:
            raise MupqError(f"{interface.verifier} refused a true signature")
        self.notes[str(interface.verifier)] = (
            f"{interface.verifier} has no signer, and is not tested"
        )
        return None

    def _claim(self, interface: Interface, message: bytes, context: bytes = b"") -> Claim:
        key = (interface.attached, message, context)
        if key not in self._signed and interface.signer:
            self._signed[key] = interface.sign(message, self.sk, context)
        if key in self._signed:
            return Claim(self._signed[key], message, self.pk, context)
        signed = self._claim(self.interfaces[0], message).signed
        return Claim(
            signed if interface.attached else signed.replace(message, b""), message, self.pk
        )

    def _essential(self, interface: Interface, ways: Alterations) -> Iterator[Forgery]:
        plain = (Forgery(interface, ways.claim, each) for each in ways.essential())
        return _by_turns([plain, self._contexts(interface, ways)])

    def _contexts(self, interface: Interface, ways: Alterations) -> Iterator[Forgery]:
        if not interface.takes_context:
            return
        yield Forgery(interface, ways.claim, ways.resized("context", 1))
        if not interface.signer:
            return
        claim = self._claim(interface, MESSAGE, CONTEXT)
        if not interface.accepts(claim):
            raise MupqError(f"{interface.verifier} refused a true signature with a context")
        for each in Alterations(claim, interface.attached, self.fields).of_ends("context"):
            yield Forgery(interface, claim, each)
        for size in (1, TOO_LONG):  # a length that is left out, and one that wraps to 0
            moved = random.Random(2).randbytes(size)
            claim = self._claim(interface, moved + MESSAGE)
            signed = claim.signed.replace(moved + MESSAGE, MESSAGE)
            what = f"the first {size} byte(s) of the message given as the context"
            shorter = Claim(signed, MESSAGE, self.pk)
            yield Forgery(interface, shorter, Alteration("context", 0, 0, moved, what))

    def _require_refused(self, forgery: Forgery) -> None:
        interface, true, alteration = forgery
        altered = alteration.applied_to(true)
        try:
            if altered == true or not interface.accepts(altered):
                return
            # One signature need not depend on all of a multivariate key.
            for retry in range(KEY_RETRIES if alteration.part == "pk" else 0):
                other = self._claim(interface, MESSAGE + bytes([retry]))
                if not interface.accepts(alteration.applied_to(other)):
                    return
        except MupqError as error:
            raise MupqError(f"in {interface.verifier}, with {alteration.what}: {error}") from error
        problem = f"{interface.verifier} accepted an altered signature, with {alteration.what}"
        if not (self.malleable and _keeps_meaning(true, altered)):
            raise MupqError(problem)
        self.notes.setdefault("malleable", f"it is malleable: {problem}")


def _keeps_meaning(true: Claim, altered: Claim) -> bool:
    """Whether the same message is still what is said to be signed."""
    if (true.message, true.context) != (altered.message, altered.context):
        return False
    return (true.message in true.signed) == (true.message in altered.signed)


def _by_turns(sources: Iterable[Iterator[Forgery]]) -> Iterator[Forgery]:
    return filter(None, chain.from_iterable(zip_longest(*sources)))
