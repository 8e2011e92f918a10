"""What the CMakeLists.txt at the top runs: an export of sources for the user's own compiler.

Neither this nor anything that it imports may need a package from pip.
"""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from mupq import console
from mupq.build.export.guards import FEATURE_TESTS
from mupq.build.export.library import export, warn_of
from mupq.build.toolchain import preprocess
from mupq.errors import MupqError
from mupq.model.catalog import Catalog
from mupq.model.targets import HOST, PLATFORMS, Target

_IS_CORTEX_M = "__ARM_ARCH_PROFILE == 'M' && !defined(__ARM_BIG_ENDIAN)"


def target_of(command: tuple[str, ...], nm: str, size: bool, slow_flash: bool) -> Target:
    """The platform with the most features among those that the compiler's processor has."""
    tests = (
        f"#if {_IS_CORTEX_M} && {test}\n{name}\n#endif\n" for name, test in FEATURE_TESTS.items()
    )
    has = set(preprocess(command, "".join(tests)).split())
    able = [p for p in PLATFORMS.values() if p.chip and p.core.features - {"fpu"} <= has]
    platform = max(able, key=lambda p: len(p.core.features), default=HOST)
    return Target(
        platform,
        "size" if size else "speed",
        float_abi="soft" if "fpu" not in has and platform.core.fpu else None,
        mhz=platform.clocks[-1][0] if slow_flash and platform.clocks else None,
        command=command,
        nm=nm,
    )


def main(words: Sequence[str]) -> None:
    parser = ArgumentParser()
    parser.add_argument("names", nargs="+")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--nm", required=True)
    parser.add_argument("--size", action="store_true")
    parser.add_argument("--slow-flash", action="store_true")
    split = words.index("--")
    given = parser.parse_args(words[:split])
    target = target_of(tuple(words[split + 1 :]), given.nm, given.size, given.slow_flash)
    catalog, names = Catalog.load(), " ".join(given.names).split()
    chosen = list(dict.fromkeys(catalog.one(name, target) for name in names))
    export(chosen, target, given.out)
    features = ", ".join(sorted(target.features)) or "no Cortex-M"
    console.say(f"pqcortex: {', '.join(map(str, chosen))} (for {features})")
    warn_of(chosen, names, target)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except MupqError as error:
        sys.exit(f"pqcortex: {error}")
