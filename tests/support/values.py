"""Numbers and bytes as schemes lay them out, with none of the generators' helpers."""

import random
import struct


def pack(values, bits):
    """The low bits of each value, least significant first."""
    number = sum(value % 2**bits << bits * i for i, value in enumerate(values))
    return number.to_bytes((len(values) * bits + 7) // 8, "little")


def unpack(data, bits):
    number = int.from_bytes(data, "little")
    return [number >> bits * i & 2**bits - 1 for i in range(8 * len(data) // bits)]


def as_bytes(values, code="h", size=0):
    """An array of the type that struct calls `code`. Whatever fills up to `size` is junk."""
    return struct.pack(f"<{len(values)}{code}", *values).ljust(size, b"\x7f")


def as_values(data, code="h"):
    return [value for (value,) in struct.iter_unpack(f"<{code}", data)]


def as_lanes(data):
    """Bytes as bit-interleaved Keccak lanes."""
    lanes = (unpack(data[at : at + 8], 1) for at in range(0, len(data), 8))
    return b"".join(pack(lane[::2] + lane[1::2], 1) for lane in lanes)


def flipped(data, at, mask=1):
    altered = bytearray(data)
    altered[at] ^= mask
    return bytes(altered)


def centred(x, modulus):
    return (x + modulus // 2) % modulus - modulus // 2


def reverse(i, bits):
    return int(f"{i:0{bits}b}"[::-1], 2)


def convolve(a, b, modulus):
    """Schoolbook, carried out by one product of long integers. Its last term is 0."""
    x, y = (int.from_bytes(as_bytes([c % modulus for c in f], "Q"), "little") for f in (a, b))
    return as_values((x * y).to_bytes(8 * (len(a) + len(b)), "little"), "Q")


def extremes(bound, n=256):
    """Constants, each pattern of signs that makes some butterfly's sum largest, and random ones."""
    rng = random.Random(bound)
    yield from ([value] * n for value in (0, bound, -bound))
    for bit in range(8):
        yield [-bound if i >> bit & 1 else bound for i in range(n)]
    for _ in range(3):
        yield [rng.choice((bound, -bound)) for _ in range(n)]
        yield [rng.randint(-bound, bound) for _ in range(n)]
