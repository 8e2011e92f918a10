"""The constant-time check: runs a scheme's operations with its secrets tracked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mupq.model.kind import Argument, Input, Operation, Output
from mupq.model.schemes import Implementation
from mupq.run.calls import Caller
from mupq.sim import CallResult
from mupq.sim.shared import LeakKind
from mupq.sim.taint import Leak, Tracker


@dataclass
class Finding:
    """One kind of leak at one source line of one function, over all operations."""

    kind: LeakKind
    function: str
    file: str
    line: int
    """0 if the image does not say."""
    address: int
    instruction: str
    count: int = 0
    operations: list[str] = field(default_factory=list)
    callers: list[str] = field(default_factory=list)


@dataclass
class Report:
    findings: list[Finding] = field(default_factory=list)
    residue: dict[str, Counter[str]] = field(default_factory=dict)
    """By operation: the secret bytes left on the stack, by the function that stored them."""


class _Tracked(Caller):
    """Makes each call with its secrets marked, and adds what it finds to `report`."""

    def __init__(self, chip: str, image: Path, implementation: Implementation, limit: int) -> None:
        super().__init__(chip, image, implementation.scheme.kind, limit=limit)
        self.report = Report()
        self._guesses = implementation.drop_in
        self._found: dict[tuple[LeakKind, str, str, int], Finding] = {}
        self._tracker: Tracker | None = None

    def give(self, address: int, coins: bytes) -> None:
        super().give(address, coins)
        if self._tracker:
            self._tracker.conceal(address, len(coins))

    def _preview(self, operation: Operation, arguments: Sequence[Argument]) -> bytes:
        """What the call is about to publish."""
        names = [a.name for a in arguments if isinstance(a, Output) and a.published]
        if not names or not self._guesses:
            return b""
        state = self.stream.getstate()
        super().enter(operation, arguments)
        self.stream.setstate(state)
        return b"".join(self.machine.read(self.places[n].start, len(self.places[n])) for n in names)

    def enter(self, operation: Operation, arguments: Sequence[Argument]) -> CallResult:
        machine, name = self.machine, operation.name
        published = self._preview(operation, arguments)
        with Tracker(machine) as tracker:
            self._tracker = tracker
            tracker.expect(published)
            for argument in arguments:
                if isinstance(argument, Input):
                    tracker.set_masks(self.places[argument.name].start, argument.secret)
            result = super().enter(operation, arguments)
            self._tracker = None
            for leak in tracker.leaks():
                self._add(name, leak)
            left: Counter[str] = Counter()
            depth = result.stack + 4 * len(arguments) + 8
            for writer, count in tracker.residue(machine.stack_top - depth, depth).items():
                left[machine.image.function_name(writer)] += count
            if left:
                self.report.residue[name] = self.report.residue.get(name, left) | left
        return result

    def _add(self, operation: str, leak: Leak) -> None:
        image = self.machine.image
        source = image.source_line(leak.address)
        file, line = (str(source.path), source.line) if source else ("", 0)
        place = (leak.kind, image.function_name(leak.address), file, line)
        if place not in self._found:
            self._found[place] = Finding(*place, leak.address, image.disassemble(leak.address))
            self.report.findings.append(self._found[place])
        finding = self._found[place]
        finding.count += leak.count
        if operation not in finding.operations:
            finding.operations.append(operation)
        if leak.call_site and (caller := image.locate(leak.call_site)) not in finding.callers:
            finding.callers.append(caller)


def check(chip: str, image: Path, implementation: Implementation, limit: int) -> Report:
    """Check one `ct` image. The same image always gives the same report."""
    with _Tracked(chip, image, implementation, limit) as calls:
        implementation.scheme.kind.exercise(calls)
        return calls.report
