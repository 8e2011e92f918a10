"""The modules under common/, as each target builds them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from mupq.model.cores import FEATURES, TRAITS
from mupq.model.manifest import PART_KEYS, Parts, Table
from mupq.model.schemes import Implementation, Scheme
from mupq.model.targets import Target
from mupq.paths import ROOT

MODULE_KEYS = (*PART_KEYS, "hashing", "kernel_bytes")


@dataclass(frozen=True)
class Module:
    name: str
    folder: Path
    parts: Parts
    hashing: bool
    """Whether a scheme's calls into this module count toward its hashing share."""
    kernel_bytes: int
    falls_back: str
    """What it has tuned code for, but only portable C for this target."""
    needs: frozenset[str]
    variant: str


def modules_for(target: Target) -> list[Module]:
    modules = []
    for file in sorted(ROOT.glob("common/*/module.toml")):
        table = Table.load(file)
        variants = [
            table.table(name)
            for name, value in table.data.items()
            if name not in MODULE_KEYS and isinstance(value, dict)
        ]
        table.allow([*MODULE_KEYS, *(variant.name for variant in variants)])
        fitting = [variant for variant in variants if _fits(variant, target)]
        chosen = fitting[0] if fitting else table.table("portable")
        title = chosen.get("title", str, file.parent.name)
        modules.append(
            Module(
                file.parent.name,
                file.parent,
                table.parts() + chosen.parts(),
                table.get("hashing", bool, False),
                table.get("kernel_bytes", int, Implementation.kernel_bytes),
                falls_back=title * (len(variants) > 1 and chosen.name == "portable"),
                needs=chosen.words("needs", FEATURES),
                variant=chosen.name,
            )
        )
    return modules


def _fits(variant: Table, target: Target) -> bool:
    variant.allow([*PART_KEYS, "needs", "unless", "suits", "setting", "title"])
    needs, unless = (variant.words(key, FEATURES) for key in ("needs", "unless"))
    asked = variant.get("setting", str, "") in (
        "",
        *(word.partition("=")[0] for word in target.settings),
    )
    suits = variant.words("suits", TRAITS)
    suited = not suits or bool(suits & target.traits)
    return asked and suited and needs <= target.features and not unless & target.features


def fallback_note(target: Target, implementations: Sequence[Implementation]) -> str:
    """Names the modules that these use and that are portable C here, or is empty."""
    names = [
        module.falls_back
        for module in modules_for(target)
        if module.falls_back
        and (module.hashing or module.parts.kernels)
        and any(uses(item, module.folder) for item in implementations)
    ]
    return f"note: {target} has no tuned {', '.join(names)}, and gets portable C" * bool(names)


def as_implementations(target: Target) -> list[Implementation]:
    """The modules that list kernels, in the form that `kernels` images are built from."""
    return [
        Implementation(
            Scheme(module.name, family="common"),
            target.platform.core.name,
            module.folder,
            Parts(kernels=module.parts.kernels, kernel_headers=module.parts.kernel_headers),
            kernel_bytes=module.kernel_bytes,
        )
        for module in modules_for(target)
        if module.parts.kernels
    ]


def uses(implementation: Implementation, module: Path) -> bool:
    """Whether a source of the implementation includes a header in the module's folder."""
    includes = [f'#include "{header.name}"' for header in module.glob("*.h")]
    sources = (file for file in implementation.parts.sources if file.is_file())
    texts = (file.read_text(errors="replace") for file in sources)
    return any(include in text for text in texts for include in includes)
