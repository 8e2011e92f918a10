"""NTRU Prime's Toom-Cook multiplier, which is built on the generator's parts."""

import random
import struct

import pytest

from mupq.measure.multipliers import plain_product

P, Q, HALF = 761, 4591, 2295
PADDED, PART, FACTOR_BYTES, PRODUCT_BYTES = 768, 192, 4 * 672, 4 * 2784
PUBLISHED = 223_871
DENOMINATORS = {1: -6, -1: 18, 2: 72, -2: -120}


def expected(a, f):
    c = plain_product([x % Q for x in a], [x % Q for x in f])
    for k in range(2 * P - 1, P - 1, -1):
        c[k - P] += c[k]
        c[k - P + 1] += c[k]
    return [(x + HALF) % Q - HALF for x in c[:P]]


@pytest.fixture(scope="module")
def multiply(library):
    machine = library("ntrulpr761/m4ftoom")
    sizes = {"a": PRODUCT_BYTES, "factor": FACTOR_BYTES, "f": PADDED}
    at = {name: machine.alloc(size) for name, size in sizes.items()}
    for name, size in sizes.items():
        machine.guard(at[name], size, name)

    def run(a, f):
        machine.write(at["a"], struct.pack(f"<{P}h", *a).ljust(PRODUCT_BYTES, b"\x7f"))
        machine.write(at["f"], struct.pack(f"<{P}b", *f).ljust(PADDED, b"\0"))
        cycles = machine.call("rq_prepare", at["factor"], at["f"]).cycles
        call = machine.call("rq_multiply", at["a"], at["factor"])
        assert not any(machine.read(machine.stack_top - call.stack, call.stack))
        return list(struct.unpack(f"<{P}h", machine.read(at["a"], 2 * P))), cycles + call.cycles

    return run


def by_part(values):
    return [values[i // PART] for i in range(P)]


def test_random_operands_within_the_published_cycles(multiply):
    draw = random.Random(7)
    for _ in range(10):
        a, f = ([draw.randint(-size, size) for _ in range(P)] for size in (HALF, 1))
        product, cycles = multiply(a, f)
        assert product == expected(a, f)
        assert cycles <= PUBLISHED


@pytest.mark.parametrize("signs", range(16))
def test_the_largest_sums_in_evaluation(multiply, signs):
    pattern = [1 - 2 * (signs >> i & 1) for i in range(4)]
    a, f = by_part([HALF * sign for sign in pattern]), by_part(pattern)
    assert multiply(a, f)[0] == expected(a, f)


@pytest.mark.parametrize("point", DENOMINATORS)
@pytest.mark.parametrize("sign", [1, -1])
def test_the_largest_product_at_each_point(multiply, point, sign):
    """The general operand's reduced value is q/2 throughout, and the small one's is greatest."""
    a = by_part([(sign * HALF * DENOMINATORS[point] + HALF) % Q - HALF, 0, 0, 0])
    f = by_part([1 if point**i > 0 else -1 for i in range(4)])
    assert multiply(a, f)[0] == expected(a, f)
