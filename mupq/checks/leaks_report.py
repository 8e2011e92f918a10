"""The results of the constant-time check as text and JSON, and the file of accepted findings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from mupq import text
from mupq.checks.leaks import Finding, Report
from mupq.errors import MupqError, UsageError, suggest
from mupq.model.schemes import Implementation
from mupq.sim.shared import LeakKind

FORMAT = 1
SHOWN_NAMES = 3
WORDS = {
    LeakKind.BRANCH: "branch on a secret",
    LeakKind.CONDITION: "time of an instruction conditional on a secret",
    LeakKind.ADDRESS: "secret address",
    LeakKind.DIVISION: "division of a secret",
    LeakKind.MULTIPLY: "long multiply of a secret",
}


@dataclass(frozen=True)
class Acceptance:
    """A line `IMPLEMENTATION KIND PLACE REASON...`; the first three may be globs."""

    implementation: str
    kind: str
    place: str
    """A function, a file name, or file:line."""
    reason: str

    def covers(self, item: Implementation, finding: Finding) -> bool:
        file = Path(finding.file).name
        # The compiler's specialised copies of f are named like f.constprop.0.
        function = finding.function.partition(".")[0]
        places = (finding.function, function, file, f"{file}:{finding.line}")
        return (
            any(fnmatchcase(name, self.implementation) for name in (str(item), item.scheme.name))
            and self.kind in ("*", finding.kind.value)
            and any(fnmatchcase(place, self.place) for place in places)
        )


def read_accepted(path: Path) -> list[Acceptance]:
    try:
        lines = text.read(path).splitlines()
    except MupqError as error:
        raise UsageError(str(error)) from None
    kinds = [kind.value for kind in LeakKind]
    accepted = []
    for number, line in enumerate(lines, 1):
        words = line.strip().split(maxsplit=3)
        if not words or words[0].startswith("#"):
            continue
        if len(words) < 4:
            raise UsageError(f"{path}:{number}: expected IMPLEMENTATION KIND PLACE REASON")
        if words[1] not in ("*", *kinds):
            hint = suggest(words[1], kinds) or f"; choose from {', '.join(kinds)}"
            raise UsageError(f"{path}:{number}: unknown kind '{words[1]}'{hint}")
        accepted.append(Acceptance(*words))
    return accepted


@dataclass(frozen=True)
class Verdict:
    item: Implementation
    report: Report
    accepted: Sequence[Acceptance] = ()

    def reason(self, finding: Finding) -> str | None:
        """Why the finding is accepted, if it is."""
        return next((a.reason for a in self.accepted if a.covers(self.item, finding)), None)

    @property
    def open_findings(self) -> list[Finding]:
        return [finding for finding in self.report.findings if self.reason(finding) is None]

    @property
    def breaks_wiping(self) -> bool:
        """A claim of constant time is also one to leave no secret behind."""
        return bool(self.report.residue) and "constant-time" in self.item.claims

    @property
    def clean(self) -> bool:
        return not (self.open_findings or self.report.unmarked or self.breaks_wiping)

    def lines(self) -> Iterator[str]:
        count, total = len(self.open_findings), len(self.report.findings)
        faults = [f"LEAKS at {_count(count, 'place')}"] if count else []
        if self.breaks_wiping:
            faults.append("LEAVES SECRETS behind")
        if unmarked := ", ".join(self.report.unmarked):
            why = "no secret was marked, as randombytes never ran"
            faults.append(f"NOT CHECKED in {unmarked}: {why}")
        summary = ", and ".join(faults) or "clean"
        if total > count:
            summary += f", {_count(total - count, 'finding')} accepted"
        if count and not self.item.drop_in and "constant-time" not in self.item.claims:
            summary += " (it does not claim constant time)"
        yield f"{self.item}: {summary}"
        for finding in self.open_findings:
            yield from finding_lines(finding)
        for operation, left in self.report.residue.items():
            lead = f"  {'' if self.breaks_wiping else 'note: '}{operation} leaves"
            if left.stack:
                writers = _some([f"{name} {size:,}" for name, size in left.stack.most_common()])
                size = _count(left.stack.total(), "byte")
                yield f"{lead} {size} derived from secrets on the stack ({writers})"
            if left.registers:
                yield f"{lead} values derived from secrets in {_some(left.registers)}"
            if left.unwiped:
                yield f"{lead} its deepest {_count(left.unwiped, 'byte')} of stack unwiped"

    def as_json(self) -> dict[str, Any]:
        findings = [
            {**vars(finding), "kind": finding.kind.value, "accepted": self.reason(finding)}
            for finding in self.report.findings
        ]
        residue = self.report.residue.items()
        stack = {
            operation: {"bytes": left.stack.total(), "functions": dict(left.stack.most_common())}
            for operation, left in residue
            if left.stack
        }
        return {
            "clean": self.clean,
            "findings": findings,
            "stack_residue": stack,
            "register_residue": {name: left.registers for name, left in residue if left.registers},
            "unwiped": {name: left.unwiped for name, left in residue if left.unwiped},
            "unmarked": self.report.unmarked,
        }


def _count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _some(names: Sequence[str]) -> str:
    more = len(names) - SHOWN_NAMES
    return ", ".join(names[:SHOWN_NAMES]) + (f" and {more} more" if more > 0 else "")


def finding_lines(finding: Finding) -> Iterator[str]:
    place = f"{Path(finding.file).name}:{finding.line}" if finding.line else hex(finding.address)
    yield (
        f"  {WORDS[finding.kind]} in {finding.function} ({place}): "
        f"{_count(finding.count, 'time')} in {', '.join(finding.operations)}"
    )
    callers = f"; called from {_some(finding.callers)}" if finding.callers else ""
    yield f"      {finding.instruction}{callers}"
