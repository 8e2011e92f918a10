"""Intervals for terms in which a quotient cancels most of its own dividend, as in Barrett's
reduction or a conditional subtraction. Adding up the parts' intervals would miss that."""

from math import gcd

from mupq.prove.estimates import GAIN, estimated, has_estimate
from mupq.prove.forms import Atom, Kind, Term, Value, key, linear, make, span

_ONE = 1 << 192  # the fixed point of the factors below
_MOST_CASES = 6


def _quotients(x: Term) -> list[Atom]:
    """Those that share an atom with the rest of x, newest first."""
    found = [
        atom
        for atom in x.parts
        if atom.kind is Kind.FLOOR and not x.parts.keys().isdisjoint(_fraction(atom, x)[0].parts)
    ]
    return sorted(found, key=lambda atom: -atom.serial)


def dividend(atom: Atom) -> Term:
    x = atom.args[0]
    assert isinstance(x, Term)
    return x


def _fraction(atom: Atom, x: Term) -> tuple[Term, int, int]:
    """y, m and the greatest e >= 0 with which this quotient in x is (y - e) / m. With no long
    multiply, Barrett's reduction shifts before it multiplies too: then y is that first dividend."""
    y, m = dividend(atom), atom.detail
    if len(y.parts) == 1 and atom.hi - atom.lo >= _MOST_CASES:
        [(inner, factor)] = y.parts.items()
        if inner.kind is Kind.FLOOR and factor > 0 and inner not in x.parts:
            whole = dividend(inner) * factor + y.const * inner.detail
            assert isinstance(whole, Term)
            return whole, m * inner.detail, factor * (inner.detail - 1) + inner.detail * (m - 1)
    return y, m, m - 1


def _by_fractions(x: Term, quotients: list[Atom]) -> tuple[int, int]:
    """Write y // m as (y - e) / m, wherever that gives a narrower sum."""
    parts = {atom: factor * _ONE for atom, factor in x.parts.items()}
    lo = hi = x.const * _ONE
    for atom in quotients:
        y, m, most = _fraction(atom, x)
        unit, inexact = divmod(parts[atom], m)
        changed = {a: parts.get(a, 0) + unit * factor for a, factor in y.parts.items()}
        changed[atom] = 0
        growth = sum((abs(f) - abs(parts.get(a, 0))) * (a.hi - a.lo) for a, f in changed.items())
        if not inexact and growth + abs(unit) * most < 0:
            parts.update(changed)
            lo += unit * y.const - max(unit, 0) * most
            hi += unit * y.const - min(unit, 0) * most
    for atom, factor in parts.items():
        lo += factor * (atom.lo if factor > 0 else atom.hi)
        hi += factor * (atom.hi if factor > 0 else atom.lo)
    return -(-lo // _ONE), hi // _ONE


def _by_cases(x: Term, atom: Atom) -> tuple[int, int]:
    """Each value of a quotient confines its dividend y. Write x as a multiple of y and a rest."""
    y, m = dividend(atom), atom.detail
    pivot = next(a for a in y.parts if a in x.parts)
    times = x.parts[pivot] // y.parts[pivot]
    lo, hi = tight(linear({**x.parts, atom: 0}, x.const) - y * times)
    ends = [
        times * end + x.parts[atom] * value
        for value in range(atom.lo, atom.hi + 1)
        for end in (max(y.lo, value * m), min(y.hi, value * m + m - 1))
    ]
    return lo + min(ends), hi + max(ends)


def tight(x: Value) -> tuple[int, int]:
    """The best interval that is known for x, which x also keeps."""
    if isinstance(x, Term) and len(x.parts) > 1 and (quotients := _quotients(x)):
        found = [span(x), _by_fractions(x, quotients)]
        if quotients[0].hi - quotients[0].lo < _MOST_CASES:
            found.append(_by_cases(x, quotients[0]))
        x.lo, x.hi = max(lo for lo, _ in found), min(hi for _, hi in found)
    return span(x)


def _width(x: Value) -> int:
    lo, hi = span(x)
    return hi - lo


def _apart(x: Term) -> int:
    """The width that x would have if nothing in it cancelled."""
    return sum(abs(factor) * (atom.hi - atom.lo) for atom, factor in x.parts.items())


def _reduced_part(x: Term, quotient: Atom) -> Value:
    """The quotient's term in x, with that multiple of its dividend which it cancels best."""
    y, m, factor = dividend(quotient), quotient.detail, x.parts[quotient]
    content = gcd(*y.parts.values())
    times = (m - 2 * factor * content) // (2 * m)
    return linear(
        {**{atom: f // content * times for atom, f in y.parts.items()}, quotient: factor}, 0
    )


def _whole(x: Term) -> Value:
    """x, with y in place of y % m + m (y // m), as where a number is loaded in two pieces."""
    for low, factor in x.parts.items():
        for high in x.parts if low.kind is Kind.MOD else ():
            if (
                high.kind is Kind.FLOOR
                and (high.detail, x.parts[high]) == (low.detail, factor * low.detail)
                and key(high.args[0]) == key(low.args[0])
            ):
                m: int = low.detail
                return x + (dividend(low) - low.term - high.term * m) * factor
    return x


def settled(x: Value) -> Value:
    """x, with the result of a reduction in it as one atom. That keeps later sums short."""
    if isinstance(x, int) or x.raw or len(x.parts) < 2:
        return x
    if (whole := _whole(x)) is not x:
        return settled(whole)
    if has_estimate(x):
        lo, hi = estimated(x)
        if GAIN * (hi - lo) < _apart(x):
            return make(Kind.SAME, (x,), None, max(lo, x.lo), min(hi, x.hi))
    if not (quotients := _quotients(x)):
        return x
    lo, hi = tight(x)
    if 4 * (hi - lo) >= 3 * _apart(x):
        return x
    reduced = _reduced_part(x, quotients[0])
    ends = tight(reduced)
    rest = x - reduced
    if isinstance(rest, Term) and 64 * (_width(rest) + ends[1] - ends[0]) < 65 * (hi - lo):
        return rest + make(Kind.SAME, (reduced,), None, *ends)
    return make(Kind.SAME, (x,), None, lo, hi)
