"""An export beside other people's compilers, processors, options and sources of randomness."""

import json
import shutil
import subprocess

import pytest

from mupq import cli
from mupq.model.targets import Target
from mupq.paths import ROOT
from mupq.sim import Machine

M4, SOFT = Target().cpu_flags, Target(float_abi="soft").cpu_flags
M3, M0 = (("-mthumb", f"-mcpu=cortex-{core}") for core in ("m3", "m0"))


def exported(tmp_path_factory, *arguments):
    out = tmp_path_factory.mktemp("export")
    assert cli.main(["export", *arguments, "--out", str(out)]) == 0
    return out


@pytest.fixture(scope="module")
def tuned(tmp_path_factory):
    return exported(tmp_path_factory, "ml-kem-768/m4fspeed")


@pytest.fixture(scope="module")
def soft(tmp_path_factory):
    return exported(tmp_path_factory, "ml-kem-768/ref", "--float-abi", "soft")


def gcc(*arguments, code=""):
    command = ["arm-none-eabi-gcc", *arguments]
    return subprocess.run(command, input=code, capture_output=True, text=True)


def link(export, image, code, *options):
    """A firmware whose `probe` draws 32 bytes as the schemes do, and that can make keys."""
    source, example = image.with_suffix(".c"), ROOT / "examples/firmware"
    source.write_text(
        """#include "pqcortex.h"
        int probe(uint8_t *out) { return pqcortex_randombytes(out, 32); }
        int keys(uint8_t *pk, uint8_t *sk) { return pqcortex_ml_kem_768_keypair(pk, sk); }
        void reset(void) {}
        extern char stack_top[];
        __attribute__((section(".vectors"))) void *const vectors[] = {stack_top, reset};"""
    )
    options += ("-O2", "-nostartfiles", "-T", example / "stm32f407.ld", f"-I{export}/include")
    inputs = [source, "-xc", "-", "-xnone", export / "lib/libpqcortex.a"]
    return gcc(*SOFT, *options, *inputs, "-o", image, code=code)


def generator(name, length="unsigned", byte=7, result=0):
    returns = "" if result is None else f"return {result};"
    return f"""{"int" if returns else "void"} {name}(unsigned char *out, {length} n)
        {{ while (n--) *out++ = {byte}; {returns} }}\n"""


LONG = "unsigned long long"
SOURCES = {
    "preferred": (generator("pqcortex_randombytes"), {0}),
    "both": (generator("pqcortex_randombytes") + generator("randombytes", LONG, 9, None), {0}),
    "released": (generator("randombytes"), {0}),
    "failing": (generator("randombytes", result=-1), {-1}),
    "nist": (generator("randombytes", LONG), {0}),
    "libsodium": (generator("randombytes", LONG, result=None), {0, -1}),
}


@pytest.mark.parametrize("name", SOURCES)
def test_each_source_of_randomness_fills_just_the_buffer(soft, tmp_path, name):
    (code, statuses), image = SOURCES[name], tmp_path / "firmware.elf"
    done = link(soft, image, code)
    assert (done.returncode, done.stderr) == (0, "")
    with Machine("stm32f407", image) as machine:
        out, pk, sk = (machine.alloc(bytes(size)) for size in (64, 1184, 2400))
        machine.call("probe", out, 0x5555, 0x5555, 0x5555)
        assert machine.read(out, 64) == bytes([7] * 32 + [0] * 32)
        status = machine.call("keys", pk, sk, 0x5555, 0x5555).signed
        assert status in statuses
        assert machine.read(sk + 2368, 32) == bytes([0 if status else 7] * 32)  # z


@pytest.mark.full
@pytest.mark.skipif(not shutil.which("clang"), reason="clang is not installed")
def test_clangs_archive_links_with_no_warning(tmp_path_factory, tmp_path):
    out = exported(tmp_path_factory, "ml-kem-768/ref", "--float-abi=soft", "--compiler=clang")
    done = link(out, tmp_path / "firmware.elf", SOURCES["preferred"][0])
    assert (done.returncode, done.stderr) == (0, "")


def test_loose_objects_link_without_the_fallback(soft, tmp_path):
    """All of a source's code is linked, where an archive's member is taken only if it is needed."""
    image, code = tmp_path / "firmware.elf", SOURCES["preferred"][0]
    fallback = soft / "src/common/fallback_random.c"
    assert "PQCORTEX_NO_FALLBACK" in link(soft, image, code, fallback).stderr
    done = link(soft, image, code, fallback, "-DPQCORTEX_NO_FALLBACK")
    assert (done.returncode, done.stderr) == (0, "")


def test_no_source_of_randomness_does_not_link(soft, tmp_path):
    done = link(soft, tmp_path / "firmware.elf", "", "-Wl,--gc-sections,-u,keys")
    assert (done.returncode, "undefined reference to `randombytes'" in done.stderr) == (1, True)


@pytest.mark.parametrize("flags", [SOFT, M3])
@pytest.mark.parametrize("source", ["ml_kem_768/ntt.S", "common/permute.S"])
def test_tuned_sources_name_what_the_processor_lacks(tuned, tmp_path, source, flags):
    done = gcc(*flags, "-c", tuned / "src" / source, "-o", tmp_path / "x.o")
    assert (done.returncode, done.stderr.lower().count("error:")) == (1, 1)
    assert "need dsp, fpu" in done.stderr


@pytest.mark.parametrize(
    ("flags", "warns"),
    [(SOFT, False), (M4, False), (M3, True), (M0, True), ((*M0, "-DPQCORTEX_FROM_SOURCES"), False)],
)
def test_the_header_warns_where_the_archive_cannot_run(soft, flags, warns):
    done = gcc(*flags, "-fsyntax-only", soft / "include/pqcortex.h")
    assert (done.returncode, "libpqcortex.a was built with" in done.stderr) == (0, warns)


@pytest.mark.parametrize(
    ("flags", "warns"), [(M3, True), (M0, False), ((*M3, "-DPQCORTEX_ALLOW_VARIABLE_TIME"), False)]
)
def test_sources_warn_that_a_cortex_m3_is_not_constant_time(soft, flags, warns):
    done = gcc(*flags, "-fsyntax-only", soft / "src/ml_kem_768/keypair.c")
    assert (done.returncode, "not constant-time" in done.stderr) == (0, warns)


def test_cmake_leaves_a_small_build_small(tuned, tmp_path):
    command = ["cmake", "-S", ROOT / "examples/firmware", "-B", tmp_path]
    command += [f"-DPQCORTEX_DIR={tuned}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
    for option, level in {
        "-DCMAKE_BUILD_TYPE=MinSizeRel": "-Os",
        "-DCMAKE_BUILD_TYPE=Debug": "-O3",
        "-DPQCORTEX_OPTIMISATION=-O2": "-O2",
    }.items():
        subprocess.run([*command, option], check=True, capture_output=True)
        steps = json.loads((tmp_path / "compile_commands.json").read_text())
        words = next(step["command"] for step in steps if step["file"].endswith("keypair.c"))
        assert [word for word in words.split() if word.startswith("-O")][-1] == level
