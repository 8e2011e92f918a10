"""The states that paths have reached. Those at one site are joined, and wait to be run again.

Joining gives up counters and pointers. If one is missed later, the search goes back to where that
first happened, and from then on keeps states apart that differ in it. Such choices decide the time
and the precision; with any of them, a state that does not wait has all its successors covered."""

import heapq
from collections.abc import Container, Hashable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from mupq.prove.core import KEPT
from mupq.prove.shapes import NOWHERE, Origin, Origins, Shape
from mupq.prove.states import Keeper, Place, Site, State
from mupq.sim.shared import RETURN_ADDRESS

START = -1
"""The number of the run that gives the first states."""
MOST_GROWTHS = 8
"""After wide ranges in a state have grown this often, any that grows again becomes any value."""
OUTER = 150
"""A value that has stayed the same for so many new states belongs to an outer loop."""


class Node(NamedTuple):
    state: State
    growths: int


class Mark(NamedTuple):
    """The search just before a known value was given up."""

    logged: int
    waiting: list[int]
    lost: Shape


class Search:
    def __init__(self, keeper: Keeper, callees: Container[int]) -> None:
        self._keeper, self._callees = keeper, callees
        self.nodes: list[Node] = []
        self.waiting = [START]
        """A heap. The oldest goes first, so that a loop settles before what follows it."""
        self._numbers: dict[Hashable, int] = {}
        self._running = START
        self._apart: dict[Hashable, list[Place]] = {}
        self._log: list[tuple[int, Node | None]] = []
        self.marks: dict[Origin, Mark] = {}

    def next(self) -> State | None:
        """None stands for the start."""
        self._running = heapq.heappop(self.waiting)
        return None if self._running == START else self.nodes[self._running].state

    def _frame(self, site: Site) -> Hashable:
        return site.calls[:-1] if site.pc in self._callees else site.calls

    def _key(self, state: State) -> Hashable:
        site = state.site
        places = *self._apart.get(site, ()), *self._apart.get(self._frame(site), ())
        return site, *map(state.known_at, places)

    def _origin(self, site: Site, age: int, place: Place, lost: Shape) -> Origins:
        """An outer loop's value is kept apart at all sites of its function. Any other may be dead
        at most of them."""
        if site.pc == RETURN_ADDRESS:
            return NOWHERE
        is_outer = age > OUTER and (isinstance(place, tuple) or place in KEPT.values())
        scope = self._frame(site) if is_outer else site
        if (scope, place) not in self.marks and place not in self._apart.get(scope, ()):
            self.marks[scope, place] = Mark(len(self._log), [*self.waiting, self._running], lost)
        return frozenset([(scope, place)])

    def arrive(self, state: State) -> None:
        number = self._numbers.setdefault(self._key(state), len(self.nodes))
        if number == len(self.nodes):
            self._log.append((number, None))
            self.nodes.append(Node(state, 0))
        else:
            old = self.nodes[number]
            origin = partial(self._origin, state.site, len(self.nodes) - number)
            joined, grew = self._keeper.join(old.state, state, origin, old.growths >= MOST_GROWTHS)
            if joined == old.state:
                return
            self._log.append((number, old))
            self.nodes[number] = Node(joined, old.growths + grew)
        if number not in self.waiting:
            heapq.heappush(self.waiting, number)

    def regretted(self, origins: Iterable[Origin]) -> list[Origin]:
        """Those that can still be kept apart."""
        return [origin for origin in origins if origin in self.marks]

    def keep_apart(self, origins: Sequence[Origin]) -> None:
        """An outer loop's values that were given up together come back together."""
        moments = {self.marks[origin].logged for origin in origins}
        for (scope, place), mark in self.marks.items():
            if (scope, place) in origins or (
                mark.logged in moments and not isinstance(scope, Site)
            ):
                self._apart.setdefault(scope, []).append(place)
        first = min((self.marks[origin] for origin in origins), key=lambda mark: mark.logged)
        while len(self._log) > first.logged:
            number, node = self._log.pop()
            self.nodes[number : number + 1] = [node] if node else []
        self.marks = {o: mark for o, mark in self.marks.items() if mark.logged < first.logged}
        self._numbers = {self._key(node.state): n for n, node in enumerate(self.nodes)}
        self.waiting = sorted(set(first.waiting))
