"""Each tuning's stored schedules of the four kinds of round, and the room that they share."""

from dataclasses import dataclass
from functools import cached_property
from types import ModuleType

import schedules_compact
import schedules_fpu
import schedules_late
import schedules_stack
from rounds import Round, compact_round, first_round, inner_round, last_round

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

    def order(self) -> list[str]:
        return [word.rstrip("^") for word in self.words("inner") if word[0] not in "<>"]

    @cached_property
    def inner(self) -> Round:
        if self.room.code_bytes:
            return compact_round(self.order(), self.words("turned"))
        return inner_round(self.order())

    def program(self, name: str) -> Program:
        if name == "inner":
            return self.inner.program
        if name == "last":
            return last_round(self.inner, self.schedule("inner").arrival())
        return first_round(self.inner, self.schedule("inner").departure(), sparse=name == "sparse")

    def schedule(self, name: str) -> Schedule:
        return Schedule.parse(self.program(name), self.words(name))


# A cache of 1 KB, less the three words that the core fetches ahead and the loop's own 6 bytes.
COMPACT = Plan(schedules_compact, Room(14, 60, 0, code_bytes=1024 - 12 - 6), CORES["m3"])
PLANS = {
    "compact": COMPACT,
    "fpu": Plan(schedules_fpu, Room(registers=14, stack_slots=42, fp_registers=16), CORES["m4"]),
    "stack": Plan(schedules_stack, Room(registers=14, stack_slots=56, fp_registers=0), CORES["m3"]),
    "late": Plan(schedules_late, Room(registers=14, stack_slots=56, fp_registers=0), CORES["m33"]),
}
