"""Straight-line programs on named values, for schedules that are searched offline and stored.

A program says what is computed. A schedule says in which order, and when a value leaves its
register for its home (a stack slot or an FP register) and comes back. It is stored as words:

    name     compute the value
    >name    store it on the stack, or in memory if it has an address
    >>name   move it to an FP register
    <name    load it again from there

Where bytes count, a word that ends in ^ puts its value in a high register, and any other in r0-r7.

tune.py searches for fast schedules, and allocate.py gives the values their places.
"""

import re
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from mupq.gen.cost import Kind as Kind
from mupq.gen.ir import Address as Address
from mupq.model.cores import Core


class Home(IntEnum):
    STACK = 0
    FPU = 1
    MEMORY = 2  # at a fixed offset from another value


class Step(NamedTuple):
    kind: Kind
    name: str
    high: bool = False


class Operation(NamedTuple):
    text: str  # assembly, with {0} for the result's register and {1}, {2} for the sources'
    sources: tuple[str, ...]
    kind: Kind = Kind.ALU

    @property
    def shifts(self) -> bool:
        """Whether an operand passes through the shifter on its way in."""
        return bool(re.search(r", (ror|ls[lr]|asr) #", self.text))

    @property
    def in_place(self) -> int:
        """How many of its first sources a 16-bit form could overwrite, given low registers."""
        return 0 if self.shifts else {"eor.w": 2, "bic.w": 1}.get(self.text.partition(" ")[0], 0)


class Room(NamedTuple):
    registers: int
    stack_slots: int
    fp_registers: int
    code_bytes: int = 0
    """What the code is to fit, by 16-bit instructions. With 0, all are 32 bits wide."""

    def on(self, core: Core) -> "Room":
        """The same room, all on the stack if the core has no FPU."""
        if "fpu" in core.features:
            return self
        return self._replace(stack_slots=self.stack_slots + self.fp_registers, fp_registers=0)


@dataclass
class Boundary:
    """Where the values are at one end of a program. A value may be in both places."""

    registers: set[str] = field(default_factory=set)
    homes: dict[str, Home] = field(default_factory=dict)


@dataclass
class Program:
    operations: dict[str, Operation] = field(default_factory=dict)
    entry: Boundary = field(default_factory=Boundary)
    exit: Boundary = field(default_factory=Boundary)
    addresses: dict[str, Address] = field(default_factory=dict)  # of the homes in MEMORY
    # For a loop's body: results, and their names in the next pass. The schedule decides where
    # they cross the boundary.
    carried: dict[str, str] = field(default_factory=dict)

    def sources(self, step: Step) -> tuple[str, ...]:
        """The values that must be in registers for a step."""
        if step.kind < Kind.LOAD:
            return self.operations[step.name].sources
        base = (self.addresses[step.name].base,) if step.name in self.addresses else ()
        return base if step.kind == Kind.LOAD else (*base, step.name)


def writes_register(step: Step) -> bool:
    return step.kind in (Kind.ALU, Kind.FETCH, Kind.LOAD)


@dataclass
class Schedule:
    program: Program
    steps: list[Step]
    homes: dict[str, Home]

    @classmethod
    def parse(cls, program: Program, words: list[str]) -> "Schedule":
        steps, homes = [], {**program.entry.homes, **program.exit.homes}
        for word in words:
            name = word.strip("<>^")
            if word.startswith(">"):
                homes.setdefault(name, Home.FPU if word.startswith(">>") else Home.STACK)
                steps.append(Step(Kind.STORE, name))
            else:
                kind = Kind.LOAD if word.startswith("<") else program.operations[name].kind
                steps.append(Step(kind, name, word.endswith("^")))
        if sorted(s.name for s in steps if s.kind < Kind.LOAD) != sorted(program.operations):
            raise ValueError("a schedule must name each operation of its program once")
        homes |= {new: homes[old] for old, new in program.carried.items() if old in homes}
        return cls(program, steps, homes)

    def words(self) -> list[str]:
        def prefix(step: Step) -> str:
            if step.kind == Kind.STORE:
                return ">>" if self.homes[step.name] == Home.FPU else ">"
            return "<" if step.kind == Kind.LOAD else ""

        return [prefix(step) + step.name + "^" * step.high for step in self.steps]

    def arrival(self) -> Boundary:
        """Where the steps expect the values that they do not compute."""
        found, defined = Boundary(), set[str]()
        stored = {step.name for step in self.steps if step.kind == Kind.STORE}
        for step in self.steps:
            found.registers |= set(self.program.sources(step)) - defined
            if step.kind == Kind.LOAD and step.name not in stored:
                found.homes[step.name] = self.homes[step.name]
            if writes_register(step):
                defined.add(step.name)
        return found

    def departure(self) -> Boundary:
        """Where the steps must leave their results."""
        wanted, program = self.arrival(), self.program
        result = Boundary(set(program.exit.registers), dict(program.exit.homes))
        for old, new in program.carried.items():
            if new in wanted.registers:
                result.registers.add(old)
            if new in wanted.homes:
                result.homes[old] = wanted.homes[new]
        return result
