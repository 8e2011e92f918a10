"""The operations that are not linear. Every rewriting here is an identity of integers; its aim is
that a field which was packed into a word comes out again as the term that went in."""

import operator
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import gcd

from mupq.prove import forms
from mupq.prove.forms import Atom, Kind, Term, Value, is_raw, key, linear, lone, make, span
from mupq.prove.ranges import dividend, settled, tight
from mupq.prove.rounding import rounded


def _split(x: Term, m: int) -> tuple[Value, Value]:
    """high and low, with x = m high + low, where high has the parts that m divides."""
    high = {atom: factor // m for atom, factor in x.parts.items() if not factor % m}
    if not high:
        return 0, x
    if len(high) == len(x.parts):
        lo, hi = x.lo // m, x.hi // m
        return Term(high, x.const // m, lo, hi, x.raw), x.const % m
    return linear(high, 0), linear({a: f for a, f in x.parts.items() if f % m}, x.const)


def _digits(x: Term, m: int) -> tuple[int, Value, Value] | None:
    """A divisor d of m, x // d and x % d, if those two need no new atom."""
    for d in sorted({gcd(factor, m) for factor in x.parts.values()} - {1, m}, reverse=True):
        high, low = _split(x, d)
        lo, hi = span(low)
        if lo // d == hi // d:
            return d, high + lo // d, low - lo // d * d
    return None


def _is_xor_of_numbers(atom: Atom) -> bool:
    """A compiler may compare two numbers before it shifts them. Shifted, each has few values."""
    return atom.kind is Kind.XOR and all(isinstance(x, Term) and not x.raw for x in atom.args)


def floor(x: Value, m: int) -> Value:
    if isinstance(x, int):
        return x // m
    if m == 1:
        return x
    high, low = _split(x, m)
    lo, hi = tight(low)
    if isinstance(low, int) or lo // m == hi // m:
        return high + lo // m
    nearest = {atom: (2 * f + m) // (2 * m) for atom, f in low.parts.items()}
    lo_rest, hi_rest = span(
        linear({a: f - nearest[a] * m for a, f in low.parts.items()}, low.const)
    )
    if lo_rest // m == hi_rest // m:
        return high + linear(nearest, lo_rest // m)
    if digits := _digits(low, m):
        return high + floor(digits[1], m // digits[0])
    if len(low.parts) == 1:
        ((atom, factor),) = low.parts.items()
        if lone(low) and _is_xor_of_numbers(atom) and not m & m - 1:
            return high + bitwise(Kind.XOR, *(floor(y, m) for y in atom.args))
        if factor == 1 and atom.kind is Kind.FLOOR:
            return high + floor(dividend(atom) + low.const * atom.detail, m * atom.detail)
        if factor == 1 and atom.kind is Kind.MOD and not (atom.detail % m or low.const % m):
            return high + mod(floor(dividend(atom), m), atom.detail // m) + low.const // m
    whole = low.const // m
    rest = low - whole * m
    quotient = make(Kind.FLOOR, (rest,), m, lo // m - whole, hi // m - whole, low.raw)
    if len(low.parts) == 1 and atom.kind is Kind.MOD and factor > 1:
        _narrow(quotient, factor)
    return high + quotient + whole


def _narrow(x: Value, q: int) -> None:
    """A fraction times q, as Plantard's product ends, cannot reach both ends of its interval."""
    if isinstance(x, Term) and (atom := lone(x)) and (found := rounded(atom, q)):
        atom.lo = x.lo = max(atom.lo, found.lo)
        atom.hi = x.hi = min(atom.hi, found.hi)


def _congruent(x: Term, m: int) -> Value:
    """x without its multiples of m, or else without the newest remainder that makes no difference
    modulo m. It is x itself if there is neither."""
    if any(not factor % m for factor in x.parts.values()):
        return linear({atom: f for atom, f in x.parts.items() if f % m}, x.const)
    idle = [a for a, f in x.parts.items() if a.kind is Kind.MOD and not f * a.detail % m]
    if not idle:
        return x
    atom = max(idle, key=lambda atom: atom.serial)
    return x + (dividend(atom) - atom.term) * x.parts[atom]


def _centred(x: Term, m: int) -> Value:
    half = m // 2
    if all(half - m < factor <= half for factor in x.parts.values()):
        return x
    return linear({atom: half - (half - factor) % m for atom, factor in x.parts.items()}, x.const)


def mod(x: Value, m: int) -> Value:
    while True:
        lo, hi = span(x)
        if lo // m != hi // m:
            lo, hi = tight(x)
        if isinstance(x, int) or lo // m == hi // m:
            return x - lo // m * m
        simpler = _congruent(x, m)
        if simpler is x and (simpler := _centred(x, m)) is x:
            break
        x = simpler
    if digits := _digits(x, m):
        d, high, low = digits
        return mod(high, m // d) * d + low
    return make(Kind.MOD, (x - x.const // m * m,), m, 0, m - 1, x.raw)


def field(x: Value, position: int, bits: int) -> Value:
    return mod(floor(x, 1 << position), 1 << bits)


def signed(x: Value, bits: int) -> Value:
    """The low bits of x, read in two's complement."""
    half = 1 << bits - 1
    if isinstance(x, int):
        return (x + half) % (2 * half) - half
    if -half <= x.lo and x.hi < half:
        return x
    biased = mod(x + half, 2 * half)
    for atom in cuts(biased) - x.parts.keys():
        if atom.kind is Kind.MOD and not atom.wrapped:
            atom.wrapped = x, bits
    return settled(biased - half)


def cuts(x: Value) -> set[Atom]:
    """The quotients and remainders in x."""
    return set() if isinstance(x, int) else {a for a in x.parts if a.kind in (Kind.FLOOR, Kind.MOD)}


def _zeros(atom: Atom) -> Iterator[tuple[Value, set[Atom]]]:
    """Sums that are 0, in which this remainder is a digit of some number; and the other digits."""
    y, m = dividend(atom), atom.detail
    quotient = floor(y, m)
    yield y - quotient * m - atom.term, cuts(quotient) - cuts(y)
    if (inner := lone(y - y.const)) and inner.kind is Kind.FLOOR:
        whole, unit = dividend(inner) + y.const * inner.detail, inner.detail
        low = mod(whole, unit)
        yield mod(whole, unit * m) - low - atom.term * unit, cuts(low)


def _sources(atom: Atom) -> set[Atom]:
    """What lies under a quotient or remainder, and under those in it."""
    parts = dividend(atom).parts
    return {
        a
        for part in parts
        for a in (_sources(part) if len(parts) == 1 and cuts(part.term) else (part,))
    }


def rejoined(x: Value) -> Value:
    """x, with each number that was cut into digits made whole again."""
    if isinstance(x, int) or len(found := cuts(x)) < 2:
        return x
    sources = Counter(source for atom in found for source in _sources(atom))
    for atom, factor in x.parts.items():
        has_kin = atom.kind is Kind.MOD and any(sources[source] > 1 for source in _sources(atom))
        for zero, others in _zeros(atom) if has_kin else ():
            if isinstance(zero, Term) and atom in zero.parts and not factor % zero.parts[atom]:
                whole = x - zero * (factor // zero.parts[atom])
                if len(cuts(whole)) < len(cuts(x)) and not cuts(whole) & others:
                    return rejoined(whole)
    return x


def _primitive(x: Term) -> tuple[int, Value]:
    content = gcd(x.const, *x.parts.values())
    return content, _split(x, content)[0] if content > 1 else x


def product(a: Term, b: Term) -> Value:
    (m, x), (n, y) = _primitive(a), _primitive(b)
    ends = [u * v for u in tight(x) for v in tight(y)]
    return make(Kind.PRODUCT, _ordered(x, y), None, min(ends), max(ends)) * (m * n)


def _ordered(a: Value, b: Value) -> tuple[Value, Value]:
    def age(x: Value) -> int:
        return 0 if isinstance(x, int) else next(iter(x.parts)).serial

    return (a, b) if age(a) >= age(b) else (b, a)


def is_zero(x: Value) -> Value:
    """1 or 0."""
    if (atom := lone(x)) and atom.kind is Kind.XOR:
        return is_zero(atom.args[0] - atom.args[1])
    lo, hi = tight(x)
    if lo > 0 or hi < 0 or lo == hi:
        return int(lo == hi == 0)
    return 1 - x if (lo, hi) == (0, 1) else make(Kind.IS_ZERO, (x,), None, 0, 1)


def less(a: Value, b: Value) -> Value:
    """1 if a < b, else 0."""
    lo, hi = span(difference := a - b)
    return -floor(difference, 1 << max(32, max(-lo, hi).bit_length()))


def select(condition: Value, if_one: Value, if_zero: Value) -> Value:
    """For a condition that is 0 or 1."""
    chosen = if_zero + condition * (if_one - if_zero)
    if isinstance(chosen, int) or isinstance(condition, int):
        return chosen
    ends = (*tight(if_one), *tight(if_zero))
    lo, hi = tight(chosen)
    if min(ends) <= lo and hi <= max(ends):
        return chosen
    return make(Kind.SAME, (chosen,), None, max(lo, min(ends)), min(hi, max(ends)))


def possible_ones(x: Value) -> int:
    """The bits that may be set in x >= 0."""
    if isinstance(x, int):
        return x
    # x is `least` plus some multiple of each step, and steps that can carry into each other group.
    least = x.const + sum(f * (atom.lo if f > 0 else atom.hi) for atom, f in x.parts.items())
    steps = [(f & -f, abs(f) * (atom.hi - atom.lo)) for atom, f in x.parts.items()]
    top = (1 << x.hi.bit_length()) - 1
    least &= top
    steps += [(1 << i, 1 << i) for i in range(least.bit_length()) if least >> i & 1]
    ones = lowest = total = 0
    for step, most in sorted(steps):
        if step > total:
            lowest, total = step, 0
        total += most
        ones |= (1 << total.bit_length()) - lowest
    return ones & top


def _masked(x: Value, mask: int) -> Value:
    total: Value = 0
    while mask:
        lowest = mask & -mask
        above = (mask + lowest) & ~mask
        total += mod(floor(x, lowest), above // lowest) * lowest
        mask &= -above
    return total


_ON_INTEGERS: dict[Kind, Callable[[int, int], int]] = {
    Kind.AND: operator.and_,
    Kind.OR: operator.or_,
    Kind.XOR: operator.xor,
}


def _has_only_atoms_of(x: Value, y: Term) -> bool:
    return isinstance(x, int) or x.parts.keys() <= y.parts.keys()


def _as_arithmetic(kind: Kind, a: Term, b: Value) -> Value | None:
    if isinstance(b, int):
        step = abs(next(iter(a.parts.values())))
        if len(a.parts) == 1 and a.hi - a.lo == step and not (a.lo - a.const) % step:
            lo, hi = (_ON_INTEGERS[kind](end, b) for end in (a.lo, a.hi))  # it has two values
            return floor(a - a.lo, step) * (hi - lo) + lo
        if kind is Kind.AND:
            return _masked(a, b)
        if kind is Kind.XOR and not b & b - 1:
            return mod(a + b, 2 * b) + floor(a, 2 * b) * (2 * b)
        if kind is Kind.XOR and not b & b + 1 and a.hi <= b:
            return b - a
        if len(a.parts) > 1 and _has_only_atoms_of(both := _masked(a, b), a):
            return a + b - both * (2 if kind is Kind.XOR else 1)
    if not possible_ones(a) & possible_ones(b):
        return 0 if kind is Kind.AND else a + b
    return None


def bitwise(kind: Kind, a: Value, b: Value) -> Value:
    """AND, OR or XOR of numbers that are not negative."""
    a, b = _ordered(a, b)
    if isinstance(a, int):
        assert isinstance(b, int)
        return _ON_INTEGERS[kind](a, b)
    lo, hi = span(b)
    if kind is Kind.AND and isinstance(b, int) and b > 0 and a.lo < 0:
        return bitwise(kind, mod(a, 1 << b.bit_length()), b)
    if a.lo < 0 or lo < 0:
        raise ValueError("& | ^ need operands that cannot be negative; reduce them with % first")
    if hi == 0:
        return 0 if kind is Kind.AND else a
    if key(a) == key(b):
        return 0 if kind is Kind.XOR else a
    if not (a.raw or is_raw(b)) and (plain := _as_arithmetic(kind, a, b)) is not None:
        return plain
    top = min(a.hi, hi) if kind is Kind.AND else (1 << max(a.hi, hi).bit_length()) - 1
    return make(kind, (a, b), None, 0, top, True)


def gather(x: Value, positions: Sequence[int]) -> Value:
    """The number whose bit i is bit positions[i] of x >= 0."""
    if isinstance(x, int):
        return sum((x >> position & 1) << i for i, position in enumerate(positions))
    return make(Kind.GATHER, (x,), tuple(positions), 0, (1 << len(positions)) - 1, True)


def chi(a: Value, b: Value, c: Value, bits: int) -> Value:
    """a ^ (~b & c), for numbers of so many bits."""
    if isinstance(a, int) and isinstance(b, int) and isinstance(c, int):
        return a ^ (~b & c)
    return make(Kind.CHI, (a, b, c), None, 0, (1 << bits) - 1, True)


forms.OPERATORS.update({"*": product, "//": floor, "%": mod})
forms.OPERATORS.update(
    {
        "&": partial(bitwise, Kind.AND),
        "|": partial(bitwise, Kind.OR),
        "^": partial(bitwise, Kind.XOR),
    }
)
