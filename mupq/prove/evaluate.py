"""Terms on actual numbers: on every input, where there are few enough, or on chosen ones."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from math import prod
from typing import Any, NamedTuple, TypeAlias

from mupq.errors import MupqError
from mupq.jobs import checkpoint
from mupq.prove.forms import Atom, Kind, Value, cone

MOST_INPUTS = 1 << 26
_FEW_INPUTS = 1 << 16
_AT_ONCE = 1 << 14
_LEAVES = (Kind.INPUT, Kind.JUNK)

Sum: TypeAlias = tuple[int, tuple[tuple[int, int], ...]]
"""A constant, and the factors of earlier steps."""


class Step(NamedTuple):
    kind: Kind
    detail: Any
    """For an input, its interval."""
    args: tuple[Sum, ...]

    def uses(self) -> list[int]:
        return [n for _, parts in self.args for n, _ in parts]


Program: TypeAlias = tuple[Step, ...]
"""Its last step is the result. It does not name its inputs, so like terms have equal programs."""

_RULES: dict[Kind, Callable[..., Any]] = {
    Kind.SAME: lambda _, x: x,
    Kind.FLOOR: lambda m, x: x // m if m & m - 1 else x >> m.bit_length() - 1,
    Kind.MOD: lambda m, x: x - x // m * m if m & m - 1 else x & m - 1,
    Kind.PRODUCT: lambda _, x, y: x * y,
    Kind.IS_ZERO: lambda _, x: (x == 0) + x * 0,
    Kind.AND: lambda _, x, y: x & y,
    Kind.OR: lambda _, x, y: x | y,
    Kind.XOR: lambda _, x, y: x ^ y,
    Kind.CHI: lambda _, x, y, z: x ^ (~y & z),
    Kind.GATHER: lambda places, x: sum((x >> at & 1) << i for i, at in enumerate(places)),
}


def program(x: Value) -> tuple[list[Atom], Program]:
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


def _needed(steps: Program, wanted: Sequence[int], given: Sequence[int] = ()) -> list[int]:
    needed = set(wanted)
    for n in reversed(range(len(steps))):
        if n in needed and n not in given:
            needed.update(steps[n].uses())
    return sorted(needed)


def _run(steps: Program, order: Sequence[int], given: Mapping[int, Any]) -> dict[int, Any]:
    """On integers, or on arrays of them."""
    values = dict(given)
    for n in order:
        if n not in values:
            sums = []
            for const, parts in steps[n].args:
                terms = [values[at] if f == 1 else values[at] * f for at, f in parts]
                sums.append(sum(terms, const) if const or not terms else sum(terms[1:], terms[0]))
            values[n] = _RULES[steps[n].kind](steps[n].detail, *sums)
    return values


def _once(atoms: Sequence[Atom], steps: Program, choose: Callable[[Atom], int]) -> int:
    given = {n: choose(atom) for n, atom in enumerate(atoms) if atom.kind in _LEAVES}
    return int(_run(steps, range(len(steps)), given)[len(atoms)])


def value_of(x: Value, choose: Callable[[Atom], int]) -> int:
    return _once(*program(x), choose)


def example(x: Value, is_wrong: Callable[[int], bool]) -> int | None:
    """A wrong value that x takes on one of a few seeded inputs, many of them extreme."""
    atoms, steps = program(x)
    if any(atom.kind is Kind.DIFFERS for atom in atoms):
        return None
    draw = random.Random(0)
    ways = (lambda a: draw.randint(a.lo, a.hi), lambda a: draw.choice((a.lo, a.hi)))
    trials = range(min(256, 1 + 30_000 // len(steps)))
    values = (_once(atoms, steps, ways[n % 2]) for n in trials)
    return next((value for value in values if is_wrong(value)), None)


def _merged(steps: Program, spans: Sequence[tuple[int, int]]) -> Program:
    """Where an input u only ever occurs in u + k v, let that sum be the input. The new program
    takes every value that the old one did, and perhaps more."""
    for u in (n for n in range(len(steps)) if steps[n].kind is Kind.INPUT):
        sums = [dict(parts) for step in steps for _, parts in step.args if u in dict(parts)]
        for v in [n for n in sums[0] if n != u] if sums else ():
            k = sums[0][v] // sums[0][u]
            if k and all(parts.get(v) == k * parts[u] for parts in sums):

                def without(x: Sum, u: int = u, v: int = v) -> Sum:
                    return x[0], tuple(p for p in x[1] if p[0] != v or u not in dict(x[1]))

                new = [step._replace(args=tuple(map(without, step.args))) for step in steps]
                ends = sorted(k * end for end in spans[v])
                widened = steps[u].detail[0] + ends[0], steps[u].detail[1] + ends[1]
                new[u] = Step(Kind.INPUT, widened, ())
                return _merged(tuple(new), [*spans[:u], widened, *spans[u + 1 :]])
    kept = {n: at for at, n in enumerate(_needed(steps, [len(steps) - 1]))}
    return tuple(
        steps[n]._replace(
            args=tuple((c, tuple((kept[m], f) for m, f in parts)) for c, parts in steps[n].args)
        )
        for n in kept
    )


def _fits_64_bits(steps: Program) -> bool:
    sizes: list[int] = []
    for kind, detail, args in steps:
        sums = [abs(const) + sum(abs(f) * sizes[n] for n, f in parts) for const, parts in args]
        if kind is Kind.INPUT:
            size = max(map(abs, detail))
        elif kind in (Kind.FLOOR, Kind.MOD):
            size = detail if kind is Kind.MOD else sums[0] // detail + 1
            sums.append(detail)
        elif kind is Kind.GATHER:
            size = 1 << len(detail)
        else:
            size = (
                1 if kind is Kind.IS_ZERO else prod(sums) if kind is Kind.PRODUCT else 2 * max(sums)
            )
        if max(size, *sums, 0) >> 62:
            return False
        sizes.append(size + 1)
    return True


@cache
def _numpy() -> Any:
    try:
        import numpy  # slow to import, and most commands never need it
    except ImportError:
        raise MupqError("proofs need numpy: run tools/setup.sh, or pip install numpy") from None
    return numpy


def _digits(sizes: Sequence[int]) -> Iterator[list[Any]]:
    """Every combination of numbers below these sizes, many at a time."""
    total = prod(sizes)
    for start in range(0, total, _AT_ONCE):
        checkpoint()
        number = _numpy().arange(start, min(start + _AT_ONCE, total), dtype="int64")
        digits = []
        for size in sizes[:-1]:
            above = number // size
            digits.append(number - above * size)
            number = above
        yield [*digits, number]


def _outcomes(steps: Program, source: int, shown: Sequence[int], kind: str) -> Any:
    """The different values that the steps `shown` take together, as one input runs through its
    interval. None if they are many."""
    (lo, hi), order = steps[source].detail, _needed(steps, shown)
    seen: set[tuple[int, ...]] = set()
    for (digit,) in _digits([hi - lo + 1]):
        values = _run(steps, order, {source: digit.astype(kind) + lo})
        table = _numpy().stack([values[n] for n in shown])
        changes = (table[:, 1:] != table[:, :-1]).any(axis=0)
        seen.update(map(tuple, [table[:, 0].tolist(), *table[:, 1:][:, changes].T.tolist()]))
        if len(seen) > _FEW_INPUTS:
            return None
    return _numpy().array(sorted(seen), dtype=kind).T


@cache
def _extremes(steps: Program) -> tuple[int, int] | None:
    small = _fits_64_bits(steps)
    kind, most = ("int64", MOST_INPUTS) if small else ("object", MOST_INPUTS >> 6)
    ranges = {n: step.detail for n, step in enumerate(steps) if step.kind is Kind.INPUT}
    sizes = {n: hi - lo + 1 for n, (lo, hi) in ranges.items()}
    if not sizes or max(sizes.values()) > most:
        return None

    # An input that meets the others only through a few values need only run through those.
    tables: dict[int, tuple[list[int], Any]] = {}
    if prod(sizes.values()) > most:
        sources: list[set[int]] = []
        for n, step in enumerate(steps):
            sources.append({n} & sizes.keys() | {s for m in step.uses() for s in sources[m]})
        met = {m for n, step in enumerate(steps) if len(sources[n]) > 1 for m in step.uses()}
        for source in sizes:
            shown = sorted(m for m in met if sources[m] == {source})
            if source not in shown and (table := _outcomes(steps, source, shown, kind)) is not None:
                tables[source], sizes[source] = (shown, table), table.shape[1]
        if prod(sizes.values()) > most:
            return None

    last, ends = len(steps) - 1, []
    order = _needed(steps, [last], [n for shown, _ in tables.values() for n in shown])
    for digits in _digits(list(sizes.values())):
        given: dict[int, Any] = {}
        for source, digit in zip(sizes, digits, strict=True):
            if source in tables:
                given.update(zip(tables[source][0], tables[source][1][:, digit], strict=True))
            else:
                given[source] = digit.astype(kind, copy=False) + ranges[source][0]
        results = _run(steps, order, given)[last]
        ends += [int(results.min()), int(results.max())]
    return min(ends), max(ends)


def extremes(x: Value) -> tuple[int, int] | None:
    """An interval that holds x, from trying every input. None if there are too many."""
    if isinstance(x, int):
        return x, x
    atoms, steps = program(x)
    if any(atom.kind is Kind.DIFFERS for atom in atoms):
        return None
    return _merged_extremes(steps, tuple((atom.lo, atom.hi) for atom in atoms))


@cache
def _merged_extremes(steps: Program, spans: tuple[tuple[int, int], ...]) -> tuple[int, int] | None:
    count = prod(step.detail[1] - step.detail[0] + 1 for step in steps if step.kind is Kind.INPUT)
    return _extremes(steps if count <= MOST_INPUTS else _merged(steps, spans))


def exact_extremes(x: Value) -> tuple[int, ...]:
    """The least and greatest value that x really takes, or nothing if that is not quick to find."""
    atoms, steps = program(x)
    count = prod(atom.hi - atom.lo + 1 for atom in atoms if atom.kind in _LEAVES)
    if count > MOST_INPUTS or any(atom.kind is Kind.DIFFERS for atom in atoms):
        return ()
    return _extremes(steps) or ()
