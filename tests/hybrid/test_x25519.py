"""X25519, tuned and portable, and the tuned field arithmetic at its extremes."""

import itertools
import random
import re
from collections import Counter

import pytest

from mupq.checks.residue import Residue, Search
from mupq.elf import Image
from mupq.model.targets import Target
from mupq.prove.core import Code
from mupq.prove.suite import Status, Suite
from mupq.sim.taint import Tracker
from tests.hybrid.points import BASE, LOW_ORDER, NON_CANONICAL, P, encode, x25519
from tests.support.calls import ERROR_KEY, Rig

TIGHT = 2**255 + 2**242
TUNED, PORTABLE = "stm32f4discovery", "cortex-m3"
RFC_7748 = [
    (
        "a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4",
        "e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c",
        "c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552",
    ),
    (
        "4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d",
        "e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493",
        "95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957",
    ),
    (
        "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a",
        "de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f",
        "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742",
    ),
]
AFTER_ROUNDS = {
    1: "422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079",
    1000: "684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51",
}
both = pytest.mark.parametrize("platform", [TUNED, PORTABLE])


@pytest.fixture(scope="module")
def load(program):
    return lambda platform, **options: program(keep=["x25519"], platform=platform, **options)


def call(machine, function, *inputs, offset=0):
    """The 32 bytes that it writes, and how it returned."""
    rig = Rig(machine, offset)
    return rig.call(function, b"\xa5" * 32, *inputs), rig.result


@both
def test_rfc_7748(load, platform):
    machine = load(platform)
    for offset, case in enumerate(RFC_7748):
        k, u, expected = map(bytes.fromhex, case)
        shared, result = call(machine, "x25519", k, u, offset=offset)
        assert (shared, result.signed) == (expected, 0)
    assert call(machine, "x25519_base", k, offset=1)[0].hex().startswith("8520f0098930a754748b")


@pytest.mark.parametrize("rounds", [1, pytest.param(1000, marks=pytest.mark.full)])
def test_rfc_7748_iterated(load, rounds):
    machine, k, u = load(TUNED), BASE, BASE
    for _ in range(rounds):
        k, u = call(machine, "x25519", k, u)[0], k
    assert k.hex() == AFTER_ROUNDS[rounds]


@both
def test_low_order_and_non_canonical_points(load, platform):
    machine, rng = load(platform), random.Random(1)
    for u in (LOW_ORDER + NON_CANONICAL)[:: 1 if platform == TUNED else 3]:
        k = rng.randbytes(32)
        shared, result = call(machine, "x25519", k, u)
        assert shared == x25519(k, u)
        assert (result.signed, any(shared)) == ((ERROR_KEY, False) if u in LOW_ORDER else (0, True))


def test_the_comb_agrees_with_openssl_and_both_keep_their_bars(load):
    machine, rng = load(TUNED), random.Random(2)
    secrets = [bytes(32), b"\xff" * 32, *(rng.randbytes(32) for _ in range(30))]
    times = set()
    for k in secrets:
        u = rng.randbytes(32)
        (public, fixed), (shared, any_base) = (
            call(machine, "x25519_base", k),
            call(machine, "x25519", k, u),
        )
        assert (public, shared) == (x25519(k), x25519(k, u))
        times.add((fixed.cycles, any_base.cycles))
    ((fixed, any_base),) = times
    assert fixed < 170_000
    assert any_base < 410_000


def test_the_output_may_be_an_input(load):
    machine = load(TUNED)
    k, u, expected = map(bytes.fromhex, RFC_7748[0])
    for place in range(2):
        inputs = machine.alloc(k), machine.alloc(u)
        machine.call("x25519", inputs[place], *inputs)
        assert machine.read(inputs[place], 32) == expected


def test_field_arithmetic_where_carries_run_furthest(load):
    machine, rng = load(TUNED), random.Random(3)
    edges = [0, 1, 37, 38, P - 1, P, 2**255, TIGHT - 1, 2 * P, 2**224 - 1, 2**256 - 1]
    words = [0, 1, 2**31 - 1, 2**31, 2**32 - 2, 2**32 - 1]
    numbers = edges + [sum(rng.choice(words) << 32 * i for i in range(8)) for _ in range(25)]

    def run(name, *operands):
        return int.from_bytes(call(machine, f"x25519_{name}", *map(encode, operands))[0], "little")

    for a, b in itertools.product(numbers, repeat=2):
        for name, exact in (("add", a + b), ("multiply", a * b)):
            result = run(name, a, b)
            assert (result % P, result < TIGHT) == (exact % P, True)
        assert b >= TIGHT or (run("subtract", a, b) - a + b) % P == 0
    for a in numbers:
        place = machine.alloc(encode(a))
        machine.call("x25519_square", place, 1)
        assert int.from_bytes(machine.read(place, 32), "little") % P == a * a % P
    for a in edges:
        assert run("divide", a, 1) == a % P


@pytest.mark.parametrize(
    ("platform", "options"),
    [
        (TUNED, {}),
        (PORTABLE, {}),
        *(
            pytest.param(platform, options, marks=pytest.mark.full)
            for platform in (TUNED, PORTABLE, "cortex-m0plus", "cortex-m33")
            for options in ({"opt": "speed"}, {"opt": "size"}, {"opt": "debug"}, {"lto": True})
        ),
    ],
    ids=str,
)
def test_no_leak_and_no_residue(program, platform, options):
    machine = program(keep=["x25519", "x25519_base"], platform=platform, **options)
    out, k, u = machine.alloc(32), machine.alloc(32), machine.alloc(BASE)
    with Tracker(machine) as tracker:
        search = Search(tracker)
        tracker.conceal(k, 32)
        for function in ("x25519", "x25519_base"):
            result = machine.call(function, out, k, u, limit=10**9)
            assert any(tracker.masks(out, 32))
            assert tracker.leaks() == []
            stack = range(u + 32, machine.stack_top)
            left = search.after_call(stack, machine.stack_top - result.stack, [])
            # Unoptimised code keeps copies of the status, which depends on the point alone.
            status = Residue(Counter(x25519=4), ["r3"]) if options == {"opt": "debug"} else None
            assert not left or left == status
            tracker.restart()


@pytest.mark.parametrize("name", ["add", "subtract", "multiply", "square"])
def test_field_arithmetic_is_proved_and_a_wrong_constant_is_not(catalog, program_image, name):
    image, function = Image(program_image(keep=["x25519"])), f"x25519_{name}"
    suite = Suite(catalog.one("x-wing/m4fspeed"), Target(), image)
    assert suite.prove(function).status is Status.PROVED

    places = itertools.count(image.symbol(function) & ~1, 4)
    at = next(
        at
        for at in places
        if re.search(r"^(movw|and).*#(19|38|0x13|0x26)\b", image.disassemble(at))
    )

    def mutated(address, size):
        return bytes(
            byte ^ (place == at + 2)
            for place, byte in enumerate(image.read(address, size), address)
        )

    assert suite.prove(function, Code(mutated, True)).status.fails
