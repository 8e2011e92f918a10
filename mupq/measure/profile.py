"""A profile as text: cycles by function, and a function's instructions with their stalls."""

import linecache
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from rich.table import Table

from mupq import console
from mupq.elf import SourceLine
from mupq.errors import UsageError, suggest
from mupq.sim.profiler import Profile, Site


@dataclass
class FunctionCost:
    name: str
    calls: int = 0
    own: int = 0
    inclusive: int = 0
    instructions: int = 0
    stalls: Counter[str] = field(default_factory=Counter)


def by_function(profile: Profile) -> list[FunctionCost]:
    """The dearest first. A call within a call of the same function counts once."""
    costs: dict[int, FunctionCost] = {}
    for call in profile.calls:
        name = profile.image.function_name(call.function)
        cost = costs.setdefault(call.function, FunctionCost(name))
        cost.own += call.own
        if all(outer.function != call.function for outer in call.path()[:-1]):
            cost.calls += call.count
            cost.inclusive += call.total
    for site in profile.sites:
        costs[site.function].instructions += site.runs
        costs[site.function].stalls.update(site.stalls)
    return sorted(costs.values(), key=lambda cost: (-cost.own, cost.name))


def function_table(profile: Profile) -> Table:
    columns = ("function", "calls", "own", "%", "inclusive", "%", "per call", "instructions")
    table = console.new_table(*columns)
    for cost in by_function(profile):
        table.add_row(
            cost.name,
            f"{cost.calls:,}",
            f"{cost.own:,}",
            f"{100 * cost.own / profile.cycles:.1f}",
            f"{cost.inclusive:,}",
            f"{100 * cost.inclusive / profile.cycles:.1f}",
            f"{cost.inclusive / cost.calls:,.0f}",
            f"{cost.instructions:,}",
        )
    return table


def stall_lines(sites: list[Site]) -> Iterator[str]:
    """How the cycles of these instructions add up."""
    stalls: Counter[str] = Counter()
    for site in sites:
        stalls.update(site.stalls)
    runs, cycles = sum(site.runs for site in sites), sum(site.cycles for site in sites)
    yield f"{runs:>12,}  instructions"
    for cause, count in stalls.most_common():
        yield f"{count:>+12,}  {cause}"
    if folded := cycles - runs - stalls.total():
        yield f"{folded:>+12,}  hidden behind the instruction before"
    yield f"{cycles:>12,}  cycles"


def listing(profile: Profile, name: str) -> Iterator[str]:
    """The instructions of a function that ran. Cycles and stalls are for one run of each."""
    image = profile.image
    ran = {call.function: image.function_name(call.function) for call in profile.calls}
    # The compiler's specialised copies of f are named like f.constprop.0.
    chosen = [start for start, known in ran.items() if name in (known, known.partition(".")[0])]
    if not chosen:
        raise UsageError(f"no function {name} ran{suggest(name, ran.values())}")
    for start in chosen:
        sites = [site for site in profile.sites if site.function == start]
        yield f"\n{ran[start]}:\n{'address':>8} {'runs':>9} {'cycles':>6}  instruction"
        shown: SourceLine | None = None
        for site in sites:
            line = image.source_line(site.address)
            if line and line != shown:
                text = linecache.getline(str(line.path), line.line).strip()
                yield f"{'':27}// {line}  {text}".rstrip()
            shown = line
            yield _instruction_line(profile, site)
        yield ""
        yield from stall_lines(sites)


def _instruction_line(profile: Profile, site: Site) -> str:
    stalls = ", ".join(f"+{n / site.runs:.3g} {cause}" for cause, n in site.stalls.items())
    text = profile.image.disassemble(site.address)
    cycles = site.cycles / site.runs
    return f"{site.address:08x} {site.runs:>9,} {cycles:>6.3g}  {text:<40} {stalls}".rstrip()
