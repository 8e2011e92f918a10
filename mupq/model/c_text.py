"""What can be told of C sources from their text, before a compiler has seen them."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from mupq import text

_COMMENT_OR_STRING = re.compile(r'/\*.*?(?:\*/|\Z)|//[^\n]*|("(?:[^"\\\n]|\\.)*")', re.S)
_DIRECTIVE = re.compile(r"^([ \t]*#[ \t]*(?:if|elif|else|endif).*)", re.M)
_INCLUDE = re.compile(r'#[ \t]*include[ \t]*["<](?:\./)?([^">\n]+)[">]')


def code(file: Path) -> str:
    """Without comments and `#if 0`. A dangling link is empty; the build reports it if need be."""
    whole = text.read(file, text.SOURCE_LIMIT) if file.is_file() else ""
    kept: list[str] = []
    dead = 0
    for index, piece in enumerate(_DIRECTIVE.split(_COMMENT_OR_STRING.sub(r"\1 ", whole))):
        directive = "".join(piece.split()) if index % 2 else ""
        if dead:
            dead += directive.startswith("#if") - directive.startswith("#endif")
            if dead == 1 and directive.startswith("#el"):
                dead = 0
                kept.append("#if OTHERWISE")
        elif directive in ("#if0", "#if(0)"):
            dead = 1
        else:
            kept.append(piece)
    return "".join(kept)


def unconditional(source: str) -> str:
    """Without what stands inside #if, as a file's own test main usually does."""
    kept, depth = [], 0
    for index, piece in enumerate(_DIRECTIVE.split(source)):
        if index % 2:
            directive = "".join(piece.split())
            depth += directive.startswith("#if") - directive.startswith("#endif")
        elif not depth:
            kept.append(piece)
    return "".join(kept)


def includes(source: str) -> list[str]:
    return _INCLUDE.findall(source)


def with_includes(starts: Iterable[str], files: Mapping[str, str]) -> str:
    """Some files' code, and that of all among `files` that they reach by #include."""
    names = list(starts)
    for reached in names:
        names += {n for n in includes(files.get(reached, "")) if n in files and n not in names}
    return "\n".join(files.get(reached, "") for reached in names)
