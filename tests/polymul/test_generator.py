"""The multipliers that mupq.gen.polymul writes, run on the simulator."""

import random
import struct

import pytest

from mupq.errors import MupqError, UsageError
from mupq.gen.polymul import assembly, formulas, levels
from mupq.gen.polymul import split as splits
from mupq.gen.polymul.split import KARATSUBA, TOOM3, TOOM4
from mupq.measure import multipliers as measure


def convolve(a, b):
    product = [0] * (len(a) + len(b))
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            product[i + j] += x * y
    return product


def check_random_rings(seed, count):
    draw = random.Random(seed)
    for _ in range(count):
        n, q = draw.randint(1, draw.choice([64, 1024])), 2 ** draw.randint(1, 16)
        measure.measure(n, q, draw.choice(splits.valid_splits(n, q)))


def test_plain_product_is_the_convolution():
    draw = random.Random(1)
    a, b = ([draw.choice([0xFFFF, draw.getrandbits(16)]) for _ in range(300)] for _ in range(2))
    assert measure.plain_product(a, b) == convolve(a, b)


@pytest.mark.parametrize("n", range(1, splits.LARGEST_KERNEL + 1))
def test_every_kernel(n):
    assert measure.measure(n, 2**16, ()).stack <= 96


def test_random_rings_and_splits():
    check_random_rings(seed=12, count=40)


@pytest.mark.parametrize("text", ["toom4,toom4,toom4", "toom3,toom3,toom3,toom3"])
def test_the_largest_n_with_no_bit_to_spare(text):
    split = splits.parse(text)
    assert measure.measure(1024, 2 ** (16 - splits.lost_bits(split)), split).cycles > 0


@pytest.mark.full
@pytest.mark.parametrize("first", range(1, 129, 16))
def test_every_n(first):
    draw = random.Random(first)
    for n in (n for start in range(first, 1025, 128) for n in range(start, start + 16)):
        split = draw.choice(splits.valid_splits(n, 2))
        measure.measure(n, 2 ** (16 - splits.lost_bits(split)), split)


@pytest.mark.parametrize("step", [TOOM3, TOOM4])
def test_a_toom_step_really_loses_its_bits(step, monkeypatch):
    monkeypatch.setattr(splits, "check", lambda *_: None)
    with pytest.raises(MupqError, match="is wrong for n = 48"):
        measure.measure(48, 2 ** (17 - step.lost_bits), (step,))


def test_a_wrong_formula_is_caught(monkeypatch):
    def swapped(*values):
        return formulas.toom3_interpolate(*values)[::-1]

    monkeypatch.setitem(levels.TOOM, TOOM3, (formulas.toom3_evaluate, swapped))
    with pytest.raises(MupqError, match="toom3 is wrong"):
        measure.measure(48, 2, (TOOM3,))


@pytest.mark.parametrize(("n", "q", "split", "published"), measure.PUBLISHED)
def test_the_published_figures_are_beaten(n, q, split, published):
    assert measure.measure(n, q, splits.parse(split)).cycles < published


def test_valid_splits_are_those_that_check_accepts():
    listed, everything = set(splits.valid_splits(150, 2**12)), [()]
    for split in everything:
        everything += [(*split, s) for s in (TOOM4, TOOM3, KARATSUBA) if len(split) < 6]
        if split in listed:
            splits.check(150, 2**12, split)
        else:
            with pytest.raises(UsageError):
                splits.check(150, 2**12, split)
    assert listed <= set(everything)


@pytest.mark.parametrize(("n", "depth"), [(24, 0), (45, 1), (192, 3)])
def test_exact_products_at_the_stated_bound(n, depth):
    bound, draw = (2**15 >> depth) - 1, random.Random(n)
    operands = [[bound] * n, [-bound] * n, [draw.randint(-bound, bound) for _ in range(n)]]
    with measure.load(assembly.exact_multiplier(n, depth, "exact")) as machine:
        r = machine.alloc(8 * n)
        for a, b in zip(operands, operands[1:] + operands[:1], strict=True):
            machine.call("exact", r, *(machine.alloc(struct.pack(f"<{n}h", *p)) for p in (a, b)))
            found = struct.unpack(f"<{2 * n - 1}I", machine.read(r, 8 * n - 4))
            assert list(found) == [x % 2**32 for x in convolve(a, b)[:-1]]
