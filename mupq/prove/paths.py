"""Following every path of an operation, loops of any length included.

While there is one path, the run is exact. Where the data decides, each outcome is put aside as a
state of shapes, and search.py says which of those to take up next."""

import gc
from collections.abc import Sequence
from contextlib import suppress

from mupq.jobs import checkpoint
from mupq.prove import forms, shapes
from mupq.prove.core import MOST_STEPS, Core
from mupq.prove.forms import Atom, Value
from mupq.prove.indexing import (
    MOST_CASES,
    MOST_PLACES,
    index_in,
    lesser_counter,
    pointer_index,
    step_anywhere,
)
from mupq.prove.narrowing import Facts, Impossible
from mupq.prove.recall import Recall
from mupq.prove.search import Search
from mupq.prove.shapes import NOWHERE, Origin, origins_of
from mupq.prove.states import Keeper, State
from mupq.prove.verdicts import Depends, Forks, NotProved, Undecided
from mupq.prove.words import Word, loose, s32
from mupq.sim.shared import LR, RETURN_ADDRESS

MOST_RUNS = 500_000
SHORT_LOOP = 256
"""A longer loop, such as that of a signer's attempts, is not counted out."""


def _turn(core: Core) -> None:
    assert core.unfinished
    core.unfinished.turn(core)


def _finish(core: Core) -> None:
    assert core.unfinished
    core.unfinished.finish(core)


class Paths:
    def __init__(self, core: Core) -> None:
        self._core, self._keeper = core, Keeper(core)
        self._recall = Recall(core, self._keeper)
        self._search = Search(self._keeper, core.stand_ins)
        self._first: list[State] = []
        self._branched_on: dict[Origin, None] = {}

    @property
    def is_exact(self) -> bool:
        return not self._first

    def run(self, arguments: Sequence[Word]) -> None:
        """Afterwards the core holds all that it may hold on return. An argument with few values is
        taken to be a counter."""
        try:
            if not any(self._split(index_in(loose(x), MOST_PLACES)) for x in arguments):
                self._follow()
            if not self.is_exact:
                self._settle()
        finally:
            shapes.forget()

    def _settle(self) -> None:
        search = self._search
        for count in range(MOST_RUNS):
            if not search.waiting:
                break
            checkpoint()
            if state := search.next():
                self._take_up(state)
            else:
                for state in self._first:
                    search.arrive(state)
            if not count & 0x3FF:
                forms.forget()
                gc.collect(0)
        else:
            raise Undecided(f"its paths have not settled after {MOST_RUNS:,} steps")
        ends = [node.state for node in search.nodes if node.state.site.pc == RETURN_ADDRESS]
        if not ends:
            raise Undecided("it never returns")
        end = ends[0]
        for other in ends[1:]:
            end = self._keeper.join(end, other, lambda *_: NOWHERE, widen=False)[0]
        self._keeper.put(end)

    def _put_aside(self, state: State) -> None:
        (self._search.arrive if self._search.nodes else self._first.append)(state)

    def _take_up(self, state: State) -> None:
        """A failure is final only if no value that was given up can be to blame."""
        core, search = self._core, self._search
        try:
            if state.site.pc != RETURN_ADDRESS and self._resume(state):
                self._follow()
        except NotProved as stop:
            suspects = [stop.value] if isinstance(stop, Depends) else []
            suspects += map(loose, core.r[:4]) if core.pc in core.stand_ins else ()
            missed = [search.regretted(origins_of([x])) for x in suspects]
            missed.append(search.regretted(reversed(self._branched_on))[:1])
            if not any(missed):
                raise Undecided(str(stop), stop.address or core.address) from None
            search.keep_apart(next(filter(None, missed)))

    def _resume(self, state: State) -> bool:
        """Take the first step. This and the others give False if the path has been put aside."""
        if state.site.unfinished:
            if state.turns_left:
                turned = self._recall.after(state, _turn, 4)
                self._put_aside(turned._replace(turns_left=state.turns_left - 1))
            self._return(state, self._recall.after(state, _finish, 4))
            return True
        if state.site.pc in self._core.stand_ins:
            return self._call(state)
        self._keeper.put(state)
        return self._step(state.site.is_split)

    def _follow(self) -> None:
        """Run until the data decides, or to a call at which other paths may arrive too."""
        core, calls = self._core, 0
        for count in range(MOST_STEPS):
            if core.pc == RETURN_ADDRESS:
                if not self.is_exact:
                    self._put_aside(self._keeper.take())
                return
            if core.pc not in core.stand_ins:
                goes_on = self._step(is_split=False)
            elif core.stand_ins[core.pc].is_instruction:
                goes_on = self._call_exactly()
            elif self._split(pointer_index(core.r[: core.stand_ins[core.pc].parameters][:4])):
                return
            elif self.is_exact:
                goes_on = self._call_exactly()
            elif self._search.waiting and (calls := calls + 1) > 2:
                self._put_aside(self._keeper.take())
                return
            else:
                goes_on = self._call(self._keeper.take())
            if not goes_on:
                return
            if not count & 0xFFF:
                checkpoint()
        raise Undecided(f"has not returned after {MOST_STEPS:,} instructions")

    def _call_exactly(self) -> bool:
        core, back = self._core, self._core.r[LR]
        try:
            core.stand_ins[core.pc].action(core)
        except Depends as stop:
            if not (self.is_exact and self._split(index_in(stop.value, MOST_CASES))):
                raise
            return False
        if core.unfinished:
            self._put_aside(self._keeper.take())
            return False
        core.exchange(back)
        return True

    def _call(self, state: State) -> bool:
        try:
            after = self._recall.after(state, *self._core.stand_ins[state.site.pc][:2])
        except Depends as stop:
            is_open = not (state.site.is_split or self._search.regretted(origins_of([stop.value])))
            if not (is_open and self._split(index_in(stop.value, MOST_CASES))):
                raise
            return False
        if after.site.unfinished:
            self._put_aside(after)
            return False
        self._return(state, after)
        return True

    def _return(self, before: State, after: State) -> None:
        self._keeper.put(after)
        back = before.registers[LR]
        self._core.exchange(back.value() if back else self._core.r[LR])

    def _step(self, is_split: bool) -> bool:
        core = self._core
        before = core.pc, core.itstate, core.r.copy()
        try:
            core.step()
            return True
        except Depends as stop:
            core.pc, core.itstate, core.r = before
            missed = self._search.regretted(origins_of([stop.value]))
            if isinstance(stop, Forks) and not self._ends_short_loop(missed):
                self._branched_on.update(dict.fromkeys(missed))
                self._fork(stop.value)
                return False
            if missed:
                raise
            if not is_split and self._split(index_in(stop.value, MOST_CASES)):
                return False
            if not step_anywhere(core, self._keeper, stop.value):
                raise
            return True

    def _ends_short_loop(self, missed: list[Origin]) -> bool:
        core = self._core
        if not (missed and core.compared and core.compared[0] is core.flags["Z"]):
            return False
        lost = [self._search.marks[origin].lost for origin in missed]
        known = [s32(x) for x in (*core.compared[2:], *(s.const for s in lost if not s.anchor))]
        return all(abs(x) <= SHORT_LOOP for x in known if isinstance(x, int))

    def _fork(self, condition: Value) -> None:
        for outcome in (0, 1):
            with suppress(Impossible):
                facts = Facts().learn(condition, outcome, outcome)
                counter = lesser_counter(condition, facts)
                lo, hi = facts.of_atom(counter) if counter else (0, 0)
                for n in range(lo, hi + 1):
                    self._suppose(
                        outcome, False, (counter.term if counter else 0, n), (condition, outcome)
                    )

    def _split(self, atom: Atom | None) -> bool:
        """Go on with each value of it apart. That must be enough, so it is done only once."""
        for n in range(atom.lo, atom.hi + 1) if atom else ():
            self._suppose(self._core.decided, True, (atom.term if atom else 0, n))
        return bool(atom)

    def _suppose(self, decided: int | None, is_split: bool, *equal: tuple[Value, int]) -> None:
        facts = Facts()
        with suppress(Impossible):
            for x, n in equal:
                facts.learn(x, n, n)
            state = self._keeper.take(facts)
            site = state.site._replace(decided=decided, is_split=is_split)
            self._put_aside(state._replace(site=site))
