"""Building and selecting: errors, rebuilds, interruptions and runs side by side."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from mupq.build import App, Order, Workshop
from mupq.errors import MupqError, UsageError
from mupq.model.apps import PQM4_APPS
from mupq.model.catalog import Catalog
from mupq.model.families import load_family
from mupq.model.targets import Target
from mupq.paths import ROOT
from mupq.sim import Machine
from tests.support.programs import execute

DECAPS = "    decrypt(message, ct, sk);\n"


def start(tree, *arguments, **options):
    command = [sys.executable, "-m", "mupq", *arguments, "--schemes-from", tree.top]
    pipe = subprocess.PIPE
    # A shell's background job ignores Ctrl-C, and its children would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    return subprocess.Popen(command, cwd=ROOT, stdout=pipe, stderr=pipe, text=True, **options)


@pytest.mark.parametrize(("file", "text"), [("kem.c", "int oops = ;"), ("api.h", "#error oops")])
def test_an_error_after_a_good_build_never_runs_the_old_image(tree, file, text):
    assert tree("test", "toy").status == 0
    source = tree.top / "crypto_kem/toy/ref" / file
    good = source.read_text()
    source.write_text(f"{good}\n{text}\n")
    for _ in range(2):
        done = tree("test", "toy")
        assert (done.status, done.out) == (1, "toy - ref FAILED\n")
        assert f"{file}:" in done.err
        assert "oops" in done.err
    source.write_text(good)
    assert tree("test", "toy").status == 0


def test_900_warnings_finish_and_do_not_bury_an_error(tree):
    noise = "".join(f"static int unused_{n};\n#warning number {n}\n" for n in range(450))
    tree.add("ref", ("#define SEED_BYTES", f"{noise}#define SEED_BYTES"))
    tree("test", "toy").assert_exit(0, "more lines")
    tree.add("ref", ("#define SEED_BYTES", f"{noise}#error the real one\n#define SEED_BYTES"))
    assert "the real one" in tree("test", "toy").err


def test_a_second_build_does_nothing(catalog):
    def build(*names):
        steps = []
        orders = [
            Order(Target(), catalog.one(n), App(a)) for n in names for a in ("hashing", "code")
        ]
        Workshop().build(orders, lambda done, total: steps.append(done))
        return steps

    build("ml-kem-512/m4fspeed")
    build("ml-kem-512/ref")
    assert build("ml-kem-512/m4fspeed", "ml-kem-512/ref") == []


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["bench", "ml-kem-786"], "ml-kem-768"),
        (["test", "ml-kem-768/m4fsped"], "ml-kem-768/m4fspeed"),
        (["bench", "--nostak"], "--nostack"),
        (["bnech"], "bench"),
        (["bench", "-p", "stm32f4discovry"], "stm32f4discovery"),
        (["bench", "-i", "0"], "positive"),
        (["bench", "--shard", "3/2"], "I/N"),
        (["bench", "--run-on", "board"], "-u /dev/ttyUSB0"),
        (["bench", "-p", "mps2-an386", "-u", "port"], "no board"),
        (["bench", "--schemes-from", "nowhere"], "not a folder"),
        (["test", "--exclude", "*"], "leaves nothing"),
        (["make", "elf/crypto_kem_ml-kem-768_ref_sped.elf"], "ref_speed.elf"),
    ],
)
def test_wrong_usage_is_status_2_with_a_hint(pqcortex, arguments, hint):
    done = pqcortex(*arguments)
    assert (done.status, done.out) == (2, "")
    assert hint in done.err


def test_a_missing_compiler_is_named(pqcortex, monkeypatch):
    monkeypatch.setenv("CROSS_PREFIX", "no-such-arm")
    pqcortex("bench", "ml-kem-512").assert_exit(1, "no-such-arm-gcc was not found")


def test_selection(catalog):
    def names(*words, exclude=False):
        return {str(item) for item in catalog.select(words, exclude)}

    assert names("kyber768") == {f"kyber768/{n}" for n in ("ref", "m4fspeed", "m4fstack")}
    assert names("ml-kem-*/ref") == {f"ml-kem-{n}/ref" for n in (512, 768, 1024)}
    assert names("kyber") == names("ml-kem-*", "kyber?*")
    assert names("kyber", exclude=True) == names() - names("kyber")
    assert str(catalog.one("ml-kem-768")) == "ml-kem-768/m4fspeed"
    with pytest.raises(UsageError):
        catalog.one("kyber")


MANIFEST = '[sets.a]\nbytes = {pk=1, sk=1, ct=4, ss=1}\n[impls.ref]\nsources = ["kem.c"]\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MANIFEST.replace("sources", "source"), "unknown key 'source'; did you mean sources"),
        (MANIFEST.replace('["kem.c"]', '"kem.c"'), "'sources' as list"),
        (MANIFEST.replace("[impls", "ct_fields = [1, 2]\n[impls"), "add up to 4"),
        (MANIFEST + 'sets = ["b*"]', "matches no set"),
        (MANIFEST + 'needs = ["neon"]', "choose from"),
        (MANIFEST + 'generated = {"t.h" = "gen.py {K}"}', "not a define"),
        (MANIFEST + "[broken", "family.toml"),
        ("", "at least one"),
    ],
)
def test_a_wrong_manifest_says_what_is_wrong(tmp_path, text, message):
    (tmp_path / "family.toml").write_text(text)
    with pytest.raises(MupqError, match=message):
        load_family(tmp_path / "family.toml", "here")


def test_a_manifest_with_a_wrong_size_does_not_build(tree):
    family = tree.add("", scheme="sized")
    (family / "family.toml").write_text(MANIFEST, encoding="utf-8-sig", newline="\r\n")
    assert Catalog.load([tree.top]).one("a").scheme.sizes.ct == 4
    assert "disagree on the size of pk" in tree("test", "a").err


def test_two_runs_at_once(tree):
    runs = [start(tree, "bench", "toy", "--json") for _ in range(2)]
    first, second = (json.loads(run.communicate()[0])["results"] for run in runs)
    assert [run.returncode for run in runs] == [0, 0]
    assert first[0]["cycles"] == second[0]["cycles"]
    assert len(list(tree.top.parent.glob("benchmarks/speed/crypto_kem/toy/ref/*"))) == 2


def test_ctrl_c_keeps_finished_results_and_leaves_no_process(tree, tmp_path):
    tree.add("stuck", (DECAPS, "for (;;) {}"))
    arguments = ["bench", "toy", "-p", "mps2-an386", "--nosize", "--out", tmp_path / "out.json"]
    run = start(tree, *arguments, start_new_session=True)
    assert run.stdout.readline() == "toy - ref SUCCESSFUL\n"
    time.sleep(0.3)
    run.send_signal(signal.SIGINT)
    _, err = run.communicate(timeout=60)
    assert run.returncode == 130
    assert "Traceback" not in err
    [result] = json.loads((tmp_path / "out.json").read_text())["results"]
    assert result["stack"]["decaps"] > 0
    with pytest.raises(ProcessLookupError):
        os.killpg(run.pid, 0)


def test_the_root_scripts_and_make_targets(catalog, tmp_path, monkeypatch):
    monkeypatch.setenv("PQCORTEX_OUTPUT_DIR", str(tmp_path))
    stem = "crypto_kem_kyber512_ref"
    goals = [f"elf/{stem}_speed.elf", f"bin/{stem}_test.bin", f"bin/{stem}_stack.hex"]
    goals += [f"obj/lib{stem}.a", f"bin-host/{stem}_testvectors", "elf/keccaktest.elf"]
    execute("make", "PLATFORM=nucleo-l4r5zi", *goals, cwd=ROOT)
    assert [goal for goal in goals if not (tmp_path / goal).is_file()] == []
    stack_top = (tmp_path / goals[1]).read_bytes()[:4]
    assert int.from_bytes(stack_top, "little") == 0x20030000

    execute("make", "kyber512-bin", cwd=ROOT)  # remembers the platform
    images = list(tmp_path.glob("bin/*.bin"))
    assert len(images) == 5 * len(catalog.select(["kyber512"]))
    assert {image.read_bytes()[:4] for image in images} == {stack_top}

    done = execute("python3", ROOT / "testvectors.py", "--no-aio", "kyber512/ref")
    assert done.stdout == "kyber512 - ref SUCCESSFUL\n"
    assert "--no-aio has no effect" in done.stderr


def test_clean_keeps_results(pqcortex, tmp_path, monkeypatch):
    monkeypatch.setenv("PQCORTEX_BUILD_DIR", str(tmp_path / "build"))
    files = ["elf/a.elf", "build/target/build.ninja", "benchmarks/speed/a", "results/a.json"]
    for file in files:
        (tmp_path / file).parent.mkdir(parents=True)
        (tmp_path / file).touch()
    assert pqcortex("make", "clean").status == 0
    assert [Path(tmp_path, file).exists() for file in files] == [False, False, True, True]


def test_make_on_one_folder_outside_the_tree(tree, pqcortex, tmp_path, monkeypatch):
    monkeypatch.setenv("IMPLEMENTATION_PATH", str(tree.top / "crypto_kem/toy/ref"))
    monkeypatch.setenv("MUPQ_ITERATIONS", "2")
    done = pqcortex("make", "all", "libs", "testvectors", "run-toy-speed-tests", "run-stack-tests")
    done.assert_exit(0)
    counts = [
        len(list(tmp_path.glob(f"{folder}/*toy*"))) for folder in ("elf", "bin", "obj", "bin-host")
    ]
    assert counts == [5, 5, 1, 1]
    assert "toy (2 executions)" in pqcortex("convert", "md").out


@pytest.mark.parametrize("command", ["test", "bench"])
def test_ctrl_c_stops_the_simulator(tree, command):
    tree.add("stuck", (DECAPS, "for (volatile unsigned i = 0;; i++) {}"))
    run = start(tree, command, "toy", "--max-cycles", "1e18")
    try:
        assert "toy" in run.stdout.readline()
        time.sleep(0.3)
        run.send_signal(signal.SIGINT)
        assert run.wait(timeout=60) == 130
    finally:
        run.kill()
        run.communicate()


@pytest.mark.parametrize("name", ["ml-kem-512/m4fspeed", "newhope-usenix/m0"])
def test_images_keep_the_api_callable_with_no_set_up(catalog, workshop, name):
    item = catalog.one(name)
    for app in PQM4_APPS:
        with Machine(item.home.chip, workshop.get(Order(Target(item.home), item, App(app)))) as m:
            assert all(m.image.has(f"crypto_kem_{call}") for call in ("keypair", "enc", "dec"))
            out = m.alloc(32)
            assert m.call("randombytes", out, 32).signed == 0
            assert m.read(out, 32) != bytes(32)


def test_link_time_optimisation_hides_no_hashing(pqcortex):
    def share(*options):
        done = pqcortex("bench", "ml-kem-512/ref", "--json", "--nostack", "--nosize", *options)
        return done.results[0]["hashing"]["keypair"]

    assert share("--lto") == pytest.approx(share(), abs=0.1)
