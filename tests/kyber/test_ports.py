"""m4, m3, m0 and small as wholes: on each core that is offered them, and on QEMU's model of it."""

from dataclasses import replace

import pytest

from mupq.checks import functional, manners, vectors
from mupq.model.catalog import Catalog
from mupq.model.kind import Effort
from mupq.model.targets import PLATFORMS
from mupq.run.process import QemuRunner
from mupq.run.session import Session
from tests.conftest import make_target
from tests.support.checks import on_target, require_clean, simulated

PORTS = Catalog.load().select([f"ml-kem-*/{port}" for port in ("m4", "m3", "m0", "small")])
CORES = {
    "m0plus": {"platform": "cortex-m0plus"},
    "m3": {"platform": "cortex-m3"},
    "m4": {"platform": "stm32f4discovery", "float_abi": "soft"},
    "m33": {"platform": "cortex-m33", "float_abi": "soft"},
}


def matrix(quick=()):
    for item in PORTS:
        for core, options in CORES.items():
            for compiler in ("gcc", "clang"):
                opt = "size" if item.name == "small" else "speed"
                target = make_target(**options, compiler=compiler, opt=opt)
                name = f"{item}-{core}-{compiler}"
                if not item.lacks(target):
                    yield on_target(item, target, name, name in quick)


@pytest.mark.parametrize(("item", "target"), list(matrix()))
def test_every_check_on_every_core(catalog, workshop, item, target):
    session = simulated(catalog, workshop, target)
    vectors.check_digest(session, item, vectors.ALL_ENTRIES)
    warnings = workshop.warnings(session.order(item, vectors.kat_app(vectors.ALL_ENTRIES)))
    assert not any(source.name in warnings for source in item.parts.sources), warnings
    assert functional.SessionTrial(session, item, Effort.QUICK).negative_tests() == []
    assert manners.check(session, item) == []
    require_clean(workshop, item, target)


ON_QEMU = ("ml-kem-768/m0-m0plus-gcc", "ml-kem-768/m3-m3-gcc", "ml-kem-768/small-m3-gcc")


@pytest.mark.parametrize(("item", "target"), list(matrix(ON_QEMU)))
def test_known_answer_on_qemu(catalog, workshop, item, target):
    platform = target.platform if target.platform.qemu_machine else PLATFORMS["mps2-an386"]
    runner = QemuRunner(platform.qemu_machine, options=platform.qemu_options)
    session = Session(catalog, replace(target, platform=platform), runner, workshop=workshop)
    vectors.check_digest(session, item, 1)


@pytest.mark.full
@pytest.mark.parametrize("item", PORTS, ids=str)
def test_contracts_are_proved(pqcortex, item):
    pqcortex("prove", item, "-p", item.home.name).assert_exit(0)


def test_ml_kem_768_runs_in_8_kb(pqcortex):
    done = pqcortex("test", "--quick", "ml-kem-768/m0", "-p", "stm32f0discovery")
    assert (done.status, "left out" in done.err) == (0, False), done


def test_small_stays_small(pqcortex):
    passes = ["--nostack", "--nospeed", "--nohashing"]
    done = pqcortex("bench", "ml-kem-768/small", "-p", "cortex-m3", "-o", "size", *passes, "--json")
    assert done.results[0]["size"]["flash"] < 6500


@pytest.mark.parametrize(
    ("core", "port"), [("m0plus", "m0"), ("m3", "m3"), ("m4", "m4"), ("m33", "m4")]
)
def test_each_core_gets_its_port(catalog, core, port):
    assert catalog.one("ml-kem-768", make_target(**CORES[core])).name == port
