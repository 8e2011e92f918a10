"""The public header, made from each scheme's api.h as the compiler sees it."""

import re
import subprocess
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

from mupq.build.export.identity import Needs, needs_macros
from mupq.errors import MupqError

TEMPLATE = """\
/* Post-quantum schemes, exported by pqcortex. Change the originals and export again. */
#ifndef PQCORTEX_H
#define PQCORTEX_H

#include <stddef.h>
#include <stdint.h>

{version}#define PQCORTEX_MUST_CHECK __attribute__((warn_unused_result))
{guard}
#ifdef __cplusplus
extern "C" {{
#endif

/* You supply this: fill out[0..n) from a cryptographically secure source and return 0, or return
 * nonzero on failure. There is no default, so that nothing can ship with fixed keys. */
int pqcortex_randombytes(uint8_t *out, size_t n);

/* Called in its place if you define only this. Beside another declaration of the name, such as
 * that of libsodium's randombytes.h, define PQCORTEX_NO_RANDOMBYTES. */
#if !defined(PQCORTEX_NO_RANDOMBYTES) && !defined(randombytes_H)
int randombytes(uint8_t *out, size_t n);
#endif

{sections}
#ifdef __cplusplus
}}
#endif

#endif
"""
_CONSTANT = re.compile(
    r"^#define (\w*CRYPTO_\w*(?:BYTES|(?:ERROR|PREHASH)_\w+)) .*?( */\*.*)?$", re.M
)
_MUST_CHECK = "__attribute__((warn_unused_result))"
_TOKEN = re.compile(r"/\*.*?\*/|//[^\n]*|^#[^\n]*|.", re.S | re.M)


def section(
    compiler: Sequence[str],
    folder: Path,
    api: Path,
    title: str,
    prefix: str,
    names: dict[str, str],
    needs: Needs | None = None,
) -> str:
    """One scheme's sizes and declarations. `names` says what each symbol is exported as."""

    def run(code: str, *options: str) -> str:
        command = [*compiler, *options, "-xc", "-", "-o", "-"]
        code = f'#include <stddef.h>\n#include <stdint.h>\n#include "{api}"\n{code}'
        done = subprocess.run(command, input=code, cwd=folder, capture_output=True, text=True)
        if done.returncode != 0:
            raise MupqError(f"cannot read {api}:\n{done.stderr}")
        return done.stdout

    own = "".join(_outside_system_headers(run("", "-E", "-CC", "-dD")))
    macros = dict(_CONSTANT.findall(own))
    probes = "".join(f'__asm__("@value {name} %c0" : : "i"({name}));' for name in macros)
    lines = [f"/* ---- {title} ---- */"]
    lines += re.findall(r"\A/\*.*?\*/", api.read_text(errors="replace"), re.S)
    lines.append("")
    for name, value in re.findall(r"@value (\w+) (\S+)", run(f"void f(void) {{{probes}}}", "-S")):
        number = f"({value})" if value.startswith("-") else value
        lines.append(
            f"#define {prefix.upper()}{name.partition('CRYPTO_')[2]} {number}{macros[name]}"
        )
    lines += ["", *needs_macros(prefix, needs), ""] if needs else []

    kept = [
        (comment, code)
        for comment, code in _declarations(own)
        if code.startswith("typedef") or names.keys() & set(re.findall(r"\w+", code))
    ]
    types = [found for _, code in kept for found in re.findall(r"\Atypedef.*\b(\w+);", code, re.S)]
    renamed = names | {name: prefix + name for name in types}
    for comment, code in kept:
        declared = set(re.findall(r"(\w+)\(", code))
        for depth in [n for name, n in needs.stack.items() if name in declared] if needs else []:
            stack = f"Stack: at most {depth:,} bytes. */"
            comment = (
                f"{comment[:-2].rstrip()}\n * {stack}"
                if comment.endswith("*/")
                else f"{comment}\n/* {stack}".lstrip()
            )
        lines += ["", comment] if comment or lines[-1].startswith("#") else []
        lines.append(_wrapped(re.sub(r"\w+", lambda word: renamed.get(word[0], word[0]), code)))
    lines += ["", *_plain_names(own, prefix, names)]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).rstrip() + "\n"


def _wrapped(declaration: str) -> str:
    """A function's declaration, laid out again for its longer name."""
    if declaration.startswith("typedef") or "/*" in declaration or "//" in declaration:
        return declaration
    words = " ".join(declaration.split()).replace(_MUST_CHECK, "PQCORTEX_MUST_CHECK")
    pieces = textwrap.wrap(
        re.sub(r"(?<!,) ", "\0", words), 100, subsequent_indent="    ", break_long_words=False
    )
    return "\n".join(pieces).replace("\0", " ")


def _plain_names(api: str, prefix: str, names: dict[str, str]) -> Iterator[str]:
    """Macros for a signature's calls: `sign` and `sign_ctx`, which would lose their verb with
    `crypto_sign_`, and those that api.h has only as macros that pass an empty context."""
    for name, new in sorted(names.items()):
        if found := re.search(r"crypto_(sign(_ctx)?)$", name):
            yield f"#define {prefix}{found[1]} {new}"
    for call, rest in re.findall(r"^#define \w*crypto_(sign\w*)(\(.*)", api, re.M):
        plain, words = prefix + call.removeprefix("sign_"), re.split(r"(\w+)", rest)
        if names.keys() & set(words) and plain not in names.values():
            yield f"#define {plain}" + "".join(names.get(word, word) for word in words)


def _outside_system_headers(preprocessed: str) -> Iterator[str]:
    ours = False
    for line in preprocessed.splitlines(keepends=True):
        if marker := re.match(r'# \d+ "(.*)"(.*)', line):
            ours = not marker[1].startswith("<") and "3" not in marker[2].split()
            yield "\n"
        elif ours:
            yield line


def _declarations(text: str) -> Iterator[tuple[str, str]]:
    """Each declaration, with the comment that stands directly above it."""
    comment, code, depth = "", "", 0
    tokens = _TOKEN.findall(text)
    for previous, token in zip(["", *tokens], tokens, strict=False):
        if token.startswith(("/*", "//")) and not code:
            comment = "" if "clang-format" in token else token
        elif token.startswith("#") or (token.isspace() and previous.endswith("\n") and not code):
            comment = ""
        elif code or not token.isspace():
            code += token
            depth += {"{": 1, "}": -1}.get(token, 0)
            if depth == 0 and (token == ";" or (token == "}" and code.startswith("static"))):
                if not code.startswith("static"):
                    yield comment, code
                comment = code = ""
