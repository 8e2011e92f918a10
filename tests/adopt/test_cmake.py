"""FetchContent on this repository's git URL, with a Python that has no package from pip."""

import hashlib
import json
import re
import sys
from pathlib import Path

import pytest
from dilithium_py.ml_dsa import ML_DSA_44

from mupq.checks import rsp
from mupq.model.targets import PLATFORMS
from mupq.model.version import version
from mupq.paths import ROOT
from mupq.sim import Machine
from tests.adopt.test_export import SEED, Drbg, run
from tests.adopt.test_install import repository
from tests.support.checks import needs_clang
from tests.support.programs import execute, semihosted

DRBG = Drbg(SEED)
COINS = DRBG.read(64) + DRBG.read(32) + bytes(range(64))
BARE = "-Wl,-n,--gc-sections,-z,noexecstack"
HARD = "-mfloat-abi=hard -mfpu="
MICROBIT = ["microbit", *PLATFORMS["cortex-m0plus"].qemu_options]
# Compiler options; QEMU's machine, its flash and its RAM; the ML-KEM that must be chosen.
CORES = {
    "m4f": (f"-mcpu=cortex-m4 {HARD}fpv4-sp-d16", ["mps2-an386"], 0, 0x20000000, "m4fspeed"),
    "m33-soft": ("-mcpu=cortex-m33", ["mps2-an505"], 0x10000000, 0x38000000, "m4"),
    "m0plus": ("-mcpu=cortex-m0plus", MICROBIT, 0, 0x20000000, "m0"),
    "m3": ("-mcpu=cortex-m3", ["mps2-an385"], 0, 0x20000000, "m3"),
    "m33": (
        f"-mcpu=cortex-m33 {HARD}fpv5-sp-d16",
        ["mps2-an505"],
        0x10000000,
        0x38000000,
        "m4fspeed",
    ),
    "m7": (f"-mcpu=cortex-m7 {HARD}fpv5-d16", ["mps2-an500"], 0, 0x20000000, "m4fspeed"),
    "m55": ("-mcpu=cortex-m55 -mfloat-abi=hard", ["mps3-an547"], 0, 0x20000000, "m4fspeed"),
}
QUICK = ("m4f", "m33-soft", "m0plus")


@pytest.fixture(scope="module")
def origin(tmp_path_factory):
    folder = tmp_path_factory.mktemp("origin")
    run(sys.executable, "-m", "venv", "--without-pip", folder / "python")
    return repository(folder / "repository"), folder / "python/bin/python"


def build(origin, folder, *options, flags=""):
    source, python = origin
    tag = run("git", "-C", source, "rev-parse", "HEAD").strip()
    flags += f" -DCOINS={','.join(map(str, COINS))}"
    options += (f"-DURL={source.as_uri()}", f"-DTAG={tag}", f"-DPython3_EXECUTABLE={python}")
    project = ROOT / "tests/adopt/consumer"
    said = run("cmake", "-S", project, "-B", folder, *options, f"-DCMAKE_C_FLAGS={flags}")
    run("cmake", "--build", folder)
    assert run("git", "-C", folder / "_deps/pqcortex-src", "status", "--short", "--ignored") == ""
    header = (folder / "_deps/pqcortex-build/export/include/pqcortex.h").read_text()
    assert f'#define PQCORTEX_REVISION "{tag[:7]}' in header
    return re.search(r"pqcortex: ml-kem-768/(\w+)", said)[1]


def require_known_answers(printed, catalog):
    *kem, pk, signature = map(bytes.fromhex, printed.split())
    values = dict(zip(("seed", "pk", "sk", "ct", "ss"), (SEED, *kem), strict=True))
    assert rsp.digest([rsp.Entry(0, values)]) == catalog.one("ml-kem-768").scheme.kat.first
    expected_pk, sk = ML_DSA_44._keygen_internal(COINS[96:128])
    assert (pk, signature) == (
        expected_pk,
        ML_DSA_44._sign_internal(sk, b"\0\0" + kem[3], COINS[128:]),
    )


def on_qemu(origin, catalog, folder, core, *options):
    flags, machine, flash, ram, chosen = CORES[core]
    layout = f"--section-start=.vectors={flash:#x},-Ttext={flash + 0x400:#x},-Tdata={ram:#x}"
    options += (
        "-DCMAKE_SYSTEM_NAME=Generic",
        "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
        f"-DCMAKE_EXE_LINKER_FLAGS=-nostartfiles {BARE},-e,start,-u,vectors,{layout}",
    )
    flags = f"-mthumb {flags} -DSTACK_TOP={ram + 0x40000:#x}"
    assert build(origin, folder, *options, flags=flags) == chosen
    printed = semihosted(folder / "consumer", *machine)
    require_known_answers(re.sub(r"qemu-system-arm: .*", "", printed), catalog)


@pytest.mark.parametrize(
    "core", [pytest.param(name, marks=() if name in QUICK else pytest.mark.full) for name in CORES]
)
def test_known_answers_on_qemu(origin, catalog, tmp_path, core):
    on_qemu(origin, catalog, tmp_path, core, "-DCMAKE_C_COMPILER=arm-none-eabi-gcc")


@pytest.mark.full
@needs_clang
def test_with_clang_and_for_size(origin, catalog, tmp_path):
    libc = Path(run("arm-none-eabi-gcc", "-print-file-name=libc.a").strip()).resolve().parents[1]
    link = "arm-none-eabi-gcc <FLAGS> <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>"
    options = ["-DCMAKE_C_COMPILER=clang", "-DCMAKE_C_COMPILER_TARGET=arm-none-eabi"]
    options += [f"-DCMAKE_C_STANDARD_INCLUDE_DIRECTORIES={libc}/include"]
    options += [f"-DCMAKE_C_LINK_EXECUTABLE={link} -Wl,--no-enum-size-warning"]
    on_qemu(origin, catalog, tmp_path, "m4f", *options, "-DCMAKE_BUILD_TYPE=MinSizeRel")


def test_portable_code_on_the_host(origin, catalog, tmp_path):
    assert build(origin, tmp_path) == "ref"
    require_known_answers(run(tmp_path / "consumer"), catalog)


@pytest.mark.parametrize(
    ("schemes", "words"), [("", "Set PQCORTEX_SCHEMES"), ("ml-kem-678", "mean")]
)
def test_a_mistake_in_the_schemes(tmp_path, schemes, words):
    command = ["cmake", "-S", ROOT, "-B", tmp_path, f"-DPQCORTEX_SCHEMES={schemes}"]
    assert words in execute(*command, status=1).stderr


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {str(file.relative_to(folder)): file.read_bytes() for file in files}


def test_an_export_says_what_it_is(pqcortex, tree, tmp_path):
    assert tree("export", "ml-kem-512", "toy", "--out", tmp_path / "lib").status == 0
    files = contents(tmp_path / "lib")
    for name, data in files.items():
        ours = name.startswith(("src/ml_kem", "src/common", "include", "CMake"))
        assert (b"SPDX-License-Identifier: Apache-2.0" in data[:60]) == ours, name
    assert f'#define PQCORTEX_VERSION "{version()}"'.encode() in files["include/pqcortex.h"]
    sbom = json.loads(files["sbom.cdx.json"])
    parts = {part["name"]: part for part in (sbom["metadata"]["component"], *sbom["components"])}
    assert [name for name, part in parts.items() if "licenses" not in part] == ["toy/ref"]
    listed = {f["name"]: f["hashes"][0]["content"] for p in parts.values() for f in p["components"]}
    sources = {n: data for n, data in files.items() if n.startswith(("src", "include"))}
    assert listed == {name: hashlib.sha256(data).hexdigest() for name, data in sources.items()}


def test_the_stack_and_flash_that_the_header_gives(pqcortex, tmp_path):
    assert pqcortex("export", "ml-kem-512", "--out", tmp_path / "lib").status == 0
    header = (tmp_path / "lib/include/pqcortex.h").read_text()
    stated = {
        name: int(count.replace(",", ""))
        for count, name in re.findall(r"at most ([\d,]+) bytes. \*/\nint (\w+)", header)
    }
    calls = [f"pqcortex_ml_kem_512_{name}" for name in ("keypair", "enc", "dec")]
    (tmp_path / "r.c").write_text("int pqcortex_randombytes(void) { return 0; }")
    link = [*PLATFORMS["stm32f4discovery"].core.flags, "-nostartfiles", tmp_path / "r.c"]
    link += [f"{BARE},-Ttext=0x8000000,-e,{',-u,'.join(calls)}"]
    run("arm-none-eabi-gcc", *link, tmp_path / "lib/lib/libpqcortex.a", "-o", tmp_path / "a.elf")
    with Machine("stm32f407", tmp_path / "a.elf") as machine:
        pk, sk, ct, ss = (machine.alloc(2048) for _ in range(4))
        for name, words in zip(calls, [(pk, sk), (ct, ss, pk), (ss, ct, sk)], strict=True):
            assert 0 <= stated[name] - machine.call(name, *words).stack < 200, name
        flash = sum(len(segment.data) for segment in machine.image.segments)
    assert int(re.search(r"_FLASH_BYTES (\d+)", header)[1]) == pytest.approx(flash, rel=0.02)


@pytest.mark.full
def test_the_same_revision_gives_the_same_bytes(origin, tmp_path):
    exports = []
    for name in ("one", "another place"):
        run("git", "clone", "-q", origin[0], tmp_path / name)
        command = ["export", "ml-kem-768", "ml-dsa-65", "--out", "lib"]
        execute(sys.executable, "-m", "mupq", *command, cwd=tmp_path / name)
        exports.append(contents(tmp_path / name / "lib"))
    assert exports[0] == exports[1]
