"""A term modulo q, as a polynomial in the inputs. A remainder that does not go away by rounding
stays a variable of its own, which may yet cancel."""

from math import gcd
from typing import TypeAlias

from mupq.prove.forms import Atom, Kind, Value
from mupq.prove.ranges import dividend
from mupq.prove.rounding import rounded
from mupq.prove.terms import mod

Polynomial: TypeAlias = dict[tuple[int, ...], int]
"""The factor of each product of atoms, which are given by their serial numbers."""


class Residues:
    def __init__(self, q: int) -> None:
        self.q = q
        self._known: dict[Atom, Polynomial] = {}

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
            if found := rounded(atom, self.q):
                return self.of(found.residue)
            if gcd(atom.detail, self.q) == 1:
                y, m = dividend(atom), atom.detail
                return self.of((y - mod(y, m)) * pow(m, -1, self.q))
        return {(atom.serial,): 1}


class Leftovers(Residues):
    """Takes every input as 0, to see quickly whether any remainder is left in a residue."""

    def _of_atom(self, atom: Atom) -> Polynomial:
        if atom.kind is Kind.PRODUCT:
            return {(atom.serial,): 1} if any(map(self.has_any, atom.args)) else {}
        return {} if atom.kind is Kind.INPUT else super()._of_atom(atom)

    def has_any(self, x: Value) -> bool:
        return any(self.of(x))
