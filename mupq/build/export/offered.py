"""The hashes and X25519, which every export offers beside its schemes."""

import re
from collections.abc import Iterable

from mupq.paths import ROOT

HEADER = ROOT / "common/exported/exported.h"
TITLE = "hashes and X25519"
_WRAPPER = "exported_"


def functions() -> set[str]:
    return {*re.findall(rf"\b({_WRAPPER}\w+)\(", HEADER.read_text()), "x25519", "x25519_base"}


def common_names(prefix: str, defined: Iterable[str]) -> dict[str, str]:
    """What each symbol of common/ is exported as. A hash leaves its name to its wiping wrapper."""
    wrapped = {name.removeprefix(_WRAPPER) for name in functions() if name.startswith(_WRAPPER)}
    return {
        name: prefix + "inner_" * (name in wrapped) + name.removeprefix(_WRAPPER)
        for name in defined
    }
