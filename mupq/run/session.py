"""One command's work: build what it needs, run it on every core, and give a verdict on each."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from mupq import console
from mupq.build import App, Order, Workshop
from mupq.errors import Fatal, LeftOut, MupqError
from mupq.jobs import spread
from mupq.model.catalog import Catalog
from mupq.model.modules import fallback_note
from mupq.model.schemes import Implementation
from mupq.model.targets import HOST_TARGET, Target
from mupq.run.base import Runner
from mupq.run.process import HostRunner
from mupq.run.protocol import Transcript
from mupq.run.room import advice, lacks_ram

T = TypeVar("T")


@dataclass(frozen=True)
class Job:
    """Work that counts towards one implementation's verdict. `work` returns notes for the user."""

    implementation: Implementation
    orders: Sequence[Order]
    work: Callable[[], Iterable[str]]


@dataclass
class Session:
    catalog: Catalog
    target: Target
    runner: Runner
    host: HostRunner = field(default_factory=HostRunner)
    workshop: Workshop = field(default_factory=lambda: Workshop(console.note))
    stdout_is_taken: bool = False
    """Whether verdicts go to stderr, to leave stdout to a JSON document."""
    quiet: bool = False
    """Whether only failures get a verdict."""

    def order(self, implementation: Implementation, app: App) -> Order:
        return Order(self.target, implementation, app)

    def reference_orders(self, implementation: Implementation, app: App) -> list[Order]:
        """The host's build of the scheme's reference, if it has one."""
        reference = self.catalog.reference(implementation)
        return [Order(HOST_TARGET, reference, app)] if reference else []

    def with_image(self, implementation: Implementation, app: App, use: Callable[[Path], T]) -> T:
        """Use an image. One that runs out of RAM is linked again with all that the chip has."""
        try:
            return use(self.workshop.get(self.order(implementation, app)))
        except MupqError as error:
            platform = self.target.platform
            if not lacks_ram(error):
                raise
            if platform.small_ram and not isinstance(error, LeftOut):
                raise LeftOut(f"does not fit in RAM: {error}") from error
            if app.wide_ram or not platform.wide_ram:
                raise
        return self.with_image(implementation, replace(app, wide_ram=True), use)

    def run(self, implementation: Implementation, app: App) -> Transcript:
        return self.run_image(implementation, app)[0]

    def run_image(self, implementation: Implementation, app: App) -> tuple[Transcript, Path]:
        """As `run`, with the image that ran."""
        transcript, image = self.with_image(implementation, app, lambda f: (self.runner.run(f), f))
        console.log.debug("%s, %s:\n%s", implementation, app.name, transcript.text)
        return transcript, image

    def runnable(self, implementations: Iterable[Implementation]) -> list[Implementation]:
        """Those that the platform has the instructions for. The user hears of the others."""
        kept = []
        for implementation in implementations:
            if reason := implementation.lacks(self.target):
                console.note(f"{implementation} is left out: it {reason}")
            else:
                kept.append(implementation)
        if slow := {item.scheme.name: item.scheme for item in kept if item.scheme.whole}:
            first, *others = slow.values()
            console.note(
                f"note: of {first.name}{f' and {len(others)} more' * bool(others)}, only "
                f"{', '.join(first.operations)} is run; --slow adds the other operations"
            )
        if note := fallback_note(self.target, kept):
            console.note(note)
        return kept

    def build(self, orders: Iterable[Order]) -> None:
        with console.progress("Building") as progress:
            self.workshop.build(orders, progress)

    def perform(self, jobs: Sequence[Job]) -> int:
        """Do every job, whatever becomes of the others. Returns the exit status.

        An implementation gets one verdict at most, and is SUCCESSFUL only if all its jobs were."""
        self.build(order for job in jobs for order in job.orders)
        unpassed = Counter(job.implementation for job in jobs)
        failures: dict[Implementation, set[str]] = {}
        left_out: set[Implementation] = set()
        with (
            console.progress("Running") as progress,
            spread(lambda job: list(job.work()), jobs, self.runner.workers) as finished,
        ):
            progress(0, len(jobs))
            for done, (job, future) in enumerate(finished, 1):
                item = job.implementation
                try:
                    notes = future.result()
                except Fatal as error:
                    if item not in failures:
                        self._verdict(item, "FAILED")
                    console.note(f"pqcortex: {error}")
                    return 1
                except LeftOut as reason:
                    if item not in left_out:
                        console.note(f"{item} is left out: it {self._explain(item, reason)}")
                    left_out.add(item)
                except MupqError as error:
                    if item not in failures:
                        self._verdict(item, "FAILED")
                    if str(error) not in failures.setdefault(item, set()):
                        console.note(f"{item}: {self._explain(item, error)}")
                    failures[item].add(str(error))
                else:
                    unpassed[item] -= 1
                    if not (unpassed[item] or self.quiet):
                        self._verdict(item, "SUCCESSFUL")
                    for note in notes:
                        console.note(f"{item}: note: {note}")
                progress(done, len(jobs))
        passed = 0 in unpassed.values()
        if failures:
            total = len(unpassed)
            console.note(f"{len(failures)} of {total} failed: {', '.join(map(str, failures))}")
        elif not passed:
            console.note(f"nothing that was selected can run on {self.target.platform.name}")
        return 0 if passed and not failures else 1

    def _explain(self, implementation: Implementation, error: MupqError) -> str:
        return f"{error}{advice(implementation, self.target.platform, error)}"

    def _verdict(self, implementation: Implementation, word: str) -> None:
        stream = sys.stderr if self.stdout_is_taken else sys.stdout
        console.say(f"{implementation.scheme.name} - {implementation.name} {word}", stream)
