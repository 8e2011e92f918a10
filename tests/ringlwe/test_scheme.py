"""The plain scheme, and what the known answers leave out of the KEM."""

import math
import random

import pytest

from tests.ringlwe.model import DRAW, ntt
from tests.support.values import as_values


def test_both_implementations_agree(ref, tuned, params):
    message = random.Random(6).randbytes(params.n // 8)
    transcripts = []
    for device in (ref, tuned):
        a = device.uniform(bytes(32))
        p, r2 = device.keypair(a)
        c = device.encrypt(message, a, p)
        transcripts.append((a, p, r2, c, device.decrypt(c, r2)))
    assert transcripts[0] == transcripts[1]
    assert transcripts[0][-1] == message


def test_keys_are_what_the_paper_defines(tuned, params):
    r1, r2 = (ntt(params, tuned.noise()) for _ in range(2))
    tuned.random = random.Random(1).randbytes
    a = tuned.uniform(bytes(32))
    p, secret = map(as_values, tuned.keypair(a))
    assert secret == r2
    assert p == [(x - y * z) % params.q for x, y, z in zip(r1, as_values(a), r2, strict=True)]


@pytest.mark.parametrize("expected", [60, pytest.param(600, marks=pytest.mark.full)])
def test_failure_rate(tuned, params, expected):
    """With a fresh key for each message, wrong bits are close to a Poisson count."""
    rng, wrong = random.Random(7), 0
    a = tuned.uniform(bytes(32))
    for _ in range(round(expected / params.bit_failure / params.n)):
        message = rng.randbytes(params.n // 8)
        p, r2 = tuned.keypair(a)
        received = tuned.decrypt(tuned.encrypt(message, a, p), r2)
        wrong += (int.from_bytes(message, "big") ^ int.from_bytes(received, "big")).bit_count()
    print(f"{wrong} wrong bits, {expected} expected")
    assert abs(wrong - expected) < 3 * math.sqrt(expected)


@pytest.mark.parametrize("which", ["ref", "tuned"])
def test_a_failure_of_any_draw_is_returned(request, which, params):
    device = request.getfixturevalue(which)
    a, draws = device.uniform(bytes(32)), params.n // 256

    def fail_after(count):
        answers = iter([bytes(DRAW)] * count)
        device.random = lambda _: next(answers, None)

    for count in range(2 * draws + 1):
        fail_after(count)
        p, _ = device.keypair(a)
        assert device.result.signed == (0 if count == 2 * draws else -1)
        assert device.result.signed == 0 or p == device.blank()
    for count in range(3 * draws + 1):
        fail_after(count)
        device.encrypt(bytes(params.n // 8), a, a)
        assert device.result.signed == (0 if count == 3 * draws else -1)


def test_kem_takes_unreduced_fields_as_their_residues(kem, name):
    ref, tuned, rng = kem(f"{name}/ref"), kem(f"{name}/m4fspeed"), random.Random(8)
    for fill in (lambda n: b"\xff" * n, rng.randbytes):
        pk, sk, ct = (fill(n) for n in ref.sizes[:3])
        assert tuned.enc(pk, bytes(32)) == ref.enc(pk, bytes(32))
        assert tuned.dec(ct, sk) == ref.dec(ct, sk)


def test_list_warns(pqcortex):
    assert "not for protecting data" in " ".join(pqcortex("list", "ringlwe").out.split())
