"""Intervals for terms in which a quotient cancels most of its own dividend, as in Barrett's
reduction or a conditional subtraction. Adding up the parts' intervals would miss that."""

from mupq.prove.forms import Atom, Kind, Term, Value, linear, make, span

_ONE = 1 << 192  # the fixed point of the factors below
_MOST_CASES = 3


def _quotients(x: Term) -> list[Atom]:
    """Those that share an atom with the rest of x, newest first."""
    found = [
        atom
        for atom in x.parts
        if atom.kind is Kind.FLOOR and not x.parts.keys().isdisjoint(dividend(atom).parts)
    ]
    return sorted(found, key=lambda atom: -atom.serial)


def dividend(atom: Atom) -> Term:
    x = atom.args[0]
    assert isinstance(x, Term)
    return x


def _by_fractions(x: Term, quotients: list[Atom]) -> tuple[int, int]:
    """Write y // m as (y - e) / m with 0 <= e < m, wherever that gives a narrower sum."""
    parts = {atom: factor * _ONE for atom, factor in x.parts.items()}
    lo = hi = x.const * _ONE
    for atom in quotients:
        y, m = dividend(atom), atom.detail
        unit, inexact = divmod(parts[atom], m)
        changed = {a: parts.get(a, 0) + unit * factor for a, factor in y.parts.items()}
        changed[atom] = 0
        growth = sum((abs(f) - abs(parts.get(a, 0))) * (a.hi - a.lo) for a, f in changed.items())
        if not inexact and growth + abs(unit) * (m - 1) < 0:
            parts.update(changed)
            lo += unit * y.const - max(unit, 0) * (m - 1)
            hi += unit * y.const - min(unit, 0) * (m - 1)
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
        newest = quotients[0]
        few = newest.hi - newest.lo < _MOST_CASES
        lo, hi = _by_cases(x, newest) if few else _by_fractions(x, quotients)
        x.lo, x.hi = max(x.lo, lo), min(x.hi, hi)
    return span(x)


def settled(x: Value) -> Value:
    """x, as one atom if it is the result of a reduction. That keeps later sums short."""
    if isinstance(x, int) or x.raw or len(x.parts) < 2 or not _quotients(x):
        return x
    apart = sum(abs(factor) * (atom.hi - atom.lo) for atom, factor in x.parts.items())
    lo, hi = tight(x)
    return make(Kind.SAME, (x,), None, lo, hi) if 4 * (hi - lo) < 3 * apart else x
