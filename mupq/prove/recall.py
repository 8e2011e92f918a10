"""A contract that meets the same shapes again gives the same shapes, so it is applied only once."""

from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeAlias

from mupq.prove.core import Core, Repetition
from mupq.prove.memory import Region
from mupq.prove.shapes import Shape
from mupq.prove.states import NO_FLAGS, Keeper, Page, State

Reached: TypeAlias = tuple[tuple[Region, range, bool], ...]


class Effect(NamedTuple):
    written: list[tuple[Region, range, Page]]
    registers: list[tuple[int, Shape | None]]
    unfinished: Repetition | None
    turns_left: int


class Recall:
    def __init__(self, core: Core, keeper: Keeper) -> None:
        self._core, self._keeper = core, keeper
        self._effects: dict[Hashable, dict[Reached, dict[tuple[Page, ...], Effect]]] = {}

    def after(self, state: State, action: Callable[[Core], None], parameters: int) -> State:
        """An action sees only its parameters, SP, and the memory that it reaches."""
        name = (
            action,
            state.site.floor,
            state.site.unfinished,
            state.registers[: min(parameters, 4)],
        )
        known = self._effects.setdefault(name, {})
        for reached, effects in known.items():
            if effect := effects.get(self._given(state, reached)):
                break
        else:
            reached, effect = self._try(state, action)
            known.setdefault(reached, {})[self._given(state, reached)] = effect
        registers = list(state.registers)
        for n, shape in effect.registers:
            registers[n] = shape
        site = state.site._replace(unfinished=effect.unfinished, is_split=False)
        pages = self._keeper.with_cells(state, effect.written)
        return State(site, tuple(registers), NO_FLAGS, pages, effect.turns_left)

    def _given(self, state: State, reached: Reached) -> tuple[Page, ...]:
        return tuple(self._keeper.cells(state, region, at) for region, at, _ in reached)

    def _try(self, state: State, action: Callable[[Core], None]) -> tuple[Reached, Effect]:
        core, keeper = self._core, self._keeper
        keeper.put(state)
        registers, core.reached = core.r.copy(), []
        try:
            action(core)
            reached = tuple(dict.fromkeys(core.reached))
        finally:
            core.reached = None
        after = keeper.take()
        written = [(r, at, keeper.cells(after, r, at)) for r, at, writes in reached if writes]
        changed = [
            (n, after.registers[n]) for n, x in enumerate(registers) if not n or core.r[n] is not x
        ]
        return reached, Effect(written, changed, core.unfinished, core.turns_left)
