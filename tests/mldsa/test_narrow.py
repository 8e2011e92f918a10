"""The matrix samplers of m3 and m0, which have no long multiply, on chosen streams."""

import random

import pytest

from tests.mldsa import plain
from tests.mldsa.plain import N, Q
from tests.mldsa.scheme import each
from tests.mldsa.test_kernels import (
    chosen_stream,
    contracts,
    each_refusal,
    numbers,
    slim,
    unslim,
    words,
)

(_, TRANSFORMED), (_, PRODUCT) = contracts("narrow", "TRANSFORMED", "PRODUCT")


@pytest.fixture
def scheme(dsa, name, implementation):
    return dsa(name, implementation)


def require_between(found, residues, least, most):
    assert [x % Q for x in found] == [x % Q for x in residues]
    assert least <= min(found) <= max(found) <= most


def worst(rng, most, count=N):
    """A product drops low bits of each factor, so it errs most where those are full."""
    return rng.choices((0, most, *((most >> n << n) - 1 for n in (8, 9, 18))), k=count)


@each(among=["m3"])
@each_refusal
def test_a_stream_into_words(scheme, refused):
    rng, entries = random.Random(0), scheme.oracle.k * scheme.oracle.l
    start, permute, entry, count = chosen_stream(refused, rng)
    b, old = worst(rng, TRANSFORMED), rng.choices((0, 13 * Q), k=N)
    with scheme.hooked("sponge_permute", permute):
        with scheme.hooked("sponge_start128", lambda machine, out, *_: machine.write(out, start())):
            _, (matrix,) = scheme.call("matrix_expand", bytearray(entries * 4 * N), plain.SEED)
        assert numbers(matrix) == [x for x in entry for _ in range(entries)]
        arguments = (bytearray(start()), bytes(words(b)), words(old))
        kept, (_, found) = scheme.call("sample_multiply_add", *arguments)
    assert (kept, numbers(found)[count:]) == (count, old[count:])
    sums = [old[n] + entry[n] * b[n] for n in range(count)]
    require_between(numbers(found)[:count], sums, 0, PRODUCT)


@each(among=["m0"])
@each_refusal
@pytest.mark.parametrize("skipped", [0, 1])
def test_a_stream_into_planes_at_either_alignment(scheme, refused, skipped):
    rng = random.Random(0)
    start, permute, entry, count = chosen_stream(refused, rng)
    b, old = worst(rng, TRANSFORMED), rng.choices((2**23 - 1, -(2**23)), k=N)
    machine = scheme.machine
    machine.free_all()
    planes = machine.alloc(slim(old), skipped)
    assert planes % 2 == skipped
    with scheme.hooked("sponge_permute", permute):
        arguments = (machine.alloc(start()), machine.alloc(words(b)), planes, planes + 2 * N)
        kept = machine.call("sample_multiply_add_slim", *arguments).value
    found = unslim(machine.read(planes, 3 * N))
    assert (kept, found[count:]) == (count, old[count:])
    require_between(
        found[:count], [old[n] + entry[n] * b[n] for n in range(count)], -Q, PRODUCT - Q
    )
