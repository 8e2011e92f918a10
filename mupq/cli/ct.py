"""Check on the simulator that no branch, address or division depends on a secret."""

import json
import shlex
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from mupq import console
from mupq.build import App
from mupq.build.toolchain import toolchain_for
from mupq.checks import leaks
from mupq.checks.leaks_report import FORMAT, Verdict, read_accepted
from mupq.cli import options
from mupq.errors import LeftOut, MupqError
from mupq.jobs import core_count, spread
from mupq.model.schemes import Implementation

APP = App("ct")


def configure(parser: ArgumentParser) -> None:
    options.add_selection(parser)
    options.add_target(parser)
    options.add_cycle_limit(parser)
    parser.add_argument(
        "--cflags",
        type=shlex.split,
        default=[],
        help="the compiler options that you ship with, as in --cflags='-O2 -fstack-protector'",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON document")
    parser.add_argument(
        "--accept",
        metavar="FILE",
        type=Path,
        action="append",
        default=[],
        help="findings to accept, one a line: IMPLEMENTATION KIND PLACE REASON",
    )


def run(arguments: Namespace) -> int:
    session, chip = options.simulator_session(arguments)
    accepted = [line for path in arguments.accept for line in read_accepted(path)]
    chosen = session.runnable(options.selection(arguments, session.catalog))
    session.build(session.order(item, APP) for item in chosen if not item.scheme.whole)
    target, out = session.target, sys.stderr if arguments.json else sys.stdout

    def examine(item: Implementation) -> Verdict:
        if item.scheme.whole:
            raise LeftOut("has secrets only in its slow operations; add --slow")
        limit = options.cycle_limit(arguments)
        report = session.with_image(item, APP, lambda image: leaks.check(chip, image, item, limit))
        return Verdict(item, report, accepted)

    outcomes: dict[Implementation, dict[str, Any]] = {}
    with console.progress("Checking") as progress, spread(examine, chosen, core_count()) as jobs:
        for done, (item, future) in enumerate(jobs, 1):
            try:
                verdict = future.result()
            except LeftOut as reason:
                console.note(f"{item} is left out: it {reason}")
            except MupqError as error:
                console.say(f"{item}: FAILED to run", out)
                console.note(f"{item}: {error}")
                outcomes[item] = {"clean": False, "error": str(error)}
            else:
                console.say("\n".join(verdict.lines()), out)
                outcomes[item] = verdict.as_json()
            progress(done, len(chosen))

    if arguments.json:
        build = {
            "platform": target.platform.name,
            "compiler": toolchain_for(target).name,
            "settings": list(target.settings),
        }
        results = [
            {"scheme": item.scheme.name, "implementation": item.name, **build, **outcomes[item]}
            for item in chosen
            if item in outcomes
        ]
        print(json.dumps({"format": FORMAT, "results": results}, indent=1))
    bad = [str(item) for item in chosen if item in outcomes and not outcomes[item]["clean"]]
    if bad and len(outcomes) > 1:
        console.note(f"{len(bad)} of {len(outcomes)} are not clean: {', '.join(bad)}")
    if not outcomes:
        console.note(f"nothing that was selected can run on {target.platform.name}")
    return 1 if bad or not outcomes else 0
