"""What every runner offers, and the one loop that reads a run."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from pathlib import Path

from mupq.elf import Image
from mupq.errors import MupqError, StackOverflow
from mupq.jobs import checkpoint, core_count
from mupq.run.faults import explain
from mupq.run.protocol import LONGEST_RUN, FirmwareFault, Reader, Transcript

DEFAULT_CYCLE_LIMIT = 10**10
"""How long an image may stay silent before it counts as stuck."""
_SENDS_ONLY_TEXT = re.compile(r"(test|speed|hashing|stack|kernels|expanded)(-\w+)?")
_DIGITS_FOR_A_BYTE = 32
"""Of an image's variables: testvectors sends a signature's buffers twelve times."""


class Runner(ABC):
    clock: str | None = None
    """What its cycle counts are: "model", "board", or None if it has none worth reporting."""
    seed: int | None = None
    """Which random bytes its images get, if that can be chosen."""

    @property
    def workers(self) -> int:
        """How many images can run at once."""
        return core_count()

    @abstractmethod
    def execute(self, image: Path) -> Transcript:
        """Run an image from reset to the end of its output."""

    def run(self, image: Path) -> Transcript:
        """As execute, but an error line from the firmware is raised."""
        return without_errors(self.execute(image))

    def run_watching(self, image: Path, outer: str, inner: str) -> Transcript:
        """As run, with the `calls` of two functions if this runner can see them."""
        return self.run(image)


def without_errors(transcript: Transcript) -> Transcript:
    for line in transcript.errors():
        if line == "ERROR KEYS":
            raise MupqError("decapsulation gave another secret than encapsulation (ERROR KEYS)")
        problem = line.removeprefix("ERROR").strip()
        raise (StackOverflow if problem.startswith("stack overflow") else MupqError)(problem)
    return transcript


def _room_for_keys(image: Image | None) -> int:
    """How much hex in a round may be its answer, and not some scheme's own printing."""
    if not image:
        return LONGEST_RUN
    if _SENDS_ONLY_TEXT.fullmatch(image.path.stem):
        return 0
    return _DIGITS_FOR_A_BYTE * sum(len(data) for _, data in image.variables())


def read_run(
    image: Image | None, listen: Callable[[Reader], Iterable[bytes]], image_id: str | None = None
) -> Transcript:
    """Read a run from the chunks that `listen` yields. It raises if no more will come."""
    reader = Reader(image_id or (image.build_id if image else ""), _room_for_keys(image))
    try:
        for chunk in listen(reader):
            checkpoint()
            if transcript := reader.feed(chunk):
                return transcript
    except FirmwareFault as fault:
        raise (explain(fault, image) if image else fault) from None
    raise MupqError(f"the image stopped before the end of its run, after '{reader.last_line}'")
