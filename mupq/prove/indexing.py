"""Unknowns with few values, in addresses and in the comparisons that end loops."""

from collections.abc import Sequence
from functools import reduce

from mupq.prove.core import Core
from mupq.prove.forms import Atom, Kind, Term, Value, junk
from mupq.prove.memory import Region
from mupq.prove.narrowing import Facts
from mupq.prove.shapes import hull
from mupq.prove.states import Keeper
from mupq.prove.words import Word

MOST_CASES = 128
"""A counter or an index with more values is not tried value by value."""
MOST_PLACES = 4096
_ACCESSES = ("LDR", "LDRH", "LDRSH", "LDRB", "LDRSB", "STR", "STRH", "STRB")


def index_in(x: Value, most: int) -> Atom | None:
    """The one unknown with few values in x, which may also have a base address."""
    if isinstance(x, int) or len(x.parts) > 2:
        return None
    atoms = [atom for atom in x.parts if atom.hi - atom.lo < most]
    return atoms[0] if len(atoms) == 1 else None


def pointer_index(arguments: Sequence[Word]) -> Atom | None:
    """One in an address that is passed. A length that goes with it must keep in step."""
    pointers = [x for x in arguments if isinstance(x, Term) and len(x.parts) == 2]
    return next(filter(None, (index_in(x, MOST_CASES) for x in pointers)), None)


def lesser_counter(condition: Value, facts: Facts) -> Atom | None:
    """Of two that a branch has just put in order, the lesser. Shapes would not keep that order."""
    for atom in condition.parts if isinstance(condition, Term) else ():
        gap = atom.args[0] if atom.kind is Kind.FLOOR else 0
        if isinstance(gap, Term) and sorted(gap.parts.values()) == [-1, 1]:
            is_positive = facts.of(gap)[0] // atom.detail > gap.lo // atom.detail
            lesser = next(a for a, factor in gap.parts.items() if (factor < 0) == is_positive)
            lo, hi = facts.of_atom(lesser)
            return lesser if hi - lo < MOST_CASES else None
    return None


def step_anywhere(core: Core, keeper: Keeper, pointer: Value) -> bool:
    """Run a load, which gives what any of its places may hold, or a store, which may change each.
    False if it is no such instruction, or the places are not known."""
    i, shape = core.code.at(core.pc, core.itstate), keeper.shape(pointer, 4)
    if i.op not in _ACCESSES or not shape:
        return False
    (base, offsets), size, writing = shape.as_addresses(), i.length, i.op.startswith("STR")
    if not 1 < len(offsets) <= MOST_PLACES or offsets.step < size:
        return False
    region, first = core.place(i, base + offsets[0], writing)
    for other in (offsets[1], offsets[-1]):
        core.place(i, base + other, writing)
    places = range(first, first + offsets[-1] - offsets[0] + 1, offsets.step)
    held = [keeper.shape_at(region, at, size) for at in places]
    core.window = window = Region("", 0, size, 1, True)
    if any_one := reduce(hull, held):
        window.replace(range(size), any_one.cells)
    core.step()
    stored = keeper.shape_at(window, 0, size)
    for at, old in zip(places, held, strict=True) if writing else ():
        if region and (new := hull(old, stored)) is not old:
            region.store(at, size, new.value() if new else junk("any value"), core.address)
    return True
