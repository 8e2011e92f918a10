"""Measure the simulator's speed, in millions of instructions for each second of CPU time."""

import sys
import time
from argparse import ArgumentParser
from contextlib import nullcontext

from mupq.build import App, Order, Workshop
from mupq.errors import MupqError
from mupq.model.catalog import Catalog
from mupq.model.targets import DEFAULT_PLATFORM, PLATFORMS, Target
from mupq.sim import Machine, Stop
from mupq.sim.taint import Tracker

ROUNDS = 50
DEFAULT = ("ml-kem-768/m4fspeed", "ml-kem-768/ref")


def speed(machine: Machine, tracked: bool) -> float:
    with machine, Tracker(machine) if tracked else nullcontext():
        start = time.process_time()
        while machine.run(100_000_000) is not Stop.HALTED:
            pass
        return machine.instructions / (time.process_time() - start) / 1e6


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="SET/IMPL", default=DEFAULT)
    simulated = [name for name, platform in PLATFORMS.items() if platform.chip]
    parser.add_argument("-p", "--platform", choices=simulated, default=DEFAULT_PLATFORM.name)
    arguments = parser.parse_args()
    platform = PLATFORMS[arguments.platform]
    assert platform.chip
    catalog, workshop = Catalog.load(), Workshop()
    for name in arguments.names:
        if reason := catalog.one(name).lacks(platform):
            print(f"{name} {reason}")
            continue
        app = App.of("speed", MUPQ_ITERATIONS=ROUNDS)
        image = workshop.get(Order(Target(platform), catalog.one(name), app))
        plain, tracked = (
            speed(Machine(platform.chip, image), tracked) for tracked in (False, True)
        )
        print(f"{name}: {plain:.0f} M instructions/s; {tracked:.0f} while tracking secrets")


if __name__ == "__main__":
    try:
        main()
    except MupqError as error:
        sys.exit(str(error))
