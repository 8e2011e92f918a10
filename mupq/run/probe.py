"""Calls into the functions that a scheme may have beside those of its kind's binding."""

import re
from functools import cached_property
from pathlib import Path

from mupq.model import c_text
from mupq.model.kind import Function, Operation
from mupq.model.schemes import Implementation
from mupq.paths import ROOT
from mupq.run.calls import BUFFER_SLACK, Caller
from mupq.run.simulator import SimulatorRunner


class SimulatedProbe(Caller):
    """The `Probe` of an `api` image. `room` is the size of the buffers beyond the kind's own."""

    def __init__(
        self, runner: SimulatorRunner, image: Path, implementation: Implementation, room: int = 0
    ) -> None:
        kind = implementation.scheme.kind
        super().__init__(runner.chip, image, kind, 0, runner.cycle_limit, BUFFER_SLACK + room)
        self._implementation = implementation
        self._found: dict[str, Function | None] = {}

    @property
    def cycles(self) -> int:
        return self.machine.cycles

    @cached_property
    def _code(self) -> str:
        own = sorted(self._implementation.folder.glob("*.[ch]"))
        return "\n".join(map(c_text.code, [*own, *sorted(ROOT.glob("common/api/*.h"))]))

    def has(self, operation: Operation) -> bool:
        return self.machine.image.has(operation.entry)

    def find(self, name: str) -> Function | None:
        if name not in self._found:
            self._found[name] = self._look_up(name)
        return self._found[name]

    def _look_up(self, name: str) -> Function | None:
        symbol = self._implementation.namespace + name
        if not self.machine.image.has(symbol):
            return None
        prototype = re.search(rf"\bint\s+(?:{symbol}|{name})\s*\(([^()]*)\)", self._code)
        if not prototype:
            return None
        wide = (
            not re.search(r"[*\[]", text) and bool(re.search(r"long\s+long|64", text))
            for text in prototype[1].split(",")
        )
        return Function(Operation(name, "", name, symbol), tuple(wide))
