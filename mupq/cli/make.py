"""Build pqm4's make targets. The Makefile forwards here every goal that it does not know."""

import json
import os
import re
import shutil
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from mupq import console
from mupq.build import App, goals
from mupq.cli import Parser, options
from mupq.errors import UsageError
from mupq.model import dropin
from mupq.model.catalog import Catalog
from mupq.model.kinds import KINDS
from mupq.model.schemes import Implementation
from mupq.paths import build_dir, output_dir, write_whole
from mupq.run.session import Job, Session

REMEMBERED = ("PLATFORM", "DEBUG", "OPT_SIZE", "LTO", "MUPQ_ITERATIONS")
IGNORED = {
    "AIO": "each file is always compiled apart",
    "MUPQ_NAMESPACE": "the prefix is read from api.h",
    "Q": f"the commands are in build.ninja, under {build_dir()}",
}
_RUN = re.compile(r"run-(?:(.+)-)?(speed|stack|hashing)-tests")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("goals", nargs="*", metavar="GOAL")


def run(arguments: Namespace) -> int:
    wanted = arguments.goals or ["all"]
    for goal, folders in (("clean", ("elf", "bin", "bin-host", "obj")), ("libclean", ())):
        if goal in wanted:
            _clean(folders)
    wanted = [goal for goal in wanted if goal not in ("clean", "libclean")]
    if not wanted:
        return 0
    for name, reason in IGNORED.items():
        if name in os.environ:
            console.note(f"note: {name} has no effect; {reason}")

    memory = output_dir() / "obj" / "settings.json"
    settings = _recall(memory) | {
        name: os.environ[name] for name in REMEMBERED if name in os.environ
    }
    parsed = _as_options(settings)
    target = options.target(parsed)
    catalog, chosen = _implementations()
    runs = [match for goal in wanted if (match := _RUN.fullmatch(goal))]
    files = [goal for goal in wanted if not _RUN.fullmatch(goal)]
    status = goals.Maker(target, parsed.iterations, chosen).make(files)
    write_whole(memory, json.dumps(settings))
    for match in runs:
        session = Session(catalog, target, options.runner(parsed, target))
        named = Catalog(tuple(chosen)).select([match[1]] if match[1] else [])
        app = App.repeated(match[2], parsed.iterations)
        status |= session.perform(
            [_run_job(session, item, app) for item in session.runnable(named)]
        )
    return status


def _clean(folders: tuple[str, ...]) -> None:
    """Results stay: pqm4's `clean` deletes benchmarks/, and ours does not."""
    for archive in output_dir().glob("obj/lib*.a"):
        archive.unlink()
    for folder in folders:
        shutil.rmtree(output_dir() / folder, ignore_errors=True)
    if folders:
        for graph in build_dir().glob("*/build.ninja"):
            shutil.rmtree(graph.parent)


def _recall(memory: Path) -> dict[str, str]:
    with suppress(OSError, ValueError, AttributeError):
        return {name: str(value) for name, value in json.loads(memory.read_text()).items()}
    return {}


def _as_options(settings: dict[str, str]) -> Namespace:
    parser = Parser(prog="make")
    options.add_all(parser)
    words = []
    for name, flag in (("OPT_SIZE", "--opt=size"), ("DEBUG", "--opt=debug"), ("LTO", "--lto")):
        if settings.get(name, "") not in ("", "0", "1"):
            raise UsageError(f"{name} must be 0 or 1, not '{settings[name]}'")
        words += [flag] if settings.get(name) == "1" else []
    for name, flag in (("PLATFORM", "--platform"), ("MUPQ_ITERATIONS", "--iterations")):
        words += [f"{flag}={settings[name]}"] if settings.get(name) else []
    return parser.parse(words)


def _implementations() -> tuple[Catalog, list[Implementation]]:
    """All of them, or the one at IMPLEMENTATION_PATH. SCHEMES_FROM adds a tree."""
    tree, path = os.environ.get("SCHEMES_FROM"), os.environ.get("IMPLEMENTATION_PATH")
    catalog = Catalog.load([Path(tree)] if tree else [])
    if not path:
        return catalog, list(catalog.implementations)
    stem, folder = "_".join(Path(path).parts), Path(path).absolute()
    chosen = [item for item in catalog.implementations if item.stem == stem]
    kind = next((kind for kind in KINDS.values() if kind.home == folder.parent.parent.name), None)
    if not chosen and kind and folder.is_dir():
        chosen = [dropin.load_folder(folder, kind, str(folder.parents[2]))]
    if not chosen:
        raise UsageError(f"IMPLEMENTATION_PATH={path} is not crypto_kem/<scheme>/<implementation>")
    return catalog, chosen


def _run_job(session: Session, item: Implementation, app: App) -> Job:
    def work() -> list[str]:
        if session.runner.clock is None and app.name != "stack":
            raise UsageError("QEMU counts no cycles; use PLATFORM=stm32f4discovery, the simulator")
        folder = Path("benchmarks", app.name, item.scheme.kind.home, item.scheme.name)
        text = session.run(item, app).text + "\n"
        write_whole(output_dir() / folder / item.name / "frommake", text)
        return []

    return Job(item, [session.order(item, app)], work)
