"""A CCA scheme must answer every altered ciphertext with an unrelated secret: the reference's.
Unless it says that it rejects, that secret must depend on the ciphertext and on a secret key."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mupq.errors import MupqError
from mupq.model.apps import App
from mupq.model.kind import Effort, Trial

ORACLE = App("oracle")
SEED_KEY = "seed-key"
"""The rule for a secret key that is a seed, so that each byte of it serves everything."""
SIGMAS = 7
"""Unrelated secrets look related, by this measure, about once in 10^12 tries."""
ENOUGH_FOR_EACH_BIT = 64
STAGES = ("PATTERN_CYCLES", "REJECT_CYCLES", "OTHER_BITS_CYCLES")
CYCLES = {
    Effort.QUICK: (3 * 10**7, 0, 0),
    Effort.USUAL: (2 * 10**9, 5 * 10**9, 10**9),
    Effort.EVERY_BYTE: (2**62, 2**62, 2**62),
}
"""What the image may spend on patterns, and when it stops flipping three bits of every byte, and
the other five."""


class Alteration(NamedTuple):
    bits: tuple[int, ...]
    refused: bool
    """The call returned an error."""
    secret: bytes

    def applied_to(self, ciphertext: bytes) -> bytes:
        altered = bytearray(ciphertext)
        for bit in self.bits:
            altered[bit // 8] ^= 1 << bit % 8
        return bytes(altered)

    @property
    def is_blank(self) -> bool:
        return len(set(self.secret)) == 1

    def __str__(self) -> str:
        places = (f"bit {bit % 8} of ciphertext byte {bit // 8}" for bit in self.bits)
        return f"with {' and '.join(places)} flipped"


class KeyByte(NamedTuple):
    """What came of altering one byte of the secret key."""

    byte: int
    moves_rejection: int
    keeps_acceptance: int


@dataclass
class Findings:
    """What reject.c sent."""

    pk: bytes
    sk: bytes
    ct: bytes
    honest: bytes
    tried: list[Alteration] = field(default_factory=list)
    key_bytes: list[KeyByte] = field(default_factory=list)
    whole_key_tried: bool = True
    next_sk: bytes = b""

    @classmethod
    def read(cls, lines: Sequence[str]) -> "Findings":
        pk, sk, ct, honest, _ = map(bytes.fromhex, lines[:5])
        found = cls(pk, sk, ct, honest)
        also: list[int] = []
        refused = False
        for line in lines[5:]:
            match line.split():
                case ["and", byte, bit]:
                    also = [8 * int(byte) + int(bit)]
                case ["refused"]:
                    refused = True
                case [byte, bit, secret]:
                    bits = tuple(sorted([8 * int(byte) + int(bit), *also]))
                    found.tried.append(Alteration(bits, refused, bytes.fromhex(secret)))
                    also, refused = [], False
                case ["OK", "key", byte, moves, keeps]:
                    found.key_bytes.append(KeyByte(int(byte), int(moves), int(keeps)))
                case ["unfinished"]:
                    found.whole_key_tried = False
                case ["OK", "tried"]:
                    pass
                case [key]:
                    found.next_sk = bytes.fromhex(key)
                case _:
                    raise ValueError(repr(line[:80]))
        return found


def app(effort: Effort) -> App:
    return App.of("reject", **dict(zip(STAGES, CYCLES[effort], strict=True)))


def check(trial: Trial) -> list[str]:
    lines = trial.run(app(trial.effort))
    try:
        found = Findings.read(lines)
    except ValueError as error:
        raise MupqError(f"the scheme's own output got into the image's: {error}") from error
    tried, ct = found.tried, found.ct
    bound = without_share(tried, ct, trial.fields[-1]) if trial.security == "tls" else tried
    require_unrelated(found.honest[: len(bound[0].secret)], bound)

    notes = []
    if trial.reference:
        feed = found.sk + b"".join(alteration.applied_to(ct) for alteration in tried)
        expected = trial.ask_reference(ORACLE, feed)
        for alteration, secret in zip(tried, expected, strict=True):
            # A call that fails may leave its output as it was, which differs from the host's.
            untouched = alteration.secret == bytes(byte ^ 0xFF for byte in found.honest)
            if alteration.secret.hex() != secret and not (alteration.refused and untouched):
                raise MupqError(
                    f"{alteration}, the rejection secret is {alteration.secret.hex()}, "
                    f"but {trial.reference} on the host gives {secret}"
                )
    else:
        notes.append("no host reference, so rejection secrets were not compared with one")

    silent = [alteration for alteration in bound if not alteration.refused]
    if implicit := [alteration for alteration in silent if not alteration.is_blank]:
        require_distinct(implicit)
        notes += require_keyed(found, SEED_KEY in trial.rules) if bound[0] in implicit else []
    if len(implicit) < len(silent):
        notes.append(
            "it rejects with a blank secret but returns 0, so a caller may use that secret"
        )

    single = {alteration.bits[0] for alteration in tried if len(alteration.bits) == 1}
    if trial.effort is Effort.USUAL and sum(bit % 8 == 2 for bit in single) < len(ct):
        notes.append(
            f"time allowed {len(tried):,} alterations, in {len({b // 8 for b in single}):,} of "
            f"{len(ct):,} ciphertext bytes; --every-byte tries every bit"
        )
    return notes


def without_share(tried: Sequence[Alteration], ct: bytes, size: int) -> list[Alteration]:
    """The KEM's part of a hybrid for TLS. Its ciphertext ends in a Diffie-Hellman share and its
    secret in that share's, which only the protocol binds to the rest."""
    return [
        each._replace(secret=each.secret[:-size])
        for each in tried
        if max(each.bits) < 8 * (len(ct) - size)
    ]


def require_distinct(tried: Sequence[Alteration]) -> None:
    first: dict[bytes, Alteration] = {}
    for alteration in tried:
        if (other := first.setdefault(alteration.secret, alteration)).bits != alteration.bits:
            raise MupqError(
                f"the rejection secret is the same {other} as {alteration}: "
                "it ignores the ciphertext, or a part of it"
            )


def require_keyed(found: Findings, is_seed: bool = False) -> list[str]:
    """Some bytes of the key must serve rejection alone, and be secret and new in each key."""

    def around(key: bytes, tried: KeyByte) -> bytes:
        return key[tried.byte - 4 : tried.byte + 4]

    def is_public(tried: KeyByte) -> bool:
        return around(found.sk, tried) in found.pk

    for tried in found.key_bytes:
        if tried.moves_rejection and tried.keeps_acceptance:
            place = f"the rejection key, at byte {tried.byte} of the secret key,"
            if around(found.sk, tried) == around(found.next_sk, tried):
                raise MupqError(f"{place} is the same in two key pairs")
            return [f"{place} is also in the public key"] if is_public(tried) else []
    if not found.whole_key_tried or not found.key_bytes:
        return ["no rejection key was found in the part of the secret key that time allowed"]
    private = [tried for tried in found.key_bytes if not is_public(tried)]
    if not any(tried.moves_rejection for tried in private):
        raise MupqError("the rejection secret ignores the secret key, so anyone can compute it")
    if unused := [tried.byte for tried in private if tried.keeps_acceptance]:
        raise MupqError(
            "the rejection secret ignores the rejection key: no byte of the secret key changes it "
            f"alone, and byte {unused[0]} changes nothing"
        )
    note = "no part of the secret key serves rejection alone: check that rejection is keyed"
    return [] if is_seed else [note]


def require_unrelated(honest: bytes, tried: Sequence[Alteration]) -> None:
    """What can be seen with no reference, or when the reference has the same fault."""
    bits = 8 * len(honest)
    differences = [_number(honest) ^ _number(alteration.secret) for alteration in tried]
    pairs = zip(tried, differences, strict=True)
    for alteration, difference in sorted(pairs, key=lambda pair: len(pair[0].bits)):
        if difference == 0:
            cause = "is missing, or skips that byte or that bit"
            if len(alteration.bits) > 1:
                cause = "lets differences cancel, or skips both"
            raise MupqError(
                f"{alteration}, decapsulation still gives the true secret: "
                f"the ciphertext comparison {cause}"
            )
        if difference.bit_count() < bits / 2 - SIGMAS * math.sqrt(bits) / 2:
            raise MupqError(
                f"{alteration}, the rejection secret keeps most of the true secret: "
                "the comparison's mask is not all or nothing"
            )
    # Explicit rejection gives one fixed secret, which shares half its bits with the true one.
    distinct = set(differences)
    if len(distinct) >= ENOUGH_FOR_EACH_BIT:
        for bit in range(bits):
            changed = sum(difference >> bit & 1 for difference in distinct)
            if changed < len(distinct) / 2 - SIGMAS * math.sqrt(len(distinct)) / 2:
                raise MupqError(
                    f"bit {bit % 8} of byte {bit // 8} of the true secret shows in the rejection "
                    "secrets: the comparison's mask is not all or nothing"
                )


def _number(data: bytes) -> int:
    return int.from_bytes(data, "little")
