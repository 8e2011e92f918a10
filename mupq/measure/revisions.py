"""Measuring a git revision, without touching the working tree."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from mupq.errors import MupqError
from mupq.measure import results
from mupq.measure.results import Result
from mupq.paths import build_dir, locked


def _git(folder: Path, *arguments: str, **variables: str) -> str:
    done = subprocess.run(
        ["git", *arguments], cwd=folder, env=os.environ | variables, capture_output=True, check=True
    )
    return os.fsdecode(done.stdout).removesuffix("\n")


def commit(name: str) -> str | None:
    """What a name stands for in the repository of the current folder."""
    try:
        words = ("rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}")
        return _git(Path(), *words)
    except (OSError, subprocess.CalledProcessError):
        return None


def _export(repository: Path, revision: str, into: Path) -> None:
    """With the submodules that are checked out, as pqm4 keeps most of its schemes in them."""
    with TemporaryDirectory() as scratch:
        index = f"{scratch}/index"
        _git(repository, "read-tree", revision, GIT_INDEX_FILE=index)
        _git(repository, "checkout-index", "--all", f"--prefix={into}/", GIT_INDEX_FILE=index)
    for entry in _git(repository, "ls-tree", "-rz", revision).split("\0"):
        facts, _, path = entry.partition("\t")
        if facts.startswith("160000") and (repository / path / ".git").exists():
            _export(repository / path, facts.split()[2], into / path)


def _tree(revision: str | None) -> Path:
    """Kept among the builds, so that a second comparison compiles nothing."""
    top = Path(_git(Path(), "rev-parse", "--show-toplevel"))
    if revision is None:
        return top
    tree = build_dir().absolute() / "revisions" / revision
    tree.parent.mkdir(parents=True, exist_ok=True)
    with locked(tree.parent):
        if not tree.is_dir():
            unfinished = tree.with_suffix(".part")
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir()
            _export(top, revision, unfinished)
            unfinished.rename(tree)
    return tree


def measure(revision: str | None, options: Sequence[str]) -> list[Result]:
    """None is the working tree. A checkout of pqcortex runs its own bench; any other repository
    holds drop-ins for this one, in the current folder or above it."""
    try:
        tree, here = _tree(revision), _git(Path(), "rev-parse", "--show-prefix")
    except subprocess.CalledProcessError as error:
        raise MupqError(f"git: {os.fsdecode(error.stderr).strip()}") from error
    with TemporaryDirectory() as scratch:
        out, variables = Path(scratch, "out.json"), {"PQCORTEX_OUTPUT_DIR": scratch}
        command = [sys.executable, "-m", "mupq", "bench", *options, "--quiet", "--out", str(out)]
        own = (tree / "mupq/cli/bench.py").is_file()
        if not own:
            places = (tree / folder for folder in (Path(here), *Path(here).parents))
            schemes = next((place for place in places if any(place.glob("crypto_*"))), tree)
            command += ["--schemes-from", str(schemes)]
        folder = tree if own else scratch  # `-m` looks there first
        said = subprocess.run(
            command, cwd=folder, env=os.environ | variables, capture_output=True, check=False
        ).stderr.decode(errors="replace")
        if not out.is_file():
            raise MupqError(f"nothing was measured at {revision or 'the working tree'}:\n{said}")
        found = results.load(out)
    return [replace(result, revision=revision[:7]) for result in found] if revision else found
