"""For a family's specimen.h: a valid signature, on which verifying is measured without signing."""

from collections.abc import Callable, Iterable
from statistics import fmean
from typing import NamedTuple, TypeVar

MESSAGE = bytes(range(100, 159))
"""As long as those that are signed in benchmarks."""
CANDIDATES = 256

T = TypeVar("T")


class Specimen(NamedTuple):
    pk: bytes
    message: bytes
    signature: bytes

    def print(self) -> None:
        for name, value in self._asdict().items():
            print(f"#define SPECIMEN_{name.upper()} {','.join(map(str, value))}")


class Typical:
    """Picks candidates so that their costs add up to what random ones would cost on average."""

    def __init__(self) -> None:
        self._owed = 0.0

    def pick(self, candidates: Iterable[T], cost: Callable[[T], int]) -> T:
        costs = {candidate: cost(candidate) for candidate in candidates}
        self._owed += fmean(costs.values())
        best = min(costs, key=lambda candidate: abs(costs[candidate] - self._owed))
        self._owed -= costs[best]
        return best
