"""NIST's ACVP cases, from a file `internalProjection.json`."""

import json
import reprlib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from mupq import console, text
from mupq.checks.manners import API
from mupq.errors import MupqError, UsageError
from mupq.model.cases import Case, Skipped
from mupq.model.kind import Probe
from mupq.model.schemes import OWN_ORIGIN, Implementation
from mupq.run.probe import SimulatedProbe
from mupq.run.session import Job, Session
from mupq.run.simulator import SimulatorRunner

Group = list[Case]


def is_json(content: str) -> bool:
    """An .rsp file may start with a section, such as [ML-KEM-768]."""
    start = content[:4096]
    return start.lstrip().removeprefix("[").lstrip().startswith("{") or '"testGroups"' in start


def read_file(file: Path) -> list[Group]:
    return parse(file, text.read(file, text.ANSWERS_LIMIT))


def parse(file: Path, content: str) -> list[Group]:
    try:
        data = json.loads(content)
    except RecursionError:
        raise MupqError(f"{file} is not an ACVP file: it is nested too deeply") from None
    except ValueError as error:
        raise MupqError(f"{file} is damaged: {str(error).partition('; use sys.')[0]}") from None
    # The server wraps a vector set in a list, after an object that gives its version.
    sets = [s for s in (data if isinstance(data, list) else [data]) if _lists(s, "testGroups")]
    if not sets:
        raise MupqError(f"{file} is not an ACVP file: it needs a list of 'testGroups'")
    return [group for each in sets for group in _groups(file, each)]


def _lists(value: Any, key: str) -> bool:
    items = value.get(key) if isinstance(value, dict) else None
    return isinstance(items, list) and all(isinstance(item, dict) for item in items)


def _groups(file: Path, top: dict[str, Any]) -> Iterator[Group]:
    for index, group in enumerate(top["testGroups"], 1):
        place = f"{file}, group {_number(group, 'tgId', index)}"
        if not (_lists(group, "tests") and isinstance(group.get("parameterSet"), str)):
            raise MupqError(
                f"{place} lacks 'tests' or 'parameterSet'; "
                "the file to give is internalProjection.json, which has questions and answers"
            )
        shared = {"mode": top.get("mode"), "tgId": index} | group
        if cases := [
            Case(f"{place}, case {_number(test, 'tcId', at)}", shared | _given(test))
            for at, test in enumerate(group["tests"], 1)
        ]:
            yield cases


def _given(test: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in test.items() if value is not None}


def _number(item: dict[str, Any], key: str, default: int = 0) -> str:
    return reprlib.repr(item.get(key, default)).strip("'")


def of_set(groups: Sequence[Group], name: str) -> list[Group]:
    return [group for group in groups if group[0].parameter_set == name.lower()]


def check(probe: Probe, item: Implementation, groups: Sequence[Group]) -> tuple[int, list[str]]:
    """The number of cases that passed, and a line for each reason that others were skipped."""
    passed = 0
    skipped: dict[str, Counter[str]] = {}
    for case in (case for group in groups for case in group):
        try:
            item.scheme.kind.check_case(probe, case)
            passed += 1
        except Skipped as reason:
            skipped.setdefault(str(reason), Counter())[_number(case.fields, "tgId")] += 1
        except MupqError as error:
            raise MupqError(f"{case.place}: {error}") from error
    return passed, [
        f"SKIPPED {counts.total()} case(s) of group(s) {', '.join(counts)}: {reason}"
        for reason, counts in skipped.items()
    ]


def jobs(
    session: Session, chosen: Sequence[Implementation], file: Path, groups: Sequence[Group]
) -> list[Job]:
    """One for each implementation whose set the file has. A user's set may have another name,
    if it and the file's are the only ones."""
    runner, sets = session.runner, list(dict.fromkeys(g[0].parameter_set for g in groups))
    if not isinstance(runner, SimulatorRunner):
        raise UsageError("ACVP's cases give coins and not NIST's seeds, which needs the simulator")
    named = {item: of_set(groups, item.scheme.name) for item in chosen}
    lone = len(sets) == len({item.scheme for item in chosen}) == 1
    if lone and chosen[0].scheme.origin != OWN_ORIGIN:
        named = {item: list(groups) for item in chosen}
    if not any(named.values()):
        has = ", ".join(sets) or "no set"
        raise UsageError(f"{file} has cases for {has}, and the selection has none of them")

    def job(item: Implementation, own: Sequence[Group]) -> Job:
        def run(image: Path) -> tuple[int, list[str]]:
            room = max(case.size for group in own for case in group)
            with SimulatedProbe(runner, image, item, room) as probe:
                return check(probe, item, own)

        def work() -> list[str]:
            passed, skipped = session.with_image(item, API, run)
            if not passed:
                raise MupqError(f"no case of {file} could be run. {'. '.join(skipped)}")
            others = len(groups) - len(own)
            rest = f"; {others} group(s) are for other sets" * bool(others)
            return [f"{passed} case(s) of {file} match{rest}", *skipped]

        return Job(item, [session.order(item, API)], work)

    if absent := dict.fromkeys(item.scheme.name for item, own in named.items() if not own):
        console.note(f"note: {file} has no cases for {', '.join(absent)}")
    return [job(item, own) for item, own in named.items() if own]
