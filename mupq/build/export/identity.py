"""What an export says of itself: version, licence, a bill of materials, and what it needs."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from mupq.model.schemes import OWN_ORIGIN, Implementation
from mupq.model.targets import Target
from mupq.model.version import revision, version

LICENCE = "Apache-2.0"
SBOM = "sbom.cdx.json"


@dataclass(frozen=True)
class Needs:
    """Of one scheme, in bytes."""

    flash: int
    stack: Mapping[str, int]
    """By the name of the function in api.h; those that were not measured are missing."""


def version_macros() -> str:
    major, minor, patch = version().split(".")[:3]
    values = {"VERSION": f'"{version()}"', "REVISION": f'"{revision() or "unknown"}"'}
    values |= {"VERSION_MAJOR": major, "VERSION_MINOR": minor, "VERSION_PATCH": patch}
    return "".join(f"#define PQCORTEX_{name} {value}\n" for name, value in values.items())


def needs_macros(prefix: str, needs: Needs) -> list[str]:
    return [
        "/* As lib/ was built, less your pqcortex_randombytes: the flash for the main calls,",
        " * hashing included, and the most stack of any call whose stack is given below. */",
        f"#define {prefix.upper()}FLASH_BYTES {needs.flash}",
        f"#define {prefix.upper()}STACK_BYTES {max(needs.stack.values())}",
    ]


def with_licence(name: str, text: str) -> str:
    line = f"SPDX-License-Identifier: {LICENCE}"
    return f"# {line}\n{text}" if name.endswith(".txt") else f"/* {line} */\n{text}"


def sbom(
    folders: Mapping[Implementation, str], target: Target, contents: Mapping[str, bytes]
) -> bytes:
    """CycloneDX 1.6, with no date or serial number, so that it repeats to the byte."""

    def library(name: str, folder: str, ours: bool) -> dict[str, object]:
        files = [
            {
                "type": "file",
                "name": path,
                "hashes": [{"alg": "SHA-256", "content": hashlib.sha256(data).hexdigest()}],
            }
            for path, data in sorted(contents.items())
            if path.startswith(folder)
        ]
        licence = {"version": version(), "licenses": [{"license": {"id": LICENCE}}]} if ours else {}
        return {"type": "library", "bom-ref": name, "name": name, **licence, "components": files}

    parts = [
        library(str(item), f"src/{at}/", item.scheme.origin == OWN_ORIGIN)
        for item, at in folders.items()
    ]
    parts.append(library("common", "src/common/", True))
    facts = {"revision": revision(), "built-for": " ".join([str(target), *target.settings])}
    whole = library("pqcortex", "include/", True)
    whole["properties"] = [{"name": f"pqcortex:{k}", "value": v} for k, v in facts.items() if v]
    document = {
        "bomFormat": "CycloneDX",
        "specVersion": "1.6",
        "version": 1,
        "metadata": {"component": whole},
        "components": parts,
        "dependencies": [{"ref": "pqcortex", "dependsOn": [part["name"] for part in parts]}],
    }
    return (json.dumps(document, indent=1) + "\n").encode()


def edited(out: Path) -> set[str]:
    """The files in `out` that differ from its bill of materials by more than line ends."""
    try:
        bill = json.loads((out / SBOM).read_bytes())
        parts = [bill["metadata"]["component"], *bill["components"]]
        digests = {f["name"]: f["hashes"][0]["content"] for p in parts for f in p["components"]}
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return set()

    def is_edited(file: Path, digest: str) -> bool:
        data = file.read_bytes()
        forms = (data, data.replace(b"\r\n", b"\n"))
        return all(hashlib.sha256(form).hexdigest() != digest for form in forms)

    files = (file for part in ("src", "include") for file in out.glob(f"{part}/**/*"))
    names = (file.relative_to(out).as_posix() for file in files if file.is_file())
    return {name for name in names if name in digests and is_edited(out / name, digests[name])}
