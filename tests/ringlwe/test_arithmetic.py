"""What the quick proofs leave of the tuned kernels, at the bounds of m4/contracts.py."""

import random
import runpy

from mupq.paths import ROOT
from tests.ringlwe.model import ntt
from tests.support.values import as_bytes, as_values, centred, unpack

BOUNDS = runpy.run_path(str(ROOT / "crypto_kem/ringlwe/m4/contracts.py"))
LOOSE = BOUNDS["LOOSE"]


def test_transforms_agree(tuned, ref, params):
    """The reference has no contract, and the proof of three at once is not a quick one."""
    rng, bound = random.Random(3), BOUNDS["small"](params.q)
    inputs = [as_bytes(rng.choices((-bound, bound, 1, 77), k=params.n)) for _ in range(3)]
    expected = [x for a in inputs for x in as_values(ref.call("poly_ntt", a))]
    assert expected[: params.n] == ntt(params, as_values(inputs[0]))
    together = as_values(tuned.call("poly_ntt3", tuned.blank(3), b"".join(inputs)))
    assert [x % params.q for x in together] == expected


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
        assert max(map(abs, small)) <= BOUNDS["small"](q)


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
