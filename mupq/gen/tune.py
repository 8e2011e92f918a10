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
from mupq.gen.program import Home, Kind, Operation, Program, Room, Schedule, Step, writes_register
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
    numbers = [room.registers, room.stack_slots, room.fp_registers, room.code_bytes]
    numbers += [len(names), len(schedule.steps)]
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
        operation = program.operations[step.name] if step.kind < Kind.LOAD else Operation("", ())
        late = step.kind == Kind.FETCH or operation.shifts
        numbers += [step.kind, index[step.name], late, operation.in_place, step.high]
        numbers += [len(sources), *(index[s] for s in sources)]
    return " ".join(str(int(number)) for number in numbers)


def _search(program: str, problem: str, effort: Effort) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as folder:
        tool = Path(folder) / program
        source = Path(__file__).with_name(f"{program}.c")
        subprocess.run(["cc", "-O2", source, "-o", tool, "-lm"], check=True)
        command = [str(word) for word in (tool, effort.moves, effort.seed, effort.temperature)]
        return subprocess.run(command, input=problem, capture_output=True, text=True, check=False)


def turn_leads(program: Program, worth: dict[str, int], held: set[str], effort: Effort) -> set[str]:
    """The XORs of a loop's body whose operands should change places, so that the operations which
    then need no rotation have the most worth. Those in `held` stay, and must break every cycle."""
    made = [name for name, operation in program.operations.items() if operation.kind == Kind.ALU]
    index = {name: i for i, name in enumerate(made)}
    index |= {new: index[old] for old, new in program.carried.items()}
    rows = []
    for name in made:
        text, (first, second), _ = program.operations[name]
        rotation = re.search(r"ror #(\d+)", text)
        turns = text.startswith("eor") and name not in held
        row = (index[first], index.get(second, index[first]), int(rotation[1]) if rotation else 0)
        rows.append(" ".join(map(str, (*row, worth.get(name, 0), int(turns)))))
    result = _search("leads", "\n".join(rows), effort)
    result.check_returncode()
    return {made[int(line)] for line in result.stdout.split()}


def anneal(
    schedule: Schedule, room: Room, effort: Effort, core: Core = M4
) -> tuple[float, Schedule]:
    """The fastest schedule found that fits the room, and its estimated cycles."""
    program = schedule.program
    used = {name for step in schedule.steps for name in (step.name, *program.sources(step))}
    names = sorted(used | program.exit.registers | set(program.exit.homes))
    result = _search("anneal", _problem(schedule, room.on(core), names, costs_of(core)), effort)
    if result.returncode:
        raise ValueError(f"found no schedule that fits {room}; try more moves or more room")
    cycles, *lines = result.stdout.splitlines()
    rows = [[int(number) for number in line.split()] for line in lines]
    steps = [Step(Kind(kind), names[value], bool(high)) for kind, value, _, high in rows]
    homes = {names[value]: Home(home) for kind, value, home, _ in rows if kind >= Kind.LOAD}
    return float(cycles), Schedule(program, steps, {**program.exit.homes, **homes})


def store(words: Iterable[str], module: ModuleType, constant: str) -> None:
    """Make these words the value of a module's triple-quoted constant, in its file too."""
    path, text = Path(str(module.__file__)), textwrap.fill(" ".join(words), 100)
    pattern, definition = f'{constant} = """[^"]*"""', f'{constant} = """\n{text}\n"""'
    path.write_text(re.sub(pattern, definition, path.read_text()))
    setattr(module, constant, text)
