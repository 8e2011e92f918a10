"""The shared macros, on every 16-bit input, and the helpers that make their twiddles."""

import random

import pytest

from mupq.gen import ntt
from tests.support.values import as_bytes, as_values, centred

MODULI = [3329, 3457, 7681, 12289]
EVERY_VALUE = range(-(2**15), 2**15)
CHUNK = 8192


def apply(program, q, name, c, a, b):
    """Run a macro with the constant c on the lanes a[i] and b[i]; returns the new a and b."""
    m = program(sources=["tests/modq/rig.S"], keep=[name], defines={"Q": q})
    lanes = [x for i in range(0, len(a), 2) for x in (*a[i : i + 2], *b[i : i + 2])]
    start, result = m.alloc(2 * CHUNK), []
    for at in range(0, len(lanes), CHUNK):
        m.write(start, as_bytes(lanes[at : at + CHUNK]))
        m.call(name, start, start + 2 * CHUNK, ntt.plantard(c, q))
        result += as_values(m.read(start, 2 * CHUNK))
    return [
        [x for i in range(first, len(result), 4) for x in result[i : i + 2]] for first in (0, 2)
    ]


def hardest_constant(q):
    """The constant whose word is rounded furthest."""
    return max(range(q), key=lambda c: abs(ntt.plantard(c, q) * q - (c << 32)))


@pytest.mark.parametrize(
    ("q", "prefix"), [*((q, "") for q in MODULI), (3329, "joint_"), (3457, "joint_")]
)
def test_products(program, q, prefix):
    shift = (q * q + q) >> 16 if prefix else 0
    c, b = hardest_constant(q), list(EVERY_VALUE)
    a = random.Random(q).sample(b, len(b))

    def check(results, values):
        assert [r % q for r in results] == [c * x % q for x in values]
        assert max(abs(r + shift) for r in results) <= q // 2 + bool(prefix)

    sums, differences = apply(program, q, f"{prefix}ct_butterfly", c, a, b)
    check([centred(s - x, 2**16) for s, x in zip(sums, a, strict=True)], b)
    check([centred(x - d, 2**16) for d, x in zip(differences, a, strict=True)], b)

    sums, products = apply(program, q, f"{prefix}gs_butterfly", c, a, b)
    assert sums == [centred(x + y, 2**16) for x, y in zip(a, b, strict=True)]
    check(products, [centred(x - y, 2**16) for x, y in zip(a, b, strict=True)])

    check(apply(program, q, f"{prefix}sum_of_products", c, b, b)[0], [2 * x for x in b])


@pytest.mark.parametrize("q", MODULI)
def test_freeze(program, q):
    c, b = hardest_constant(q), list(EVERY_VALUE)
    assert apply(program, q, "freeze", c, b, b)[1] == [c * x % q for x in b]


@pytest.mark.parametrize("q", MODULI)
def test_reduce_word(program, q):
    words = [-(2**31), 2**31 - 1, *random.Random(q).sample(range(-(2**31), 2**31), 4094)]
    lanes = [half for x in words for half in (centred(x, 2**16), x >> 16)]
    for x, r in zip(words, apply(program, q, "reduce", 1, lanes, lanes)[1][::2], strict=True):
        assert r % q == x % q
        assert abs(r) <= q / 2 + abs(x) * q / 2**33


def test_twiddle_tree_holds_square_roots():
    tree = ntt.twiddle_tree(17, 7, 3329)
    assert tree[1] ** 2 % 3329 == 3328
    for node in range(1, 64):
        assert (tree[2 * node] ** 2 - tree[node]) % 3329 == 0
        assert (tree[2 * node + 1] ** 2 + tree[node]) % 3329 == 0
    assert ntt.depth_first(2, 3) == [2, 4, 8, 9, 5, 10, 11]


def test_bad_table_entries_are_refused():
    with pytest.raises(ValueError, match="order 512"):
        ntt.twiddle_tree(17, 8, 3329)
    with pytest.raises(ValueError, match="16 bits"):
        ntt.halves(0, 2**16)
