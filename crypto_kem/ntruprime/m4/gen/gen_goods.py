"""gen_goods.py: the transform of goods.c, on 32-bit words modulo the prime 6984193.

Good's map sends x^i to y^(i mod 512) w^(i mod 3), which gives three transforms of length 512. Each
takes three passes of three layers. Term i never leaves word i: the map only decides in which order
the eight words of a butterfly are read, and the three transforms have one order each.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from dft import root_of_unity
from lanes import barrett_bound
from sets import MODULUS

from mupq.gen.ir import WORD_MAX, Block, Value, constant, require
from mupq.gen.ntt import centred, plantard
from mupq.gen.routine import Pointer, Routine
from mupq.gen.text import print_functions

P = 761
Q = MODULUS[P]
PRIME = 6984193
LENGTH, POINTS = 1536, 512
ROOT = root_of_unity(POINTS, PRIME)
COLUMNS = LENGTH // 8  # the stride of the first pass
FRONT = LENGTH  # bytes of coefficients in front of the words: p halfwords, or all the diagonals
UNREDUCED = 2**25  # products up to this are left as they are


class Twiddle(NamedTuple):
    w: Value
    ratio: Value  # round(2^32 w / PRIME)


def encode(w: int) -> list[int]:
    return [centred(w, PRIME), plantard(w, PRIME)]


def twiddles(z: int, root: int) -> list[int]:
    """Those that evaluate eight terms at z root^j, as a heap: each is a square root of the one
    above it, or of minus that."""
    return [z**4, z**2, (z * root) ** 2, z, z * root**2, z * root, z * root**3]


class Words:
    def __init__(self) -> None:
        self.block = Block()

    def fixed(self, w: int) -> Twiddle | None:
        """None stands for 1."""
        return None if w % PRIME == 1 else Twiddle(*map(constant, encode(w)))

    def from_table(self) -> list[Twiddle | None]:
        table = self.block.table
        return [Twiddle(table(i, PRIME // 2), table(i + 1)) for i in range(0, 14, 2)]

    def product(self, b: Value, t: Twiddle, plus: Value | None = None) -> Value:
        """The quotient by the prime is estimated from b alone, and is off by at most b / 2^33."""
        op = self.block.op
        total = op("mla", b, t.w, plus) if plus else op("mul", b, t.w)
        if b.bound * t.w.bound <= UNREDUCED:
            return total
        bound = PRIME // 2 + 1 + (int(b.bound) * PRIME >> 33) + (plus.bound if plus else 0)
        require(bound, WORD_MAX, "a sum")
        return op("mls", op("smmulr", b, t.ratio), constant(PRIME), total, bound=bound)

    def butterfly(self, a: Value | None, b: Value | None, t: Twiddle | None) -> list[Value]:
        """a + t b and a - t b. None stands for 0, which at most one of a and b is."""
        op = self.block.op
        if b is None:
            return [a, a] if a else []
        if a is None:
            b = self.product(b, t) if t else b
            return [b, op("rsb.w", b, "#0")]
        if t is None:
            return [op("add.w", a, b), op("sub.w", a, b)]
        total = self.product(b, t, a)
        return [total, op("rsb.w", total, a, "lsl #1", bound=total.bound)]

    def eight(self, xs: Sequence[Value | None], ts: Sequence[Twiddle | None]) -> list[Value]:
        """Three layers, depth first. Output j is the value at z root^j."""

        def split(terms: Sequence[Value | None], node: int) -> list[Value]:
            half = len(terms) // 2
            pairs = [self.butterfly(terms[k], terms[k + half], ts[node - 1]) for k in range(half)]
            if half == 1:
                return pairs[0]
            sides = [split(side, 2 * node + i) for i, side in enumerate(zip(*pairs, strict=True))]
            return [y for pair in zip(*sides, strict=True) for y in pair]

        return split(xs, 1)

    def exact(self, x: Value, modulus: int, largest: int) -> Value:
        """The centred residue, which is known to be at most `largest`."""
        require(barrett_bound(int(x.bound), modulus), modulus - 1 - largest, "a centred residue")
        quotient = self.block.op("smmulr", x, constant(plantard(1, modulus)))
        return self.block.op("mls", quotient, constant(modulus), x, bound=largest)


def places(stride: int, third: int) -> list[int]:
    """The words of a butterfly in one of the three transforms, by rising power of y."""
    words = [third * stride // 3 + v * stride for v in range(8)]
    return sorted(words, key=lambda word: word // (stride // 3) % 8)


def far(word: int) -> tuple[str, int]:
    """An offset reaches 4 KB, so r2 points to the second half of the words."""
    return ("r0", 4 * word) if word < LENGTH // 2 else ("r2", 4 * word - 2 * LENGTH)


def far_pointers(size: int) -> list[Pointer]:
    """r0 and r2 for the words, and r1 for the coefficients of `size` bytes in front of them."""
    return [
        Pointer(0, 4, FRONT),
        Pointer(0, size, register="r1"),
        Pointer(0, 4, FRONT + 2 * LENGTH, "r2"),
    ]


def first_pass(name: str, size: int, terms: int, bound: int) -> tuple[Routine, int]:
    """From `terms` coefficients of `size` bytes. The others are zero."""
    routine, code, bounds = Routine(name, 1), Words(), []
    ts = [code.fixed(w) for w in twiddles(1, pow(ROOT, POINTS // 8, PRIME))]
    suffix = {1: "sb", 2: "sh"}[size]
    for third in range(3):
        words = places(COLUMNS, third)
        xs = [code.block.load("r1", size * i, suffix, bound=bound) for i in words]
        ys = code.eight([x if i < terms else None for i, x in zip(words, xs, strict=True)], ts)
        for i, y in zip(sorted(words), ys, strict=True):
            code.block.store(*far(i), y)
            bounds.append(y.bound)
    routine.loop("first pass", code.block, far_pointers(size), COLUMNS // 3)
    return routine, int(max(bounds))


def inner_pass(
    routine: Routine, stride: int, bound: int, z: Callable[[int, int], int] | None, sign: int
) -> int:
    """z(group, column) is the exponent that twists a butterfly. sign is -1 for the inverse."""
    code, bounds, root = Words(), [], pow(ROOT, sign * POINTS // 8, PRIME)
    ts = code.from_table() if z else [code.fixed(w) for w in twiddles(1, root)]
    for third in range(3):
        words = places(stride, third)
        inputs, outputs = (words, sorted(words))[::sign]
        ys = code.eight([code.block.load("r0", 4 * i, bound=bound) for i in inputs], ts)
        for i, y in zip(outputs, ys, strict=True):
            code.block.store("r0", 4 * i, y)
            bounds.append(y.bound)
    columns = stride // 3
    passes = [divmod(i, columns) for i in range(POINTS // 8)]
    entries = [table_entry(sign * z(*at), root) for at in passes] if z else []
    step = 4 * (8 * stride - columns + 1)
    leaps = [step if column == columns - 1 else 4 for _, column in passes] if columns > 1 else []
    pointers = [Pointer(0, step, FRONT)]
    routine.loop(f"stride {stride}", code.block, pointers, len(passes), entries, leaps)
    return int(max(bounds))


def table_entry(exponent: int, root: int) -> list[int]:
    return [word for w in twiddles(pow(ROOT, exponent, PRIME), root) for word in encode(w)]


def last_pass(routine: Routine, bound: int) -> None:
    """It gives the first half of the terms, as centred residues modulo q.

    A row of the matrix has one entry of size 1 and p - 1 of size 2. So a term is below half the
    prime, and its centred residue is the term itself.
    """
    code, root = Words(), pow(ROOT, -POINTS // 8, PRIME)
    largest = (2 * P - 1) * (Q // 2)
    ts = code.from_table()
    unscale = Twiddle(*map(constant, encode(2**32 * pow(POINTS, -1, PRIME))))
    for third in range(3):
        words = places(COLUMNS, third)
        ys = code.eight([code.block.load(*far(i), bound=bound) for i in sorted(words)], ts)
        for i, y in zip(words, ys, strict=True):
            if i < LENGTH // 2:
                term = code.exact(code.product(y, unscale), PRIME, largest)
                code.block.store("r1", 2 * i, code.exact(term, Q, Q // 2), "h")
    entries = [table_entry(-column, root) for column in range(COLUMNS // 3)]
    routine.loop("last pass", code.block, far_pointers(2), len(entries), entries)


def main() -> None:
    big, big_bound = first_pass("goods_first", 2, LENGTH // 2, Q // 2)
    small, small_bound = first_pass("goods_first_small", 1, LENGTH, 2)
    rest = Routine("goods_rest", 1)
    bound = inner_pass(rest, 24, max(big_bound, small_bound), lambda group, _: 8 * group, 1)
    bound = inner_pass(rest, 3, bound, lambda group, _: group // 8 + group % 8 * 8, 1)

    require(bound, 2**27, "a transform")
    bound = (3 * bound**2 >> 32) + PRIME // 2 + 1  # after Montgomery's reduction, in goods_points.S
    inverse = Routine("ntt_inverse", 1)
    bound = inner_pass(inverse, 3, bound, None, -1)
    last_pass(inverse, inner_pass(inverse, 24, bound, lambda _, column: 8 * column, -1))
    print_functions(big, small, rest, inverse)


if __name__ == "__main__":
    main()
