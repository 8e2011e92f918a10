"""Search for a faster schedule of a program. This is for developers: no build runs it."""

import re
import subprocess
import tempfile
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType

from mupq.gen import ir
from mupq.gen.cost import Costs, costs_of
from mupq.gen.program import Home, Kind, Program, Room, Schedule, Step, writes_register
from mupq.gen.spill import M4, REGISTERS, Policy, Space, Spiller
from mupq.model.cores import Core

QUARTERS = 4  # anneal.c counts in these parts of a cycle


@dataclass(frozen=True)
class Effort:
    moves: int = 5_000_000
    seed: int = 1
    temperature: float = 0.12


def respill(program: Program, order: list[str], registers: int) -> Schedule:
    """A first schedule for an order of operations, with the spills that any block would get."""
    given = sorted(program.entry.registers | set(program.carried.values()))
    values = {name: ir.Value() for name in given}
    values |= {name: ir.load(ir.Address(name, 0, stable=True)) for name in program.entry.homes}
    plan = list(values.values())

    def needs(names: Iterable[str]) -> tuple[ir.Value, ...]:
        """Before them, the pointers through which they may have to be loaded."""
        far = (program.addresses.get(name) for name in names if name in program.entry.homes)
        return tuple(values[name] for name in (*(at.base for at in far if at), *names))

    for name in order:
        value = values[name] = ir.Value(name, needs(program.operations[name].sources))
        value.results = (value,) * writes_register(Step(program.operations[name].kind, name))
        plan.append(value)
        if name in program.exit.homes:
            plan.append(ir.store(ir.Address(name, 0, stable=True), value))
            plan[-1].sources += needs(program.sources(Step(Kind.STORE, name)))
    plan.append(ir.Value("exit", needs(sorted(program.exit.registers | set(program.carried)))))
    space = Space(replace(M4, features=M4.features - {"fpu"}), REGISTERS[registers:])
    names = {value: name for name, value in values.items()}
    steps = Spiller(plan, space, Policy(), map(values.__getitem__, given)).steps[:-1]
    marks = {Kind.LOAD: "<", Kind.STORE: ">"}
    return Schedule.parse(program, [marks.get(s.kind, "") + names[s.value] for s in steps])


def _problem(schedule: Schedule, room: Room, names: list[str], costs: Costs) -> str:
    """The numbers that anneal.c reads."""
    program = schedule.program
    index = {name: i for i, name in enumerate(names)}
    previous = {new: old for old, new in program.carried.items()}
    places = (
        program.entry.registers,
        program.entry.homes,
        program.exit.registers,
        program.exit.homes,
    )
    numbers = [room.registers, room.stack_slots, room.fp_registers, len(names), len(schedule.steps)]
    numbers += [round(QUARTERS * costs.of(before, kind)) for before in Kind for kind in Kind]
    numbers += [QUARTERS * costs.fresh_address, QUARTERS * costs.late_result]
    for name in names:
        numbers += [
            schedule.homes.get(name, Home.STACK),
            index[program.addresses[name].base] if name in program.addresses else -1,
            sum(1 << bit for bit, place in enumerate(places) if name in place),
            index.get(program.carried.get(name, ""), -1),
            index.get(previous.get(name, ""), -1),
        ]
    for step in schedule.steps:
        sources = program.sources(step)
        late = step.kind == Kind.FETCH or (
            step.kind == Kind.ALU and program.operations[step.name].shifts
        )
        numbers += [step.kind, index[step.name], late, len(sources), *(index[s] for s in sources)]
    return " ".join(str(int(number)) for number in numbers)


def anneal(
    schedule: Schedule, room: Room, effort: Effort, core: Core = M4
) -> tuple[float, Schedule]:
    """The fastest schedule found that fits the room, and its estimated cycles."""
    program = schedule.program
    used = {name for step in schedule.steps for name in (step.name, *program.sources(step))}
    names = sorted(used | program.exit.registers | set(program.exit.homes))
    with tempfile.TemporaryDirectory() as folder:
        tool = Path(folder) / "anneal"
        source = Path(__file__).with_name("anneal.c")
        subprocess.run(["cc", "-O2", source, "-o", tool, "-lm"], check=True)
        result = subprocess.run(
            [tool, str(effort.moves), str(effort.seed), str(effort.temperature)],
            input=_problem(schedule, room.on(core), names, costs_of(core)),
            capture_output=True,
            text=True,
            check=False,
        )
    if result.returncode:
        raise ValueError(f"found no schedule that fits {room}; try more moves or more room")
    cycles, *lines = result.stdout.splitlines()
    rows = [[int(number) for number in line.split()] for line in lines]
    steps = [Step(Kind(kind), names[value]) for kind, value, _ in rows]
    homes = {names[value]: Home(home) for kind, value, home in rows if kind >= Kind.LOAD}
    return float(cycles), Schedule(program, steps, {**program.exit.homes, **homes})


def store(schedule: Schedule, module: ModuleType, constant: str) -> None:
    """Make a schedule the value of a module's triple-quoted constant, in its file too."""
    path, text = Path(str(module.__file__)), textwrap.fill(" ".join(schedule.words()), 100)
    pattern, definition = f'{constant} = """[^"]*"""', f'{constant} = """\n{text}\n"""'
    path.write_text(re.sub(pattern, definition, path.read_text()))
    setattr(module, constant, text)
