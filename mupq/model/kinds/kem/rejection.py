"""A CCA scheme must answer every altered ciphertext with an unrelated secret: the reference's."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from mupq.errors import MupqError
from mupq.model.apps import App
from mupq.model.kind import Effort, Trial

ORACLE = App("oracle")
SIGMAS = 7
"""Unrelated secrets look related, by this measure, about once in 10^12 tries."""
ENOUGH_FOR_EACH_BIT = 64
SWEEP_CYCLES = {Effort.QUICK: 0, Effort.USUAL: 5 * 10**9, Effort.EVERY_BYTE: 2**62}
"""What the image may spend on altering every byte, after the fields' edges."""


class Alteration(NamedTuple):
    byte: int
    bit: int
    secret: bytes

    def applied_to(self, ciphertext: bytes) -> bytes:
        altered = bytearray(ciphertext)
        altered[self.byte] ^= 1 << self.bit
        return bytes(altered)

    def __str__(self) -> str:
        return f"with bit {self.bit} of ciphertext byte {self.byte} flipped"


def app(effort: Effort) -> App:
    return App.of("reject", REJECT_CYCLES=SWEEP_CYCLES[effort])


def check(trial: Trial) -> list[str]:
    lines = trial.run(app(trial.effort))
    try:
        sk, ct, honest = map(bytes.fromhex, lines[:3])
        rows = map(str.split, lines[3:])
        tried = [Alteration(int(byte), int(bit), bytes.fromhex(ss)) for byte, bit, ss in rows]
    except ValueError as error:
        raise MupqError(f"the scheme's own output got into the image's: {error}") from error
    require_unrelated(honest, tried)

    notes = []
    if trial.reference:
        feed = sk + b"".join(alteration.applied_to(ct) for alteration in tried)
        expected = trial.ask_reference(ORACLE, feed)
        for alteration, secret in zip(tried, expected, strict=True):
            if alteration.secret.hex() != secret:
                raise MupqError(
                    f"{alteration}, the rejection secret is {alteration.secret.hex()}, "
                    f"but {trial.reference} on the host gives {secret}"
                )
    else:
        notes.append("no host reference, so rejection secrets were not compared with one")
    covered = len({alteration.byte for alteration in tried})
    if trial.effort is Effort.USUAL and len(tried) < 3 * len(ct):
        notes.append(
            f"time allowed {len(tried):,} alterations, in {covered:,} of {len(ct):,} ciphertext "
            "bytes; --every-byte tries three bits of each"
        )
    return notes


def require_unrelated(honest: bytes, tried: Sequence[Alteration]) -> None:
    """What can be seen with no reference, or when the reference has the same fault."""
    bits = 8 * len(honest)
    differences = [_number(honest) ^ _number(alteration.secret) for alteration in tried]
    for alteration, difference in zip(tried, differences, strict=True):
        if difference == 0:
            raise MupqError(
                f"{alteration}, decapsulation still gives the true secret: "
                "the ciphertext comparison is missing or skips that byte"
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
