"""How a scheme treats its caller, which only the simulator can see exactly: the bytes beside each
buffer, the registers it must keep, and buffers at odd addresses."""

from pathlib import Path

from mupq.build import App
from mupq.errors import MupqError
from mupq.model.schemes import Implementation
from mupq.run.calls import Caller
from mupq.run.session import Session
from mupq.run.simulator import SimulatorRunner

API = App("api")


def check(session: Session, implementation: Implementation) -> list[str]:
    runner = session.runner
    if not isinstance(runner, SimulatorRunner):
        return []

    def exchange(image: Path, offset: int) -> None:
        kind = implementation.scheme.kind
        with Caller(runner.chip, image, kind, offset, runner.cycle_limit) as calls:
            if problem := kind.exercise(calls):
                raise MupqError(problem)

    session.with_image(implementation, API, lambda image: exchange(image, 0))
    if implementation.aligned:
        return []
    try:
        session.with_image(implementation, API, lambda image: exchange(image, 1))
    except MupqError as error:
        if not implementation.drop_in:  # pqm4 never asked this of a scheme
            raise MupqError(f"with buffers at odd addresses: {error}") from error
        return [f"it needs aligned buffers. At odd addresses: {error}"]
    return []
