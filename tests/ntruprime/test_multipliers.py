"""Every multiplier against schoolbook, and each stage at the bound that the one before promises."""

import itertools
import random
import runpy

import pytest

from mupq.paths import ROOT
from tests.ntruprime.plain import MODULUS, as_small, pack_small, values
from tests.support.calls import Loose
from tests.support.values import as_bytes

PUBLISHED = {"m4fgoods": 159_176, "m4frader": 152_177, "m4fmixed": 185_010, "m4ftoom": 223_871}
FASTEST = [f"ntrulpr{p}/m4fspeed" for p in MODULUS]
MODULO_Q = [*FASTEST, "ntrulpr761/m4frader", "ntrulpr761/m4fmixed"]
Field = runpy.run_path(str(ROOT / "crypto_kem/ntruprime/m4/gen/lanes.py"))["Field"]


def operands(ring):
    """All ones gives the largest integer product. Runs of one sign as long as a row of any
    transform give the largest sums down its columns."""
    draw, p = random.Random(ring.p), ring.p
    signs = [[1] * p, [-1] * p, ring.monomial(0), ring.monomial(p - 1), [0] * p]
    for run in (1, 2, 66, 90, 108, 126, 132, 162):
        signs.append([(-1) ** (i // run) for i in range(p)])
    for a, f in itertools.product(signs[:4], repeat=2):
        yield [ring.half * x for x in a], f
    for sign in signs[4:]:
        yield [ring.half * x for x in sign], sign
    for _ in range(2):
        yield ([draw.choice((-size, size)) for _ in range(p)] for size in (ring.half, 1))
        yield ([draw.randint(-size, size) for _ in range(p)] for size in (ring.half, 1))


def multiply(code, a, f):
    factor = code.call("rq_prepare", as_bytes([], size=code.factor_bytes), as_small(f))
    cycles = code.result.cycles
    product = values(code.call("rq_multiply", code.poly(a), factor), code.ring.p)
    return product, cycles + code.result.cycles


@pytest.mark.parametrize("name", [*FASTEST, *(f"ntrulpr761/{name}" for name in PUBLISHED)])
def test_equals_schoolbook(code_of, name):
    code = code_of(name)
    for a, f in operands(code.ring):
        assert multiply(code, a, f)[0] == code.ring.multiply(a, f)


@pytest.mark.parametrize("name", PUBLISHED)
def test_within_the_published_cycles(code_of, name):
    assert multiply(code_of(f"ntrulpr761/{name}"), [0] * 761, [0] * 761)[1] <= PUBLISHED[name]


@pytest.mark.parametrize("name", FASTEST)
def test_leading_terms(code_of, name):
    code = code_of(name)
    for a, f in operands(code.ring):
        workspace = as_bytes(a, size=code.poly_bytes + code.factor_bytes)
        terms = values(code.call("rq_multiply_leading", workspace, Loose(pack_small(f))), 256)
        assert [code.ring.centred(x) for x in terms] == code.ring.multiply(a, f)[:256]


def extremes(count, bound):
    draw = random.Random(bound)
    yield from ([sign * bound] * count for sign in (1, -1))
    for run in (1, 2, 6, 10, 14, 18, 22, 54):
        signs = [draw.choice((-bound, bound)) for _ in range(count)]
        yield [signs[i // run] for i in range(count)]


@pytest.mark.parametrize("name", MODULO_Q)
def test_transforms_keep_their_bounds(code_of, name):
    code = code_of(name)
    ring, count = code.ring, code.poly_bytes // 2
    for a in extremes(count, ring.half):
        transform = values(code.call("ntt_forward", as_bytes(a)), count)
        assert max(map(abs, transform)) <= Field(ring.q).transformed


@pytest.mark.parametrize("name", MODULO_Q)
def test_point_products_at_their_bounds(code_of, name):
    code = code_of(name)
    ring, count = code.ring, code.poly_bytes // 2
    most = Field(ring.q).transformed
    for a, t in zip(extremes(count, most), extremes(count, ring.half), strict=True):
        large, reduced = (
            values(code.call("ntt_multiply", as_bytes(x), as_bytes(t)), count)
            for x in (a, [ring.centred(x) for x in a])
        )
        assert max(map(abs, large)) <= Field(ring.q).loose
        assert all((x - y) % ring.q == 0 for x, y in zip(large, reduced, strict=True))


@pytest.mark.parametrize("name", MODULO_Q)
def test_inverse_transforms_at_their_bounds(code_of, name):
    code = code_of(name)
    ring = code.ring
    for a in extremes(code.poly_bytes // 2, Field(ring.q).loose):
        large, reduced = (
            values(code.call("ntt_inverse", as_bytes(x)), ring.p + 1)
            for x in (a, [ring.centred(x) for x in a])
        )
        assert large == reduced


DENOMINATORS = {1: -6, -1: 18, 2: 72, -2: -120}


def toom_operands(ring):
    """By part: the largest sums in evaluation, and then the largest product at each point. There
    the general operand's reduced value is q/2 throughout, and the small one's is greatest."""
    for signs in itertools.product((1, -1), repeat=4):
        yield [ring.half * sign for sign in signs], signs
    for (point, denominator), sign in itertools.product(DENOMINATORS.items(), (1, -1)):
        first = ring.centred(sign * ring.half * denominator)
        yield [first, 0, 0, 0], [1 if point**i > 0 else -1 for i in range(4)]


def test_toom_at_its_bounds_and_with_its_stack_wiped(code_of):
    code = code_of("ntrulpr761/m4ftoom")
    for by_part in toom_operands(code.ring):
        a, f = ([parts[i // 192] for i in range(761)] for parts in by_part)
        assert multiply(code, a, f)[0] == code.ring.multiply(a, f)
        depth = code.result.stack
        assert not any(code.machine.read(code.machine.stack_top - depth, depth))
