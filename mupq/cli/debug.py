"""Run an implementation on the simulator under GDB. With no --image, the first part of `test`
that fails is run again, and `continue` stops at the failure."""

import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from pathlib import Path
from signal import SIGABRT

from mupq import console
from mupq.build import App
from mupq.checks import functional, manners
from mupq.cli import options
from mupq.errors import MupqError, UsageError
from mupq.model.apps import PQM4_APPS
from mupq.model.kind import Kind
from mupq.run import gdb
from mupq.run.base import without_errors
from mupq.run.calls import Caller
from mupq.run.simulator import SimulatorRunner
from mupq.sim import Machine
from mupq.sim.debugger import Halt
from mupq.sim.stack import forbid_stores_below_sp

Stage = Callable[[Path], AbstractContextManager[tuple[Machine, Callable[[], object]]]]
"""Given an image: a machine that is ready, and the work that runs it."""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("implementation", metavar="SET/IMPL")
    parser.add_argument("--image", choices=(*PQM4_APPS, "kernels"), help="run this one from reset")
    parser.add_argument("--port", type=int, default=3333, help="on 127.0.0.1; 0 picks a free one")
    options.add_sources(parser)
    options.add_target(parser)
    options.add_cycle_limit(parser)


@contextmanager
def _calls(
    runner: SimulatorRunner, kind: Kind, offset: int, image: Path
) -> Iterator[tuple[Machine, Callable[[], object]]]:
    with Caller(runner.chip, image, kind, offset, runner.cycle_limit) as calls:
        forbid_stores_below_sp(calls.machine)
        yield calls.machine, partial(manners.exchange, kind, calls)


@contextmanager
def _from_reset(
    runner: SimulatorRunner, image: Path
) -> Iterator[tuple[Machine, Callable[[], object]]]:
    with Machine(runner.chip, image) as machine:
        yield machine, lambda: without_errors(runner.read(machine))


def _try(stage: Stage, image: Path) -> None:
    with stage(image) as (_, work):
        work()


def run(arguments: Namespace) -> int:
    session, chip = options.simulator_session(arguments)
    item = session.catalog.one(arguments.implementation)
    if reason := item.lacks(session.target):
        raise UsageError(f"{item} {reason}")
    runner = SimulatorRunner(chip, arguments.max_cycles)
    app = App(arguments.image) if arguments.image else functional.TEST
    stages: dict[str, tuple[App, Stage]] = {}
    if not arguments.image:
        calls = partial(_calls, runner, item.scheme.kind)
        stages["direct calls"] = manners.API, partial(calls, 0)
        if not (item.aligned or item.drop_in):
            stages["direct calls at odd addresses"] = manners.API, partial(calls, 1)
    stages[f"the {app.name} image"] = app, partial(_from_reset, runner)

    with gdb.listen(arguments.port) as listener:
        for title, (app, stage) in stages.items():
            image = session.workshop.get(session.order(item, app))

            def attempt(file: Path, stage: Stage = stage) -> None:
                nonlocal image
                image = file
                _try(stage, file)

            try:
                session.with_image(item, app, attempt)
            except MupqError as error:
                console.note(f"{item} fails in {title}: {error}")
                break
        remote = "target remote {}:{}".format(*listener.getsockname())
        console.say(shlex.join(["gdb-multiarch", str(image), "-ex", remote]))
        client = listener.accept()[0]
    with client, stage(image) as (machine, work), suppress(gdb.Gone):
        server = gdb.Server(client, machine, "fpu" in session.target.platform.core.features)
        _stop_at_errors(machine, server)
        server.supervise(work)
    return 0


def _stop_at_errors(machine: Machine, server: gdb.Server) -> None:
    """A main reports a wrong result as a line of text, which is no fault."""

    def look(_: Machine, text: int, *rest: int) -> None:
        if machine.read(text, 5) == b"ERROR":
            server.halt(Halt(SIGABRT, "the image is about to report an ERROR"))

    for sender in filter(machine.image.has, ("hal_send_str", "send_text")):
        machine.watch(sender, look)
