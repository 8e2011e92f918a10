"""Search for better schedules of the Keccak rounds, and store them.

    python common/keccak/thumb2/retune.py fpu inner --moves 20000000
    python common/keccak/thumb2/retune.py fpu dense sparse last --afresh

The other three meet the inner round at its boundary, so after it changes they start afresh.
"""

import argparse

from plan import FRAME, PLANS
from rounds import last_round_goals

from mupq.gen.program import Kind, Program
from mupq.gen.tune import Effort, anneal, respill, store


def lazy_order(program: Program, goals: list[str]) -> list[str]:
    """The goals that the program has, each preceded by whatever it still lacks."""
    order: dict[str, None] = {}

    def visit(name: str) -> None:
        if name in program.operations and name not in order:
            for source in program.operations[name].sources:
                visit(source)
            order[name] = None

    for goal in goals:
        visit(goal)
    return list(order)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tuning", choices=PLANS)
    parser.add_argument("rounds", nargs="+", choices=["inner", "dense", "sparse", "last"])
    parser.add_argument("--afresh", action="store_true", help="ignore the stored schedule")
    parser.add_argument("--moves", type=int, default=Effort.moves)
    parser.add_argument("--seed", type=int, default=Effort.seed)
    parser.add_argument("--temperature", type=float, default=Effort.temperature)
    args = parser.parse_args()
    plan = PLANS[args.tuning]
    effort = Effort(args.moves, args.seed, args.temperature)
    for name in args.rounds:
        program = plan.program(name)
        if args.afresh and name != "inner":
            inner = [step.name for step in plan.schedule("inner").steps if step.kind < Kind.LOAD]
            goals = last_round_goals() if name == "last" else inner
            start = respill(program, lazy_order(program, goals), plan.room.registers)
        else:
            start = plan.schedule(name)
        in_frame = program.entry.homes.keys() & FRAME
        room = plan.room._replace(stack_slots=plan.room.stack_slots + len(in_frame))
        cycles, best = anneal(start, room, effort, plan.core)
        store(best, plan.schedules, name.upper())
        print(f"{name}: {len(best.steps)} steps, about {cycles:g} cycles")


if __name__ == "__main__":
    main()
