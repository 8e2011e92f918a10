"""A graph of commands, written for Ninja and run by it.

Ninja is told only how steps depend on each other. Sources are judged here, by content, and an
output whose sources have changed is deleted before Ninja starts.
"""

import os
import re
import shlex
import subprocess
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module, util
from pathlib import Path

from mupq.build.freshness import Contents, prerequisites
from mupq.errors import MupqError
from mupq.jobs import core_count
from mupq.paths import write_whole

Progress = Callable[[int, int], None]
"""Told the steps finished and the steps in all."""

_STATUS = re.compile(r"@step (\d+)/(\d+) (.*)")
_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")


@dataclass(frozen=True)
class Step:
    command: str
    inputs: tuple[Path, ...]
    after: tuple[Path, ...]
    """Must exist first; the depfile then says which of them matter."""
    depfile: bool
    searched: tuple[str, ...]
    """Where it looks for headers."""


@dataclass
class Outcome:
    """What the steps that ran printed, and which of them failed."""

    ran: set[Path] = field(default_factory=set)
    messages: dict[Path, str] = field(default_factory=dict)
    failed: set[Path] = field(default_factory=set)


class Graph:
    """Outputs are relative to `folder`; sources are absolute."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.steps: dict[Path, Step] = {}

    def add(
        self,
        output: Path,
        command: Sequence[str | Path],
        inputs: Iterable[Path],
        after: Iterable[Path] = (),
        depfile: bool = False,
    ) -> Path:
        """Add a step. It first deletes `output`, so that a failure leaves nothing stale."""
        line = f"rm -f {shlex.quote(str(output))} && {shlex.join(map(str, command))}"
        files = (*inputs, *_named_files(command))
        searched = tuple(word[2:] for word in map(str, command) if word.startswith("-I/"))
        self.steps[output] = Step(
            line, tuple(dict.fromkeys(files)), tuple(after), depfile, searched
        )
        return output

    def then(self, output: Path, command: Sequence[str | Path]) -> None:
        """Add a command to the step that makes `output`."""
        step = self.steps[output]
        self.steps[output] = replace(
            step,
            command=f"{step.command} && {shlex.join(map(str, command))}",
            inputs=(*step.inputs, *_named_files(command)),
        )

    def write(self, output: Path, text: str) -> Path:
        """A file whose content is known now."""
        write_whole(self.folder / output, text)
        return output

    def closure(self, output: Path) -> set[Path]:
        """`output` and everything it is made from."""
        seen, waiting = set(), [output]
        while waiting:
            if (path := waiting.pop()) not in seen:
                seen.add(path)
                if step := self.steps.get(path):
                    waiting += [*step.inputs, *step.after]
        return seen

    def run(self, goals: Iterable[Path], progress: Progress) -> Outcome:
        """Make the goals, going on past failures. The caller holds the folder's lock."""
        outcome, contents = Outcome(), Contents(self.folder)
        lines = ["rule run", "  command = $line", "  description = $name"]
        wanted = self._wanted(goals, outcome)
        for output in wanted:
            lines += self._prepare(output, contents)
        write_whole(self.folder / "build.ninja", "\n".join(lines) + "\n")
        contents.start_build()
        try:
            if util.find_spec("ninja"):
                self._ninja(outcome, progress)
            else:
                self._in_turn(wanted, outcome)
        finally:
            for output in outcome.ran - outcome.failed:
                if fingerprint := self._fingerprint(output, self._reads(output), contents):
                    self._record(output).write_text(fingerprint)
        return outcome

    def _in_turn(self, wanted: Iterable[Path], outcome: Outcome) -> None:
        """For the CMake build, which has no package from pip. Steps were added after their inputs,
        and the first failure ends it."""
        for output in wanted:
            step, file = self.steps[output], self.folder / output
            made_by = self.folder / f"{output}.by"
            same = made_by.exists() and made_by.read_text() == step.command
            if same and file.exists() and not outcome.ran & {*step.inputs, *step.after}:
                continue
            write_whole(made_by, step.command)
            outcome.ran.add(output)
            done = subprocess.run(step.command, shell=True, cwd=self.folder, capture_output=True)
            if done.returncode:
                outcome.failed.add(output)
                outcome.messages[output] = (done.stdout + done.stderr).decode(errors="replace")
                return

    def _ninja(self, outcome: Outcome, progress: Progress) -> None:
        process = subprocess.Popen(
            [Path(import_module("ninja").BIN_DIR) / "ninja", "-k0", f"-j{core_count()}"],
            cwd=self.folder,
            env={**os.environ, "NINJA_STATUS": "@step %f/%t ", "TERM": "dumb"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
        try:
            general = self._follow(process.stdout or (), outcome, progress)
        except BaseException:
            process.terminate()
            raise
        finally:
            process.communicate()
        if process.returncode != 0 and not outcome.failed:
            raise MupqError(f"the build in {self.folder} failed:\n{general}")

    def _follow(self, lines: Iterable[str], outcome: Outcome, progress: Progress) -> str:
        """Sort Ninja's output by step. Returns what Ninja said for itself."""
        general, current = "", None
        for line in (_COLOUR.sub("", line) for line in lines):
            if status := _STATUS.match(line):
                progress(int(status[1]), int(status[2]))
                current = Path(status[3])
                outcome.ran.add(current)
                self._said(current).unlink(missing_ok=True)
            elif current is None or line.startswith("ninja: "):
                general += line
            elif line.startswith("FAILED: "):
                outcome.failed.add(current)
            elif line.rstrip("\n") != self.steps[current].command:
                outcome.messages[current] = outcome.messages.get(current, "") + line
        for output, text in outcome.messages.items():
            if output in self.steps:
                self._said(output).write_text(text)
        return general

    def _said(self, output: Path) -> Path:
        return self.folder / f"{output}.said"

    def warnings(self, output: Path) -> str:
        """What the steps that made `output` printed, however long ago they ran."""
        files = (self._said(step) for step in sorted(self.closure(output)) if step in self.steps)
        return "".join(file.read_text() for file in files if file.exists())

    def _wanted(self, goals: Iterable[Path], outcome: Outcome) -> list[Path]:
        """The steps that the goals need. A goal that lacks a source fails here."""
        wanted: set[Path] = set()
        exists = cache(lambda path: (self.folder / path).exists())
        for goal in goals:
            paths = self.closure(goal)
            missing = {path for path in paths if path not in self.steps and not exists(path)}
            outcome.failed |= missing
            outcome.messages |= {path: f"{path}: no such file\n" for path in missing}
            if not missing:
                wanted |= paths
        return [output for output in self.steps if output in wanted]

    def _prepare(self, output: Path, contents: Contents) -> list[str]:
        """Delete the output if it is stale. Returns the step's lines of the Ninja file."""
        step, reads, record = self.steps[output], self._reads(output), self._record(output)
        recorded = record.read_text() if record.exists() else ""
        if recorded != self._fingerprint(output, reads, contents):
            record.unlink(missing_ok=True)
            (self.folder / output).unlink(missing_ok=True)
        made = [path for path in step.inputs if path in self.steps]
        made += [path for path in step.after if str(path) in (reads or ())]
        return [
            f"build {_paths([output])}: run {_paths(made)} || {_paths(step.after)}",
            f"  line = {step.command.replace('$', '$$')}",
            f"  name = {_paths([output])}",
        ]

    def _reads(self, output: Path) -> list[str] | None:
        """What the step read beside its inputs when it last ran, if that is known."""
        return prerequisites(self.folder / f"{output}.d") if self.steps[output].depfile else []

    def _fingerprint(self, output: Path, reads: list[str] | None, contents: Contents) -> str | None:
        step = self.steps[output]
        sources = {str(path) for path in step.inputs if path not in self.steps}
        made = {str(path) for path in (*step.inputs, *step.after)} - sources
        searched = [*step.searched, *sorted({s.rpartition("/")[0] for s in sources if s[0] == "/"})]
        fingerprint = contents.fingerprint({*sources, *(reads or ())} - made, searched)
        return None if reads is None else fingerprint

    def _record(self, output: Path) -> Path:
        return self.folder / f"{output}.from"


def _named_files(command: Sequence[str | Path]) -> list[Path]:
    """Sources that a command names, such as the script that it runs."""
    return [w for w in command if isinstance(w, Path) and w.is_absolute() and w.is_file()]


def _paths(paths: Iterable[Path]) -> str:
    return " ".join(re.sub(r"([$ :])", r"$\1", str(path)) for path in paths)
