"""Scheme folders in pqm4's layout, which have no manifest."""

import re
import shlex
from dataclasses import replace
from pathlib import Path

from mupq import text
from mupq.errors import MupqError
from mupq.model import c_text
from mupq.model.kind import Kind
from mupq.model.manifest import Parts
from mupq.model.schemes import REFERENCE_NAMES, Implementation, Scheme

API = "api.h"
OTHER_PROCESSORS = ("avx", "avx2", "sse", "vec", "aesni", "aarch64")
SOURCE_SUFFIXES = (".c", ".S", ".s")

_PARKS = re.compile(
    r"\bvmov\S*\s+s(?:\d|1[0-5])\s*,(?:.*\n){1,12}?\s*bl\S*\s+\w*(?:sha|aes|keccak|xof|prf)", re.I
)
_NAMESPACE = re.compile(r"#\s*define\s+(\w*)CRYPTO_PUBLICKEYBYTES\b")
_KEYPAIR = re.compile(r"\b(\w*?)crypto_[a-z]+_keypair\b")
_WITH_CONTEXT = re.compile(r"\bint\s+\w*crypto_sign\s*\((?:[^,()]*,){6}")
_FLAGS = re.compile(r"^[^#\n]*?\bC(?:PP)?FLAGS\s*\+=([^#\n]*)", re.M)
# NIST submissions come with a generator and a main of their own, which ours replace.
_HARNESS = re.compile(r"^(?:int|void)\s+(?:main|randombytes)\s*\([^;{]{0,400}\{", re.M)
_GENERATOR = re.compile(r"^[ \t]*(?:int|void)\s+randombytes\s*\([^;{]{0,400}\{", re.M)
_LONG_RANDOMBYTES = re.compile(
    r"randombytes(?<!\wrandombytes)\s*\([^;{)]*\b(?:long\s+long|uint64_t)\b[^;{)]*\)\s*;"
)


def load_folder(folder: Path, kind: Kind, origin: str, pqm4_root: str = "") -> Implementation:
    """`folder` is <scheme>/<implementation>. Links in it stay unresolved, as in pqm4."""
    scheme = Scheme(folder.parent.name, kind, origin)
    scheme = replace(scheme, security=kind.guess_security(scheme.name))
    found = Implementation(scheme, folder.name, folder, Parts(), drop_in=True, pqm4_root=pqm4_root)
    try:
        return _filled_in(found)
    except MupqError as error:
        return replace(found, problem=str(error))


def _filled_in(found: Implementation) -> Implementation:
    folder = found.folder
    files = sorted(file for file in folder.iterdir() if not file.name.startswith("."))
    texts = {file.name: _source(file) for file in files if file.suffix in (".c", ".h")}
    passed_over = _passed_over(texts)
    sources = tuple(f for f in files if f.suffix in SOURCE_SUFFIXES and f.name not in passed_over)
    for file in sources:
        if file.suffix != ".c" and file.is_file():
            text.read_bytes(file, text.SOURCE_LIMIT)
    defines = []
    # A submission may have NIST's rng.h for its harness, and another prototype for the scheme.
    if _LONG_RANDOMBYTES.search(c_text.with_includes((f.name for f in sources), texts)):
        defines.append(("randombytes", "randombytes_long"))
    header = _api_header(folder, texts)
    if header != API:
        defines.append(("MUPQ_API_HEADER", f'"{header}"'))
    api = c_text.with_includes([header], texts)
    if _WITH_CONTEXT.search(api):
        defines.append(("MUPQ_API_CONTEXT", "1"))
    portable = folder.name in REFERENCE_NAMES and all(file.suffix == ".c" for file in sources)
    return replace(
        found,
        parts=Parts(sources, defines=tuple(defines)),
        needs=frozenset() if portable else _needs(folder, sources),
        namespace=_namespace(api),
        target_defines=_config_flags(folder / "config.mk"),
    )


def _source(file: Path) -> str:
    if file.is_file():
        with file.open("rb") as stream:
            if encoding := text.wide_encoding(stream.read(8)):
                raise MupqError(f"{file} is in {encoding}, and compilers need UTF-8")
    return c_text.code(file)


def _passed_over(texts: dict[str, str]) -> set[str]:
    """The C files that are a submission's own harness, or that another one includes as they are."""
    certain = {name: c_text.unconditional(c) for name, c in texts.items() if name.endswith(".c")}
    harness = {
        name
        for name, code in certain.items()
        if _HARNESS.search(code)
        or (_GENERATOR.search(texts[name]) and ("{" not in code or re.search("rand|rng", name)))
    }
    for timer in ("speed_print", "cpucycles"):  # for the host's own benchmark, and often for x86
        others = texts.keys() - harness - {f"{timer}.c", f"{timer}.h"}
        if not any(timer in texts[name] for name in others):
            harness.add(f"{timer}.c")
    # After a #define, a file may be a template that is compiled by itself as well.
    return harness | {
        included
        for name in certain.keys() - harness
        for included in c_text.includes(certain[name].partition("#define")[0])
    }


def _api_header(folder: Path, texts: dict[str, str]) -> str:
    """api.h or, where that is only a library's list of names, the header with NIST's."""
    headers = sorted((n for n in texts if n.endswith(".h")), key=lambda name: name != API)
    for name in headers:
        code = c_text.with_includes([name], texts)
        if name == API and re.search(r"CRYPTO_PUBLICKEYBYTES\b", code):
            return name
        if _NAMESPACE.search(code) and (_KEYPAIR.search(code) or "kem_api.h" in code):
            return name
    elsewhere = set(re.findall(r'include\s*"(.*)"', c_text.with_includes([API], texts))) - set(
        texts
    )
    if elsewhere or (folder / "config.mk").exists():  # the compiler may yet find the sizes
        return API
    lack = "api.h does not define" if API in texts else "there is no api.h to define"
    raise MupqError(f"{folder}: {lack} CRYPTO_PUBLICKEYBYTES and NIST's other names")


def _namespace(api: str) -> str:
    """The prefix that both the sizes and the functions have."""
    prefixes = sorted(_NAMESPACE.findall(api), key=bool)
    functions = _KEYPAIR.findall(api)
    return str(next((p for p in prefixes if p in functions), prefixes[0] if prefixes else ""))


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
    return any("PROFILE_HASHING" in c_text.code(file) for file in files)


def keeps_scratch_across_calls(implementation: Implementation) -> bool:
    """Whether the scheme's assembly parks a value in s0-s15 just before it hashes."""
    files = implementation.folder.iterdir() if implementation.drop_in else ()
    assembly = (file for file in files if file.suffix in (".S", ".s", ".i", ".inc"))
    return any(_PARKS.search(c_text.code(file)) for file in assembly)


def _needs(folder: Path, sources: tuple[Path, ...]) -> frozenset[str]:
    """A guess from pqm4's naming: m4 code, and assembly not named m0, is for the M4."""
    assembly = any(file.suffix != ".c" for file in sources)
    if folder.name.startswith("m4") or (assembly and not folder.name.startswith("m0")):
        return frozenset({"thumb2", "dsp"})
    return frozenset({"thumb"} if assembly else ())


def _config_flags(file: Path) -> tuple[str, ...]:
    flags: list[str] = []
    for line in _FLAGS.findall(text.read(file).replace("\\\n", " ")) if file.is_file() else ():
        try:
            flags += shlex.split(line)
        except ValueError as error:
            raise MupqError(f"{file}: {str(error).lower()} in {line.strip()[:60]}") from None
    return tuple(flags)
