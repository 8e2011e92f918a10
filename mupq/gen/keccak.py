"""The constants of Keccak-f[1600] (FIPS 202, section 3.2), for bit-interleaved lanes."""

from collections.abc import Iterable
from typing import NamedTuple

from mupq.gen.ntt import word_table
from mupq.gen.text import print_macro

ROUNDS = 24
EVEN, ODD = 0, 1


def _rho_offsets() -> dict[tuple[int, int], int]:
    offsets, x, y = {(0, 0): 0}, 1, 0
    for t in range(24):
        offsets[x, y] = (t + 1) * (t + 2) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    return offsets


def _round_constants() -> list[tuple[int, int]]:
    constants, lfsr = [], 1
    for _ in range(ROUNDS):
        words = [0, 0]
        for position in (2**j - 1 for j in range(7)):
            words[position % 2] |= (lfsr & 1) << position // 2
            lfsr = (lfsr << 1) ^ (lfsr >> 7) * 0x171
        constants.append((words[EVEN], words[ODD]))
    return constants


RHO = _rho_offsets()
ROUND_CONSTANTS = _round_constants()  # even and odd words


class Source(NamedTuple):
    """A word of the state, and how far to the left it is rotated."""

    x: int
    y: int
    half: int
    rotation: int


def rho_pi(x: int, y: int, half: int) -> Source:
    """The word that rho and pi bring to one half of lane (x, y)."""
    from_x, from_y = (x + 3 * y) % 5, x
    offset = RHO[from_x, from_y]
    return Source(from_x, from_y, (half + offset) % 2, (offset + 1 - half) // 2 % 32)


def rotate_right(word: int, n: int) -> int:
    return (word >> n % 32 | word << -n % 32) & 0xFFFFFFFF


def print_constants(words: Iterable[int]) -> None:
    """The macro `round_constants`, which lays out the table `keccak_constants`."""
    print_macro("round_constants", word_table("keccak_constants", words).splitlines())
