"""Builds what is ordered, and answers for each order with a file or the reason there is none."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from mupq.build.compiler import Compiler
from mupq.build.linker import Linker
from mupq.build.ninja import Graph, Progress
from mupq.errors import LeftOut, MupqError
from mupq.model.apps import App, Program
from mupq.model.schemes import Implementation
from mupq.model.targets import Target
from mupq.paths import locked

SHOWN_LINES = 40
_OVERFLOW = re.compile(r"region [`'](rom|ram)' overflowed by (\d+) bytes")

_CAUSES = {
    r"([^/\s]+:\d+):\d+: fatal error: '?(openssl/[^:']+)": (
        "{0} includes {1}, and there is no OpenSSL here; use aes.h, sha2.h and fips202.h"
    ),
    r"([^/\s]+:\d+):\d+: fatal error: '?(\w+intrin\.h)": (
        "{0} includes {1}, so this code is for x86; use the submission's portable folder"
    ),
    r"([^/\s]+:\d+):\d+: fatal error: '?([^:'\n]+)(?:: No such file|' file not found)": (
        "{0} includes {1}, which is not in its folder; copy it there, or add -I in config.mk"
    ),
    r"([^/\s]+:\d+):\d+: error: #error (.*)": (
        "{0} stops at #error {1}; a Makefile is not read, so set its macros in a header"
    ),
    r"([^/\s]+?)\.[0-9a-f]{8}\.o[^\n]*\n?[^\n]*multiple definition of [`']([^']+)'"
    r"[^\n]*?([^/\s(]+?)\.[0-9a-f]{8}\.o": (
        "multiple definition of {1}, in {0} and {2}; every source in the folder is compiled"
    ),
}
"""What commonly stops a folder that was written for another build, and the line that says so."""


class BuildError(MupqError):
    """The message is the compiler's."""


class TooLarge(LeftOut):
    def __init__(self, region: str, excess: int) -> None:
        memory = "flash" if region == "rom" else "RAM"
        super().__init__(f"does not fit: the image needs {excess:,} more bytes of {memory}")
        self.region = region


@dataclass(frozen=True)
class Order:
    target: Target
    subject: Implementation | Program
    app: App = field(default=App("library"))


class Workshop:
    def __init__(self, on_warnings: Callable[[str], None] = lambda text: None) -> None:
        self._made: dict[Order, Path | MupqError] = {}
        self._graphs: dict[Order, tuple[Graph, Path]] = {}
        self._on_warnings = on_warnings

    def build(self, orders: Iterable[Order], progress: Progress = lambda done, total: None) -> None:
        """Build in one go. An order that fails does not hold up the others."""
        by_target: dict[Target, list[Order]] = {}
        for order in orders:
            if isinstance(order.subject, Implementation) and order.subject.problem:
                self._made[order] = BuildError(order.subject.problem)
            elif order not in self._made:
                by_target.setdefault(order.target, []).append(order)
        for target, group in by_target.items():
            self._build(target, group, progress)

    def get(self, order: Order) -> Path:
        """The order's file, built now if need be."""
        self.build([order])
        made = self._made[order]
        if isinstance(made, MupqError):
            raise made
        return made

    def warnings(self, order: Order) -> str:
        """All that the tools said while building the order, now or earlier."""
        self.get(order)
        graph, goal = self._graphs[order]
        return graph.warnings(goal)

    def _build(self, target: Target, orders: list[Order], progress: Progress) -> None:
        linker = Linker(Compiler(target))
        graph = linker.graph
        with locked(graph.folder):
            goals = {order: linker.product(order.subject, order.app) for order in orders}
            outcome = graph.run(goals.values(), progress)
        if warnings := [
            text for step, text in outcome.messages.items() if step not in outcome.failed
        ]:
            warnings.sort(key=lambda text: not text.startswith("note: "))  # so that they are shown
            self._on_warnings(_shorten("".join(warnings)))
        for order, goal in goals.items():
            failed = sorted(graph.closure(goal) & outcome.failed) if outcome.failed else []
            text = "".join(outcome.messages.get(step, f"{step} failed\n") for step in failed)
            if overflow := _OVERFLOW.search(text):
                self._made[order] = TooLarge(overflow[1], int(overflow[2]))
            elif failed:
                place = " for the host" if target.is_host else ""
                dropped_in = isinstance(order.subject, Implementation) and order.subject.drop_in
                why = (dropped_in and _cause(text)) or f"\n{_errors_first(text)}"
                self._made[order] = BuildError(f"the build{place} failed:{why}")
            else:
                self._graphs[order] = graph, goal
                self._made[order] = graph.folder / goal


def _cause(text: str) -> str:
    head = text[:100_000]
    for pattern, line in _CAUSES.items():
        if found := re.search(rf"(?<![^/\s]){pattern}", head):
            return " " + line.format(*found.groups())
    if names := dict.fromkeys(re.findall(r"undefined reference to [`']([^']+)'", head)):
        listed = ", ".join(list(names)[:5])
        return f" undefined reference to {listed}; only sources directly in the folder are compiled"
    return ""


def _shorten(text: str) -> str:
    lines = text.splitlines()
    if len(lines) > SHOWN_LINES:
        lines[SHOWN_LINES:] = [f"... and {len(lines) - SHOWN_LINES:,} more lines"]
    return "\n".join(lines)


def _errors_first(text: str) -> str:
    """Shorten a compiler's output without losing the first error among its warnings."""
    lines = text.splitlines()
    if len(lines) <= SHOWN_LINES:
        return text.rstrip()
    first = next((i for i, line in enumerate(lines) if re.search(r"\b[Ee]rror\b", line)), 0)
    return _shorten("\n".join(lines[max(first - 3, 0) :]))
