"""Reads what the firmware sends, whichever way it arrives. docs/protocol.md is the format."""

import re
import zlib
from dataclasses import dataclass

from mupq.errors import MupqError

LONGEST_RUN = 64 << 20
MOST_LINES = 2_000_000
MOST_TEXT = 2 << 20
"""In one round, beside the image's room for keys and the secrets of altered ciphertexts."""
MOST_DIGITS = 20
_OPENING = re.compile(rb"={4,}")
_LONG_HEX = re.compile(rb"[0-9a-f]{32,}")
_ALTERED = re.compile(rb"\d+ \d [0-9a-f]{32,}")
_USUAL_LINE = re.compile(rb"(image |\d+ \d )?[0-9a-f]{32,}|[ -~]+ (cycles|usage):|OK [ -~]+")
_CHECKSUM = re.compile(rb"checksum ([0-9a-f]{8})")
_FAULT = re.compile(rb"fault" + rb" \w+=([0-9a-f]{8})" * 5)


class LineError(MupqError):
    """What arrived is not what an image sends. Running it again may help."""


class FirmwareFault(MupqError):
    """The image's fault handler reported."""

    def __init__(self, cfsr: int, sp: int, pc: int, lr: int, bfar: int) -> None:
        super().__init__(f"fault at 0x{pc:08x}")
        self.cfsr, self.sp, self.pc, self.lr, self.bfar = cfsr, sp, pc, lr, bfar


@dataclass(frozen=True)
class Transcript:
    """The lines between the markers of a run whose checksum was right."""

    lines: tuple[str, ...]
    depths: tuple[int, ...] = ()
    """On the simulator, how far SP went down in each operation whose stack was painted."""
    calls: tuple[tuple[int, ...], ...] = ()
    """From `run_watching`: for each call of the outer function, when each of the inner began."""

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()

    def rounds(self) -> list["Transcript"]:
        """The parts that each end with a line `+`."""
        ends = [index for index, line in enumerate(self.lines) if line == "+"]
        return [
            Transcript(self.lines[start + 1 : end])
            for start, end in zip([-1, *ends], ends, strict=False)
        ]

    def figures(self) -> dict[str, list[int]]:
        """Each label, without its colon, and the numbers that followed it."""
        found: dict[str, list[int]] = {}
        for label, value in zip(self.lines, self.lines[1:], strict=False):
            if label.endswith(":") and value.isdecimal() and len(value) <= MOST_DIGITS:
                found.setdefault(label[:-1], []).append(int(value))
        return found

    def errors(self) -> list[str]:
        return [line for line in self.lines if line.startswith("ERROR")]


class Reader:
    """Takes bytes in any division. Only a whole run of the image with this id counts."""

    def __init__(self, image_id: str, room_for_keys: int = LONGEST_RUN) -> None:
        self._greeting = b"image " + image_id.encode()
        self._room_for_keys = room_for_keys
        self._pending = bytearray()
        self._text = self._hex = self._line_count = 0
        self._lines: list[bytes] | None = None
        self.received = 0
        self.progress = 0
        """Grows while what arrives looks like the run, and stands still in noise."""
        self.other_image = False
        """Whether some other image announced itself."""

    @property
    def started(self) -> bool:
        return self._lines is not None

    @property
    def closing(self) -> bool:
        """Whether only the checksum is still to come."""
        return self._lines is not None and b"#" in self._lines[-2:]

    @property
    def last_line(self) -> str:
        return _decode(self._lines[-1])[:80] if self._lines else ""

    def feed(self, data: bytes) -> Transcript | None:
        """The run, once it is complete."""
        self.received += len(data)
        *lines, rest = data.split(b"\n")
        if lines:
            lines[0] = bytes(self._pending) + lines[0]
            self._pending.clear()
        self._pending += rest
        for line in lines:
            if transcript := self._take(line):
                return transcript
            self.progress += self.started and bool(_USUAL_LINE.fullmatch(line))
            if line == b"+":
                self._text = self._hex = 0
            elif _LONG_HEX.fullmatch(line):
                self._hex += len(line) + 1
            elif not (self._room_for_keys and _ALTERED.fullmatch(line)):
                self._text += len(line) + 1
        self._line_count += len(lines)
        in_hex = self._room_for_keys and _LONG_HEX.fullmatch(self._pending[-256:])
        self.progress += bool(data and self.started and in_hex)  # a long line
        digits = len(self._pending) if in_hex else 0
        beyond_keys = max(self._hex + digits - self._room_for_keys, 0)
        self._keep_to_limits(self._text + len(self._pending) - digits + beyond_keys)
        return None

    def _keep_to_limits(self, text: int) -> None:
        if text > MOST_TEXT:
            excess = f"{MOST_TEXT >> 20} MiB of text in one round"
        elif self._line_count > MOST_LINES:
            excess = f"{MOST_LINES:,} lines in one run"
        elif self.received > LONGEST_RUN:
            excess = f"{LONGEST_RUN >> 20} MiB in one run"
        else:
            return
        last = _decode(bytes(self._pending[:80])) or self.last_line
        raise MupqError(
            f"the image sent more than {excess}, most lately {last!r}: does it print without end?"
        )

    def _take(self, line: bytes) -> Transcript | None:
        if line == self._greeting:  # also when the image starts a second time
            self._lines = [line]
        elif self._lines is None:
            self.other_image |= line.startswith(b"image ")
        elif fault := _FAULT.fullmatch(line):
            raise FirmwareFault(*(int(value, 16) for value in fault.groups()))
        elif checksum := _CHECKSUM.fullmatch(line):
            return _finish(self._lines, int(checksum[1], 16))
        else:
            self._lines.append(line)
        return None


def _finish(lines: list[bytes], checksum: int) -> Transcript:
    sent = b"\n" + b"\n".join(lines) + b"\n"
    framed = len(lines) >= 3 and _OPENING.fullmatch(lines[1]) and lines[-1] == b"#"
    if zlib.crc32(sent) != checksum or not framed:
        raise LineError("the run's checksum is wrong: bytes were lost or changed on the way")
    return Transcript(tuple(map(_decode, lines[2:-1])))


def _decode(line: bytes) -> str:
    return line.decode("ascii", "replace")
