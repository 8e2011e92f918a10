"""Preprocessor checks that the processor is one that an export can run on."""

import re
from collections.abc import Iterable

from mupq.model.targets import Target

FEATURE_TESTS = {
    "thumb": "defined(__thumb__)",
    "thumb2": "defined(__thumb2__)",
    "dsp": "defined(__ARM_FEATURE_DSP)",
    "fpu": "defined(__ARM_FP)",
    "v8m": "__ARM_ARCH >= 8",
}
_FP_INSTRUCTION = re.compile(r"\bv(mov|ldr|str|ldm|stm|push|pop)", re.I)

_TUNED = """
#if !({condition})
#error "These tuned sources need {needs}: compile with {flags}, or export again with -p{remedy}"
#endif
"""
_CORTEX_M3 = """
#if defined(__ARM_ARCH_7M__) && !defined(PQCORTEX_ALLOW_VARIABLE_TIME)
#warning "Perhaps not constant-time on a Cortex-M3, whose long multiplications end early. \
Run pqcortex ct and export with -p cortex-m3, or define PQCORTEX_ALLOW_VARIABLE_TIME."
#endif
"""
_ARCHIVE = """
#if defined(__arm__) && !defined(PQCORTEX_FROM_SOURCES) && \\
    !({condition})
#warning "libpqcortex.a was built with {flags}, and holds instructions that this processor may \
lack. Build src/ instead, and define PQCORTEX_FROM_SOURCES."
#endif
"""


def _condition(features: Iterable[str]) -> str:
    return " && ".join(FEATURE_TESTS[name] for name in sorted(features))


def for_sources(needs: frozenset[str], texts: Iterable[str], target: Target) -> str:
    """What stands before a folder's sources, whose manifest or name gives their `needs`."""
    if not any(map(_FP_INSTRUCTION.search, texts)):
        needs -= {"fpu"}
    tuned = _TUNED.format(
        condition=_condition(needs),
        needs=", ".join(sorted(needs)),
        flags=" ".join(target.cpu_flags),
        remedy=" or --float-abi" * ("fpu" in target.features),
    )
    for_another_core = "multiply" not in target.platform.core.variable_time
    return tuned * bool(needs) + _CORTEX_M3 * for_another_core


def for_archive(target: Target) -> str:
    """For the public header, since a linker mixes the Cortex-M architectures without a word."""
    if target.command:
        return ""
    return _ARCHIVE.format(condition=_condition(target.features), flags=" ".join(target.cpu_flags))
