"""Terms as they are on just those inputs for which some sums lie in a range.

Each sum gets a new unknown with that range, and one of its inputs is written in terms of it. For
any such input, give each new unknown the value of its sum: then every new term equals its old one.
So what holds for all values of the unknowns holds for all such inputs."""

from collections.abc import Callable, Sequence

from mupq.prove.forms import Atom, Kind, Value, cone, key, span, unknown
from mupq.prove.terms import bitwise, floor, mod

_CUTS: dict[Kind, Callable[[Value, int], Value]] = {Kind.FLOOR: floor, Kind.MOD: mod}


def confined(terms: Sequence[Value], sums: Sequence[Value], lo: int, hi: int) -> list[Value]:
    """A sum with no input of its own to solve for teaches nothing."""
    if lo > hi:
        raise ValueError("`provided` has an empty range")
    new: dict[Atom, Value] = {}
    for y in sums:
        for atom, factor in () if isinstance(y, int) else y.parts.items():
            if atom.kind is Kind.INPUT and abs(factor) == 1 and atom not in new:
                new[atom] = atom.term + (unknown(("confined", key(y)), lo, hi) - y) * factor
                break

    def rewritten(x: Value) -> Value:
        if isinstance(x, int):
            return x
        return x.const + sum(new.get(atom, atom.term) * f for atom, f in x.parts.items())

    for atom in cone(terms):
        args = list(map(rewritten, atom.args))
        if list(map(key, args)) == list(map(key, atom.args)):
            continue
        if atom.kind is Kind.SAME:
            new[atom] = args[0]
        elif atom.kind in _CUTS:
            new[atom] = _CUTS[atom.kind](args[0], atom.detail)
        elif atom.kind in (Kind.AND, Kind.OR, Kind.XOR) and min(span(x)[0] for x in args) >= 0:
            new[atom] = bitwise(atom.kind, *args)
    return list(map(rewritten, terms))
