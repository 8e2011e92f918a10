"""Measure the simulator's speed, in millions of instructions for each second of CPU time."""

import sys
import time
from contextlib import nullcontext

from mupq.build import App, Order, Workshop
from mupq.errors import MupqError
from mupq.model.catalog import Catalog
from mupq.model.targets import Target
from mupq.sim import Machine, Stop
from mupq.sim.taint import Tracker

CHIP = "stm32f407"
ROUNDS = 50
DEFAULT = ("ml-kem-768/m4fspeed", "ml-kem-768/ref")


def speed(machine: Machine, tracked: bool) -> float:
    with machine, Tracker(machine) if tracked else nullcontext():
        start = time.process_time()
        while machine.run(100_000_000) is not Stop.HALTED:
            pass
        return machine.instructions / (time.process_time() - start) / 1e6


def main(names: list[str]) -> None:
    catalog, workshop = Catalog.load(), Workshop()
    for name in names:
        app = App.of("speed", MUPQ_ITERATIONS=ROUNDS)
        image = workshop.get(Order(Target(), catalog.one(name), app))
        plain, tracked = (speed(Machine(CHIP, image), tracked) for tracked in (False, True))
        print(f"{name}: {plain:.0f} M instructions/s; {tracked:.0f} while tracking secrets")


if __name__ == "__main__":
    try:
        main(sys.argv[1:] or list(DEFAULT))
    except MupqError as error:
        sys.exit(str(error))
