"""What a register holds: any integer that is congruent to its bits modulo 2^32, or two such halves.
A value is cut down to size only when an instruction needs that, and only if it may not fit."""

from functools import cache
from math import gcd
from typing import NamedTuple, TypeAlias

from mupq.prove.forms import Atom, Kind, Term, Value, is_raw
from mupq.prove.terms import (
    bitwise,
    cuts,
    field,
    floor,
    gather,
    mod,
    possible_ones,
    rejoined,
    signed,
)
from mupq.sim.decoder import ASR, LSL, LSR

WORD = 1 << 32
ONES = WORD - 1


class Halves(NamedTuple):
    """Each is right modulo 2^16."""

    low: Value
    high: Value


Word: TypeAlias = Value | Halves


def halves(low: Value, high: Value) -> Word:
    if isinstance(low, int) and isinstance(high, int):
        return low & 0xFFFF | (high & 0xFFFF) << 16
    return Halves(low, high)


def _shortened(x: Term) -> Value:
    """x with its common factor taken modulo 2^32. Code may get from one multiple of a number to
    another by their ratio modulo 2^32."""
    content = gcd(x.const, *x.parts.values())
    return x if content <= WORD // 2 else floor(x, content) * signed(content, 32)


def loose(x: Word) -> Value:
    """Congruent to x modulo 2^32."""
    if isinstance(x, Term):
        return x if x.hi - x.lo < WORD else _shortened(x)
    if isinstance(x, int):
        return signed(x, 32)
    return mod(x.low, 1 << 16) + (signed(x.high, 16) if isinstance(x.high, int) else x.high) * 65536


def u32(x: Word) -> Value:
    return x & ONES if isinstance(x, int) else mod(loose(x), WORD)


def s32(x: Word) -> Value:
    if isinstance(x, Halves):
        return mod(x.low, 1 << 16) + signed(x.high, 16) * 65536
    return signed(x, 32)


def half(x: Word, top: int) -> Value:
    """Congruent to that half modulo 2^16."""
    if isinstance(x, Halves):
        return x.high if top else x.low
    return floor(x, 1 << 16) if top else x


def s16(x: Word, top: int) -> Value:
    return signed(half(x, top), 16)


def bits_from(x: Word, position: int) -> Value:
    """Congruent to x >> position, modulo 2^(32 - position)."""
    if position >= 16:
        return floor(half(x, 1), 1 << position - 16)
    return floor(loose(x), 1 << position)


def bits(x: Word, position: int, count: int) -> Value:
    if position + count <= 16:
        return field(half(x, 0), position, count)
    return mod(bits_from(x, position), 1 << count)


@cache
def _positions(kind: int, amount: int) -> tuple[int, ...]:
    return tuple(min(i + amount, 31) if kind == ASR else (i + amount) % 32 for i in range(32))


def shift(x: Word, kind: int, amount: int) -> Word:
    """LSL, LSR, ASR or ROR, by 0 to 32 bits."""
    if not amount:
        return x
    if kind == LSL:
        return halves(0, half(x, 0) << amount - 16) if amount == 16 else loose(x) << amount
    if kind == LSR:
        return bits(x, amount, 32 - amount)
    if is_raw(x) if not isinstance(x, Halves) else is_raw(x.low) or is_raw(x.high):
        return gather(u32(x), _positions(kind, amount))
    if kind == ASR:
        return floor(s16(x, 1), 1 << amount - 16) if amount >= 16 else floor(s32(x), 1 << amount)
    if amount == 16:
        return halves(half(x, 1), half(x, 0))
    return bits(x, amount, 32 - amount) + (bits(x, 0, amount) << 32 - amount)


def _uncut(x: Value) -> set[Atom]:
    return set() if isinstance(x, int) else x.parts.keys() - cuts(x)


def logic(kind: Kind, a: Word, b: Word) -> Word:
    if isinstance(a, int):
        a, b = b, a
    if isinstance(b, int) and not isinstance(a, int):
        b &= ONES
        if not b:
            return 0 if kind is Kind.AND else a
        if isinstance(a, Halves) or (kind is Kind.XOR and b == 0x8000 and not a.raw):
            return halves(*(_half_logic(kind, half(a, t), b >> 16 * t & 0xFFFF) for t in (0, 1)))
    if kind is Kind.AND:
        for mask, other in ((a, b), (b, a)):
            if isinstance(mask, Term) and (mask.lo, mask.hi) == (-1, 0):
                return -mask * loose(other)
    x, y = u32(a), u32(b)
    if kind is Kind.OR and not (is_raw(x) or is_raw(y) or possible_ones(x) & possible_ones(y)):
        whole = loose(a) + loose(b)
        if (joined := rejoined(whole)) is not whole and _uncut(joined) - _uncut(whole):
            return joined
    return bitwise(kind, x, y)


def _half_logic(kind: Kind, x: Value, constant: int) -> Value:
    if constant == (0xFFFF if kind is Kind.AND else 0):
        return x
    if kind is Kind.XOR and constant == 0x8000 and not is_raw(x):
        return x - 0x8000
    return bitwise(kind, mod(x, 1 << 16), constant)


def invert(x: Word) -> Word:
    if isinstance(x, int):
        return ~x & ONES
    whole = loose(x)
    return bitwise(Kind.XOR, u32(whole), ONES) if is_raw(whole) else -1 - whole
