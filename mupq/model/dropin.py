"""Scheme folders in pqm4's layout, which have no manifest."""

import re
import shlex
from pathlib import Path

from mupq.model.kind import Kind
from mupq.model.manifest import Parts
from mupq.model.schemes import REFERENCE_NAMES, Implementation, Scheme

OTHER_PROCESSORS = ("avx", "avx2", "sse", "vec", "aesni", "aarch64")
SOURCE_SUFFIXES = (".c", ".S", ".s")

_PARKS = re.compile(
    r"\bvmov\S*\s+s(?:\d|1[0-5])\s*,(?:.*\n){1,12}?\s*bl\S*\s+\w*(?:sha|aes|keccak|xof|prf)", re.I
)
_COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.S)
_NAMESPACE = re.compile(r"#\s*define\s+(\w*)CRYPTO_PUBLICKEYBYTES\b")
_FLAGS = re.compile(r"^[^#\n]*?\bC(?:PP)?FLAGS\s*\+=([^#\n]*)", re.M)
# NIST submissions come with a generator and a main of their own, which ours replace.
_HARNESS = re.compile(r"^(?:int|void)\s+(?:main|randombytes)\s*\([^;{]*\{", re.M)
_LONG_RANDOMBYTES = re.compile(
    r"\brandombytes\s*\([^;{)]*\b(?:long\s+long|uint64_t)\b[^;{)]*\)\s*;"
)


def load_folder(folder: Path, kind: Kind, origin: str, pqm4_root: str = "") -> Implementation:
    """`folder` is <scheme>/<implementation>. Links in it stay unresolved, as in pqm4."""
    files = sorted(file for file in folder.iterdir() if not file.name.startswith("."))
    texts = {file: _code(file) for file in files if file.suffix in (".c", ".h")}
    sources = tuple(
        file
        for file in files
        if file.suffix in SOURCE_SUFFIXES
        and not _HARNESS.search(_unconditional(texts.get(file, "")))
    )
    defines = []
    if any(_LONG_RANDOMBYTES.search(text) for text in texts.values()):
        defines.append(("randombytes", "randombytes_long"))
    prefix = _NAMESPACE.search(texts.get(folder / "api.h", ""))
    portable = folder.name in REFERENCE_NAMES and all(file.suffix == ".c" for file in sources)
    name, needs = folder.parent.name, frozenset() if portable else _needs(folder, sources)
    return Implementation(
        Scheme(name, kind, origin, security=kind.guess_security(name)),
        folder.name,
        folder,
        Parts(sources, defines=tuple(defines)),
        needs=needs,
        drop_in=True,
        namespace=prefix[1] if prefix else "",
        target_defines=_config_flags(folder / "config.mk"),
        pqm4_root=pqm4_root,
    )


def implementation_folders(scheme: Path) -> list[Path]:
    return [
        folder
        for folder in sorted(scheme.iterdir())
        if folder.is_dir()
        and folder.name not in OTHER_PROCESSORS
        and any(file.suffix in SOURCE_SUFFIXES for file in folder.iterdir())
    ]


def times_its_own_hashing(implementation: Implementation) -> bool:
    """Whether the scheme has code for hashing images alone, and must be built again for them."""
    files = implementation.folder.glob("*.[ch]") if implementation.drop_in else ()
    return any("PROFILE_HASHING" in _code(file) for file in files)


def keeps_scratch_across_calls(implementation: Implementation) -> bool:
    """Whether the scheme's assembly parks a value in s0-s15 just before it hashes."""
    files = implementation.folder.iterdir() if implementation.drop_in else ()
    return any(_PARKS.search(_code(f)) for f in files if f.suffix in (".S", ".s", ".i", ".inc"))


def _needs(folder: Path, sources: tuple[Path, ...]) -> frozenset[str]:
    """A guess from pqm4's naming: m4 code, and assembly not named m0, is for the M4."""
    assembly = any(file.suffix != ".c" for file in sources)
    if folder.name.startswith("m4") or (assembly and not folder.name.startswith("m0")):
        return frozenset({"thumb2", "dsp"})
    return frozenset({"thumb"} if assembly else ())


def _text(file: Path) -> str:
    """A dangling link reads as empty; the build reports it if the file is needed."""
    return file.read_text(encoding="utf-8-sig", errors="replace") if file.is_file() else ""


def _code(file: Path) -> str:
    return _COMMENT.sub(" ", _text(file))


def _unconditional(code: str) -> str:
    """Without what stands inside #if, as a file's own test main usually does."""
    kept, depth = [], 0
    for line in code.splitlines():
        depth += bool(re.match(r"\s*#\s*if", line))
        kept += [] if depth else [line]
        depth -= bool(re.match(r"\s*#\s*endif", line))
    return "\n".join(kept)


def _config_flags(file: Path) -> tuple[str, ...]:
    lines = _FLAGS.findall(_text(file).replace("\\\n", " "))
    return tuple(word for line in lines for word in shlex.split(line))
