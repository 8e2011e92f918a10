"""Each of a scheme's verifiers must refuse all but the very claim that was signed, and must keep
to its buffers while it does."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from mupq.errors import MupqError
from mupq.model.coins import require_enough_used
from mupq.model.kind import CallFailed, Effort, Probe, Trial
from mupq.model.kinds.sign.alterations import Alteration, Alterations
from mupq.model.kinds.sign.calls import KEYPAIR, Claim, Interface, interfaces, keypair

MESSAGE = random.Random(1).randbytes(59)
LONG_MESSAGE = b"\0" + random.Random(3).randbytes(299)
"""It is no C string, and longer than a hash's block and than one byte can count."""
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
        if effort is not Effort.QUICK and self.probe.has(KEYPAIR):
            # Our key is then not the latest, which a scheme with static data may need it to be.
            require_enough_used(lambda coins: keypair(self.probe, coins)[0], KEYPAIR.function, "pk")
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
        return chain(_by_turns([plain, self._contexts(interface, ways)]), self._extremes(interface))

    def _extremes(self, interface: Interface) -> Iterator[Forgery]:
        """The shortest message, a long one, and the longest context."""
        if not interface.signer:
            return
        self._true_claim(interface, "an empty message", b"")
        claim = self._true_claim(interface, "a long message", LONG_MESSAGE)
        ways = Alterations(claim, interface.attached, self.fields)
        if not interface.attached:
            yield Forgery(interface, claim, ways.flip("message", len(LONG_MESSAGE) - 1, 7))
        elif ways.inner_message:
            yield Forgery(interface, claim, ways.flip("signed", ways.inner_message[-1], 7))
        has_room = len(claim.signed) <= len(self.sk) + ROOM  # as signing had
        if interface.attached and has_room and interface.open_apart(claim) != LONG_MESSAGE:
            raise MupqError(f"{interface.verifier} gives another message if m is not sm")
        if interface.takes_context:
            longest = LONG_MESSAGE[: TOO_LONG - 1]
            try:
                claim = self._true_claim(interface, "the longest context", MESSAGE, longest)
            except CallFailed:
                self.notes["context"] = f"it does not sign with a context of {len(longest)} bytes"
                return
            ways = Alterations(claim, interface.attached, self.fields)
            yield Forgery(interface, claim, ways.flip("context", len(longest) - 1, 7))

    def _true_claim(
        self, interface: Interface, what: str, message: bytes, context: bytes = b""
    ) -> Claim:
        claim = self._claim(interface, message, context)
        if not interface.accepts(claim):
            raise MupqError(f"{interface.verifier} refused a true signature with {what}")
        return claim

    def _contexts(self, interface: Interface, ways: Alterations) -> Iterator[Forgery]:
        if not interface.takes_context:
            return
        yield Forgery(interface, ways.claim, ways.resized("context", 1))
        if not interface.signer:
            return
        claim = self._true_claim(interface, "a context", MESSAGE, CONTEXT)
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
