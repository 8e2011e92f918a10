"""The passes of a mixed-radix transform modulo q, on words of two lanes.

A cyclic polynomial is cut into rows. One pass transforms down the columns, which leaves each row
as a residue of its own. Layers of radix 2 or 3 then split each row, in Cooley and Tukey's way, down
to points of a few words, where products are taken by schoolbook.

Each function adds a loop to a routine. It takes the bound of its input and returns that of its
output.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod

from dft import dft, root_of_unity
from lanes import ZERO, Field, Lanes, Pair

from mupq.gen.ir import LANE_MAX, Value
from mupq.gen.routine import Pointer, Routine

TILE = 3  # output words that a schoolbook product works on at once


@dataclass(frozen=True)
class Plan:
    field: Field
    primes: tuple[int, ...]  # whose product is the number of rows
    radices: tuple[int, ...]  # of the layers
    width: int  # words in a point
    unroll: bool = False

    @property
    def rows(self) -> int:
        return prod(self.primes)

    @property
    def points(self) -> int:
        return self.rows * prod(self.radices)

    @property
    def row_words(self) -> int:
        return prod(self.radices) * self.width

    @property
    def words(self) -> int:
        return self.points * self.width

    @cached_property
    def root(self) -> int:
        return root_of_unity(self.points, self.field.q)

    def constants(self, depth: int) -> list[int]:
        """After `depth` layers, each piece of memory is a residue modulo X - c. These are the c."""
        exponents = list(range(0, self.points, self.points // self.rows))
        for radix in self.radices[:depth]:
            exponents = [(e + j * self.points) // radix for e in exponents for j in range(radix)]
        return [pow(self.root, e, self.field.q) for e in exponents]


def largest_divisor(n: int, limit: int) -> int:
    return max(d for d in range(1, limit + 1) if n % d == 0)


def column_pass(
    routine: Routine, plan: Plan, bound: int, limit: int, powers: range, inverse: bool = False
) -> int:
    """Transform down the columns of argument 0, in place.

    The polynomial's rows stand for the given `powers`. The others are zero going forward, and not
    wanted coming back. Both save most if the powers are centred on 0.
    """
    code, q, everything = Lanes(plan.field), plan.field.q, range(plan.rows)
    inputs, outputs = (everything, powers) if inverse else (powers, everything)
    root = pow(plan.constants(0)[1], -1 if inverse else 1, q)
    primes = sorted(plan.primes, reverse=not inverse)  # the largest meets the zeros
    count, bounds = columns_at_once(plan), []
    for i in range(count):
        xs = [ZERO] * plan.rows
        for row, k in enumerate(inputs):
            xs[k] = code.load("r0", i + row * plan.row_words, bound)
        ys = dft(code, xs, root, primes)
        for row, k in enumerate(outputs):
            bounds.append(code.store("r0", i + row * plan.row_words, ys[k], limit))
    routine.loop("columns", code.block, [Pointer(0, 4 * count)], plan.row_words // count)
    return max(bounds)


def columns_at_once(plan: Plan) -> int:
    return largest_divisor(plan.row_words, 3) if plan.unroll else 1


@dataclass(frozen=True)
class Layer:
    """One layer of butterflies, from argument `source` to argument `target`."""

    plan: Plan
    depth: int
    source: int = 0
    target: int = 0

    def forward(self, routine: Routine, bound: int) -> int:
        """Output j is the sum of c_j^k x_k. The c_j^k add up to 0, which gives the last output."""

        def butterfly(code: Lanes, xs: list[Pair], words: list[list[Value]]) -> list[Pair]:
            terms = [code.dot_encoded(xs[1:], row) for row in words]
            return [*(code.add(xs[0], t) for t in terms), code.sub(xs[0], code.total(terms))]

        def weights(_: int, cs: list[int]) -> list[list[int]]:
            return [[c**k for k in range(1, len(cs))] for c in cs[:-1]]

        return self._loop(routine, butterfly, weights, bound, LANE_MAX)

    def forward_scaled(self, routine: Routine, bound: int, scales: Sequence[int]) -> int:
        """The same with each row times its scale, and every output reduced."""

        def butterfly(code: Lanes, xs: list[Pair], words: list[list[Value]]) -> list[Pair]:
            return [code.dot_encoded(xs, row) for row in words]

        def weights(row: int, cs: list[int]) -> list[list[int]]:
            return [[scales[row] * c**k for k in range(len(cs))] for c in cs]

        return self._loop(routine, butterfly, weights, bound, LANE_MAX)

    def inverse(self, routine: Routine, bound: int, limit: int, add: int | None = None) -> int:
        """Undo `forward`, but for a factor of the radix. With `add`, the bound of the target,
        the result is added to that."""

        def butterfly(code: Lanes, ys: list[Pair], words: list[list[Value]]) -> list[Pair]:
            differences = [code.sub(y, ys[-1]) for y in ys[:-1]]
            return [code.total(ys), *(code.dot_encoded(differences, row) for row in words)]

        def weights(_: int, cs: list[int]) -> list[list[int]]:
            return [[pow(c, -k, self.plan.field.q) for c in cs[:-1]] for k in range(1, len(cs))]

        return self._loop(routine, butterfly, weights, bound, limit, add)

    def _loop(
        self,
        routine: Routine,
        butterfly: Callable[[Lanes, list[Pair], list[list[Value]]], list[Pair]],
        weights: Callable[[int, list[int]], list[list[int]]],
        bound: int,
        limit: int,
        add: int | None = None,
    ) -> int:
        plan, code = self.plan, Lanes(self.plan.field)
        radix, stride = plan.radices[self.depth], prod(plan.radices[self.depth + 1 :]) * plan.width
        children = plan.constants(self.depth + 1)
        groups = [
            weights(i * plan.rows // len(children), children[i : i + radix])
            for i in range(0, len(children), radix)
        ]
        encoded = [[plan.field.encode(row) for row in group] for group in groups]

        # A table entry holds each word once, even if several sums use it.
        columns = [
            [tuple(group[j][k] for group in encoded) for k in range(len(row))]
            for j, row in enumerate(encoded[0])
        ]
        distinct = list(dict.fromkeys(column for row in columns for column in row))
        words = [[code.block.table(distinct.index(c)) for c in row] for row in columns]

        count, bounds = largest_divisor(stride, 27 if plan.unroll else 11), []
        source, target = f"r{self.source}", f"r{self.target}"
        for i in range(count):
            xs = [code.load(source, i + k * stride, bound) for k in range(radix)]
            for k, y in enumerate(butterfly(code, xs, words)):
                if add is not None:
                    y = code.reduce(y) if y.bound > limit else y
                    y = code.add(y, code.load(target, i + k * stride, add))
                bounds.append(code.store(target, i + k * stride, y, LANE_MAX if add else limit))

        repeats, step = stride // count, 4 * (count + (radix - 1) * stride)
        entries = [entry for entry in zip(*distinct, strict=True) for _ in range(repeats)]
        passes = len(entries) // routine.rows
        leaps = [step if (i + 1) % repeats == 0 else 4 * count for i in range(passes)]
        if len(set(leaps[:-1])) <= 1:
            step, leaps = leaps[0], []
        pointers = [Pointer(i, step) for i in sorted({self.source, self.target})]
        routine.loop(
            f"radix {radix}, stride {stride}", code.block, pointers, passes, entries, leaps
        )
        return max(bounds)


Taps = Callable[[int], Sequence[tuple[str, Value]]]


def convolve(code: Lanes, data: Sequence[Pair], taps: Taps, tap_bound: int) -> list[Pair]:
    """The product of two polynomials modulo X^n - c, where c is the table's entry.

    `taps(i)` gives, for each lane of the output, the word for X^i and how to multiply it with a
    word of data: "d" lane by lane, or "dx" crosswise.
    """
    n, wrap = len(data), [code.block.table(0)]
    terms = dict(enumerate(data)) | {k - n: code.dot_encoded([data[k]], wrap) for k in range(1, n)}
    bound = 2 * n * tap_bound * max(term.bound for term in terms.values())
    tiles, result = -(-n // TILE), []
    for tile in range(tiles):
        outputs = range(tile * n // tiles, (tile + 1) * n // tiles)
        sums: dict[tuple[int, int], Value] = {}
        for i in range(n):
            for lane, (how, tap) in enumerate(taps(i)):
                for k in reversed(outputs):
                    x = code.register(terms[k - i])
                    if i:
                        sums[k, lane] = code.block.op(f"smla{how}", tap, x, sums[k, lane])
                    else:
                        sums[k, lane] = code.block.op(f"smua{how}", tap, x)
        result += [code.pack([sums[k, 0], sums[k, 1]], bound) for k in outputs]
    return result


def point_loop(routine: Routine, plan: Plan, code: Lanes, outputs: Sequence[Pair]) -> int:
    """Store a point's outputs at argument 0, and do so for every point."""
    bounds = [code.store("r0", k, y) for k, y in enumerate(outputs)]
    entries = [plan.field.encode([c]) for c in plan.constants(len(plan.radices))]
    pointers = [Pointer(i, 4 * plan.width) for i in range(routine.arguments)]
    routine.loop("points", code.block, pointers, plan.points // routine.rows, entries)
    return max(bounds)
