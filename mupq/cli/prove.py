"""Prove, on the machine code, that each kernel meets its contract for every input."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from textwrap import fill
from typing import Any

from mupq import console
from mupq.build import App
from mupq.build.toolchain import toolchain_for
from mupq.cli import options
from mupq.elf import Image
from mupq.errors import LeftOut, MupqError, UsageError, suggest
from mupq.model.schemes import Implementation
from mupq.prove.batch import proving
from mupq.prove.suite import Outcome, Status, Suite
from mupq.run.session import Session
from mupq.run.simulator import SimulatorRunner

APP = App("library")
FORMAT = 1


def configure(parser: ArgumentParser) -> None:
    options.add_selection(parser)
    options.add_target(parser)
    parser.add_argument(
        "--only", metavar="FUNCTION", action="append", default=[], help="prove just this function"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON document")


def _lines(item: Implementation, outcomes: Sequence[Outcome]) -> Iterator[str]:
    proved = sum(outcome.status is Status.PROVED for outcome in outcomes)
    failed = [outcome for outcome in outcomes if outcome.status.fails]
    yield f"{item}: {'FAILED; ' * bool(failed)}{proved} of {len(outcomes)} functions proved"
    groups: dict[str, list[str]] = {}
    for outcome in outcomes:
        if not outcome.status.fails:
            title = outcome.status.value
            title = title if outcome.status is Status.PROVED else f"not proved, {title}"
            title += f" ({outcome.message})" * bool(outcome.message)
            groups.setdefault(title, []).append(outcome.function)
    for title in sorted(groups, key=lambda title: title.startswith("not")):
        text = f"{title}: {', '.join(groups[title])}"
        yield fill(text, 100, initial_indent="  ", subsequent_indent="      ")
    for outcome in failed:
        yield f"  {outcome.status.name} {outcome.function}: {outcome.message}"
        if outcome.address:
            yield f"      at {outcome.address:#010x} `{outcome.instruction}` in {outcome.place}"


def run(arguments: Namespace) -> int:
    target = options.target(arguments)
    session = Session(
        options.catalog(arguments), target, SimulatorRunner(target.platform.chip or "")
    )
    chosen = session.runnable(options.selection(arguments, session.catalog))
    session.build(session.order(item, APP) for item in chosen)
    out = sys.stderr if arguments.json else sys.stdout
    build = {
        "platform": target.platform.name,
        "compiler": toolchain_for(target).name,
        "settings": list(target.settings),
    }
    results: list[dict[str, Any]] = []

    def record(item: Implementation, **found: object) -> None:
        results.append({"scheme": item.scheme.name, "implementation": item.name, **build, **found})

    def fail(item: Implementation, error: MupqError) -> None:
        console.say(f"{item}: FAILED to run", out)
        console.note(f"{item}: {error}")
        record(item, holds=False, error=str(error))

    items, suites = [], []
    for item in chosen:
        try:
            suites.append(Suite(item, target, session.with_image(item, APP, Image)))
            items.append(item)
        except LeftOut as reason:
            console.note(f"{item} is left out: it {reason}")
        except MupqError as error:
            fail(item, error)
    with proving(suites, arguments.only) as waits:
        for item, wait in zip(items, waits, strict=True):
            try:
                outcomes = wait()
            except MupqError as error:
                fail(item, error)
                continue
            console.say("\n".join(_lines(item, outcomes)), out)
            functions = [{**asdict(o), "status": o.status.value} for o in outcomes]
            record(item, holds=not any(o.status.fails for o in outcomes), functions=functions)
    known = {name for suite in suites for name in (*suite.contracts, *suite.without_contract())}

    if arguments.json:
        print(json.dumps({"format": FORMAT, "results": results}, indent=1))
    if not all(result["holds"] for result in results):
        return 1
    for name in sorted(set(arguments.only) - known):
        raise UsageError(f"--only: the selection has no function {name}{suggest(name, known)}")
    if not any(f["status"] == "proved" for result in results for f in result["functions"]):
        console.note("nothing was proved; docs/proofs.md says how to write a contract")
        return 1
    return 0
