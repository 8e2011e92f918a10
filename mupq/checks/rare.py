"""Many honest rounds, for the bug that shows on one key in a hundred."""

from collections.abc import Iterator

from mupq.build import App
from mupq.errors import LeftOut, MupqError
from mupq.model.schemes import Implementation
from mupq.run.session import Session

ROUNDS = 460
"""They miss a failure of one in a hundred less than once in a hundred times."""
CYCLE_BUDGET = 2 * 10**9
FEWEST = 10
"""The test image has as many."""


def _affordable(session: Session, item: Implementation) -> int:
    figures = session.run(item, App("speed")).figures()
    cycles = sum(runs[0] for label, runs in figures.items() if label.endswith(" cycles"))
    return min(ROUNDS, CYCLE_BUDGET // max(cycles, 1) // FEWEST * FEWEST)


def check(session: Session, item: Implementation, asked: int | None) -> Iterator[str]:
    """Unless a number is asked for, only the simulator runs them, as far as its budget goes."""
    if not asked and (session.runner.clock != "model" or not ROUNDS):
        return
    rounds = asked or _affordable(session, item)
    try:
        if rounds:
            session.run(item, App.repeated("speed", rounds))
    except LeftOut:
        raise
    except MupqError as error:
        raise MupqError(f"only now and then, in {rounds} further rounds: {error}") from error
    if not asked and rounds < ROUNDS:
        yield (
            f"it is slow, so it ran {max(rounds, FEWEST)} rounds; "
            f"--rounds {ROUNDS} would catch a key that is wrong once in a hundred"
        )
