"""How a scheme treats its caller, which only the simulator can see exactly: the bytes beside each
buffer and below SP, the registers it must keep, buffers at odd addresses, and a failure of
randombytes."""

from pathlib import Path

from mupq.build import App
from mupq.errors import MupqError
from mupq.model.kind import Argument, Kind, Operation, Returned
from mupq.model.schemes import Implementation
from mupq.run.calls import Caller
from mupq.run.session import Session
from mupq.run.simulator import SimulatorRunner
from mupq.sim import Machine
from mupq.sim.faults import SimFault
from mupq.sim.stack import forbid_stores_below_sp

API = App("api")
DRAWS_TRIED = 4
"""Of a call's draws of random bytes, so many are made to fail, and the last."""


class Starving(Caller):
    """Repeats each call that draws random bytes, with one of the draws reporting a failure."""

    draws, failing = 0, -1
    has_drawn = False
    heedless: tuple[str, ...] = ()
    """The functions that returned 0 all the same."""

    def call(
        self,
        operation: Operation,
        *arguments: Argument,
        coins: bytes | None = None,
        may_fail: bool = False,
    ) -> Returned:
        stream, start = self.stream.getstate(), self.machine.cycles
        self.draws, self.failing = 0, -1
        returned = super().call(operation, *arguments, coins=coins, may_fail=may_fail)
        draws, limit, next_stream = self.draws, self.limit, self.stream.getstate()
        self.limit = min(limit, 2 * (self.machine.cycles - start) + 10_000)
        for failing in (n for n in range(draws) if n < DRAWS_TRIED or n == draws - 1):
            self.stream.setstate(stream)
            self.draws, self.failing = 0, failing
            try:
                again = super().call(operation, *arguments, coins=coins, may_fail=True)
            except SimFault:  # to hang or trap is one way to heed it
                continue
            # A scheme that tried again made one more draw, and one with a pool may have made none.
            if again.status == 0 and failing < self.draws <= draws:
                self.heedless += (operation.function,)
                break
        self.limit = limit
        self.stream.setstate(next_stream)
        return returned

    def _randombytes(self, machine: Machine, out: int, length: int, *rest: int) -> int:
        status = super()._randombytes(machine, out, length, *rest)
        self.draws, self.has_drawn = self.draws + 1, True
        return -1 if self.draws - 1 == self.failing else status


def exchange(kind: Kind, calls: Caller) -> None:
    if problem := kind.exercise(calls):
        raise MupqError(problem)


def check(session: Session, implementation: Implementation) -> list[str]:
    runner, kind = session.runner, implementation.scheme.kind
    if not isinstance(runner, SimulatorRunner):
        return []

    def aligned(image: Path) -> tuple[str, ...]:
        with Starving(runner.chip, image, kind, 0, runner.cycle_limit) as calls:
            forbid_stores_below_sp(calls.machine)
            exchange(kind, calls)
            if not calls.has_drawn and any(op.has_secrets for op in kind.operations):
                raise MupqError("it never calls randombytes, so each start gives the same keys")
            return calls.heedless

    def odd(image: Path) -> None:
        with Caller(runner.chip, image, kind, 1, runner.cycle_limit) as calls:
            exchange(kind, calls)

    # pqm4 never asked a scheme to heed randombytes or to take odd addresses.
    notes = []
    if heedless := session.with_image(implementation, API, aligned):
        problem = (
            f"{' and '.join(heedless)} returned 0 though randombytes failed, "
            "so a broken generator would give guessable secrets"
        )
        if not implementation.drop_in:
            raise MupqError(problem)
        notes.append(problem)
    try:
        if not implementation.aligned:
            session.with_image(implementation, API, odd)
    except MupqError as error:
        if not implementation.drop_in:
            raise MupqError(f"with buffers at odd addresses: {error}") from error
        notes.append(f"it needs aligned buffers. At odd addresses: {error}")
    return notes
