"""The results that a table or a plot can be asked for, and what each is called there."""

from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import PurePath

from mupq.errors import UsageError, suggest
from mupq.measure.results import Result
from mupq.model.schemes import OWN_ORIGIN


@dataclass(frozen=True, eq=False)
class Row:
    result: Result
    title: str
    """The implementation, with whatever tells it from the other rows."""

    @property
    def name(self) -> str:
        return f"{self.result.scheme}/{self.title}"


def origin_name(result: Result) -> str:
    return PurePath(result.origin).name or result.origin


def traits(result: Result) -> list[str]:
    """Where and how it was measured."""
    clock = f"{result.clock} cycles" if result.clock else ""
    return [word for word in (result.platform, clock, result.compiler, *result.flags) if word]


def shared_traits(results: Sequence[Result]) -> list[str]:
    common = set.intersection(*(set(traits(result)) for result in results))
    return [word for word in traits(results[0]) if word in common]


def matches(result: Result, pattern: str) -> bool:
    """NAME@WORD@..., where a word is the origin or a trait; after !, one that it lacks."""
    name, *wanted = pattern.split("@")
    names = (result.name, result.scheme, result.family, result.implementation)
    words = [origin_name(result), result.origin, *traits(result)]
    words += [word.split()[0].partition("=")[0] for word in traits(result) if word.split()]
    return any(fnmatchcase(each, name or "*") for each in names) and all(
        any(fnmatchcase(word, want.removeprefix("!")) for word in words) != want.startswith("!")
        for want in wanted
    )


def _names(pattern: str, result: Result) -> bool:
    """Whether a baseline spells out its scheme, and so is meant for other schemes too."""
    return pattern.partition("@")[0].partition("/")[0] == result.scheme


def _matching(results: Sequence[Result], pattern: str) -> list[Result]:
    if found := [result for result in results if matches(result, pattern)]:
        return found
    hint = suggest(pattern, (f"{result.name}@{origin_name(result)}" for result in results))
    raise UsageError(f"no result matches '{pattern}'{hint}")


def choose(results: Sequence[Result], patterns: Sequence[str], baseline: str = "") -> list[Row]:
    """In the order of the patterns, each of which may end in =TITLE. Baselines come first, and
    a scheme's rows stay together."""
    titles: dict[int, str] = {}
    chosen: list[Result] = []
    for text in patterns or ["*"]:
        pattern, _, title = text.partition("=")
        for result in _matching(results, pattern):
            if id(result) not in titles:
                titles[id(result)] = title
                chosen.append(result)
    if baseline:
        bases, schemes = _matching(results, baseline), {result.scheme for result in chosen}
        bases = [base for base in bases if base.scheme in schemes or _names(baseline, base)]
        chosen = [base for base in bases if id(base) not in titles] + chosen
    order = {name: n for n, name in enumerate(dict.fromkeys(r.scheme for r in chosen))}
    chosen.sort(key=lambda r: (order[r.scheme], not (baseline and matches(r, baseline))))
    shared, origins = shared_traits(chosen), {result.origin for result in chosen}
    rows = []
    for result in chosen:
        own = [origin_name(result)] * (len(origins) > 1 and result.origin not in (OWN_ORIGIN, ""))
        own += [word for word in traits(result) if word not in shared]
        title = result.implementation + f" ({', '.join(own)})" * bool(own)
        rows.append(Row(result, titles.get(id(result)) or title))
    return rows


def baselines(rows: Sequence[Row], pattern: str) -> dict[Row, Row]:
    """What each row is held against: its own scheme's match, or the one that is spelt out."""
    found = [row for row in rows if matches(row.result, pattern)]
    if not found:
        raise UsageError(f"the baseline '{pattern}' is of none of the schemes in these rows")
    of_scheme: dict[str, Row] = {}
    for row in found:
        if (other := of_scheme.setdefault(row.result.scheme, row)) is not row:
            raise UsageError(
                f"the baseline '{pattern}' is both {other.name} and {row.name}; "
                "narrow it, as in ref@pqm4 or ref@!lto"
            )
    lone = found[0] if _names(pattern, found[0].result) else None
    bases = {row: of_scheme.get(row.result.scheme, lone) for row in rows}
    return {row: base for row, base in bases.items() if base and base is not row}
