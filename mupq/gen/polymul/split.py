"""Splits: which steps a multiplier takes from the whole product down to its schoolbook kernels."""

from collections.abc import Iterator
from dataclasses import dataclass

from mupq.errors import UsageError, suggest

MAX_N = 1024
LANE_BITS = 16
LARGEST_KERNEL = 24
"""Coefficients. A larger kernel has more partial sums than there are FP registers to park them."""
FITS_REGISTERS = 12
"""Coefficients. A product this small is never split: both operands stay in registers."""


@dataclass(frozen=True)
class Step:
    name: str
    title: str
    parts: int
    lost_bits: int
    """The top bits of each 16-bit lane that its divisions by two leave undefined."""

    def part_size(self, n: int) -> int:
        """The coefficients in every part but the last: whole words, so an even number."""
        return 2 * -(-n // (2 * self.parts))

    def applies(self, n: int) -> bool:
        return n > FITS_REGISTERS and (self.parts - 1) * self.part_size(n) < n


TOOM4 = Step("toom4", "Toom-4", 4, 3)
TOOM3 = Step("toom3", "Toom-3", 3, 1)
KARATSUBA = Step("karatsuba", "Karatsuba", 2, 0)
STEPS = {step.name: step for step in (TOOM4, TOOM3, KARATSUBA)}
SCHOOLBOOK = "schoolbook"

Split = tuple[Step, ...]
"""Outermost step first."""


def check_ring(n: int, q: int) -> None:
    if not 1 <= n <= MAX_N:
        raise UsageError(f"n must be from 1 to {MAX_N}, not {n}")
    if not 2 <= q <= 2**LANE_BITS or q & (q - 1):
        raise UsageError(f"q must be a power of two from 2 to {2**LANE_BITS}, not {q}")


def spare_bits(q: int) -> int:
    return LANE_BITS - (q.bit_length() - 1)


def lost_bits(split: Split) -> int:
    return sum(step.lost_bits for step in split)


def kernel_size(n: int, split: Split) -> int:
    for step in split:
        n = step.part_size(n)
    return n


def spell(split: Split) -> str:
    return ",".join(step.name for step in split) or SCHOOLBOOK


def parse(text: str) -> Split:
    if text == SCHOOLBOOK:
        return ()
    for word in text.split(","):
        if word not in STEPS:
            raise UsageError(
                f"a split is '{SCHOOLBOOK}' or a list of {', '.join(STEPS)} with commas between; "
                f"'{word}' is no step{suggest(word, STEPS)}"
            )
    return tuple(STEPS[word] for word in text.split(","))


def check(n: int, q: int, split: Split) -> None:
    """Refuse a split that would give wrong results, or that does not fit n."""
    check_ring(n, q)
    if lost_bits(split) > spare_bits(q):
        losses = " + ".join(f"{s.lost_bits} for {s.title}" for s in split if s.lost_bits)
        raise UsageError(
            f"q = {q} cannot afford {spell(split)}: q leaves {spare_bits(q)} of a coefficient's "
            f"{LANE_BITS} bits spare, and the divisions lose {lost_bits(split)} ({losses})"
        )
    for step in split:
        if not step.applies(n):
            raise UsageError(
                f"{spell(split)} is too deep: {n} coefficients are too few for {step.title}"
            )
        n = step.part_size(n)
    if n > LARGEST_KERNEL:
        raise UsageError(
            f"{spell(split)} is too shallow: it leaves products of {n} coefficients, "
            f"and a schoolbook kernel takes at most {LARGEST_KERNEL}"
        )


def valid_splits(n: int, q: int) -> list[Split]:
    """Every split that `check` accepts."""

    def below(size: int, spare: int) -> Iterator[Split]:
        if size <= LARGEST_KERNEL:
            yield ()
        for step in STEPS.values():
            if step.lost_bits <= spare and step.applies(size):
                for rest in below(step.part_size(size), spare - step.lost_bits):
                    yield (step, *rest)

    check_ring(n, q)
    return list(below(n, spare_bits(q)))
