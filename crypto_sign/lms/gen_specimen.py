"""Print a valid HSS signature: one level of SHA-256, with n = 32, h = 10 and w = 4.

No tree is made. Any bytes of the right shape lead to some root, and that root is then the public
key. The chains have the mean number of steps.
"""

import hashlib
import random
from collections.abc import Sequence

from mupq.gen.specimen import CANDIDATES, MESSAGE, Specimen, Typical


def u32(x: int) -> bytes:
    return x.to_bytes(4, "big")


def digits(number: int, count: int, w: int) -> list[int]:
    return [number >> w * i & 2**w - 1 for i in reversed(range(count))]


def level(tree_type: int, ots_type: int, message: bytes, source: random.Random) -> Specimen:
    """A bare LMS key and signature."""
    row, w = (ots_type - 1) // 4, 1 << (ots_type - 1) % 4
    n, height, last = 24 if row % 2 else 32, 5 + tree_type % 5 * 5, 2**w - 1
    identifier, q = source.randbytes(16), source.randrange(2**height)

    def hashed(number: int, tag: int, data: bytes) -> bytes:
        data = identifier + u32(number) + tag.to_bytes(2, "big") + data
        return hashlib.shake_256(data).digest(n) if row >= 2 else hashlib.sha256(data).digest()[:n]

    def starts(c: bytes) -> list[int]:
        own = digits(int.from_bytes(hashed(q, 0x8181, c + message), "big"), 8 * n // w, w)
        most = last * len(own)
        return own + digits(most - sum(own), -(-most.bit_length() // w), w)

    c = Typical().pick((source.randbytes(n) for _ in range(CANDIDATES)), lambda c: sum(starts(c)))
    signature, ends = u32(q) + u32(ots_type) + c, b""
    for i, start in enumerate(starts(c)):
        signature += (x := source.randbytes(n))
        for step in range(start, last):
            x = hashed(q, i, bytes([step]) + x)
        ends += x
    signature += u32(tree_type)
    x = hashed(number := 2**height + q, 0x8282, hashed(q, 0x8080, ends))
    while number > 1:
        signature += (other := source.randbytes(n))
        x = hashed(number // 2, 0x8383, other + x if number % 2 else x + other)
        number //= 2
    return Specimen(u32(tree_type) + u32(ots_type) + identifier + x, message, signature)


def specimen(types: Sequence[tuple[int, int]], message: bytes, seed: int = 8554) -> Specimen:
    """`types` has the tree's type and the one-time type of each level, from the top."""
    source, signed, tail = random.Random(seed), message, b""
    for tree_type, ots_type in reversed(types):
        made = level(tree_type, ots_type, signed, source)
        tail = made.signature + (signed + tail if tail else b"")
        signed = made.pk
    return Specimen(u32(len(types)) + signed, message, u32(len(types) - 1) + tail)


if __name__ == "__main__":
    specimen([(6, 3)], MESSAGE).print()
