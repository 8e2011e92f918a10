"""Ways to spoil a true signature, the likeliest to fool a lax verifier first."""

import random
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from mupq.model.kinds.sign.calls import Claim

SHORT_KEY = 128
"""Every bit of a key as short as this is tried, and of a longer one only whole bytes."""
SAMPLED_KEY_BYTES = 64
GAP = 8
"""Differences so far apart cancel in an XOR of bytes or of words."""
TAIL = 96
"""Encodings that can be lax, such as a list of hints, stand in the last bytes."""
HINTS = {(1312, 2420): (80, 4), (1952, 3309): (55, 6), (2592, 4627): (75, 8)}
"""ML-DSA, by the sizes of key and signature: the bytes of positions, and then of counts."""
TITLES = {"message": "the message", "pk": "the public key", "context": "the context"}


class Alteration(NamedTuple):
    """In one part of a claim, `new` in place of the bytes from `start` to `stop`."""

    part: str
    start: int
    stop: int
    new: bytes
    what: str

    def applied_to(self, claim: Claim) -> Claim:
        old = getattr(claim, self.part)
        return claim._replace(**{self.part: old[: self.start] + self.new + old[self.stop :]})


class Alterations:
    """Of one claim. `fields` are the lengths of the signature's parts, if they are known."""

    def __init__(self, claim: Claim, attached: bool, fields: Sequence[int]) -> None:
        self.claim = claim
        self.titles = TITLES | {"signed": "the signed message" if attached else "the signature"}
        self.parts = ["signed", *["message"] * (not attached)]
        size = len(claim.signed)
        at = claim.signed.find(claim.message) if attached else -1
        self.inner_message = range(at, at + len(claim.message)) if at >= 0 else range(0)
        start = self.inner_message.stop if at == 0 else 0
        ends = [*accumulate(fields, initial=start), at, self.inner_message.stop]
        edges = sorted({0, size, *(end for end in ends if 0 < end < size)})
        self.fields = [range(*pair) for pair in pairwise(edges)]

    def flip(self, part: str, at: int, bit: int | None = None) -> Alteration:
        mask, which = (0xFF, "every bit") if bit is None else (1 << bit, f"bit {bit}")
        new = bytes([getattr(self.claim, part)[at] ^ mask])
        return Alteration(
            part, at, at + 1, new, f"{which} of byte {at} of {self.titles[part]} flipped"
        )

    def resized(self, part: str, size: int) -> Alteration:
        was = len(getattr(self.claim, part))
        what = (
            f"{self.titles[part]} {'cut' if size < was else 'extended'} from {was} to {size} bytes"
        )
        return Alteration(part, min(size, was), was, b"\x5a" * (size - was), what)

    def replaced(self, at: int, new: bytes, how: str) -> Alteration:
        what = f"bytes {at} to {at + len(new) - 1} of {self.titles['signed']} {how}"
        return Alteration("signed", at, at + len(new), new, what)

    def of_ends(self, part: str) -> Iterator[Alteration]:
        size = len(getattr(self.claim, part))
        yield from (self.flip(part, size - 1, 7), self.resized(part, size - 1))
        yield from (self.resized(part, size + 1), self.flip(part, 0, 0), self.resized(part, 0))

    def essential(self) -> Iterator[Alteration]:
        for each in zip(*map(self.of_ends, self.parts), strict=True):
            yield from each
        yield from (self.flip("pk", at) for at in (0, len(self.claim.pk) - 1))
        yield self.resized("signed", max(len(self.claim.signed) - len(self.inner_message) - 1, 1))
        yield from self._hints()
        for field in self.fields:
            yield from (self.flip("signed", field[0], 0), self.flip("signed", field[-1], 7))
        for field in (field for field in self.fields if len(field) > GAP):
            yield from (self._pair(field[0], 0), self._pair(field[-1] - GAP, 7))
        for field in self.fields:
            for fill in (0xFF, 0):
                yield self.replaced(field[0], bytes([fill]) * len(field), f"set to {fill:#x}")

    def _pair(self, at: int, bit: int) -> Alteration:
        new = bytearray(self.claim.signed[at : at + GAP + 1])
        new[0] ^= 1 << bit
        new[GAP] ^= 1 << bit
        return self.replaced(at, bytes(new), f"with bit {bit} of the first and the last flipped")

    def _hints(self) -> Iterator[Alteration]:
        """Other encodings of the same hints, each of which some released verifier has taken."""
        size = len(self.claim.signed) - len(self.inner_message)
        most, rows = HINTS.get((len(self.claim.pk), size), (0, 0))
        start = size - most - rows
        positions, counts = (
            self.claim.signed[start : size - rows],
            self.claim.signed[start:size][most:],
        )
        if rows and 1 < counts[0] <= counts[-1] < most:
            twice = positions[:1] + positions[:-1] + bytes(count + 1 for count in counts)
            yield self.replaced(start, twice, "holding one hint twice")
            yield self.replaced(start, positions[1::-1], "holding two hints out of order")
            yield self.replaced(start + most - 1, b"\x01", "holding padding that is not zero")
            yield self.replaced(start + most, b"\xff" * rows, "counting more hints than fit")

    def _places(self) -> list[int]:
        """Every byte of the signature: by turns one near the edge of a field, and one anywhere."""
        near = sorted((min(at - f.start, f[-1] - at), at) for f in self.fields for at in f)
        anywhere = random.Random(0).sample(range(len(near)), len(near))
        turns = zip((at for _, at in near), anywhere, strict=True)
        return list(dict.fromkeys(chain.from_iterable(turns)))

    def _short_parts(self) -> Iterator[tuple[str, int]]:
        for part in self.parts[1:] + ["pk"] * (len(self.claim.pk) <= SHORT_KEY):
            yield from ((part, at) for at in range(len(getattr(self.claim, part))))

    def of_each_byte(self) -> Iterator[Alteration]:
        """One bit of every byte."""
        yield from (self.flip("signed", at, at % 8) for at in self._places())
        yield from (self.flip(part, at, at % 8) for part, at in self._short_parts())
        if (size := len(self.claim.pk)) > SHORT_KEY:
            yield from (self.flip("pk", at) for at in range(0, size, size // SAMPLED_KEY_BYTES))
        end = len(self.claim.signed) - len(self.inner_message)
        for at in range(max(end - TAIL, 0), end - 1):
            yield self.replaced(at, self.claim.signed[at : at + 2][::-1], "swapped")

    def of_other_bits(self) -> Iterator[Alteration]:
        for part, at in [*(("signed", at) for at in self._places()), *self._short_parts()]:
            yield from (self.flip(part, at, bit) for bit in range(8) if bit != at % 8)
