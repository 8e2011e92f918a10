"""One of NIST's ACVP cases, as a kind gets it."""

from dataclasses import dataclass
from typing import Any

from mupq.errors import MupqError


class Skipped(MupqError):
    """Why a case cannot be run on this implementation."""


@dataclass(frozen=True)
class Case:
    place: str
    fields: dict[str, Any]
    """Its own, those of its group, and the file's `mode`."""

    @property
    def parameter_set(self) -> str:
        return self.word("parameterSet").lower()

    @property
    def size(self) -> int:
        """At least the bytes that it holds."""
        return sum(len(value) // 2 for value in self.fields.values() if isinstance(value, str))

    def word(self, name: str, default: str = "") -> str:
        value = self.fields.get(name)
        return default if value is None else str(value).strip()

    def flag(self, name: str, default: bool | None = None) -> bool:
        value = self.fields.get(name, default)
        if not isinstance(value, bool):
            raise _lacking(name, value, "true or false")
        return value

    def data(self, name: str, size: int | None = None, default: bytes | None = None) -> bytes:
        value = self.fields.get(name)
        if value is None and default is not None:
            return default
        try:
            data = bytes.fromhex(value)  # type: ignore[arg-type]
        except (TypeError, ValueError):
            raise _lacking(name, value, "a string of hex digits") from None
        if size is not None and len(data) != size:
            raise MupqError(f"{name} has {len(data)} bytes, but this scheme's has {size}")
        return data

    def require(self, **made: bytes) -> None:
        for name, ours in made.items():
            if (theirs := self.data(name, len(ours))) != ours:
                at = next(n for n, (a, b) in enumerate(zip(ours, theirs, strict=True)) if a != b)
                raise MupqError(f"{name} differs at byte {at}")

    def require_verdict(self, function: object, accepted: bool) -> None:
        if accepted != self.flag("testPassed"):
            reason = f" ({self.word('reason')[:80]})" * bool(self.word("reason"))
            did, must = ("accepted", "refused") if accepted else ("refused", "accepted")
            raise MupqError(f"{function} {did} what must be {must}{reason}")


def _lacking(name: str, value: object, form: str) -> MupqError:
    if value is None:
        return MupqError(f"it has no '{name}'; is this prompt.json, not internalProjection.json?")
    return MupqError(f"'{name}' is not {form}")
