"""Terms on actual numbers: on every input, where there are few enough, or on chosen ones."""

import random
from collections.abc import Callable, Sequence
from functools import cache
from math import prod
from typing import Any, NamedTuple, TypeAlias

from mupq.errors import MupqError
from mupq.jobs import checkpoint
from mupq.prove.forms import Atom, Kind, Value, cone

MOST_INPUTS = 1 << 25
_AT_ONCE = 1 << 15
_LEAVES = (Kind.INPUT, Kind.JUNK)

Sum: TypeAlias = tuple[int, tuple[tuple[int, int], ...]]
"""A constant, and the factors of earlier steps."""


class Step(NamedTuple):
    kind: Kind
    detail: Any
    args: tuple[Sum, ...]


_RULES: dict[Kind, Callable[..., Any]] = {
    Kind.SAME: lambda _, x: x,
    Kind.FLOOR: lambda m, x: x // m if m & m - 1 else x >> m.bit_length() - 1,
    Kind.MOD: lambda m, x: x % m if m & m - 1 else x & m - 1,
    Kind.PRODUCT: lambda _, x, y: x * y,
    Kind.IS_ZERO: lambda _, x: (x == 0) + x * 0,
    Kind.AND: lambda _, x, y: x & y,
    Kind.OR: lambda _, x, y: x | y,
    Kind.XOR: lambda _, x, y: x ^ y,
    Kind.CHI: lambda _, x, y, z: x ^ (~y & z),
    Kind.GATHER: lambda places, x: sum((x >> at & 1) << i for i, at in enumerate(places)),
}


def _program(x: Value) -> tuple[list[Atom], tuple[Step, ...]]:
    """The steps that compute x. They do not name its inputs, so like terms have equal steps."""
    atoms = cone([x])
    index = {atom: n for n, atom in enumerate(atoms)}

    def as_sum(y: Value) -> Sum:
        if isinstance(y, int):
            return y, ()
        return y.const, tuple([(index[atom], factor) for atom, factor in y.parts.items()])

    steps = [
        Step(Kind.INPUT, (atom.lo, atom.hi), ())
        if atom.kind in _LEAVES
        else Step(atom.kind, atom.detail, tuple(map(as_sum, atom.args)))
        for atom in atoms
    ]
    return atoms, (*steps, Step(Kind.SAME, None, (as_sum(x),)))


def _run(steps: Sequence[Step], inputs: Sequence[Any]) -> Any:
    """On integers, or on arrays of them."""
    values: list[Any] = []
    given = iter(inputs)
    for kind, detail, args in steps:
        sums = (sum((values[n] * factor for n, factor in parts), const) for const, parts in args)
        values.append(next(given) if kind is Kind.INPUT else _RULES[kind](detail, *sums))
    return values[-1]


def value_of(x: Value, choose: Callable[[Atom], int]) -> int:
    atoms, steps = _program(x)
    return int(_run(steps, [choose(atom) for atom in atoms if atom.kind in _LEAVES]))


def _fits_64_bits(steps: Sequence[Step], atoms: Sequence[Atom]) -> bool:
    sizes = [max(-atom.lo, atom.hi, 1) for atom in atoms]
    sums = [
        abs(const) + sum(abs(factor) * sizes[n] for n, factor in parts)
        for step in steps
        for const, parts in step.args
    ]
    divisors = [step.detail for step in steps if step.kind in (Kind.FLOOR, Kind.MOD)]
    return int(max(sizes + sums + divisors)) < 1 << 63


@cache
def _extremes(steps: tuple[Step, ...], small: bool) -> tuple[int, int]:
    try:
        import numpy  # slow to import, and most commands never need it
    except ImportError:
        raise MupqError("proofs need numpy: run tools/setup.sh, or pip install numpy") from None

    ranges = [step.detail for step in steps if step.kind is Kind.INPUT]
    total = prod(hi - lo + 1 for lo, hi in ranges)
    ends = []
    for start in range(0, total, _AT_ONCE):
        checkpoint()
        number = numpy.arange(start, min(start + _AT_ONCE, total), dtype=numpy.int64)
        inputs = []
        for lo, hi in ranges:
            above = number // (hi - lo + 1)
            digit, number = number - above * (hi - lo + 1), above
            inputs.append((digit if small else digit.astype(object)) + lo)
        results = _run(steps, inputs)
        ends += [int(results.min()), int(results.max())]
    return min(ends), max(ends)


def extremes(x: Value) -> tuple[int, int] | None:
    """The least and greatest value of x, from trying every input. None if there are too many."""
    if isinstance(x, int):
        return x, x
    atoms, steps = _program(x)
    count = prod(atom.hi - atom.lo + 1 for atom in atoms if atom.kind in _LEAVES)
    if count > MOST_INPUTS or any(atom.kind is Kind.DIFFERS for atom in atoms):
        return None
    return _extremes(steps, _fits_64_bits(steps, atoms))


def example(x: Value, is_wrong: Callable[[int], bool]) -> int | None:
    """A wrong value that x takes on one of a few seeded inputs, many of them extreme."""
    atoms, steps = _program(x)
    if any(atom.kind is Kind.DIFFERS for atom in atoms):
        return None
    draw = random.Random(0)
    for trial in range(min(256, 1 + 30_000 // len(steps))):
        inputs = [
            draw.choice((atom.lo, atom.hi)) if trial % 2 else draw.randint(atom.lo, atom.hi)
            for atom in atoms
            if atom.kind in _LEAVES
        ]
        if is_wrong(value := int(_run(steps, inputs))):
            return value
    return None
