"""The hashes and X25519 that an export offers beside its schemes."""

import hashlib
import random

import pytest

from mupq.build.export import offered
from mupq.checks.residue import Search
from mupq.sim import Machine
from mupq.sim.taint import Tracker
from tests.hybrid.points import x25519
from tests.support.programs import link_bare

MESSAGE = random.Random(0).randbytes(380)
SHA2 = {"sha224": 64, "sha256": 64, "sha384": 128, "sha512": 128}
SHA3, SHAKE = ("sha3_256", "sha3_384", "sha3_512"), ("shake128", "shake256")
PROGRAM = """
#include "pqcortex.h"
uint8_t buffer[PQCORTEX_X25519_BYTES];
pqcortex_shake256incctx state;
int start(void)
{
    pqcortex_sha256(buffer, (const uint8_t *)"abc", 3);
#ifdef MORE
    pqcortex_shake256_inc_init(&state);
    pqcortex_shake256_inc_absorb(&state, buffer, sizeof buffer);
    pqcortex_shake256_inc_finalize(&state);
    pqcortex_shake256_inc_squeeze(buffer, sizeof buffer, &state);
    pqcortex_x25519_base(buffer, buffer);
    return pqcortex_x25519(buffer, buffer, buffer) == PQCORTEX_ERROR_KEY;
#endif
    return 0;
}
"""


def ways(name, out, state, data):
    """Each a list of calls that ends with the digest at `out`."""
    size = len(MESSAGE)
    start = [("_inc_init", state)]
    if name in SHA2:
        rest = ("_inc_finalize", out, state, data + SHA2[name], size - SHA2[name])
        return [("", out, data, size)], [*start, ("_inc_blocks", state, data, 1), rest]
    start += [("_inc_absorb", state, data, 3), ("_inc_absorb", state, data + 3, size - 3)]
    if name in SHA3:
        return [("", out, data, size)], [*start, ("_inc_finalize", out, state)]
    end = [("_inc_finalize", state), ("_inc_squeeze", out, 200, state)]
    return [("", out, 200, data, size)], start + end


@pytest.mark.parametrize(
    ("platform", "options"),
    [
        ("stm32f4discovery", {}),
        *(
            pytest.param(platform, options, marks=pytest.mark.full)
            for platform in ("stm32f4discovery", "cortex-m3", "cortex-m0plus", "cortex-m33")
            for options in ({"opt": "speed"}, {"opt": "size"}, {"opt": "debug"}, {"lto": True})
        ),
    ],
    ids=str,
)
def test_each_hash_is_right_and_leaves_nothing(program, platform, options):
    machine = program(keep=sorted(offered.functions()), platform=platform, **options)
    out, state, data = machine.alloc(200), machine.alloc(208), machine.alloc(MESSAGE, 1)
    stack, called = range(data + len(MESSAGE) + 3, machine.stack_top), set()
    with Tracker(machine) as tracker:
        search = Search(tracker)
        tracker.conceal(data, len(MESSAGE))
        for name in (*SHA2, *SHA3, *SHAKE):
            digest = hashlib.new(name.replace("shake", "shake_"), MESSAGE).digest(
                *[200] * (name in SHAKE)
            )
            for calls in ways(name, out, state, data):
                machine.write(out, bytes(200))
                for suffix, *words in calls:
                    called.add(function := f"exported_{name}{suffix}")
                    lowest = machine.stack_top - machine.call(function, *words).stack
                    assert tracker.leaks() == []
                    assert not search.after_call(stack, lowest, []), function
                    tracker.restart()
                assert machine.read(out, len(digest)) == digest
                assert all(tracker.masks(out, len(digest)))
    assert offered.functions() - called == {"x25519", "x25519_base"}


def test_an_export_has_them_and_links_only_those_that_are_called(pqcortex, tmp_path):
    out, source = tmp_path / "out", tmp_path / "main.c"
    assert pqcortex("export", "ml-kem-512/small", "--out", out).status == 0
    source.write_text(PROGRAM)
    options = ["-Wall", "-Werror", f"-I{out}/include", source, out / "lib/libpqcortex.a"]
    options += ["-Wl,-Ttext=0x08000000,-Tdata=0x20000000,-e,start,--gc-sections"]
    digest = hashlib.sha256(b"abc").digest()
    public = x25519(hashlib.shake_256(digest).digest(32))
    for define, expected in (("LESS", digest), ("MORE", x25519(public, public))):
        image = link_bare(tmp_path / f"{define}.elf", f"-D{define}", *options)
        with Machine("stm32f407", image) as machine:
            assert machine.call("start").value == 0
            assert machine.read(machine.image.symbol("buffer"), 32) == expected
            assert machine.image.has("pqcortex_scrub_finish")
            assert not machine.image.has("pqcortex_sha512")
            for other in ("pqcortex_x25519_combs", "pqcortex_sponge_permute"):
                assert machine.image.has(other) == (define == "MORE")
