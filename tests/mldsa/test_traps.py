"""Inputs that NIST's cases never reach, and on which other implementations have failed."""

import hashlib
import random
from functools import cache
from unittest import mock

import pytest
from dilithium_py.modules.modules import Matrix

from tests.mldsa import plain
from tests.mldsa.plain import COINS, MU, N, Q
from tests.mldsa.scheme import IMPLEMENTATIONS, UNTOUCHED, each
from tests.support.calls import ERROR_KEY, ERROR_SIGNATURE
from tests.support.values import pack, unpack

# ---- Verifying ----------------------------------------------------------------------------------


@cache
def oracle_accepts(forger, sig):
    return forger.oracle.verify(forger.pk, b"", sig)


@cache
def expanded(scheme, pk):
    size = 1024 * scheme.oracle.k * (scheme.oracle.l + 1) + 68 + len(pk)
    return scheme.call("crypto_sign_expand_pk", bytearray(size), pk)[1][0]


def accepts(scheme, forger, sig):
    status = scheme.verify("_mu", sig, forger.mu, forger.pk)
    assert status in (0, ERROR_SIGNATURE)
    assert scheme.verify("_mu_expanded", sig, forger.mu, expanded(scheme, forger.pk)) == status
    return status == 0


@each(slow=["ref"])
def test_the_bound_on_z(dsa, name, implementation):
    scheme, forger = dsa(name, implementation), plain.forger(name)
    gamma, bound = scheme.oracle.gamma_1, scheme.oracle.gamma_1 - scheme.oracle.beta
    last = N * scheme.oracle.l - 1
    for place, value in ((0, bound - 1), (last, 1 - bound)):
        assert accepts(scheme, forger, forger.sign(forger.z(place, value)))
    for place, value in ((0, bound), (last, bound), (N + 1, -bound), (7, gamma), (8, 1 - gamma)):
        assert not accepts(scheme, forger, forger.sign(forger.z(place, value)))


@each(slow=["ref"])
def test_hints_of_every_valid_shape(dsa, name, implementation):
    scheme, forger = dsa(name, implementation), plain.forger(name)
    k, omega = scheme.oracle.k, scheme.oracle.omega
    full = list(range(N - omega, N))
    for rows in ([], [full], [*[[]] * (k - 1), full], [[0], [], [0, 255], [0]]):
        sig = forger.sign(forger.z(0, 1), rows)
        assert accepts(scheme, forger, sig)
    assert oracle_accepts(forger, sig)


@each(slow=["ref"])
def test_hints_that_a_lax_decoder_would_take(dsa, name, implementation):
    """Each commits to the hint that such a decoder would read."""
    scheme, forger = dsa(name, implementation), plain.forger(name)
    k, omega = scheme.oracle.k, scheme.oracle.omega

    many = [range(omega - 1), *[[]] * (k - 2)]

    def changed(rows, at, value):
        hint = bytearray(forger.hint(rows))
        hint[at] = value
        return rows, bytes(hint)

    for rows, hint in (
        ([[5]], forger.hint([[5, 5]])),
        ([[], [0]], forger.hint([[], [0, 0]])),
        ([[5, 9]], forger.hint([[9, 5]])),
        changed([[5]], 1, 1),  # padding
        changed([[5]], omega - 1, 1),
        changed([[5], [], []], omega + 1, 0),  # a count that falls
        changed([[5]], omega + k - 1, 0),
        ([[5], [], [5]], changed([[5]], omega + 1, 0)[1]),
        ([*many, [0, omega - 1]], changed([*many, [0]], omega + k - 1, omega + 1)[1]),
        changed([[]], omega, 255),
    ):
        assert not accepts(scheme, forger, forger.sign(forger.z(0, 1), rows, hint))

    z, n = forger.aim(1)  # to one that follows each position in turn, these go up and back down
    assert not accepts(scheme, forger, forger.sign(z, [], forger.hint([[n, n]])))


@each(slow=["ref"])
def test_hints_at_the_edges_of_rounding(dsa, name, implementation):
    """r0 = 0 goes down, and the part around q belongs to r1 = 0."""
    scheme, forger = dsa(name, implementation), plain.forger(name)
    gamma = scheme.oracle.gamma_2
    for target in (0, 1, Q - 1, 2 * gamma, gamma, gamma + 1, Q - gamma, Q - gamma - 1):
        z, position = forger.aim(target)
        assert accepts(scheme, forger, forger.sign(z, [[position]])), target


@each(slow=["ref"])
def test_the_largest_z_and_t1(dsa, name, implementation):
    scheme, forger = dsa(name, implementation), plain.forger(name, 1023)
    top, count = scheme.oracle.gamma_1 - scheme.oracle.beta - 1, N * scheme.oracle.l
    for z in ((top,) * count, tuple(random.Random(0).choices((top, -top), k=count))):
        assert oracle_accepts(forger, forger.sign(z))
        assert accepts(scheme, forger, forger.sign(z))


@each(slow=["ref"])
def test_all_of_the_challenge_is_compared(dsa, name, implementation):
    scheme, forger = dsa(name, implementation), plain.forger(name)
    for at in (0, scheme.oracle.c_tilde_bytes - 1):
        sig = bytearray(forger.sign(forger.z()))
        sig[at] ^= 0x80
        assert not accepts(scheme, forger, bytes(sig))


# ---- Signing ------------------------------------------------------------------------------------


MANY_HINTS = {"ml-dsa-44": (2900, 10, 50), "ml-dsa-65": (3300, 31, 72), "ml-dsa-87": (3000, 8, 23)}
"""The size of t0, and coins with which some attempt has omega hints, or one more."""


@cache
def traced(name, sk, coins):
    """The oracle's signature, and for each attempt the bound that it failed, or its hints."""
    oracle, steps = plain.SETS[name], []
    tests = {oracle.gamma_1 - oracle.beta: "z", oracle.gamma_2 - oracle.beta: "r0"}
    check, count = Matrix.check_norm_bound, Matrix.sum_hint

    def checking(vector, bound):
        steps.extend([tests.get(bound, "ct0")] * (fails := check(vector, bound)))
        return fails

    def counting(vector):
        steps.append(ones := count(vector))
        return ones

    with mock.patch.multiple(Matrix, check_norm_bound=checking, sum_hint=counting):
        return oracle._sign_internal(sk, MU, coins, external_mu=True), steps


def heavy_key(name, size, rows):
    """Real keys seldom fail by c t0 or by their hints. One with a large t0 often does."""
    return plain.with_t0(name, [random.Random(i).choices((size, -size), k=N) for i in range(rows)])


def coins(number):
    return number.to_bytes(32, "little")


@pytest.mark.parametrize("implementation", IMPLEMENTATIONS)
def test_rejection_by_c_t0(dsa, implementation):
    name, sk = "ml-dsa-44", heavy_key("ml-dsa-44", 4095, 1)
    sig, steps = traced(name, sk, coins(24))
    assert "ct0" in steps
    assert dsa(name, implementation).sign_mu(sk, coins=coins(24)) == sig


@each(slow=["ref"])
@pytest.mark.parametrize("excess", [0, 1])
def test_the_most_hints_and_one_more(dsa, name, implementation, excess):
    oracle, (size, *numbers) = plain.SETS[name], MANY_HINTS[name]
    sk = heavy_key(name, size, oracle.k)
    sig, steps = traced(name, sk, coins(numbers[excess]))
    assert oracle.omega + excess in steps
    assert dsa(name, implementation).sign_mu(sk, coins=coins(numbers[excess])) == sig


@each(slow=["ref"])
def test_a_signature_with_no_hints(dsa, name, implementation):
    scheme, sk = dsa(name, implementation), plain.with_t0(name, [])
    sig = plain.signature(name, sk)
    assert not any(sig[-scheme.oracle.omega - scheme.oracle.k :])
    assert scheme.sign_mu(sk) == sig


@each(slow=["ref"])
def test_the_masks_counter_passes_one_byte(dsa, name, implementation):
    """The early attempts are skipped, on both sides."""
    scheme, sk = dsa(name, implementation), plain.keys(name)[1]
    oracle, skipped = scheme.oracle, 255 // scheme.oracle.l
    left = [skipped]

    def skip(machine, *_):
        left[0] -= 1
        if not left[0]:
            machine.hook("dsa_attempt", None)

    with scheme.hooked("dsa_attempt", skip):
        ours = scheme.sign_mu(sk, coins=coins(3))
    masks = oracle._expand_mask_vector
    later = mock.Mock(side_effect=lambda seed, kappa: masks(seed, kappa + skipped * oracle.l))
    with mock.patch.object(oracle, "_expand_mask_vector", later):
        assert ours == oracle._sign_internal(sk, MU, coins(3), external_mu=True)
    assert later.call_count > 1, "no attempt started past 255"


@each(quick_sets=["ml-dsa-44"])
def test_giving_up_leaves_only_zeros(dsa, name, implementation):
    scheme, attempts = dsa(name, implementation), []
    outputs = bytearray(UNTOUCHED * (scheme.sig_bytes + 3)), bytearray(UNTOUCHED * 4)
    with scheme.hooked("dsa_attempt", lambda *_: attempts.append(1)):
        status, left = scheme.call("crypto_sign", *outputs, b"abc", 3, plain.keys(name)[1])
    assert (status, len(attempts)) == (ERROR_KEY, 821)
    assert not any(b"".join(left))


@each(slow=["ref"])
def test_secrets_that_are_all_at_their_limit(dsa, name, implementation):
    oracle, sk = plain.SETS[name], plain.keys(name)[1]
    fields = [2 * oracle.eta * (i % 3 == 0) for i in range(oracle.k + oracle.l) for _ in range(N)]
    packed = pack(fields, plain.s_bits(oracle))
    sk = sk[:128] + packed + sk[128 + len(packed) :]
    assert dsa(name, implementation).sign_mu(sk) == plain.signature(name, sk, MU, COINS)


# ---- Key generation -----------------------------------------------------------------------------


@pytest.mark.parametrize("implementation", IMPLEMENTATIONS)
def test_a_secret_that_needs_a_third_block(dsa, implementation):
    seed = coins(10063)
    secret_seed = hashlib.shake_256(seed + b"\6\5").digest(96)[32:]
    streams = (hashlib.shake_256(secret_seed + bytes([n, 0])).digest(272) for n in range(11))
    assert min(sum(b < 9 for b in unpack(stream, 4)) for stream in streams) < N
    scheme = dsa("ml-dsa-65", implementation)
    assert scheme.keypair(seed) == scheme.oracle.key_derive(seed)
