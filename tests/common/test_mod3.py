"""Arithmetic modulo 3 on the simulator, against Python's integers."""

import random

import pytest

from tests.support.calls import Rig
from tests.support.values import as_bytes, as_values, centred, convolve

NTRU = [509, 677, 701, 821]
PRIME = [653, 761, 857]
FULLEST = [32 * m - 3 for m in (16, 21, 22, 24, 26, 27)]  # no padding: bytes reach their bounds
SIZES = sorted({2, 3, 4, 5, 6, 510, 511, *NTRU, *PRIME, *FULLEST})


def prime_product(a, b):
    p, full = len(a), convolve(a, b, 3)
    return [centred(full[i] + full[p + i] + (full[p + i - 1] if i else 0), 3) for i in range(p)]


def cyclic_product(a, b):
    n, full = len(a), convolve(a, b, 3)
    return [centred(full[i] + full[n + i], 3) for i in range(n)]


def ternary(rng, n):
    return rng.choices((-1, 0, 1), k=n)


@pytest.fixture(scope="module")
def machine(program):
    return program(
        sources=["tests/common/mod3_rig.c"],
        keep=["multiply", "multiply_cyclic", "mod3_invert", "invert_cyclic"],
    )


def call(machine, function, *inputs, offset=1, in_place=False):
    """The function's value and its output, with every buffer guarded."""
    machine.free_all()
    rig, n = Rig(machine, offset), len(inputs[0])
    buffers = [rig.put(as_bytes(poly, "b")) for poly in inputs]
    out = buffers[0] if in_place else rig.put(bytes(n))
    return machine.call(function, out, *buffers, n), as_values(machine.read(out, n), "b")


def extremes(n):
    """Constant stretches of every length that the splits subtract, which drive sums furthest."""
    m = next(size for size in FULLEST if size >= n) // 32 + 1
    yield from ([1] * n, [-1] * n, [0] * n)
    for stretch in (4 * m, 8 * m, 16 * m):
        for values in ((1, 0), (-1, 1)):
            yield [values[i // stretch % 2] for i in range(n)]


@pytest.mark.parametrize("n", SIZES)
@pytest.mark.parametrize(
    ("function", "expected"), [("multiply", prime_product), ("multiply_cyclic", cyclic_product)]
)
def test_products(machine, function, expected, n):
    rng, times = random.Random(n), set()
    inputs = [*extremes(n), ternary(rng, n), ternary(rng, n)]
    for a in inputs:
        for b in inputs if n in FULLEST else inputs[-1:]:
            result, product = call(machine, function, a, b)
            assert product == expected(a, b)
            times.add(result.cycles)
    assert len(times) == 1
    for offset in range(4):
        a, b = ternary(rng, n), ternary(rng, n)
        assert call(machine, function, a, b, offset=offset, in_place=True)[1] == expected(a, b)


def monomial(n, degree):
    return [int(i == degree) for i in range(n)]


@pytest.mark.parametrize("p", PRIME)
def test_inverse(machine, p):
    """Sparse and short inputs push delta to its limits. None here shares the modulus's factors."""
    rng, times = random.Random(p), set()
    inputs = [monomial(p, degree) for degree in (0, 1, 63, 64, p // 2, p - 2, p - 1)]
    inputs += [[1] * p, [1, -1] + [0] * (p - 2), *(ternary(rng, p) for _ in range(4))]
    for a in inputs:
        result, inverse = call(machine, "mod3_invert", a, in_place=True)
        assert result.value == 1
        assert prime_product(a, inverse) == monomial(p, 0)
        times.add(result.cycles)
    result, _ = call(machine, "mod3_invert", [0] * p)
    assert (result.value, {result.cycles}) == (0, times)


def coprime_to_modulus(a):
    f, g = [-1, -1] + [0] * (len(a) - 2) + [1], list(a)
    while any(g):
        while not g[-1]:
            g.pop()
        while len(f) >= len(g):
            c, shift = f[-1] * g[-1], len(f) - len(g)
            f = f[:shift] + [
                centred(x - c * y, 3) for x, y in zip(f[shift:-1], g[:-1], strict=True)
            ]
        f, g = g, f
    return len(f) == 1


def test_invertibility_agrees_with_euclid_at_every_alignment_of_the_batches(machine):
    rng, answers = random.Random(3), set()
    for p in range(2, 131):
        for a in (ternary(rng, p) for _ in range(3)):
            result, inverse = call(machine, "mod3_invert", a)
            assert result.value == coprime_to_modulus(a)
            assert not result.value or prime_product(a, inverse) == monomial(p, 0)
            answers.add(result.value)
    assert answers == {0, 1}


@pytest.mark.parametrize("n", [5, 7, 17, *NTRU])
def test_cyclic_inverse(machine, n):
    rng, times = random.Random(n), set()
    for a in [monomial(n, 0), monomial(n, n - 1), *(ternary(rng, n) for _ in range(6)), [1] * n]:
        result, inverse = call(machine, "invert_cyclic", a, in_place=True)
        product = cyclic_product(a, inverse)
        expected = monomial(n, 0) if len(set(a)) > 1 else [0] * n
        assert [centred(c - product[-1], 3) for c in product] == expected
        times.add(result.cycles)
    assert len(times) == 1
