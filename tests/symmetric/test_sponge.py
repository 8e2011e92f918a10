"""sponge.h, and the other builds of the permutation."""

import hashlib
import random
import subprocess

import pytest

from mupq.build.compiler import Compiler
from mupq.model.modules import modules_for
from mupq.model.targets import PLATFORMS, Target
from mupq.paths import ROOT
from tests.support.values import as_lanes
from tests.symmetric.conftest import Rig

SHAKES = {128: (hashlib.shake_128, 21), 256: (hashlib.shake_256, 17)}
ALL = 25
DATA = random.Random(1600).randbytes(1000)
SEED = DATA[:32]
KEEP = ["sponge_start128", "sponge_hash", "sponge_clear", "sponge_stack"]
TUNINGS = {  # a variant of the module, and a target that gets it
    "fpu": {},
    "stack": {"platform": "cortex-m3"},
    "late": {"platform": "cortex-m33"},
    "compact": {"mhz": 168},
    "m0": {"platform": "stm32f0discovery"},
}


@pytest.fixture(scope="module", params=["host", *TUNINGS])
def rig(request, program, host):
    """As for the other primitives, but on each variant of Keccak."""
    machine = host if request.param == "host" else program(keep=KEEP, **TUNINGS[request.param])
    return lambda offset=0: Rig(machine, offset)


@pytest.mark.parametrize("offset", range(4))
def test_conversions_of_every_length(rig, offset):
    for lanes in range(ALL + 1):
        r, size = rig(offset), 8 * lanes
        state, out = r.context(size), r.output(size)
        r.call("sponge_load", state, DATA[:size], lanes)
        assert r.get(state) == as_lanes(DATA[:size])
        r.call("sponge_add", state, DATA[200 : 200 + size], lanes)
        r.call("sponge_read", out, state, lanes)
        assert r.get(out) == bytes(DATA[i] ^ DATA[200 + i] for i in range(size))


def test_conversions_work_in_place(rig):
    r = rig()
    state = r.put(DATA[:200], 0)
    r.call("sponge_load", state, state, ALL)
    assert r.get(state) == as_lanes(DATA[:200])
    r.call("sponge_read", state, state, ALL)
    assert r.get(state) == DATA[:200]


def test_clearing(rig):
    for first in range(ALL + 1):
        r = rig()
        state = r.put(DATA[:200], 0)
        r.call("sponge_clear_from", state, first)
        assert r.get(state) == DATA[: 8 * first] + bytes(200 - 8 * first)


def check_expansion(r, bits, nonce, lanes):
    """Two blocks from a seed that lies inside the state, the second short; then a short first."""
    shake, rate = SHAKES[bits]
    expected = as_lanes(shake(SEED + nonce).digest(16 * rate))
    state = r.put(DATA[:32] + as_lanes(SEED) + DATA[:136], 0)
    word = int.from_bytes(nonce + b"\x1f", "little")
    r.call(f"sponge_start{bits}", state, state + 32, word, ALL)
    assert r.get(state)[: 8 * rate] == expected[: 8 * rate]
    r.call("sponge_permute", state, lanes)
    size = 8 * min(lanes, rate)
    assert r.get(state)[:size] == expected[8 * rate :][:size]
    r.call(f"sponge_start{bits}", state, r.put(as_lanes(SEED), 0), word, lanes)
    assert r.get(state)[:size] == expected[:size]


@pytest.mark.parametrize("bits", SHAKES)
def test_every_count_of_lanes_from_a_seed(rig, bits):
    for lanes in range(1, ALL + 1):
        nonce = b"\xff\xff\xff" if lanes > 20 else DATA[lanes:]
        check_expansion(rig(), bits, nonce[: lanes % 4], lanes)


def test_a_message_in_pieces(rig):
    r, mode, at = rig(1), 136 | 0x06 << 8, 0
    state = r.context(200)
    r.call("sponge_clear", state)
    for low, high in ((0, 32), (32, 33), (33, 136), (136, 500)):
        at = r.call("sponge_absorb", state, mode, DATA[low:high], high - low, at)
    r.call("sponge_finish", state, mode, at, 4)
    assert r.get(state)[:32] == as_lanes(hashlib.sha3_256(DATA[:500]).digest())


@pytest.mark.parametrize("options", TUNINGS.values(), ids=TUNINGS)
def test_scrubbing_covers_the_permutations_stack(program, options):
    machine = program(keep=KEEP, **options)
    scrubbed = machine.call("sponge_stack").value
    state = machine.alloc(200)
    assert machine.call("sponge_permute", state, ALL).stack == scrubbed
    assert machine.call("sponge_start256", state, state, 0x1F, ALL).stack == scrubbed


@pytest.mark.parametrize(
    ("tuning", "given"),
    [
        *TUNINGS.items(),
        ("fpu", {"mhz": 168, "ram_code": True}),
        ("stack", {"float_abi": "soft"}),
        ("late", {"platform": "cortex-m33", "float_abi": "soft"}),
        ("compact", {"platform": "cortex-m33", "opt": "size"}),
        ("m0", {"platform": "cortex-m0plus", "opt": "size"}),
    ],
)
def test_the_target_picks_the_tuning(tuning, given):
    options = dict(given)
    target = Target(PLATFORMS[options.pop("platform", "stm32f4discovery")], **options)
    assert [m.variant for m in modules_for(target) if m.name == "keccak"] == [tuning]


@pytest.mark.parametrize(
    "tuning", ["fpu", *(pytest.param(name, marks=pytest.mark.full) for name in ("stack", "late"))]
)
def test_the_unrolled_permutation(program, tuning):
    machine = program(keep=KEEP, unroll=True, **TUNINGS[tuning])
    for bits in SHAKES:
        check_expansion(Rig(machine), bits, b"\x01\x02", 21)


def test_xkcp_takes_the_permutations_place(tmp_path, symmetric):
    """With a stand-in for the library: the portable permutation under XKCP's name."""
    headers = tmp_path / "libXKCP.a.headers"
    headers.mkdir()
    (headers / "KeccakP-1600-SnP.h").write_text("void KeccakP1600_Permute_24rounds(void *);\n")
    (tmp_path / "standin.c").write_text(
        '#define sponge_permute standin\n#define sponge_stack standin_stack\n#include "permute.c"\n'
        "void KeccakP1600_Permute_24rounds(void *s) { standin(s, SPONGE_ALL); }\n"
    )
    tools = Compiler(Target()).tools
    folders = [f"-I{ROOT / 'common' / name}" for name in ("keccak", "ct", "scrub")]
    compile_it = [*tools.cc, *tools.flags, *folders, "-c", "standin.c"]
    subprocess.run(compile_it, cwd=tmp_path, check=True)
    subprocess.run([tools.ar, "rcs", "libXKCP.a", "standin.o"], cwd=tmp_path, check=True)
    machine = symmetric(xkcp_dir=tmp_path)
    assert machine.image.has("KeccakP1600_Permute_24rounds")
    assert not machine.image.has("keccak_rounds")
    check_expansion(Rig(machine), 128, b"\x01\x02", 21)
