"""The flash and the stack that an exported scheme takes."""

from collections.abc import Sequence
from pathlib import Path

from mupq.build import App
from mupq.build.export.identity import Needs
from mupq.measure.bench import flash_bytes
from mupq.model.kind import Argument, Operation
from mupq.model.schemes import Implementation
from mupq.run.calls import Caller
from mupq.run.session import Session
from mupq.sim import CallResult, SimFault
from mupq.sim.shared import Fault

CYCLE_LIMIT = 10**9
"""A longer call, and those after it, go unmeasured."""
EXPORT_WIPES = {"debug": 896, "speed": 448, "size": 448}
"""How much deeper than the bench an export wipes, at most: see common/scrub."""


class _Measuring(Caller):
    depths: dict[str, int]

    def enter(self, operation: Operation, arguments: Sequence[Argument]) -> CallResult:
        result = super().enter(operation, arguments)
        self.depths[operation.function] = max(result.stack, self.depths.get(operation.function, 0))
        return result


def measure(session: Session, chip: str, item: Implementation) -> Needs:
    def depths(image: Path) -> dict[str, int]:
        kind = item.scheme.kind
        with _Measuring(chip, image, kind, limit=CYCLE_LIMIT) as calls:
            calls.depths = {}
            try:
                kind.exercise(calls)
                if not item.drop_in:
                    kind.exercise_extras(calls, calls.machine.image.has)
            except SimFault as fault:
                if fault.kind is not Fault.LIMIT or not calls.depths:
                    raise
            deeper = EXPORT_WIPES[session.target.opt] * calls.machine.image.has("scrub_finish")
            return {name: depth + deeper for name, depth in calls.depths.items()}

    flash = flash_bytes(session.workshop.get(session.order(item, App("flash"))))
    return Needs(flash, session.with_image(item, App("ct"), depths))
