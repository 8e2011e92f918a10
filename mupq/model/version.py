"""Which pqcortex this is."""

import subprocess
from functools import cache
from importlib import metadata
from pathlib import Path

from mupq.model.manifest import Table
from mupq.paths import INSTALLED, ROOT


@cache
def version() -> str:
    if INSTALLED:
        return metadata.version("pqcortex")
    return Table.load(ROOT / "pyproject.toml").table("project").get("version", str)


@cache
def revision(folder: Path = ROOT) -> str:
    """The commit that `folder` is at, the version of an installed package, or nothing."""
    if INSTALLED and folder == ROOT:
        return version()
    command = ["git", "--no-optional-locks", "describe", "--always", "--dirty", "--exclude=*"]
    try:
        return subprocess.run(
            command, cwd=folder, capture_output=True, text=True, check=False
        ).stdout.strip()
    except OSError:
        return ""
