"""Module names that a release offered, and that have since moved."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "mupq.catalog": "mupq.model.catalog",
    "mupq.flashers": "mupq.run.flashers",
    "mupq.manifest": "mupq.model.manifest",
    "mupq.polymul": "mupq.gen.polymul",
    "mupq.polymul.measure": "mupq.measure.multipliers",
    "mupq.port": "mupq.run.port",
    "mupq.runners": "mupq.run",
    "mupq.targets": "mupq.model.targets",
}
"""A package takes its modules along."""


def _today(name: str) -> str | None:
    package, _, module = name.rpartition(".")
    return MOVED.get(name) or (f"{MOVED[package]}.{module}" if package in MOVED else None)


class _Finder:
    """Answers an old name with the very module that has the new one."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if _today(name) else None  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(str(_today(module.__name__)))


def install() -> None:
    sys.meta_path.insert(0, _Finder())
