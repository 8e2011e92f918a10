"""The constant-time check: runs a scheme's operations with its secrets tracked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from mupq.checks.residue import Residue, Search
from mupq.elf import Image
from mupq.model.kind import Argument, Input, Operation, Output, Returned
from mupq.model.schemes import Implementation
from mupq.run.calls import Caller
from mupq.run.function import Parameter
from mupq.sim import CallResult, Machine
from mupq.sim.shared import SP, LeakKind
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
    residue: dict[str, Residue] = field(default_factory=dict)
    """By operation, for those that leave any."""
    unmarked: list[str] = field(default_factory=list)
    """The operations that must have a secret and got none, so that nothing was checked."""
    _found: dict[tuple[LeakKind, str, str, int], Finding] = field(default_factory=dict)

    def add(self, image: Image, operation: str, leak: Leak) -> None:
        source = image.source_line(leak.address)
        file, line = (str(source.path), source.line) if source else ("", 0)
        place = (leak.kind, image.function_name(leak.address), file, line)
        if place not in self._found:
            self._found[place] = Finding(*place, leak.address, image.disassemble(leak.address))
            self.findings.append(self._found[place])
        finding = self._found[place]
        finding.count += leak.count
        if operation not in finding.operations:
            finding.operations.append(operation)
        if leak.call_site and (caller := image.locate(leak.call_site)) not in finding.callers:
            finding.callers.append(caller)


class _Tracked(Caller):
    """Makes each call with its secrets marked, and adds what it finds to `report`. What a call
    leaves in static data or on the heap stays marked for the next."""

    def __init__(self, chip: str, image: Path, implementation: Implementation, limit: int) -> None:
        super().__init__(chip, image, implementation.scheme.kind, limit=limit)
        self.report = Report()
        self.tracker = Tracker(self.machine)
        self._search = Search(self.tracker)
        self._twin = partial(Caller, chip, image, implementation.scheme.kind, limit=limit)
        self._guesses = implementation.drop_in
        self._drawn: list[tuple[int, bytes]] = []
        self.failures: list[Callable[[], object]] = []
        """The calls so far, again, with randombytes failing at each of their draws."""

    def give(self, address: int, coins: bytes) -> None:
        super().give(address, coins)
        self.tracker.conceal(address, len(coins))
        self._drawn.append((address, coins))

    def call(
        self,
        operation: Operation,
        *arguments: Argument,
        coins: bytes | None = None,
        may_fail: bool = False,
    ) -> Returned:
        names = [a.name for a in arguments if isinstance(a, Output) and a.published]
        if names and self._guesses:  # a twin tells what is about to be published
            with self._twin() as twin:
                twin.stream.setstate(self.stream.getstate())
                twin.machine.prepare_data()
                for address, data in self.machine.image.variables() if self.places else ():
                    twin.machine.write(address, self.machine.read(address, len(data)))
                coming = twin.call(operation, *arguments, coins=coins, may_fail=may_fail).after
            self.tracker.expect(b"".join(coming[name] for name in names))
        returned = super().call(operation, *arguments, coins=coins, may_fail=may_fail)
        if coins is None:
            draws = [given for _, given in self._drawn]
            again = partial(self.call, operation, *arguments, may_fail=True)
            self.failures += [partial(again, coins=b"".join(draws[:n])) for n in range(len(draws))]
        return returned

    def enter(self, operation: Operation, arguments: Sequence[Argument]) -> CallResult:
        machine, tracker, name = self.machine, self.tracker, operation.name
        secrets = [a for a in arguments if isinstance(a, Input) and any(a.secret)]
        for secret in secrets:
            tracker.set_masks(self.places[secret.name].start, secret.secret)
        self._drawn = []
        result = super().enter(operation, arguments)
        for leak in tracker.leaks():
            self.report.add(machine.image, name, leak)
        stack = range(max(place.stop for place in self.places.values()), machine.stack_top)
        at_call = (machine.stack_top - 4 * len(arguments[4:])) & ~7
        if left := self._search.after_call(stack, at_call - result.stack, self._drawn):
            self.report.residue[name] = self.report.residue.get(name, left) | left
        marked = secrets or any(coins for _, coins in self._drawn) or self.keeps_secrets()
        starved = self._coins is not None
        if operation.has_secrets and not (marked or starved or name in self.report.unmarked):
            self.report.unmarked.append(name)
        tracker.release(stack.start, len(stack))
        for place in self.places.values():
            tracker.release(place.start, len(place))
        tracker.expect(b"")
        tracker.restart()
        return result

    def keeps_secrets(self) -> bool:
        """Whether static data holds something marked."""
        sections = self.machine.image.variables()
        return any(any(self.tracker.masks(address, len(data))) for address, data in sections)


def check(chip: str, image: Path, implementation: Implementation, limit: int) -> Report:
    """Check one `ct` image. The same image always gives the same report."""
    with _Tracked(chip, image, implementation, limit) as calls:
        implementation.scheme.kind.exercise(calls)
        if calls.keeps_secrets():  # so each operation must meet what all the others have kept
            implementation.scheme.kind.exercise(calls)
        if not implementation.drop_in:  # a drop-in need not survive these
            implementation.scheme.kind.exercise_extras(calls, calls.machine.image.has)
            for failure in calls.failures:
                failure()
        return calls.report


def check_function(
    machine: Machine, name: str, parameters: Sequence[Parameter], words: Sequence[int], limit: int
) -> list[Finding]:
    """Check one call, whose arguments are in place."""
    report = Report()
    with Tracker(machine) as tracker:

        def mark(*_: object) -> None:
            for index, (each, word) in enumerate(zip(parameters, words, strict=True)):
                if each.secret and isinstance(each.value, bytes):
                    tracker.conceal(word, len(each.value))
                elif each.secret and index < 4:
                    tracker.registers[index] = 0xFFFFFFFF
                elif each.secret:
                    tracker.conceal(machine.registers[SP] + 4 * (index - 4), 4)
            machine.watch(name, None)

        machine.watch(name, mark)
        machine.call(name, *words, limit=limit)
        for leak in tracker.leaks():
            report.add(machine.image, name, leak)
    return report.findings
