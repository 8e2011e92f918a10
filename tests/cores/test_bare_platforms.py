"""The bare cores as users meet them: whole images, QEMU, labels and constant time."""

import pytest

from mupq.model.targets import PLATFORMS, Target
from tests.sim.test_whole_images import require_same_on_qemu
from tests.support.checks import CLAIMING, on_target, require_clean
from tests.support.programs import execute

BARE = [p for p in PLATFORMS.values() if p.chip and p.qemu_machine]
M0PLUS, M3, M33 = (Target(platform) for platform in BARE)
ONE_FOR_EACH = [(M0PLUS, "ml-kem-512/ref"), (M3, "ml-kem-512/ref"), (M33, "ml-kem-512/m4fspeed")]
QUICK = [
    *ONE_FOR_EACH,
    (M3, "newhope512cpa/ref"),
    (M3, "newhope-usenix/m0"),
    (M3, "ntrulpr653/ref"),
]


def each_build(quick, *variants):
    """Every claiming implementation on each bare core that is offered it."""
    targets = [Target(platform, **options) for platform in BARE for options in variants]
    return [
        on_target(
            item,
            target,
            f"{target}-{target.compiler}-{target.opt}-{item}",
            (target, str(item)) in quick,
        )
        for target in targets
        for item in CLAIMING
        if not item.lacks(target)
    ]


@pytest.mark.parametrize(("item", "target"), each_build(ONE_FOR_EACH, {}))
def test_an_image_says_the_same_on_qemu(workshop, target, item):
    require_same_on_qemu(workshop, item, target.platform, "testvectors")


@pytest.mark.parametrize(
    ("item", "target"), each_build(QUICK, {}, {"opt": "size"}, {"compiler": "clang"})
)
def test_a_claim_holds_wherever_the_code_is_offered(workshop, target, item):
    require_clean(workshop, item, target)


@pytest.mark.parametrize("platform", ["cortex-m0plus", "cortex-m3"])
def test_ct_multiply(program, tmp_path, platform):
    source = tmp_path / "product.c"
    source.write_text(
        '#include "ct.h"\nuint64_t product(uint64_t a, uint64_t b);\n'
        "uint64_t product(uint64_t a, uint64_t b) { return ct_multiply(a, b); }\n"
    )
    machine = program([source], keep=["product"], platform=platform)
    values = [0, 1, 0xFFFF, 0x10000, 2**32 - 1, 2**64 - 1, 2**63, 0x9E3779B97F4A7C15, 0x8001FFFF]
    times = set()
    for a, b in ((a, b) for a in values for b in values):
        result = machine.call("product", a, a >> 32, b, b >> 32)
        assert machine.registers[1] << 32 | result.value == a * b % 2**64
        times.add(result.cycles)
    assert len(times) == 1


def test_run_on_qemu(pqcortex):
    arguments = ["ml-kem-512/ref", "--run-on", "qemu"]
    assert pqcortex("testvectors", *arguments, "-p", "cortex-m0plus").status == 0
    refused = pqcortex("testvectors", *arguments)
    assert refused.status == 2
    assert "QEMU has no machine for stm32f4discovery" in refused.err


@pytest.mark.parametrize(
    ("platform", "name", "rough"), [("cortex-m33", "m4fspeed", True), ("cortex-m3", "ref", False)]
)
def test_a_rough_model_says_so(pqcortex, platform, name, rough):
    chosen = [f"ml-kem-512/{name}", "-p", platform]
    bench = ["bench", *chosen, "--nostack", "--nohashing", "--nosize"]
    for command in (bench, ["report"], ["profile", *chosen]):
        done = pqcortex(*command)
        assert (done.status, "rough model cycles" in done.out) == (0, rough), done


@pytest.mark.parametrize(
    ("target", "name"),
    [pytest.param(M3, "ref", marks=pytest.mark.full), (M33, "m4fspeed")],
    ids=str,
)
def test_an_export_compiles_for_its_core_with_no_warning(pqcortex, tmp_path, target, name):
    out = tmp_path / "export"
    done = pqcortex("export", f"ml-kem-512/{name}", "-p", target.platform.name, "--out", out)
    done.assert_exit(0)
    files = [out / "include/pqcortex.h", out / "src/ml_kem_512/keypair.c"]
    execute("arm-none-eabi-gcc", *target.cpu_flags, "-Werror", "-fsyntax-only", *files)


def test_code_is_chosen_by_features(catalog):
    tuned = catalog.one("ml-kem-512/m4fspeed")
    assert [bool(tuned.lacks(target)) for target in (M0PLUS, M3, M33)] == [True, True, False]
    assert "needs fpu" in tuned.lacks(Target(M33.platform, float_abi="soft"))
    assert not {item.home for item in CLAIMING if item.needs >= {"dsp", "fpu"}} & set(BARE)


@pytest.mark.full
def test_an_m33_with_no_fpu(pqcortex):
    assert pqcortex("test", "ml-kem-512", "-p", "cortex-m33", "--float-abi", "soft").status == 0
