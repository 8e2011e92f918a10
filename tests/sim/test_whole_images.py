"""Whole firmware images: the same output as on QEMU, and the same figures every time."""

import pytest

from mupq.build import App, Order
from mupq.model.targets import PLATFORMS, Target
from mupq.run.process import QemuRunner
from mupq.run.simulator import SimulatorRunner

BOARD = PLATFORMS["mps2-an386"]


def require_same_on_qemu(workshop, item, platform, app):
    image = workshop.get(Order(Target(platform), item, App(app)))
    ours = SimulatorRunner(platform.chip or platform.name).run(image)
    assert len(ours.lines) > 3
    theirs = QemuRunner(platform.qemu_machine, options=platform.qemu_options).run(image)
    assert ours.lines == theirs.lines


@pytest.mark.parametrize("app", ["testvectors", "stack"])
@pytest.mark.parametrize("name", ["ml-kem-768/m4fspeed", "ml-kem-768/ref"])
def test_an_image_says_the_same_on_qemu(catalog, workshop, name, app):
    require_same_on_qemu(workshop, catalog.one(name), BOARD, app)


@pytest.mark.full
def test_every_implementation_says_the_same_on_qemu(catalog, workshop):
    for item in catalog.implementations:
        if not item.drop_in and not item.lacks(BOARD):
            require_same_on_qemu(workshop, item, BOARD, "testvectors")


def test_three_runs_give_identical_figures(catalog, workshop):
    image = workshop.get(Order(Target(), catalog.one("ml-kem-768/m4fspeed"), App("speed")))
    first, *others = (SimulatorRunner("stm32f407").run(image).figures() for _ in range(3))
    assert first["encaps cycles"][0] > 100_000
    assert others == [first, first]
