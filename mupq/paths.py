"""Where the sources are and where output goes, in a checkout and in an installed package."""

import errno
import fcntl
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
INSTALLED = (PACKAGE / "tree").is_dir()
ROOT = PACKAGE / "tree" if INSTALLED else PACKAGE.parent
"""The folder that holds crypto_kem/, common/ and ldscripts/."""


def build_dir() -> Path:
    """The folder for everything that can be built again."""
    if chosen := os.environ.get("PQCORTEX_BUILD_DIR"):
        return Path(chosen).resolve()
    if INSTALLED:
        return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "pqcortex"
    return ROOT / "build"


def output_dir() -> Path:
    """The folder for what users keep: results, logs and copies of images."""
    if chosen := os.environ.get("PQCORTEX_OUTPUT_DIR"):
        return Path(chosen).resolve()
    return Path.cwd() if INSTALLED else ROOT


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Create `folder` and keep other processes and threads out of it."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / ".lock").open("a") as handle:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield


def explain(error: OSError) -> str:
    """A failed file operation in one line, with the way out if the folder was our choice."""
    text = str(error.strerror or error)
    if not error.filename:
        return text
    path, text = Path(str(error.filename)), f"{error.filename}: {text}"
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS, errno.ENOSPC, errno.ENOTDIR):
        for folder, advice in (
            (build_dir(), "PQCORTEX_BUILD_DIR chooses another folder for builds"),
            (output_dir(), "PQCORTEX_OUTPUT_DIR chooses another folder for results and images"),
        ):
            if path.is_relative_to(folder):
                return f"{text} ({advice})"
    return text


def _standard_stream(path: Path) -> int | None:
    """The descriptor, if `path` is where our standard output or error already goes."""
    for descriptor in (1, 2):
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


def is_stream(path: Path) -> bool:
    """Whether `path` takes bytes and cannot be replaced: a FIFO, a device or /dev/stdout."""
    special = path.exists() and not (path.is_file() or path.is_dir())
    return special or _standard_stream(path) is not None


def obstacle(path: Path, start: str, what: str) -> str:
    """Why `what`, whose text matches `start`, must not be written to `path`; or an empty string."""
    if path.is_dir():
        return f"{path} is a folder; name a file"
    if not path.exists() or is_stream(path):
        return ""
    with path.open("rb") as stream:
        found = stream.read(1 << 12).decode("utf-8-sig", "replace")
    if not found or re.match(start, found):
        return ""
    return f"{path} exists and is not {what}; remove it, or choose another name"


def write_whole(path: Path, content: str | bytes) -> None:
    """Write a file whole or not at all. A file that already says the same is left untouched.

    As with a shell's `>`, links are followed, streams are written to, a file keeps its mode and
    owner, and one that is read-only is refused."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    try:
        if is_stream(path):
            descriptor = _standard_stream(path)
            with open(descriptor or path, "wb", closefd=not descriptor) as stream:
                stream.write(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        if error.errno:  # name the user's file, not the draft
            error.filename = str(path)
        raise


def _replace(file: Path, data: bytes) -> None:
    try:
        old = file.stat()
    except FileNotFoundError:
        old = None
        file.parent.mkdir(parents=True, exist_ok=True)
    if old and old.st_size == len(data) and file.read_bytes() == data:
        return
    if old and (old.st_nlink > 1 or not all(os.access(p, os.W_OK) for p in (file, file.parent))):
        file.write_bytes(data)  # a rename would part the links, fail, or get round the mode
        return
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".partial-") as folder:
        draft = Path(folder) / "draft"
        draft.write_bytes(data)
        if old:
            with suppress(PermissionError):
                os.chown(draft, old.st_uid, old.st_gid)
            shutil.copymode(file, draft)
        draft.replace(file)
