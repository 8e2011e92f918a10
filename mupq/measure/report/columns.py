"""The figures that a table or a plot can be asked for, by name."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from mupq.errors import UsageError, suggest
from mupq.measure import spread
from mupq.measure.results import Result
from mupq.model.kinds import KINDS

DEFAULT = ("cycles", "stack", "code", "kernels")
BYTES = "bytes"


@dataclass(frozen=True)
class Column:
    key: str
    group: str
    """What it shares with its neighbours: the quantity and its unit."""
    title: str
    value: Callable[[Result], int | None]
    timed: bool = False
    error: Callable[[Result], int | None] = lambda _: None
    """The standard error, where the value is a mean."""
    comparable: bool = True


def total_cycles(result: Result) -> int | None:
    return sum(result.headline_cycles().values()) if result.has_cycles else None


def most_stack(result: Result) -> int | None:
    return max((result.stack or {}).values(), default=None)


def _of_operation(name: str, cycles: str) -> Iterator[Column]:
    def share(result: Result) -> int | None:
        found = (result.hashing or {}).get(name)
        return None if found is None else round(100 * found)

    def statistic(which: str) -> Callable[[Result], int | None]:
        return lambda result: spread.summary((result.cycles or {}).get(name, [])).get(which)

    yield Column(
        f"cycles:{name}",
        cycles,
        name,
        lambda result: result.headline_cycles().get(name),
        timed=True,
        error=lambda result: (result.standard_error or {}).get(name),
    )
    yield Column(f"stack:{name}", "stack bytes", name, lambda r: (r.stack or {}).get(name))
    yield Column(f"hashing:{name}", "hashing %", name, share, comparable=False)
    for which in spread.STATISTICS:
        group = which if which == "runs" else f"{which}, {cycles}"
        timed, comparable = which != "runs", which not in ("runs", "sd")
        yield Column(f"{which}:{name}", group, name, statistic(which), timed, comparable=comparable)


def _entry(table: str, key: str) -> Callable[[Result], int | None]:
    return lambda result: (getattr(result, table) or {}).get(key)


def _function(result: Result) -> int | None:
    """What `call` timed. Two functions share a column, so that one can be the other's baseline."""
    return (result.kernels or {}).get(result.scheme)


def _all(results: Sequence[Result]) -> Iterator[Column]:
    clocks = {result.clock for result in results if result.clock}
    cycles = f"{clocks.pop()} cycles" if len(clocks) == 1 else "cycles"
    for name in dict.fromkeys(name for result in results for name in result.operations):
        yield from _of_operation(name, cycles)
    yield Column("cycles:call", "", cycles, _function, timed=True)
    yield Column("total", cycles, "total", total_cycles, timed=True)
    yield Column("max-stack", "stack bytes", "maximum", most_stack)
    yield Column("code", BYTES, "code", _entry("size", "text"))
    yield Column("flash", BYTES, "flash", _entry("size", "flash"))
    yield Column("ram", BYTES, "static RAM", lambda result: result.static_ram)
    yield Column("heap", BYTES, "heap", lambda result: result.heap)
    for name in dict.fromkeys(name for r in results for name in KINDS[r.kind].size_titles):
        yield Column(f"sizes:{name}", BYTES, name, _entry("bytes", name))
    for name in dict.fromkeys(k for r in results for k in r.kernels or () if k != r.scheme):
        yield Column(f"kernels:{name}", cycles, name, _entry("kernels", name), timed=True)


def choose(results: Sequence[Result], words: Sequence[str]) -> list[Column]:
    """A word is a key, the part of some keys before the colon, or the part of one after it."""
    known = [c for c in _all(results) if any(c.value(result) is not None for result in results)]
    chosen: list[Column] = []
    for word in words or DEFAULT:
        found = [c for c in known if word in (c.key, c.key.partition(":")[0])]
        found = found or [c for c in known if c.key.partition(":")[2] == word][:1]
        found = found or [c for c in known if fnmatchcase(c.key, word)]
        if words and not found:
            heads = dict.fromkeys(column.key.partition(":")[0] for column in known)
            hint = suggest(word, [*heads, *(column.key for column in known)])
            raise UsageError(
                f"these rows have no '{word}', but {', '.join(heads) or 'nothing'}{hint}"
            )
        chosen += [column for column in found if column not in chosen]
    if not chosen:
        raise UsageError("these rows hold no cycles, stack or code size")
    return chosen
