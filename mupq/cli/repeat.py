"""What somebody on another machine needs to see the same failure."""

import os
import platform
import shlex
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from importlib import metadata

from mupq.build.toolchain import toolchain_for
from mupq.errors import MupqError
from mupq.model.targets import HOST_TARGET, Target
from mupq.model.version import revision
from mupq.paths import INSTALLED, ROOT

VARIABLES = ("CROSS_PREFIX", "HOST_CC", "UNROLL", "HAL", "OPENCM3_DIR", "KECCAK", "XKCP_DIR")
MAKE_VARIABLES = (
    "PLATFORM",
    "DEBUG",
    "OPT_SIZE",
    "LTO",
    "MUPQ_ITERATIONS",
    "IMPLEMENTATION_PATH",
    "SCHEMES_FROM",
)


def recipe(words: Sequence[str], arguments: Namespace) -> str:
    """The command with the variables that it read, and the versions of what it used."""
    names = [*VARIABLES, *MAKE_VARIABLES * (words[0] == "make")]
    command = [f"{name}={shlex.quote(os.environ[name])}" for name in names if os.environ.get(name)]
    command.append(shlex.join(["pqcortex", *words]))
    commit = "" if INSTALLED else revision(ROOT)
    versions = [f"pqcortex {metadata.version('pqcortex')}" + f" at {commit}" * bool(commit)]
    prefix = os.environ.get("CROSS_PREFIX") or Target.cross_prefix
    compilers = dict.fromkeys((getattr(arguments, "compiler", "gcc"), "gcc"))
    targets = [(prefix, Target(compiler=name, cross_prefix=prefix)) for name in compilers]
    for title, target in (*targets, ("host", HOST_TARGET)):
        with suppress(MupqError):
            versions.append(f"{title} {toolchain_for(target).name}")
    versions += [f"Python {platform.python_version()}", f"{platform.system()} {platform.machine()}"]
    return f"To repeat: {' '.join(command)}  # {', '.join(versions)}"
