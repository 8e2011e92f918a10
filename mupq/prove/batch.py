"""The proofs of several implementations, spread over the machine's cores."""

import multiprocessing
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial

from mupq.jobs import core_count
from mupq.prove.suite import Outcome, Status, Suite

_suites: list[Suite] = []
"""Workers inherit these, since contracts are functions that cannot be sent."""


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
    for proof in proofs:
        done.append(_given(proof(), done))
    return done + [Outcome(name, Status.NO_CONTRACT) for name in uncovered]


@contextmanager
def proving(
    suites: Sequence[Suite], only: Sequence[str]
) -> Iterator[list[Callable[[], list[Outcome]]]]:
    """For each suite, a function that waits for its outcomes. A common module has the same objects
    in every image, so it is proved once."""
    can_fork = core_count() > 1 and "fork" in multiprocessing.get_all_start_methods()
    pool = (
        ProcessPoolExecutor(core_count(), multiprocessing.get_context("fork")) if can_fork else None
    )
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
            pool.shutdown(cancel_futures=True)
        _suites.clear()
