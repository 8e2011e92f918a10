"""Each tuning's stored schedules of the four kinds of round, and the room that they share."""

from dataclasses import dataclass
from functools import cached_property
from types import ModuleType

import schedules_fpu
import schedules_late
import schedules_stack
from rounds import Round, first_round, inner_round, last_round

from mupq.gen.program import Program, Room, Schedule
from mupq.model.cores import CORES, Core

FRAME = ("table", "state", "lanes")  # the words that follow the room's slots


@dataclass
class Plan:
    schedules: ModuleType
    room: Room
    core: Core
    """Whose costs the search goes by."""

    def words(self, name: str) -> list[str]:
        text: str = getattr(self.schedules, name.upper())
        return text.split()

    @cached_property
    def inner(self) -> Round:
        return inner_round([word for word in self.words("inner") if word[0] not in "<>"])

    def program(self, name: str) -> Program:
        if name == "inner":
            return self.inner.program
        if name == "last":
            return last_round(self.inner, self.schedule("inner").arrival())
        return first_round(self.inner, self.schedule("inner").departure(), sparse=name == "sparse")

    def schedule(self, name: str) -> Schedule:
        return Schedule.parse(self.program(name), self.words(name))


PLANS = {
    "fpu": Plan(schedules_fpu, Room(registers=14, stack_slots=42, fp_registers=16), CORES["m4"]),
    "stack": Plan(schedules_stack, Room(registers=14, stack_slots=56, fp_registers=0), CORES["m3"]),
    "late": Plan(schedules_late, Room(registers=14, stack_slots=56, fp_registers=0), CORES["m33"]),
}
