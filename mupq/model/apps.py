"""The things that can be built from an implementation."""

from dataclasses import dataclass
from pathlib import Path

from mupq.model.manifest import Pairs, Parts
from mupq.model.targets import FIXED_STREAM, Platform
from mupq.paths import PACKAGE, ROOT

FIRMWARE = PACKAGE / "firmware"
PQM4_APPS = ("test", "speed", "hashing", "stack", "testvectors")

_MAINS = {
    "speed": "speed.c",
    "hashing": "speed.c",
    "stack": "stack.c",
    "kernels": "kernels.c",
    "library": "idle.c",
    "api": "idle.c",
    "ct": "idle.c",
}
"""The mains that all kinds share. Any other is <name>.c in the firmware of the kind."""
_DEFAULTS = {
    "speed": {"MUPQ_ITERATIONS": "1"},
    "hashing": {"MUPQ_ITERATIONS": "1", "PROFILE_HASHING": "1"},
    "kat": {"KAT_ENTRIES": "1"},
}
_RANDOM = {
    **dict.fromkeys(("api", "ct"), str(FIRMWARE / "hooked_random.S")),
    "testvectors": FIXED_STREAM,
    "reject": FIXED_STREAM,
    "kat": "common/random/nist_drbg.c",
}


@dataclass(frozen=True)
class App:
    """A main with its settings.

    `library` does nothing, and keeps every function for the simulator to call. `api` keeps only
    the API, and `ct` is that with its crypto_declassify marks. Five more names are no images:
    `sizes` is an object with the sizes of api.h,
    `archive` holds the scheme's objects, `code` is all that its API reaches but hashing,
    `code+hashing` is all of it, and `flash` adds what that takes from the toolchain's libraries.
    """

    name: str
    defines: Pairs = ()
    seeds: tuple[bytes, ...] = ()
    """For `kat`: these in place of NIST's."""
    wide_ram: bool = False

    @staticmethod
    def of(name: str, **settings: int) -> "App":
        """Settings are defines of the main. Defaults are dropped, to keep one name an image."""
        pairs = ((key, str(value)) for key, value in settings.items())
        defaults = _DEFAULTS.get(name, {})
        return App(name, tuple(pair for pair in pairs if defaults.get(pair[0]) != pair[1]))

    @staticmethod
    def repeated(name: str, iterations: int) -> "App":
        """With that many rounds, if it is a main that has rounds."""
        has_rounds = "MUPQ_ITERATIONS" in _DEFAULTS.get(name, {})
        return App.of(name, MUPQ_ITERATIONS=iterations) if has_rounds else App(name)

    @property
    def is_idle(self) -> bool:
        """Whether the simulator calls its functions, so that it needs no buffers of its own."""
        return _MAINS.get(self.name) == "idle.c"

    def main(self, of_kind: Path) -> Path:
        return FIRMWARE / _MAINS[self.name] if self.name in _MAINS else of_kind / f"{self.name}.c"

    def main_defines(self) -> dict[str, str]:
        return {**_DEFAULTS.get(self.name, {}), **dict(self.defines)}

    def random_source(self, platform: Platform) -> Path:
        return ROOT / _RANDOM.get(self.name, platform.random)


@dataclass(frozen=True)
class Program:
    """Loose sources, linked with the HAL and common code: a self-test, an example, a test rig."""

    name: str
    parts: Parts
    keep: tuple[str, ...] = ()
    """Symbols to link although nothing uses them."""
    has_main: bool = False
    random: str | None = None
    """A source of randombytes in place of the platform's; empty if the program has its own."""
    is_test: bool = False
    """Only a test may have a deterministic randombytes, as it does where there is no generator."""

    def random_source(self, platform: Platform) -> str:
        if self.random is not None:
            return self.random
        return platform.random if platform.has_rng or self.is_test else ""


def self_test(name: str) -> Program:
    return Program(name, Parts((FIRMWARE / "selftest" / f"{name}.c",)), has_main=True, is_test=True)
