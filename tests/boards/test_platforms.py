"""Each platform's HAL, and the two libraries that users may bring."""

import os

import pytest

from mupq.build import Order
from mupq.model.apps import self_test
from mupq.model.targets import PLATFORMS, Target
from mupq.run.simulator import SimulatorRunner
from mupq.sim import Machine, Stop

LIBRARIES = [("HAL", "opencm3", "OPENCM3_DIR"), ("KECCAK", "xkcp", "XKCP_DIR")]


@pytest.mark.parametrize(
    "platform",
    ["nucleo-l4r5zi", "mps2-an386", "cw308t-stm32f3"]
    + [
        pytest.param(name, marks=pytest.mark.full) for name in ("nucleo-l476rg", "cw308t-stm32f415")
    ],
)
def test_other_platforms_give_the_known_answers(pqcortex, platform):
    assert pqcortex("testvectors", "ml-kem-512/m4fspeed", "-p", platform).status == 0


def test_qemu_reports_no_cycles(tree):
    done = tree("bench", "toy", "-p", "mps2-an386", "--json")
    assert '"clock": null' in done.out
    assert '"cycles": null' in done.out
    assert '"stack": {"keypair": ' in done.out


@pytest.mark.parametrize("name", ["boardtest", "aestest", "keccaktest"])
def test_self_tests(workshop, name):
    image = workshop.get(Order(Target(), self_test(name)))
    assert SimulatorRunner("stm32f407").run(image).text.count("OK") == 2


@pytest.mark.parametrize("name", ["stm32f4discovery", "nucleo-l4r5zi"])
def test_a_probe_can_reach_a_finished_image(workshop, name):
    image = workshop.get(Order(Target(PLATFORMS[name]), self_test("boardtest")))
    with Machine(PLATFORMS[name].chip, image) as machine:
        assert machine.run(10**9) is Stop.HALTED
        load = machine.alloc(bytes.fromhex("00687047"))  # ldr r0, [r0]; bx lr
        assert machine.call(load, 0xE0042004).value == 1  # DBGMCU_CR holds DBG_SLEEP


@pytest.mark.parametrize(("switch", "name", "variable"), LIBRARIES)
def test_ml_kem_with_a_users_library(pqcortex, monkeypatch, switch, name, variable):
    if not os.environ.get(variable):
        pytest.skip(f"{variable} is not set")
    monkeypatch.setenv(switch, name)
    for command in (["testvectors"], ["test", "--quick"], ["bench"]):
        done = pqcortex(*command, "ml-kem-768").assert_exit(0)
    assert f"-O3 {name}" in done.out


@pytest.mark.parametrize(("switch", "name", "variable"), LIBRARIES)
def test_a_wrong_library_path_is_explained(pqcortex, monkeypatch, tmp_path, switch, name, variable):
    monkeypatch.setenv(switch, name)
    monkeypatch.delenv(variable, raising=False)
    assert f"needs {variable}" in pqcortex("test", "ml-kem-768").err
    monkeypatch.setenv(variable, str(tmp_path))
    pqcortex("test", "ml-kem-768").assert_exit(2, f"{variable}={tmp_path} is not a built")
