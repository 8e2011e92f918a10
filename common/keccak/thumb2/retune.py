"""Search for better schedules of the Keccak rounds, and store them.

    python common/keccak/thumb2/retune.py fpu inner --moves 20000000
    python common/keccak/thumb2/retune.py fpu dense sparse last --afresh
    python common/keccak/thumb2/retune.py compact leads --temperature 4
    python common/keccak/thumb2/retune.py compact inner

The other three meet the inner round at its boundary, so after it changes they start afresh. The
compact loop has an inner round alone, which needs a new search after its leads change.
"""

import argparse
from dataclasses import replace

from plan import COMPACT, FRAME, PLANS
from rounds import last_round_goals, steady_round

from mupq.gen.compact import CompactLoop
from mupq.gen.program import Kind, Program, Schedule
from mupq.gen.tune import Effort, anneal, respill, store, turn_leads

# How likely an operation of each kind is to get its 16-bit form once it needs no rotation.
WORTH = {"c": 10, "x": 10, "d": 10, "b": 7, "a": 7, "t": 3}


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


def choose_leads(effort: Effort) -> None:
    """Lane 0 keeps its leads, since all rotations stem from it; iota shifts its odd word anyway."""
    program = steady_round(COMPACT.order()).program
    worth = {name: WORTH[name[0]] for name in program.operations if name != "a00o"}
    turned = turn_leads(program, worth, {"a00e", "a00o", "b00e", "b00o"}, effort)
    store(sorted(turned), COMPACT.schedules, "TURNED")


def close_loop(cycles: float, schedule: Schedule, effort: Effort) -> tuple[float, Schedule]:
    """Not every schedule lets its registers come full circle in one pass. Try those nearby."""
    for seed in range(20):
        try:
            CompactLoop(schedule, fresh="rc", next_fresh="more")
        except ValueError:
            nearby = replace(effort, moves=effort.moves // 20, seed=seed)
            cycles, schedule = anneal(schedule, COMPACT.room, nearby, COMPACT.core)
        else:
            return cycles, schedule
    raise SystemExit("the registers do not come full circle; try another seed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tuning", choices=PLANS)
    parser.add_argument("rounds", nargs="+", choices=["inner", "dense", "sparse", "last", "leads"])
    parser.add_argument("--afresh", action="store_true", help="ignore the stored schedule")
    parser.add_argument("--moves", type=int, default=Effort.moves)
    parser.add_argument("--seed", type=int, default=Effort.seed)
    parser.add_argument("--temperature", type=float, default=Effort.temperature)
    args = parser.parse_args()
    plan = PLANS[args.tuning]
    effort = Effort(args.moves, args.seed, args.temperature)
    if set(args.rounds) - {"inner"} and ("leads" in args.rounds) != (plan is COMPACT):
        parser.error("compact has leads and inner; the others have inner, dense, sparse and last")
    for name in args.rounds:
        if name == "leads":
            choose_leads(effort)
            continue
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
        if plan is COMPACT:
            cycles, best = close_loop(cycles, best, effort)
        store(best.words(), plan.schedules, name.upper())
        print(f"{name}: {len(best.steps)} steps, about {cycles:g} cycles")


if __name__ == "__main__":
    main()
