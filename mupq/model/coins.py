"""What an operation makes must depend on enough of what randombytes gave it."""

import random
from collections.abc import Callable

from mupq.errors import MupqError

FEWEST_BYTES = 16
STREAM_BYTES = 1 << 18
"""More than any one operation draws."""


def require_enough_used(make: Callable[[bytes], bytes], function: str, output: str) -> None:
    """`make` runs `function` on given coins, and returns its `output`."""
    coins = random.Random(0).randbytes(STREAM_BYTES)
    same = FEWEST_BYTES - 1
    if make(coins) == make(coins[:same] + bytes(byte ^ 0xFF for byte in coins[same:])):
        raise MupqError(
            f"{function} makes {output} from at most {same} of its random bytes, "
            "so it can be guessed"
        )
