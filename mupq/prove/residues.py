"""A term modulo q, as a polynomial in the inputs. No reduction is known by name.

A quotient is written out over the rationals: y // m as (y - e) / m with 0 <= e < m, and y % m as
y - m n for some integer n. If each n then has a multiple of q as its factor, and rounding all other
factors to integers leaves an error that can be only one integer, the rounded form is its residue.
A remainder that does not go away like that stays a variable of its own, which may yet cancel.
"""

from math import gcd
from typing import TypeAlias

from mupq.prove.forms import Atom, Kind, Value, linear
from mupq.prove.ranges import dividend
from mupq.prove.terms import mod

Polynomial: TypeAlias = dict[tuple[int, ...], int]
"""The factor of each product of atoms, which are given by their serial numbers."""

_ONE = 1 << 256  # the fixed point of the rationals
_DEEPEST = 6


class Residues:
    def __init__(self, q: int) -> None:
        self.q = q
        self._known: dict[Atom, Polynomial] = {}
        self._rounded: dict[Atom, Value | None] = {}

    def of(self, x: Value) -> Polynomial:
        q = self.q
        total: Polynomial = {(): x if isinstance(x, int) else x.const}
        for atom, factor in () if isinstance(x, int) else x.parts.items():
            if factor := factor % q:
                if atom not in self._known:
                    self._known[atom] = self._of_atom(atom)
                for monomial, c in self._known[atom].items():
                    total[monomial] = total.get(monomial, 0) + factor * c
        return {monomial: r for monomial, c in total.items() if (r := c % q)}

    def _of_atom(self, atom: Atom) -> Polynomial:
        if atom.kind is Kind.SAME or (atom.kind is Kind.MOD and not atom.detail % self.q):
            return self.of(atom.args[0])
        if atom.kind is Kind.PRODUCT:
            first, second = map(self.of, atom.args)
            total: Polynomial = {}
            for a, c in first.items():
                for b, d in second.items():
                    monomial = tuple(sorted(a + b))
                    total[monomial] = total.get(monomial, 0) + c * d
            return total
        if atom.kind is Kind.FLOOR:
            if (rounded := self._round(atom)) is not None:
                return self.of(rounded)
            if gcd(atom.detail, self.q) == 1:
                y, m = dividend(atom), atom.detail
                return self.of((y - mod(y, m)) * pow(m, -1, self.q))
        return {(atom.serial,): 1}

    def _round(self, quotient: Atom) -> Value | None:
        """A sum of older atoms that is congruent to the quotient, if rounding finds one."""
        if quotient not in self._rounded:
            parts: dict[Atom, int] = {}
            error = [0, 0]
            self._rounded[quotient] = None
            if self._open(quotient, _ONE, parts, error, 0):
                lo, hi = error
                whole = {atom: (2 * f + _ONE) // (2 * _ONE) for atom, f in parts.items()}
                for atom, factor in parts.items():
                    rest = factor - whole[atom] * _ONE
                    lo += rest * (atom.lo if rest > 0 else atom.hi)
                    hi += rest * (atom.hi if rest > 0 else atom.lo)
                if -(-lo // _ONE) == hi // _ONE:
                    self._rounded[quotient] = linear(whole, hi // _ONE)
        return self._rounded[quotient]

    def _open(
        self, atom: Atom, factor: int, parts: dict[Atom, int], error: list[int], depth: int
    ) -> bool:
        """Add factor times a quotient or remainder to `parts` and `error`. False if that fails."""
        y, m = dividend(atom), atom.detail
        if atom.kind is Kind.FLOOR:
            factor, inexact = divmod(factor, m)
            error[factor < 0] -= factor * (m - 1)
        else:
            inexact = factor * m % (self.q * _ONE)
        if inexact or depth > _DEEPEST:
            return False
        error[0] += factor * y.const
        error[1] += factor * y.const
        for inner, times in y.parts.items():
            if inner.kind is Kind.FLOOR:
                opens = self._round(inner) is None
            else:
                opens = inner.kind is Kind.MOD and not factor * times * inner.detail % (
                    self.q * _ONE
                )
            if not opens:
                parts[inner] = parts.get(inner, 0) + factor * times
            elif not self._open(inner, factor * times, parts, error, depth + 1):
                return False
        return True
