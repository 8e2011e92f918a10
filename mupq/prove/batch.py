"""The proofs of several implementations, spread over the machine's cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial

from mupq.errors import MupqError
from mupq.jobs import core_count
from mupq.prove.suite import Outcome, Status, Suite

_suites: list[Suite] = []
"""Workers inherit these, since contracts are functions that cannot be sent."""


def _start_worker() -> None:
    """It ends at once, and silently, with Ctrl-C or with the command."""

    def outlive_no_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=outlive_no_parent, daemon=True).start()


def _prove(number: int, name: str) -> Outcome:
    return _suites[number].prove(name)


def _given(outcome: Outcome, earlier: Iterable[Outcome]) -> Outcome:
    """An operation is proved no further than the kernels that it calls."""
    used = {o.function: o.status for o in earlier if o.function in outcome.relies_on}
    if failed := [name for name, status in used.items() if status.fails]:
        return replace(outcome, status=Status.UNDECIDED, message=f"it needs {', '.join(failed)}")
    if assumed := [name for name in outcome.relies_on if used.get(name) is not Status.PROVED]:
        return replace(outcome, message=f"assuming {', '.join(assumed)}")
    return outcome


def _gather(proofs: Sequence[Callable[[], Outcome]], uncovered: Sequence[str]) -> list[Outcome]:
    done: list[Outcome] = []
    try:
        for proof in proofs:
            done.append(_given(proof(), done))
    except BrokenExecutor as error:
        raise MupqError("a proof was killed, perhaps for lack of memory") from error
    return done + [Outcome(name, Status.NO_CONTRACT) for name in uncovered]


@contextmanager
def proving(
    suites: Sequence[Suite], only: Sequence[str]
) -> Iterator[list[Callable[[], list[Outcome]]]]:
    """For each suite, a function that waits for its outcomes. A common module has the same objects
    in every image, so it is proved once."""
    pool, others = None, set(multiprocessing.active_children())
    if core_count() > 1 and "fork" in multiprocessing.get_all_start_methods():
        pool = ProcessPoolExecutor(core_count(), multiprocessing.get_context("fork"), _start_worker)
    started: dict[tuple[int | None, str], Callable[[], Outcome]] = {}
    _suites[:] = suites

    def start(number: int, name: str) -> Callable[[], Outcome]:
        key = None if name in suites[number].common else number, name
        if key not in started:
            work = partial(_prove, number, name)
            started[key] = pool.submit(work).result if pool else cache(work)
        return started[key]

    def wanted(names: Iterable[str]) -> list[str]:
        return [name for name in names if not only or name in only]

    try:
        waits: list[Callable[[], list[Outcome]]] = []
        for number, suite in enumerate(suites):
            kernels_first = sorted(
                suite.contracts.values(), key=lambda c: c.is_operation - c.stands_in
            )
            names = wanted(contract.name for contract in kernels_first)
            proofs = [start(number, name) for name in reversed(names)]  # the longest start first
            waits.append(partial(_gather, proofs[::-1], wanted(suite.without_contract())))
        yield waits
    finally:
        if pool:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            pool.shutdown()
        _suites.clear()
