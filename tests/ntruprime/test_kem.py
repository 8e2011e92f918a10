"""What known answers do not reach: retries, wrong weights, and bits at their thresholds."""

import itertools
import random

import pytest

from tests.ntruprime import plain
from tests.ntruprime.plain import MODULUS, Ring, pack_small
from tests.support.values import as_bytes, pack

WEIGHT = {653: 288, 761: 286, 857: 322}
LPRIME = {653: (252, 2031, 290), 761: (250, 2007, 287), 857: (281, 2265, 324)}  # w, tau2, tau3
BOTH = ["ref", "m4fspeed"]


def smallest_factor(p):
    """Of x^p - x - 1 modulo 3: its gcd with x^(3^d) - x, for the factor's degree d."""
    power = Ring(p).monomial(1)
    for _ in range({653: 3, 761: 19, 857: 25}[p]):
        power = [x % 3 for x in plain.fold([c for x in power for c in (x, 0, 0)], p)]
    a, b = [2, 2, *[0] * (p - 2), 1], [(x - (i == 1)) % 3 for i, x in enumerate(power)]
    while any(b):
        while not b[-1]:
            b.pop()
        while len(a) >= len(b):
            scale = a.pop() * b[-1]
            for i, x in enumerate(b[:-1], len(a) + 1 - len(b)):
                a[i] = (a[i] - scale * x) % 3
        a, b = b, a
    assert 1 < len(a) < p
    return [(x + 1) % 3 - 1 for x in a]


def coins_for(g, p):
    return as_bytes([(x + 1) * 0x18000000 for x in [*g, *[0] * (p - len(g))]], "I")


@pytest.mark.parametrize(
    "name",
    [
        "sntrup653/ref",
        *(f"sntrup{p}/m4fspeed" for p in MODULUS),
        *(f"sntrup761/m4f{name}" for name in ("goods", "rader", "mixed", "toom")),
    ],
)
def test_a_g_with_no_inverse_is_drawn_again(kem, name):
    scheme, p = kem(name), int(name[6:9])
    coins = coins_for([1, 1, 0, -1, 1], p) + random.Random(p).randbytes(5 * p)
    rejected = coins_for(smallest_factor(p), p) + coins_for([], p)
    assert scheme.keypair(rejected + coins) == scheme.keypair(coins)


@pytest.mark.parametrize("implementation", BOTH)
@pytest.mark.parametrize("p", MODULUS)
def test_a_wrong_weight_gives_the_fixed_message(code_of, p, implementation):
    """With f = 1 and 1/g = 1, a ciphertext term of size just above q/6 is a term of r."""
    code, w, draw = code_of(f"sntrup{p}/{implementation}"), WEIGHT[p], random.Random(p)
    ring = code.ring
    for weight in (0, w - 1, w, w + 1, w + 256, p):
        r = [draw.choice((-1, 1)) * (i < weight) for i in range(p)]
        draw.shuffle(r)
        body = plain.encode([ring.half // 3 - 400 * x for x in r], [ring.q // 3 + 1] * p)
        expected = pack_small(r if weight == w else [int(i < w) for i in range(p)])
        secret = 2 * pack_small(ring.monomial(0))
        assert code.call("pke_decrypt", bytes(len(expected)), body, secret, bytes(4)) == expected


@pytest.mark.parametrize("implementation", BOTH)
@pytest.mark.parametrize("p", MODULUS)
def test_lprime_bits_beside_their_thresholds(code_of, p, implementation):
    code, (w, tau2, tau3) = code_of(f"ntrulpr{p}/{implementation}"), LPRIME[p]
    ring = code.ring
    cases = list(itertools.product(range(16), (0, ring.half), range(-4, 4)))
    levels = [tau3 * top - tau2 + 4 * w + 1 for top, _, _ in cases]
    digits = [
        (ring.centred(level - edge + 3 * k) + ring.half) // 3
        for level, (_, edge, k) in zip(levels, cases, strict=True)
    ]
    body = plain.encode(digits + [0] * (p - 256), [ring.q // 3 + 1] * p)
    body += pack([top for top, _, _ in cases], 4)
    message = code.call("pke_decrypt", bytes(32), body, pack_small(ring.monomial(0)), bytes(4))
    sums = [ring.centred(x - 3 * d + ring.half) for x, d in zip(levels, digits, strict=True)]
    assert {0, -1, ring.half, -ring.half} <= set(sums)
    assert int.from_bytes(message, "little") == sum((x < 0) << j for j, x in enumerate(sums))
