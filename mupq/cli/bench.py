"""Measure cycles, stack, hashing share and code size, and store the results."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path

from mupq import console
from mupq.cli import options
from mupq.errors import UsageError
from mupq.measure import results
from mupq.measure.bench import PASSES, TIMED_PASSES, Bench
from mupq.measure.report import pqm4, terminal
from mupq.measure.results import Result
from mupq.model.schemes import Implementation
from mupq.paths import explain, is_stream, obstacle, output_dir
from mupq.run.session import Session


def add_output(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    parser.add_argument("-q", "--quiet", action="store_true", help="print no SUCCESSFUL lines")
    parser.add_argument(
        "--out", metavar="FILE", type=Path, help="store the results here, not under results/"
    )


def configure(parser: ArgumentParser) -> None:
    options.add_all(parser)
    parser.set_defaults(iterations=None)
    options.add_seed(parser)
    add_output(parser)
    for name in PASSES:
        parser.add_argument(f"--no{name}", action="store_true", help=f"drop the {name} pass")


def run(arguments: Namespace) -> int:
    session, chosen = options.open_session(arguments)
    passes = [name for name in PASSES if not getattr(arguments, f"no{name}")]
    return measure(arguments, session, chosen, passes, terminal.show_results)


def measure(
    arguments: Namespace,
    session: Session,
    chosen: Sequence[Implementation],
    passes: Sequence[str],
    show: Callable[[Sequence[Result]], None],
) -> int:
    if session.runner.clock is None and set(passes) & set(TIMED_PASSES):
        console.note(f"note: {session.target.platform.name} runs on QEMU, which counts no cycles")
        passes = [name for name in passes if name not in TIMED_PASSES]
    if not passes:
        raise UsageError("no pass is left to run")
    now = datetime.now()
    file = arguments.out or output_dir() / "results" / f"{now:%Y%m%d-%H%M%S-%f}.json"
    if reason := obstacle(file, results.START, "a result file"):
        raise UsageError(reason)
    streamed, keep_pqm4_files = is_stream(file), True

    def store(result: Result, name: str, rounds: Sequence[str]) -> None:
        """After every pass, so that an interrupted run keeps what it finished."""
        nonlocal keep_pqm4_files
        if not streamed:
            results.save(file, bench.results())
        try:
            if rounds and name in PASSES and keep_pqm4_files:
                pqm4.store(output_dir() / "benchmarks", now, result, name, rounds)
        except OSError as error:
            keep_pqm4_files = False
            console.note(f"note: nothing is stored for `convert`: {explain(error)}")

    session.stdout_is_taken, session.quiet = arguments.json, arguments.quiet
    bench = Bench(
        session, arguments.iterations or 1, store, enough=not arguments.iterations, expanded=True
    )
    try:
        status = session.perform(bench.jobs(chosen, passes))
    finally:
        if streamed:  # a stream takes one document
            results.save(file, bench.results())
    if bench.results():
        console.note(f"Results are in {file}")
    if arguments.json:
        print(results.document(bench.results()), end="")
    else:
        show([result for result in bench.results() if result.has_figures])
    return status
