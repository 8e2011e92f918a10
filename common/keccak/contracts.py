"""What the functions of sponge.h that each core tunes compute, in terms of FIPS 202."""

from collections.abc import Sequence

from mupq.prove import BYTES, WORDS, Buffer, Call, Value, gather, kernel
from mupq.prove.standards.fips202 import keccak_f

LANES = 25


def plain(words: Sequence[Value]) -> list[Value]:
    """Lanes, from their even and odd bits."""
    order = [z // 2 + z % 2 * 32 for z in range(64)]
    return [gather(words[i] + (words[i + 1] << 32), order) for i in range(0, len(words), 2)]


def interleaved(lanes: Sequence[Value]) -> list[Value]:
    return [gather(lane, range(odd, 64, 2)) for lane in lanes for odd in (0, 1)]


def from_bytes(data: Sequence[Value]) -> list[Value]:
    return [sum(data[i + n] << 8 * n for n in range(8)) for i in range(0, len(data), 8)]


def permutes(c: Call, s: Buffer, state: Sequence[Value]) -> None:
    made = 2 * c.choice("lanes", range(LANES, 0, -1))
    c.ensure(s, at=range(made), equals=lambda: interleaved(keccak_f(state))[:made])
    c.spoils(s, at=range(made, 2 * LANES))


@kernel("s, lanes")
def sponge_permute(c: Call) -> None:
    s = c.updates("s", WORDS, 2 * LANES)
    permutes(c, s, plain(s))


def starts(c: Call, rate: int) -> None:
    """The nonce has SHAKE's first padding byte in it. The seed may be the state's first lanes."""
    s = c.writes("s", WORDS, 2 * LANES)
    seed = c.reads("seed", WORDS, 8, inside=c.either(None, (s, 0)))
    state = [*plain(seed), c.number("nonce", 0, 2**32 - 1, raw=True), *[0] * (LANES - 5)]
    state[rate - 1] = 1 << 63
    permutes(c, s, state)


@kernel("s, seed, nonce, lanes")
def sponge_start128(c: Call) -> None:
    starts(c, 21)


@kernel("s, seed, nonce, lanes")
def sponge_start256(c: Call) -> None:
    starts(c, 17)


@kernel("out, in, n")
def sponge_load(c: Call) -> None:
    n = c.choice("n", range(LANES + 1))
    out = c.writes("out", WORDS, 2 * n)
    data = c.reads("in", BYTES, 8 * n, inside=c.either(None, (out, 0)))
    c.ensure(out, equals=lambda: interleaved(from_bytes(data)))


@kernel("out, in, n")
def sponge_read(c: Call) -> None:
    n = c.choice("n", range(LANES + 1))
    out, words = c.writes("out", BYTES, 8 * n), c.reads("in", WORDS, 2 * n)
    c.ensure(out, equals=lambda: [(x >> 8 * i) % 256 for x in plain(words) for i in range(8)])


@kernel("lanes, in, n")
def sponge_add(c: Call) -> None:
    n = c.choice("n", range(LANES + 1))
    words, data = c.updates("lanes", WORDS, 2 * n), c.reads("in", BYTES, 8 * n)
    c.ensure(
        words,
        equals=lambda: [a ^ b for a, b in zip(words, interleaved(from_bytes(data)), strict=True)],
    )


@kernel("s, first")
def sponge_clear_from(c: Call) -> None:
    s, first = c.updates("s", WORDS, 2 * LANES), 2 * c.choice("first", range(LANES + 1))
    c.ensure(s, at=range(first, 2 * LANES), equals=[0] * (2 * LANES - first))


@kernel("s")
def sponge_clear(c: Call) -> None:
    c.ensure(c.writes("s", WORDS, 2 * LANES), equals=[0] * 2 * LANES)
