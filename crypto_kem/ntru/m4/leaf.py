"""The schoolbook Toeplitz product of 2w coefficients, with all operands at offsets from sp.

With words T[i] = (t[2i], t[2i+1]) and V[j] likewise, row 2k + 1 is the sum of the crossed dual
products of T[k - j] and V[j]. Row 2k is the sum of the straight dual products of T[k - j] and
(v[2j], v[2j-1]), for j from 0 to w: the first and last of those words are half empty.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from splits import at, word

from mupq.gen.ir import Value, op, store

Term = tuple[int, int, int]
"""A row, a word of v, and the number of the pass that regroups that word."""


def by_columns(w: int, widths: Sequence[int], newest: int) -> Iterator[Term]:
    """Keep some words of v, and slide along t: down the odd rows, then up the even ones.
    The word of t that a row brings in is used first if `newest` is 1, and last if it is -1."""
    for first, end in pairwise([0, *accumulate(widths)]):
        for k in range(w):
            yield from ((2 * k + 1, j, 0) for j in range(first, min(end, w))[::newest])
        for k in reversed(range(w)):
            yield from ((2 * k, j, 0) for j in range(first, end)[::-newest])


def by_rows(w: int, heights: Sequence[int]) -> Iterator[Term]:
    """Keep some pairs of sums, and slide along t and v."""
    for first, end in pairwise([0, *accumulate(heights)]):
        for j in range(w + 1):
            yield from ((2 * k, j, first) for k in range(first, end))
            if j < w:
                yield from ((2 * k + 1, j, first) for k in range(first, end))


def leaf(w: int, terms: Sequence[Term], matrix: int, vector: int, out: int) -> Iterator[Value]:
    t = {i: word("sp", matrix + 4 * (w + i)) for i in range(-w, w)}
    v = [word("sp", vector + 4 * j) for j in range(w)]
    regrouped: dict[tuple[int, int], Value] = {}
    sums: dict[int, Value] = {}
    last = {term[0]: term for term in terms}
    for row, j, turn in terms:
        if row % 2:
            start, add, factor = "smuadx", "smladx", v[j]
        elif j == 0:
            start, add, factor = "smulbb", "smlabb", v[0]
        elif j == w:
            start, add, factor = "smultt", "smlatt", v[-1]
        else:
            pair = op("pkhbt", v[j], v[j - 1])
            start, add, factor = "smuad", "smlad", regrouped.setdefault((j, turn), pair)
        home, factors = at("sp", out + 2 * row, "h"), (t[row // 2 - j], factor)
        if row in sums:
            sums[row] = op(add, *factors, sums[row], home=home)
        else:
            sums[row] = op(start, *factors, home=home)
        yield store(home, sums[row]) if last[row] == (row, j, turn) else sums[row]
