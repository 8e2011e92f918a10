"""The Knuth-Yao sampler and its tables against a walk of one bit at a time."""

import hashlib
import io
import math
import random
import struct
from collections import Counter

import pytest

from tests.ringlwe.model import COLUMNS, DRAW
from tests.support.values import as_bytes

UNFINISHED = 64


def table(device, symbol, length):
    return device.machine.read(device.machine.image.symbol(symbol), length)


@pytest.fixture
def rows(ref, params):
    data = table(ref, "matrix", 14 * params.rows)
    assert hashlib.sha256(data).hexdigest() == params.matrix_sha256
    return [int.from_bytes(data[i : i + 14], "big") for i in range(0, len(data), 14)]


def walk(rows, bits, first_column=0, distance=0):
    """(magnitude, level) where the bits end the walk, or else (None, the distance left)."""
    for column, bit in enumerate(bits, first_column):
        distance = 2 * distance + bit
        for row in reversed(range(len(rows))):
            distance -= rows[row] >> (COLUMNS - 1 - column) & 1
            if distance == -1:
                return row, column + 1
    return None, distance


def low_bits(value, count):
    return [value >> i & 1 for i in range(count)]


def test_every_lookup_entry_is_the_walk(tuned, rows, params):
    distances = set()
    for index, entry in enumerate(struct.unpack("512b", table(tuned, "levels_1_to_8", 512))):
        magnitude, distance = walk(rows, low_bits(index, 8))
        if magnitude is None:
            distances.add(distance)
            assert entry == UNFINISHED + distance
        else:
            assert entry == (-magnitude if index >> 8 else magnitude)
    assert 32 * len(distances) == {256: 224, 512: 288}[params.n]
    for index, entry in enumerate(table(tuned, "levels_9_to_13", 32 * len(distances))):
        magnitude, distance = walk(rows, low_bits(index, 5), 8, index >> 5)
        assert entry == (UNFINISHED + distance if magnitude is None else magnitude)


def test_deep_columns_are_the_matrix_without_zero_words(tuned, rows):
    expected = []
    for column in range(13, COLUMNS):
        mask = sum((value >> (COLUMNS - 1 - column) & 1) << row for row, value in enumerate(rows))
        expected += [1 << 31 | mask >> 31] * (mask >> 31 != 0) + [mask % 2**31]
    assert all(word % 2**31 for word in expected)
    assert table(tuned, "deep_columns", 4 * len(expected)) == as_bytes(expected, "I")


def every_walk(rows):
    """(bits, magnitude) for each leaf of the tree, and for each walk that no column ends."""
    open_walks = [[]]  # in order of distance
    for column in range(COLUMNS):
        ones = [r for r in reversed(range(len(rows))) if rows[r] >> (COLUMNS - 1 - column) & 1]
        longer = [[*bits, bit] for bits in open_walks for bit in (0, 1)]
        yield from zip(longer, ones, strict=False)
        open_walks = longer[len(ones) :]
    yield from ((bits, 0) for bits in open_walks)


@pytest.mark.parametrize("which", ["ref", "tuned"])
def test_every_possible_walk_in_every_neighbourhood(request, which, rows, params):
    device, rng = request.getfixturevalue(which), random.Random(2)
    walks = list(every_walk(rows))
    assert sum(len(bits) > 13 for bits, _ in walks) > 1900
    if which == "tuned":
        # Mix in many short walks, so that long ones come first, second and twice in a pair.
        walks += 200 * [item for item in walks if len(item[0]) <= 13 and rng.random() < 0.3]
    walks += rng.choices(walks, k=-len(walks) % params.n)
    rng.shuffle(walks)
    for start in range(0, len(walks), params.n):
        stream, expected = [], []
        for bits, magnitude in walks[start : start + params.n]:
            unused = (8 if len(bits) <= 8 else 13) - len(bits)
            sign = rng.getrandbits(1)
            stream += [*bits, *(rng.getrandbits(1) for _ in range(unused)), sign]
            expected.append(-magnitude if sign else magnitude)
        number = int("".join(map(str, reversed(stream))), 2)
        source = io.BytesIO(number.to_bytes(len(stream) // 8 + 1 + DRAW, "little"))
        device.random = source.read
        assert device.noise() == expected
        assert source.tell() == DRAW * math.ceil(len(stream) / (8 * DRAW))


def test_same_samples_from_the_same_bits(ref, tuned):
    for _ in range(5):
        assert tuned.noise() == ref.noise()


def chi_square_excess(device, rows):
    """How many standard deviations the statistic of a million samples lies above its mean."""
    counts = Counter()
    for _ in range(2**20 // device.params.n):
        counts.update(device.noise())
    edge = 19  # each bin, the two tails included, expects at least 20 samples
    seen, expected = Counter(), Counter()
    for value in range(1 - len(rows), len(rows)):
        cell = max(-edge, min(edge, value))
        seen[cell] += counts[value]
        expected[cell] += 2**20 * rows[abs(value)] / 2**COLUMNS / (2 if value else 1)
    assert sum(seen.values()) == 2**20
    statistic = sum((seen[cell] - mean) ** 2 / mean for cell, mean in expected.items())
    return (statistic - 2 * edge) / math.sqrt(4 * edge)


def test_a_million_samples_are_gaussian(tuned, rows):
    assert abs(chi_square_excess(tuned, rows)) < 3


def test_one_damaged_entry_shows_in_a_million_samples(tuned, rows):
    entries = table(tuned, "levels_1_to_8", 256)
    tuned.machine.write(tuned.machine.image.symbol("levels_1_to_8") + entries.index(9), b"\x0a")
    assert chi_square_excess(tuned, rows) > 10
