"""The path to a CW308, through a stand-in for the package chipwhisperer."""

import inspect
import random
import sys

import pytest

from mupq.run.chipwhisperer import intel_hex
from tests.boards import chipwhisperer_standin as standin

F3 = ("-p", "cw308t-stm32f3")
SPEED = ("bench", "toy", "--json", "--nostack", "--nohashing", "--nosize")
BINARY = random.Random(1).randbytes(70_001)


@pytest.fixture
def device(tmp_path, monkeypatch):
    package = standin.Package("stm32f303", 0x422, tmp_path)
    monkeypatch.setitem(sys.modules, "chipwhisperer", package)
    return package


@pytest.mark.parametrize("how", [("--run-on", "board"), ("-u", "chipwhisperer")])
def test_it_gives_the_simulators_figures_and_leaves_stdout_to_the_json(device, tree, how):
    (model,) = tree(*SPEED, *F3).results
    assert device.erasures == 0
    (real,) = tree(*SPEED, *F3, *how, "--probe", "50203120").results
    assert (real["clock"], real["cycles"]) == ("board", model["cycles"])
    assert (device.erasures, device.claimed) == (1, False)


@pytest.mark.parametrize(
    ("trouble", "words"),
    [("absent", "udev rules"), ("no target", "20-pin cable"), ("unplugged", "Was it unplugged")],
)
def test_trouble_is_explained(device, tree, trouble, words):
    device.trouble = trouble
    done = tree(*SPEED, *F3, "--run-on", "board")
    assert (done.status, words in done.err, device.claimed) == (1, True, False)


def test_another_chip_is_not_erased(device, tree):
    device.chip_id = 0x413
    done = tree(*SPEED, *F3, "--run-on", "board")
    assert (done.status, "0x413, not 0x422" in done.err, device.erasures) == (1, True, 0)


@pytest.mark.parametrize(
    "arguments",
    [
        (*F3, "-u", "/dev/ttyUSB0"),
        (*F3, "--run-on", "board", "--flasher", "openocd"),
        ("-u", "chipwhisperer"),
    ],
)
def test_options_of_the_other_kind_of_board_are_refused(device, tree, arguments):
    tree(*SPEED, *arguments).assert_exit(2, "chipwhisperer")


def test_doctor_flashes_only_when_asked(device, pqcortex):
    assert (pqcortex("doctor", *F3).status, device.clocked) == (0, False)
    done = pqcortex("doctor", *F3, "--run-on", "board")
    assert (done.status, "arrived whole" in done.out, device.erasures) == (0, True, 1)


def test_a_missing_package_is_explained(tree, pqcortex, monkeypatch):
    monkeypatch.setitem(sys.modules, "chipwhisperer", None)
    for done, status in [
        (tree(*SPEED, *F3, "--run-on", "board"), 1),
        (pqcortex("doctor", *F3, "--run-on", "board"), 1),
        (pqcortex("doctor", *F3), 0),
    ]:
        assert (done.status, "'.[chipwhisperer]'" in done.out + done.err) == (status, True)


def test_hex_files_cross_a_64_kib_boundary():
    assert standin.parse_hex(intel_hex(BINARY, 0x08000000)) == BINARY


def test_the_real_package_takes_every_call_that_the_stand_in_does(tmp_path):
    real = pytest.importorskip("chipwhisperer", reason="the chipwhisperer extra is not installed")
    from chipwhisperer.capture.utils.IntelHex import IntelHex
    from chipwhisperer.hardware.naeusb.programmer_stm32fserial import STM32FSerial

    for name in ("scope", "target"):
        names = list(inspect.signature(getattr(standin.Package, name)).parameters)[1:]
        inspect.signature(getattr(real, name)).bind(**dict.fromkeys(names))
    for ours, theirs in [
        (standin.OpenADC, real.scopes.OpenADC),
        (standin.Pins, real.scopes.cwhardware.ChipWhispererExtra.GPIOSettings),
        (standin.SimpleSerial, real.targets.SimpleSerial),
        (standin.STM32FProgrammer, real.programmers.STM32FProgrammer),
        (standin.STM32FSerial, STM32FSerial),
    ]:
        for name, member in vars(ours).items():
            if name.startswith("_"):
                continue
            assert hasattr(theirs, name), name
            if inspect.isfunction(member):
                names = inspect.signature(member).parameters
                inspect.signature(getattr(theirs, name)).bind(**dict.fromkeys(names))

    (tmp_path / "image.hex").write_text(intel_hex(BINARY, 0x08000000))
    parsed = IntelHex(str(tmp_path / "image.hex"))
    assert (parsed.minaddr(), bytes(parsed.tobinarray())) == (0x08000000, BINARY)
