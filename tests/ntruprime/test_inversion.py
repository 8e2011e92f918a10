"""The inversion modulo q, and its parts at the bound of 2q/3 that they promise each other."""

import random

import pytest

from tests.ntruprime.plain import MODULUS, pack_small, values
from tests.support.calls import Loose
from tests.support.values import as_bytes

ROW_WORDS = {653: 96, 761: 162, 857: 126}
STATE_BYTES = 12288


@pytest.fixture(params=MODULUS)
def code(request, code_of):
    return code_of(f"sntrup{request.param}/m4fspeed")


def test_inverse_times_operand_is_one(code):
    """Low degrees and long gaps take delta to its extremes, which random keys never do."""
    ring, draw = code.ring, random.Random(1)
    p, cycles = ring.p, set()
    fs = [ring.monomial(k) for k in (0, 1, p // 2, p - 1)] + [[1] * p, [-1] * p]
    fs += [[draw.randint(-1, 1) * (i < degree) for i in range(p)] for degree in (9, 155, 400, p)]
    fs.append([draw.choice((-1, 1)) * (i % 131 == 7) for i in range(p)])
    for f in fs:
        state = as_bytes([], size=STATE_BYTES)
        inverse = values(code.call("rq_invert_triple", state, Loose(pack_small(f))), p)
        assert max(map(abs, inverse)) <= ring.half
        assert ring.multiply(inverse, [3 * x for x in f]) == ring.monomial(0)
        cycles.add(code.result.cycles)
    assert len(cycles) == 1


def extremes(ring, count):
    draw, bound = random.Random(count), 2 * ring.q // 3
    yield from ([sign * bound] * count for sign in (1, -1))
    yield from ([draw.choice((-bound, bound)) for _ in range(count)] for _ in range(6))


def assert_loosely_equal(ring, found, expected):
    assert max(map(abs, found)) <= 2 * ring.q // 3
    assert all((x - y) % ring.q == 0 for x, y in zip(found, expected, strict=True))


@pytest.mark.parametrize("n", [1, 15, 16, 17, 50])
def test_filter(code, n):
    ring = code.ring
    lanes = 4 * (ROW_WORDS[ring.p] + 10)
    for x, taps in zip(extremes(ring, lanes), extremes(ring, 20), strict=True):
        out = values(code.call("hop_filter_up", as_bytes(x + x), as_bytes(taps), n), 2 * lanes)
        for row in (0, 1):
            expected = [
                sum(
                    taps[10 * row + 2 * t + lane] * x[2 * (i - t) + lane]
                    for t in range(min(i + 1, 5))
                    for lane in (0, 1)
                )
                for i in range(n)
            ]
            assert_loosely_equal(ring, out[lanes + 3 * row :: 2][:n], expected)


def test_hop(code):
    ring = code.ring
    for leading in extremes(ring, 10):
        large, reduced = (
            values(code.call("hop_matrix", bytes(40) + as_bytes([-1], "i"), as_bytes(x)), 20)
            for x in (leading, [ring.centred(x) for x in leading])
        )
        assert_loosely_equal(ring, large, reduced)


def test_a_row_of_a_jump(code):
    ring = code.ring
    count = 2 * ROW_WORDS[ring.p]
    room = bytes(2 * count)

    def apply(x):
        matrix = code.call("jump_forward", room, as_bytes(x), 1)
        return values(code.call("jump_apply", as_bytes(x), matrix, matrix, 1), count)

    for x in extremes(ring, count):
        reduced = [ring.centred(lane) for lane in x]
        assert_loosely_equal(ring, apply(x), apply(reduced))
        back = [code.call("jump_inverse", room, as_bytes(y), room, 1) for y in (x, reduced)]
        assert back[0] == back[1]
