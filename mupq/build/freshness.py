"""Whether an output was made from what its sources hold now. Their dates play no part, since `mv`,
`cp -p`, `tar` and `rsync` all bring new content with an old date."""

import hashlib
import os
import re
import time
from collections.abc import Iterable
from pathlib import Path

_WORD = re.compile(r"(?:\\[ \t]|\S)+")
_ESCAPE = re.compile(r"\\([ \t#:])|\$(\$)")


def prerequisites(depfile: Path) -> list[str] | None:
    """The files that a depfile names, or None if there is none."""
    try:
        text = os.fsdecode(depfile.read_bytes())
    except OSError:
        return None
    text = text.replace("\\\n", " ").partition(": ")[2]
    if "\\" not in text and "$" not in text:
        return text.split()
    return [_ESCAPE.sub(r"\1\2", word) for word in _WORD.findall(text)]


class Contents:
    """Files as one build finds them. Each is read once; relative names are below `folder`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._digests: dict[str, str | None] = {}
        self._listings: dict[str, frozenset[str]] = {}
        self._started: int | None = None

    def start_build(self) -> None:
        """A file first read after this, and changed after it, may not be what a step saw."""
        self._started = time.time_ns()

    def fingerprint(self, files: Iterable[str], searched: Iterable[str]) -> str | None:
        """None if a file is in doubt. It also covers which of the `searched` folders hold a file
        of the same name, as a new header may hide the one that was used."""
        digests = [(file, self._digest(file)) for file in sorted(set(files))]
        if not all(digest for _, digest in digests):
            return None
        names = {file.rpartition("/")[2] for file, _ in digests}
        found = [sorted(self._listing(folder) & names) for folder in searched]
        return hashlib.sha256(repr((digests, found)).encode()).hexdigest()

    def _digest(self, file: str) -> str | None:
        if file not in self._digests:
            path = self._folder / file
            try:
                digest = hashlib.sha256(path.read_bytes()).hexdigest()
                settled = self._started is None or path.stat().st_ctime_ns < self._started
                self._digests[file] = digest if settled else None
            except OSError:
                self._digests[file] = None
        return self._digests[file]

    def _listing(self, folder: str) -> frozenset[str]:
        if folder not in self._listings:
            try:
                self._listings[folder] = frozenset(entry.name for entry in os.scandir(folder))
            except OSError:
                self._listings[folder] = frozenset()
        return self._listings[folder]
