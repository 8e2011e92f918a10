"""gen_multiply.py N UNROLL: print poly_multiply, as a Toeplitz matrix times a vector.

Toom-4 and three levels of Karatsuba leave 7 * 27 schoolbook products of w words. Each split is
one sweep over the data. All arithmetic is modulo 2^16, so no bound has to hold.
"""

import sys
from collections.abc import Iterable, Iterator
from itertools import pairwise

import splits
from leaf import Term, by_columns, by_rows, leaf
from splits import Window, at, word

from mupq.gen.ir import Value, load, on_demand, store
from mupq.gen.registers import allocate
from mupq.gen.spill import Space
from mupq.gen.text import print_functions

LEAD = 64  # the pointer to a starts this far back, so that no offset is negative
LEAF_ORDERS: dict[int, Iterable[Term]] = {  # by w: the fastest tiles in the model
    8: by_rows(8, (4, 4)),
    11: by_columns(11, (6, 6), 1),
    13: by_rows(13, (3, 3, 3, 4)),
}

# All 14 registers hold data, so what must last waits in FP registers.
RETURN, VECTOR, END, STRIDES, A, B = (f"s{i}" for i in range(6))


def sweep(words: int, frame: int, goals: Iterable[Value], copies: int = 1) -> Iterator[str]:
    """Reach the goals on successive words, with r0 from sp + frame, and r1 from where it is."""
    code = allocate(on_demand(goals), Space(reserved=("r0", "r1"), first_slot=None), words)
    body = [line.replace("]", " + \\at]") for line in code.lines]
    yield from (f"addw r0, sp, #{frame}", f"addw r2, r1, #{4 * words}", f"vmov {END}, r2")
    yield from (*code.setup, "1:")
    yield from (".irp at, " + ", ".join(str(4 * i) for i in range(copies)), *body, ".endr")
    yield from (f"add.w {pointer}, {pointer}, #{4 * copies}" for pointer in ("r0", "r1"))
    yield from (f"vmov r2, {END}", "teq r1, r2", "bne.w 1b")


def karatsuba(w: int) -> Iterator[str]:
    """Multiply the 8w words at r0 by the matrix at r1, in place.

    The frame holds the leaves' matrices, then as far on again their vectors. The leaves run in
    order of address, and sp moves up to each, so they need no pointer; what it passes is dead.
    A result replaces the block before its vector. The vectors reach into the caller's frame, whose
    first 16 blocks are overwritten once the matrix has been read."""
    unit, root = 4 * w, Window((), 8)
    vectors = dict(splits.karatsuba_vectors(root, [word("r1", unit * i) for i in range(8)]))
    blocks = sorted({Window(x.distances, x.centre - i) for x in vectors for i in (0, 1)})
    start = {x: blocks.index(x) - 1 for x in vectors}
    starts, results = sorted(start.values()), len(blocks)
    frame = unit * (results + starts[-1] + 2 - 16)

    yield from ("local_function toeplitz_karatsuba", f"vmov {RETURN}, {VECTOR}, lr, r0")
    yield f"subw sp, sp, #{frame}"
    block = splits.karatsuba_matrices([word("r1", unit * i) for i in range(16)])
    in_turn = sorted(blocks, key=lambda x: x.centre)
    yield from sweep(w, 0, (store(at("r0", unit * blocks.index(x)), block(x)) for x in in_turn))
    yield f"vmov r1, {VECTOR}"
    stores = (store(at("r0", unit * (start[x] + 1)), value) for x, value in vectors.items())
    yield from sweep(w, unit * results, stores)

    # For each leaf, a bit says whether sp then moves two blocks rather than one.
    gaps = [b - a - 1 for a, b in pairwise(starts)]
    assert set(gaps) == {0, 1}
    strides = sum(bit << i for i, bit in enumerate([*gaps, 0, 1]))
    yield from (f"movw r0, #{strides & 0xFFFF}", f"movt r0, #{strides >> 16}", ".balign 4", "1:")
    yield f"vmov {STRIDES}, r0"
    terms = list(LEAF_ORDERS[w])
    goals = leaf(w, terms, 0, unit * (results + 1), unit * results)
    yield from allocate(on_demand(goals), Space(first_slot=None)).lines
    yield from (f"vmov r0, {STRIDES}", "lsrs r0, #1", "it cs", f"addcs sp, #{unit}")
    yield from (f"add sp, #{unit}", "cmp.w r0, #1", "bne.w 1b")
    yield f"subw sp, sp, #{unit * (starts[-1] + 1)}"

    yield f"vmov r1, {VECTOR}"
    rows = splits.karatsuba_combine(root, 8, lambda x: word("r0", unit * start[x]))
    by_need = sorted(range(8), key=lambda i: f"{i:03b}"[::-1])
    yield from sweep(w, unit * results, (store(at("r1", unit * i), rows[i]) for i in by_need))
    yield from (f"addw sp, sp, #{frame}", f"vmov r0, {RETURN}", "bx r0")
    yield "endfunction toeplitz_karatsuba"


def toom(n: int, w: int, copies: int) -> Iterator[str]:
    """The frame has seven quarters for matrices, which come in two batches, and three for vectors.
    The other four vectors stay in b. Each product replaces its vector."""
    quarter = 32 * w
    frame = 10 * quarter
    zero, infinity = at("r1", 3 * quarter), at("r1", 0)
    others = [at("r1", quarter * i) for i in (1, 2)] + [at("r0", quarter * i) for i in range(3)]
    one, minus_one, two, minus_two, half = others

    yield from ("function poly_multiply", "push.w {r4-r11, lr}", f"sub.w sp, sp, #{frame}")
    yield from (f"sub.w r1, r1, #{LEAD}", f"vmov {A}, {B}, r1, r0", "mov.w r1, r0", "mov.w r2, #0")
    yield f"strh.w r2, [r1, #{2 * n}]"
    yield from (f"str.w r2, [r1, #{i}]" for i in range(2 * n + 2, 4 * quarter, 4))
    vectors = splits.toom_vectors([word("r1", quarter * i) for i in range(4)])
    yield from sweep(8 * w, 7 * quarter, map(store, others, vectors), copies)

    # Modulo x^n - 1 the matrix's entry k < 0 is a[n + k]. Those beyond n either way are garbage,
    # which meets only the zeros after b, or rows that are not wanted.
    u = [word("r1", LEAD + quarter * i + (2 * n if i < 0 else 0)) for i in range(-4, 4)]
    for matrices, products in (
        (splits.toom_matrices_first(u), {0: two, 2: minus_two, 4: zero, 5: infinity}),
        (splits.toom_matrices_second(u), {0: one, 2: minus_one, 4: half}),
    ):
        yield f"vmov r1, {A}"
        stores = [store(at("r0", quarter * i), x) for i, x in enumerate(matrices)]
        yield from sweep(8 * w, 0, stores, copies)
        for i, vector in products.items():
            if vector.base == "r0":
                yield f"addw r0, sp, #{7 * quarter + vector.offset}"
            else:
                yield from (f"vmov r0, {B}", f"addw r0, r0, #{vector.offset}")
            yield from (f"addw r1, sp, #{quarter * i}", "bl toeplitz_karatsuba")

    yield f"vmov r1, {B}"
    first, last, *inner = (load(x, packed=True) for x in (zero, infinity, *others))
    rows = splits.toom_combine(first, last, inner)
    stores = [store(at("r1", quarter * i), row) for i, row in enumerate(rows)]
    yield from sweep(8 * w, 7 * quarter, [*rows, *stores], copies)
    yield from (f"add.w sp, sp, #{frame}", "pop {r4-r11, pc}", "endfunction poly_multiply")


def main() -> None:
    n, unroll = map(int, sys.argv[1:])
    w = -(-n // 64)
    print_functions(karatsuba(w), toom(n, w, 8 if unroll else 2))


if __name__ == "__main__":
    main()
