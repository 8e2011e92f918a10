"""What is kept of a value where paths meet: the numbers that it may be, whatever any other is.

A shape holds no unknown but an anchor, which is an input or an address that is the same throughout
the call. Each use of a shape makes new unknowns."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from math import gcd
from typing import TypeAlias

from mupq.prove.forms import Atom, Kind, Term, Value, cone
from mupq.prove.narrowing import Facts
from mupq.prove.terms import mod

Origin: TypeAlias = tuple[Hashable, int | tuple[int, int]]
"""A part of the program and a place, at which a known value was given up."""
Origins: TypeAlias = frozenset[Origin]
NOWHERE: Origins = frozenset()
Digits: TypeAlias = tuple[tuple[int, int], ...]


@dataclass(frozen=True, eq=False)
class Shape:
    """const + scale anchor + a multiple of each digit's step, modulo 256^size. Equal shapes are one
    object, and None stands for any value at all."""

    size: int
    const: int
    digits: Digits
    """Each has a step, and the greatest multiple of it."""
    anchor: Atom | None
    scale: int
    origins: Origins

    @cached_property
    def cells(self) -> tuple[tuple["Shape", int], ...]:
        return tuple((self, index) for index in range(self.size))

    @cached_property
    def is_known(self) -> bool:
        """Whether it is a number or an address, and no data."""
        return not self.digits and not (self.anchor and self.anchor.kind is Kind.INPUT)

    @property
    def is_any(self) -> bool:
        return self.digits == ((1, 256**self.size - 1),)

    def as_addresses(self) -> tuple[Value, range]:
        """A base, and all offsets from it."""
        base = self.anchor.term if self.anchor and self.anchor.kind is Kind.JUNK else 0
        lo, hi, step = _interval(self, anchored=isinstance(base, Term))
        return base * self.scale, range(lo, hi + 1, step or 1)

    def value(self) -> Value:
        x: Value = self.anchor.term * self.scale + self.const if self.anchor else self.const
        for step, most in self.digits:
            x += Atom(Kind.INPUT, (), self.origins, 0, most, False).term * step
        return x


_shape = cache(Shape)


def forget() -> None:
    _shape.cache_clear()
    _made.cache_clear()
    hull.cache_clear()


def anything(size: int, origins: Origins) -> Shape | None:
    return _shape(size, 0, ((1, 256**size - 1),), None, 0, origins) if origins else None


def origins_of(values: Iterable[Value]) -> Origins:
    return NOWHERE.union(*(a.detail for a in cone(values) if isinstance(a.detail, frozenset)))


@cache
def _made(
    size: int, const: int, digits: Digits, anchor: Atom | None, scale: int, origins: Origins
) -> Shape | None:
    modulus, width = 256**size, sum(step * most for step, most in digits)
    if width >= modulus - 1:
        return anything(size, origins)
    const %= modulus
    if const + width >= modulus or (anchor and 2 * const >= modulus):
        const -= modulus
    return _shape(size, const, digits, anchor, scale, origins if digits else NOWHERE)


def _run(step: int, width: int) -> Digits:
    return ((step, width // step),) if width else ()


def shape_of(x: Value, size: int, first: int, facts: Facts) -> Shape | None:
    """Atoms with a serial below `first` were there before the call."""
    modulus = 256**size
    if isinstance(x, Term) and x.hi - x.lo >= modulus and size < 4:
        x = mod(x, modulus)
    if isinstance(x, int):
        return _shape(size, x % modulus, (), None, 0, NOWHERE)
    if len(x.parts) == 1 and facts.atoms.keys().isdisjoint(x.parts):
        ((atom, factor),) = x.parts.items()
        if atom.hi - atom.lo >= modulus - 1 and atom.kind is Kind.JUNK and atom.serial > first:
            return None
        if atom.kind is Kind.JUNK and atom.serial < first:
            return _made(size, x.const, (), atom, factor, NOWHERE)
        if atom.kind is Kind.INPUT and atom.serial > first:
            origins = atom.detail if size == 4 and isinstance(atom.detail, frozenset) else NOWHERE
            if (x.hi - x.lo) == abs(factor) * (atom.hi - atom.lo):
                return _made(size, x.lo, _run(abs(factor), x.hi - x.lo), None, 0, origins)
    old = [a for a in x.parts if a.serial < first and not a.args and a not in facts.atoms]
    anchor = next((a for a in old if a.kind is Kind.JUNK or len(x.parts) == 1), None)
    least, steps = x.const, []
    for atom, factor in x.parts.items():
        if atom is not anchor:
            lo, hi = facts.of_atom(atom)
            least += factor * (lo if factor > 0 else hi)
            steps += [(abs(factor), hi - lo)] * (lo < hi)
    digits = tuple(sorted(steps))
    most = least + sum(step * count for step, count in digits)
    lo, hi = (least, most) if anchor else facts.of(x)
    below = 0
    for step, count in digits:
        if step <= below or (lo, hi) != (least, most):
            unit = gcd(*(step for step, _ in digits))
            least = lo + (least - lo) % unit
            digits = _run(unit, max(hi - least, 0) // unit * unit)
            break
        below += step * count
    origins = origins_of([x]) if size == 4 and digits else NOWHERE
    return _made(size, least, digits, anchor, x.parts[anchor] if anchor else 0, origins)


def _interval(shape: Shape, anchored: bool) -> tuple[int, int, int]:
    """The least value, the greatest and their step, with the anchor either apart or as a number."""
    lo, digits = shape.const, shape.digits
    if (anchor := shape.anchor) and not anchored:
        lo += shape.scale * (anchor.lo if shape.scale > 0 else anchor.hi)
        digits += ((abs(shape.scale), anchor.hi - anchor.lo),)
    return lo, lo + sum(step * most for step, most in digits), gcd(*(step for step, _ in digits))


@cache
def hull(old: Shape | None, new: Shape | None) -> Shape | None:
    """A shape with the values of both: `old` itself, if that has them."""
    if old is new or old is None or old.is_any:
        return old
    if new is None:
        return anything(old.size, old.origins)
    modulus, origins = 256**old.size, old.origins | new.origins
    anchored = old.anchor is new.anchor and old.scale == new.scale
    anchored &= not (old.anchor and old.anchor.kind is Kind.INPUT)
    if not anchored and any(s.anchor and s.anchor.kind is Kind.JUNK for s in (old, new)):
        return anything(old.size, old.origins)
    (a, b, step), (c, d, other) = _interval(old, anchored), _interval(new, anchored)
    shift = (a + b - c - d + modulus) // (2 * modulus) * modulus
    lo, hi, unit = min(a, c + shift), max(b, d + shift), gcd(step, other, c + shift - a)
    if (lo, hi, unit) == (a, b, step) and len(old.digits) == 1 and (anchored or not old.anchor):
        return old
    anchor, scale = (old.anchor, old.scale) if anchored else (None, 0)
    return _made(old.size, lo, _run(unit, hi - lo), anchor, scale, origins)
