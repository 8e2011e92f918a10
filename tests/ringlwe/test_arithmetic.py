"""The tuned kernels against their definitions, at the bounds that m4/poly.h states."""

import itertools
import random

from tests.ringlwe.model import ntt
from tests.support.values import as_bytes, as_values, centred, unpack

LOOSE = 30720


def small_inputs(p):
    rng, bound = random.Random(3), p.half + 512
    yield [bound] * p.n
    yield [-bound] * p.n
    yield [rng.choice((-bound, bound)) for _ in range(p.n)]
    yield [rng.randint(-bound, bound) for _ in range(p.n)]


def worst_input(p, output, sign):
    """Every product on the way to this output is as large as can be, and of the same sign.

    Coefficient 2^k is multiplied once, in the layer that splits at 2^k, and then only added.
    """
    a = [sign * (p.half + 512)] + [0] * (p.n - 1)
    for k in range(p.n.bit_length() - 1):
        twiddle = pow(p.psi, (2 * output + 1) << k, p.q)
        a[1 << k] = (sign * p.half * pow(twiddle, -1, p.q) + p.half) % p.q - p.half
    return a


def test_forward_transform(tuned, ref, params):
    for a in small_inputs(params):
        expected = ntt(params, a)
        assert as_values(ref.call("poly_ntt", as_bytes(a))) == expected
        out = as_values(tuned.call("poly_ntt", tuned.blank(), as_bytes(a)))
        assert [x % params.q for x in out] == expected
        assert max(map(abs, out)) <= LOOSE


def test_forward_transform_where_every_sum_peaks(tuned, ref, params):
    for output, sign, shift in itertools.product((0, 77, params.n - 1), (1, -1), range(8)):
        a = worst_input(params, output, sign)
        # Also as the chain of a coefficient that a later pass multiplies or reduces.
        at = (0, 1, 2, 4, 6, 8, 12, 16)[shift]
        a = [0] * at + a[: params.n - at]
        out = as_values(tuned.call("poly_ntt", tuned.blank(), as_bytes(a)))
        assert [x % params.q for x in out] == as_values(ref.call("poly_ntt", as_bytes(a)))
        assert max(map(abs, out)) <= LOOSE


def test_three_transforms_at_once(tuned, params):
    inputs = [as_bytes(a) for a in small_inputs(params)][1:]
    apart = [tuned.call("poly_ntt", tuned.blank(), a) for a in inputs]
    assert tuned.call("poly_ntt3", tuned.blank(3), b"".join(inputs)) == b"".join(apart)


def test_inverse_transform(tuned, params):
    for hat in small_inputs(params):
        out = as_values(tuned.call("poly_inverse_ntt", tuned.blank(), as_bytes(hat)))
        assert ntt(params, out) == [x % params.q for x in hat]
        assert max(map(abs, out)) <= params.half


def test_products(tuned, params):
    rng, top, q = random.Random(4), 2**params.bits - 1, params.q
    for near in (0, 3, 300, top):
        a = [top - rng.randint(0, near) for _ in range(params.n)]
        b, c = ([rng.choice((1, -1)) * (LOOSE - rng.randint(0, near)) for _ in a] for _ in "bc")
        operands = [tuned.blank(), as_bytes(a), as_bytes(b), as_bytes(c)]
        sums = [(z + x * y) % q for x, y, z in zip(a, b, c, strict=True)]
        differences = [(z - x * y) % q for x, y, z in zip(a, b, c, strict=True)]
        assert as_values(tuned.call("poly_multiply_add", *operands)) == sums
        assert as_values(tuned.call("poly_multiply_subtract", *operands)) == differences
        small = as_values(tuned.call("poly_multiply_add_small", *operands))
        assert [x % q for x in small] == sums
        assert max(map(abs, small)) <= params.half + 512


def test_barrett_constant_is_as_close_as_the_bound_assumes(params):
    assert abs(params.q * round(2**32 / params.q) - 2**32) < 4096


def test_freeze_of_every_value(tuned, params):
    for start in range(-(2**15), 2**15, params.n):
        a = range(start, start + params.n)
        assert as_values(tuned.call("poly_freeze", as_bytes(a))) == [x % params.q for x in a]


def test_hard_decision_on_every_value(tuned, params):
    q, n = params.q, params.n
    for start in range(0, q, n):
        w = [(start + i) % q for i in range(n)]
        small = as_bytes([centred(x, q) for x in w])
        bits = tuned.call("poly_to_bits", bytes(n // 8), small)
        assert unpack(bits, 1) == [q < 4 * x < 3 * q for x in w]


def test_soft_decision_with_ties(tuned, ref, params):
    rng, h = random.Random(5), params.half
    for values in [range(-h, h + 1), (0, h, -h), (0, h // 2, -h // 2, h), (h // 2,)] * 3:
        w = rng.choices(values, k=params.n)
        message = bytes(params.n // 16)
        expected = ref.call("gather", message, as_bytes([x % params.q for x in w]))
        assert tuned.call("gather", message, as_bytes(w)) == expected
