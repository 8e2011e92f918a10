"""The export, used as a firmware engineer would: with CMake, and nothing else of ours."""

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from mupq.build.toolchain import toolchain_for
from mupq.checks import rsp
from mupq.model.targets import Target
from mupq.paths import ROOT
from mupq.sim import Machine, Stop
from tests.support.checks import needs_clang
from tests.support.programs import execute

AGREED = 1
ALWAYS = b"CMakeLists.txt\nLICENSE\ninclude/pqcortex.h\nlib/libpqcortex.a\n"


class Drbg:
    """NIST's generator for known answers."""

    def __init__(self, seed):
        self.state = bytes(48)
        self.read(0)
        self.state = bytes(a ^ b for a, b in zip(self.state, seed, strict=True))

    def read(self, count):
        stream = Cipher(algorithms.AES(self.state[:32]), modes.CTR(self.state[32:])).encryptor()
        stream.update(bytes(16))
        out = stream.update(bytes(-(-count // 16) * 16))[:count]
        self.state = stream.update(bytes(48))
        return out


SEED = Drbg(bytes(range(48))).read(48)


def run(*command):
    done = execute(*command)
    assert "warning" not in done.stderr
    return done.stdout


def debuggable_asleep(machine):
    load = machine.alloc(bytes.fromhex("00687047"))  # ldr r0, [r0]; bx lr
    return machine.call(load, 0xE0042004).value & 1


def check_example(image, catalog):
    with Machine("stm32f407", image) as machine:  # first on the example's own randombytes
        assert machine.run(10**9) is Stop.HALTED
        assert machine.read(machine.image.symbol("outcome"), 1)[0] == AGREED
        assert debuggable_asleep(machine)

    source = []
    with Machine("stm32f407", image) as machine:
        machine.hook("pqcortex_randombytes", lambda m, out, n, *_: m.write(out, source[-1].read(n)))
        for prefix in ("ml_kem_768", "sntrup761"):
            machine.watch(f"pqcortex_{prefix}_keypair", lambda *_: source.append(Drbg(SEED)))
        assert machine.run(10**9) is Stop.HALTED
        for variable, name in (("ml_kem", "ml-kem-768"), ("sntrup", "sntrup761")):
            scheme, address = catalog.one(name).scheme, machine.image.symbol(variable)
            values = {"seed": SEED}
            for field, size in scheme.sizes._asdict().items():
                values[field] = machine.read(address, size)
                address += size
            assert rsp.digest([rsp.Entry(0, values)]) == scheme.kat.first


@pytest.mark.parametrize(
    ("abi", "name"),
    [
        ("hard", "m4fspeed"),
        ("softfp", "m4fspeed"),
        pytest.param("soft", "ref", marks=pytest.mark.full),
    ],
)
def test_the_example_passes_known_answers(pqcortex, catalog, tmp_path, abi, name):
    out, build, example = tmp_path / "the library", tmp_path / "build", ROOT / "examples/firmware"
    in_ram = abi == "softfp"  # one of the builds serves for --ram-code too
    options = ["--out", out, "--float-abi", abi, *["--ram-code"] * in_ram]
    done = pqcortex("export", f"ml-kem-768/{name}", f"sntrup761/{name}", *options).assert_exit(0)
    assert ("*(.RamFunc*)" in done.out) == in_ram
    run("cmake", "-S", example, "-B", build, f"-DPQCORTEX_DIR={out}", f"-DFLOAT_ABI={abi}")
    run("cmake", "--build", build)
    check_example(build / "firmware.elf", catalog)
    with Machine("stm32f407", build / "firmware.elf") as machine:
        assert (machine.image.symbol("pqcortex_sponge_permute") >= 0x20000000) == in_ram
    if abi == "soft":
        assert "\tv" not in run("arm-none-eabi-objdump", "-d", out / "lib/libpqcortex.a")

    flags = ["-mcpu=cortex-m4", "-mthumb", f"-mfloat-abi={abi}", "-mfpu=fpv4-sp-d16", "-O2"]
    flags += [
        "-nostartfiles",
        "-Wl,--gc-sections",
        "-T",
        example / "stm32f407.ld",
        f"-I{out}/include",
    ]
    sources = [example / "main.c", example / "chip.c", out / "lib/libpqcortex.a"]
    run("arm-none-eabi-gcc", *flags, *sources, "-o", tmp_path / "from-archive.elf")
    check_example(tmp_path / "from-archive.elf", catalog)


@pytest.mark.full
@needs_clang
def test_clang_alone_builds_an_export_that_passes_known_answers(pqcortex, catalog, tmp_path):
    out, example, target = tmp_path / "out", ROOT / "examples/firmware", Target(compiler="clang")
    assert pqcortex("export", "ml-kem-768", "sntrup761", "--out", out).status == 0
    clang, objects = [*toolchain_for(target).cc, *target.cpu_flags, "-Os", "-Wall"], []
    for source in out.glob("src/*/*.[cS]"):
        objects.append(f"{source}.o")
        run(*clang, "-ffunction-sections", "-c", source, "-o", objects[-1])
    flags = ["-nostartfiles", "-Wl,--gc-sections,-z,noexecstack", "-T", example / "stm32f407.ld"]
    flags += [f"-I{out}/include", example / "main.c", example / "chip.c", *objects]
    run("arm-none-eabi-gcc", *target.cpu_flags, *flags, "-o", tmp_path / "firmware.elf")
    check_example(tmp_path / "firmware.elf", catalog)


def check_links_together(pqcortex, out, names, *options):
    """One program holds all of them, with one Keccak, and lacks only randombytes."""
    pqcortex("export", *names, "--out", out, *options).assert_exit(0)
    whole = out.parent / "whole.o"
    run("arm-none-eabi-ld", "-r", "--whole-archive", out / "lib/libpqcortex.a", "-o", whole)
    lacking = set(run("arm-none-eabi-nm", "-uj", whole).split())
    assert {name for name in lacking if not name.startswith(("mem", "__"))} == {"randombytes"}
    assert len(list(out.glob("src/*/fips202.c"))) == 1
    run(
        "arm-none-eabi-gcc",
        *Target().cpu_flags,
        "-Wall",
        "-Wextra",
        "-std=c99",
        "-fsyntax-only",
        out / "include/pqcortex.h",
    )
    assert not [
        file for file in out.rglob("*") if file.is_file() and bytes(ROOT) in file.read_bytes()
    ]


@pytest.mark.full
def test_one_of_each_family_links_together(pqcortex, catalog, tmp_path):
    families = {item.scheme.family: item.scheme.name for item in reversed(catalog.implementations)}
    names = [name for family, name in families.items() if family]
    check_links_together(pqcortex, tmp_path / "out", [*names, "ml-kem-512/m4fstack"])
    assert "pqcortex_ml_kem_512_m4fstack_enc" in (tmp_path / "out/include/pqcortex.h").read_text()


@pytest.mark.full
def test_every_implementation_links_together(pqcortex, catalog, tmp_path):
    names = [str(item) for item in catalog.implementations if item.name != "m0"]
    check_links_together(pqcortex, tmp_path / "out", names)


def test_a_second_export_replaces_its_own_files_only(tree, tmp_path):
    out = tmp_path / "out"
    tree.add("ref", scheme="other")
    assert tree("export", "toy", "--out", out).status == 0
    (out / "notes.txt").write_text("mine")
    assert tree("export", "other", "--out", out).status == 0
    assert sorted(folder.name for folder in (out / "src").iterdir()) == ["common", "other"]
    assert (out / "notes.txt").read_text() == "mine"

    (tmp_path / "CMakeLists.txt").write_text("mine")
    assert tree("export", "toy", "--out", tmp_path).status == 2
    assert (tmp_path / "CMakeLists.txt").read_text() == "mine"


def test_a_second_export_keeps_a_copy_of_what_was_edited(tree, tmp_path):
    out = tmp_path / "out"
    source, header = out / "src/toy/kem.c", out / "include/pqcortex.h"
    assert tree("export", "toy", "--out", out).status == 0
    original = source.read_text()
    header.write_text(header.read_text(), newline="\r\n")
    for text in ("mine", "mine too"):
        source.write_text(text)
        tree("export", "toy", "--out", out).assert_exit(0, "kem.c was changed")
    kept = {file.name: file.read_text() for file in out.rglob("*.edited*")}
    assert kept == {"kem.c.edited": "mine", "kem.c.edited1": "mine too"}
    assert source.read_text() == original


@pytest.mark.parametrize(
    "listed",
    [
        b"notes.txt\n",
        b"",
        b"\xff\xfe\n",
        b"src/app/main.c\n",
        ALWAYS + b"notes.txt\n",
        ALWAYS + b"src/app/main.c\n",
    ],
)
def test_a_users_own_list_of_files_deletes_nothing(tree, tmp_path, listed):
    out = tmp_path / "out"
    (out / "src/app").mkdir(parents=True)
    files = {"exported-files.txt": listed, "notes.txt": b"mine", "src/app/main.c": b"mine"}
    for name, content in files.items():
        (out / name).write_bytes(content)
    tree("export", "toy", "--out", out).assert_exit(2, "exported-files.txt exists")
    assert {name: (out / name).read_bytes() for name in files} == files


def test_an_export_of_the_first_release_is_replaced(tree, tmp_path):
    out, listed = tmp_path / "out", ALWAYS + b"src/old/kem.c\nsrc/old/pqcortex_config.h\n"
    for name in listed.decode().split():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_text("old")
    (out / "exported-files.txt").write_bytes(listed)
    assert tree("export", "toy", "--out", out).status == 0
    assert sorted(folder.name for folder in (out / "src").iterdir()) == ["common", "toy"]
    assert (out / "LICENSE").read_text() != "old"


def test_a_signatures_calls_have_plain_names(tree, tmp_path):
    folder, out = tree.top / "crypto_sign/sig/ref", tmp_path / "out"
    folder.mkdir(parents=True)
    calls = ["crypto_sign_keypair", "crypto_sign_ctx", "crypto_sign_open_ctx"]
    lines = [f"#define CRYPTO_{size}BYTES 8" for size in ("PUBLICKEY", "SECRETKEY", "")]
    lines += [f"int {call}(int m, int ctx);" for call in calls]
    lines += [f"#define {call[:-4]}(m) \\\n    {call}(m, 0)" for call in calls[1:]]
    (folder / "api.h").write_text("\n".join(lines) + "\n")
    bodies = "".join(f"int {call}(int m, int ctx) {{ return m + ctx; }}\n" for call in calls)
    (folder / "sign.c").write_text('#include "api.h"\n' + bodies)
    tree("export", "sig/ref", "--out", out).assert_exit(0)
    source, caller = tmp_path / "caller.c", tmp_path / "caller.o"
    for call, symbol in {
        "ctx(1, 2)": "ctx",
        "sign_ctx(1, 2)": "ctx",
        "sign(1)": "ctx",
        "open(1)": "open_ctx",
    }.items():
        source.write_text(f'#include "pqcortex.h"\nint f(void) {{ return pqcortex_sig_{call}; }}')
        run(
            "arm-none-eabi-gcc", *Target().cpu_flags, f"-I{out}/include", "-c", source, "-o", caller
        )
        assert run("arm-none-eabi-nm", "-uj", caller).split() == [f"pqcortex_sig_{symbol}"]
        assert (
            f"pqcortex_sig_{symbol}" in run("arm-none-eabi-nm", out / "lib/libpqcortex.a").split()
        )


def test_tuned_code_is_refused_for_a_part_with_no_fpu(pqcortex, tmp_path):
    options = ["--float-abi", "soft", "--out", tmp_path / "out"]
    done = pqcortex("export", "kyber512/m4fspeed", *options)
    done.assert_exit(2, "kyber512/ref runs on any part")
    done = pqcortex("export", "kyber512", *options).assert_exit(0, in_out="for kyber512/ref")
    assert "has no tuned kyber512, and gets portable C" in done.err
