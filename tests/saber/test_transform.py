"""The last factor of the inverse transform has no contract. It gives the true coefficients."""

import random
import runpy

import pytest

from mupq.paths import ROOT
from tests.support.calls import Rig
from tests.support.values import as_bytes, centred, pack

FOLDER = ROOT / "crypto_kem/saber/m4"
BOUNDS = runpy.run_path(str(FOLDER / "contracts.py"))
M = BOUNDS["M"]
LARGEST_COEFFICIENT = 3 * 256 * 4096 * 4


def test_the_last_product_is_exact():
    assert LARGEST_COEFFICIENT / M + BOUNDS["INVERTED"] / 2**33 < 0.5
    assert all(n * 256 * 4096 * s <= LARGEST_COEFFICIENT for n, s in ((2, 5), (3, 4), (4, 3)))
    words = runpy.run_path(str(FOLDER / "gen_twiddles.py"))["TABLES"]["untwist"]
    for w, scaled in zip(words[::2], words[1::2], strict=True):
        assert 2 * abs(centred(scaled, 2**32) * M - (w << 32)) <= M


def transform(coefficients):
    """The residues modulo each x^4 - zeta."""
    zetas = [BOUNDS["zeta"](6, block) for block in range(64)]
    powers = [[pow(zeta, j, M) for j in range(64)] for zeta in zetas]
    return [
        sum(c * z for c, z in zip(coefficients[i::4], row, strict=True)) % M
        for row in powers
        for i in range(4)
    ]


@pytest.fixture(scope="module")
def rig(library):
    return Rig(library("firesaber/m4fspeed"))


@pytest.mark.parametrize("pattern", ["positive", "negative", "mixed"])
def test_the_inverse_of_the_largest_sums(rig, pattern):
    """Each value is the residue nearest to its bound, and so is each true coefficient."""
    draw, bound = random.Random(3), BOUNDS["MOST_PRODUCTS"] * BOUNDS["PRODUCT"]
    signs = {"positive": [1], "negative": [-1], "mixed": [1, -1]}[pattern]
    c = [draw.choice([1, -1]) * (LARGEST_COEFFICIENT - draw.randrange(9000)) for _ in range(256)]
    values = []
    for x in transform([x * pow(2, -32, M) for x in c]):
        sign = draw.choice(signs)
        values.append(sign * (bound - (bound - sign * x) % M))
    found = rig.call("finish_round", bytes(320), as_bytes(values, "i"))
    assert found == pack([(x + 4) >> 3 for x in c], 10)
