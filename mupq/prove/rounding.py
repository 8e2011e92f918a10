"""The residue of a quotient. No reduction is known by name.

Write it out over the rationals: y // m as (y - e) / m with 0 <= e < m, and y % m as y - m n for
some integer n. If each n then has a multiple of q as its factor, and rounding all other factors to
integers leaves an error that can be only one integer, the rounded form is its residue modulo q."""

from typing import NamedTuple

from mupq.prove.forms import Atom, Kind, Value, linear
from mupq.prove.ranges import dividend

_ONE = 1 << 256  # the fixed point of the rationals
_DEEPEST = 6


class Rounded(NamedTuple):
    residue: Value
    """A sum of older atoms."""
    lo: int
    hi: int
    """Knowing the remainder so well may also narrow the quotient's interval, to this."""


def rounded(quotient: Atom, q: int) -> Rounded | None:
    if quotient.roundings is None:
        quotient.roundings = {}
    if q not in quotient.roundings:
        quotient.roundings[q] = _round(quotient, q)
    found: Rounded | None = quotient.roundings[q]
    return found


def _round(quotient: Atom, q: int) -> Rounded | None:
    parts: dict[Atom, int] = {}
    error = [0, 0]
    if not _open(quotient, _ONE, q, parts, error, 0):
        return None
    lo, hi = error
    whole = {atom: (2 * factor + _ONE) // (2 * _ONE) for atom, factor in parts.items()}
    for atom, factor in parts.items():
        rest = factor - whole[atom] * _ONE
        lo += rest * (atom.lo if rest > 0 else atom.hi)
        hi += rest * (atom.hi if rest > 0 else atom.lo)
    n = hi // _ONE
    if -(-lo // _ONE) != n:
        return None
    y, unit = dividend(quotient), _ONE // quotient.detail
    least, most = y.lo * unit - hi, y.hi * unit - (lo + _ONE - unit)
    return Rounded(linear(whole, n), n - (-least // _ONE), n + most // _ONE)


def _open(
    atom: Atom, factor: int, q: int, parts: dict[Atom, int], error: list[int], depth: int
) -> bool:
    """Add factor times a quotient or remainder to `parts` and `error`. False if that fails."""
    y = dividend(atom)
    if atom.kind is Kind.FLOOR:
        factor, inexact = divmod(factor, atom.detail)
        if inexact:
            return False
        error[factor < 0] -= factor * (atom.detail - 1)
    error[0] += factor * y.const
    error[1] += factor * y.const
    for inner, times in y.parts.items():
        if inner.kind is Kind.FLOOR:
            opens = rounded(inner, q) is None
        else:
            opens = inner.kind is Kind.MOD and not factor * times * inner.detail % (q * _ONE)
        if not opens or depth == _DEEPEST:
            parts[inner] = parts.get(inner, 0) + factor * times
        elif not _open(inner, factor * times, q, parts, error, depth + 1):
            return False
    return True
