"""The wipe, with a user's own compiler options or Keccak permutation."""

import json
import shutil

import pytest

from mupq.paths import ROOT

LARGE_FRAMES = "-fno-inline -fstack-protector-all -fno-omit-frame-pointer"
DEEPEST = ("sntrup653/m4fspeed", "lightsaber/m4fstack", "ml-kem-512/m4fspeed", "ml-dsa-44/m4fstack")
"""Those whose helpers grow most with the options, and the standards."""
OWN_PERMUTATION = f"""#define sponge_permute portable_permute
#define sponge_stack portable_stack
#include "{ROOT}/common/keccak/permute.c"
void KeccakF1600_StatePermute(uint64_t *state) {{ portable_permute((void *)state, SPONGE_ALL); }}
"""


@pytest.mark.full
def test_own_options_reach_the_code_and_the_result(tree):
    start = "    decrypt(message, ct, sk);"
    tree.add(
        "ref", (start, f"#ifdef LEAK\n(void)((volatile uint8_t *)ct)[*sk & 7];\n#endif\n{start}")
    )
    done = tree("ct", "toy", "--cflags=-O1 -DLEAK='a/b c'", "--json")
    [result] = json.loads(done.out)["results"]
    assert [finding["kind"] for finding in result["findings"]] == ["address"]
    assert result["settings"] == ["-O3", "-O1", "-DLEAK=a/b c"]


def test_a_constructor_does_not_stop_the_check(tree):
    """The C library's stack protector has one."""
    top = "#define SEED_BYTES 32"
    constructor = "volatile int n; __attribute__((constructor)) static void first(void) { n = 1; }"
    tree.add("ref", (top, f"{top}\n{constructor}"))
    assert tree("ct", "toy").status == 0


@pytest.mark.parametrize(("flags", "words"), [("-fnonsense", "-fnonsense"), ("-D'a", "--cflags")])
def test_bad_options_are_named(tree, flags, words):
    done = tree("ct", "toy", f"--cflags={flags}")
    assert (done.status != 0, done.out, words in done.err) == (True, "", True), done


@pytest.mark.full
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("level", ["-Og", "-O2"])
def test_an_exports_margin_covers_larger_frames(pqcortex, compiler, level):
    if not shutil.which(compiler):
        pytest.skip(f"{compiler} is not installed")
    done = pqcortex("ct", *DEEPEST, "--compiler", compiler, f"--cflags={level} {LARGE_FRAMES}")
    assert done.status == 0, done


@pytest.mark.full
def test_too_small_a_margin_is_found(pqcortex):
    done = pqcortex("ct", DEEPEST[0], f"--cflags=-Og {LARGE_FRAMES} -DSCRUB_MARGIN_BYTES=0")
    assert (done.status, "LEAVES SECRETS" in done.out) == (1, True), done


@pytest.mark.full
def test_a_supplied_permutation_is_wiped_to_its_real_depth(pqcortex, monkeypatch, tmp_path):
    (tmp_path / "own.c").write_text(OWN_PERMUTATION)
    monkeypatch.setenv("KECCAK", str(tmp_path / "own.c"))
    done = pqcortex("ct", "ml-kem-512/m4fspeed", "ml-kem-512/m4fstack")
    assert done.status == 0, done


@pytest.mark.parametrize("command", [("ct",), ("bench", "--nohashing", "--nosize")], ids=str)
def test_code_for_a_part_with_no_fpu_can_be_checked(tree, command):
    done = tree(*command, "toy", "--float-abi", "soft", "--json")
    assert (done.status, "soft-float" in done.out) == (0, True), done
