"""What `pqcortex test` does: manners, pqm4's thirty checks, the kind's negative tests, and rare
failures."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from mupq.build import App, Order
from mupq.checks import manners, rare
from mupq.errors import MupqError
from mupq.model.kind import Effort, Probe, T
from mupq.model.schemes import Implementation
from mupq.run.probe import SimulatedProbe
from mupq.run.session import Job, Session
from mupq.run.simulator import SimulatorRunner

CHECKS_IN_IMAGE = 30
TEST = App("test")


@dataclass(frozen=True)
class SessionTrial:
    """The `Trial` that a kind's negative tests get."""

    session: Session
    implementation: Implementation
    effort: Effort

    @property
    def security(self) -> str:
        return self.implementation.scheme.security

    @property
    def rules(self) -> frozenset[str]:
        return self.implementation.scheme.rules

    @property
    def reference(self) -> str | None:
        found = self.session.catalog.reference(self.implementation)
        return str(found) if found else None

    @property
    def fields(self) -> tuple[int, ...]:
        return self.implementation.scheme.fields

    def probing(self, use: Callable[[Probe], T], room: int) -> T | None:
        runner = self.session.runner
        if not isinstance(runner, SimulatorRunner):
            return None

        def run(image: Path) -> T:
            with SimulatedProbe(runner, image, self.implementation, room) as probe:
                return use(probe)

        return self.session.with_image(self.implementation, manners.API, run)

    def run(self, app: App) -> Sequence[str]:
        return self.session.run(self.implementation, app).lines

    def ask_reference(self, app: App, feed: bytes) -> Sequence[str]:
        (order,) = self.session.reference_orders(self.implementation, app)
        return self.session.host.ask(self.session.workshop.get(order), feed).lines

    def orders(self) -> list[Order]:
        session, item = self.session, self.implementation
        own, asked = item.scheme.kind.trial_apps(self)
        hosted = [order for app in asked for order in session.reference_orders(item, app)]
        return [*(session.order(item, app) for app in own), *hosted]

    def negative_tests(self) -> list[str]:
        return list(self.implementation.scheme.kind.negative_tests(self))


def check_test_image(session: Session, implementation: Implementation) -> None:
    passed = session.run(implementation, TEST).text.count("OK")
    if passed != CHECKS_IN_IMAGE:
        raise MupqError(f"the test image passed {passed} checks, not {CHECKS_IN_IMAGE}")


def job(
    session: Session, implementation: Implementation, effort: Effort, rounds: int | None = None
) -> Job:
    trial = SessionTrial(session, implementation, effort)

    def work() -> Iterator[str]:
        yield from manners.check(session, implementation)
        check_test_image(session, implementation)
        yield from trial.negative_tests()
        if rounds or effort is not Effort.QUICK:
            yield from rare.check(session, implementation, rounds)

    orders = [session.order(implementation, app) for app in (TEST, manners.API)]
    return Job(implementation, orders + trial.orders(), work)
