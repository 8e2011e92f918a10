"""What is known about a parameter set and an implementation of it."""

from dataclasses import dataclass, replace
from pathlib import Path

from mupq.model.kind import Kind, Sizes
from mupq.model.kinds import DEFAULT_KIND
from mupq.model.manifest import Pairs, Parts
from mupq.model.targets import DEFAULT_PLATFORM, PLATFORMS, Platform, Target

OWN_ORIGIN = "pqcortex"


@dataclass(frozen=True)
class KnownAnswers:
    """SHA-256 of the first entry of NIST's known-answer file, and of all 100."""

    first: str
    all: str
    source: str


@dataclass(frozen=True)
class Attempts:
    """An operation that tries until it succeeds: the function that is one try, and the number of
    tries that its standard expects."""

    function: str
    mean: float


@dataclass(frozen=True)
class Scheme:
    """A parameter set. Only a manifest gives the fields that may be empty."""

    name: str
    kind: Kind = DEFAULT_KIND
    origin: str = OWN_ORIGIN
    """Whose scheme it is. Implementations are compared only within one origin."""
    family: str = ""
    security: str = ""
    sizes: Sizes | None = None
    level: int | None = None
    fields: tuple[int, ...] = ()
    """The lengths of the parts of a ciphertext or a signature."""
    kat: KnownAnswers | None = None
    warning: str = ""
    kat_hint: str = ""
    """Why a user's known answers may be those of another edition."""
    attempts: Attempts | None = None
    rules: frozenset[str] = frozenset()
    expanded_keys: bool = False
    """Whether it has the functions that its kind's `expanded` main times."""
    whole: "Scheme | None" = None
    """If this is the cheap part of a slow set: the set with all its operations."""
    very_slow: bool = False
    """Whether naming the set is not enough to get the whole of it."""

    @property
    def operations(self) -> tuple[str, ...]:
        return self.kind.operation_names


@dataclass(frozen=True)
class Implementation:
    scheme: Scheme
    name: str
    folder: Path
    """Where api.h is."""
    parts: Parts
    needs: frozenset[str] = frozenset()
    claims: frozenset[str] = frozenset()
    drop_in: bool = False
    """A folder in pqm4's layout, with no manifest."""
    namespace: str = ""
    target_defines: tuple[str, ...] = ()
    """Compiler options from a config.mk, which do not reach the host build."""
    kernel_bytes: int = 8192
    pqm4_root: str = ""
    """The part of a drop-in's path above crypto_kem or crypto_sign, such as mupq/pqclean."""
    aligned: bool = False
    """Whether it may need its buffers on word boundaries."""
    problem: str = ""
    """Why its files could not be read. Building it fails with this, and nothing else is held up."""
    note: str = ""
    """Shown to whoever selects it."""
    rank: int | None = None
    """Its place in the family's `by_speed`. A drop-in has none."""
    measured_on: str = ""
    """A platform, where the manifest names its home."""
    asks_for: Pairs = ()
    """The `uses` of its manifest: each alias, and the name that it stands for."""
    uses: tuple[tuple[str, "Implementation"], ...] = ()
    """The same, as the catalog has found them."""

    def __str__(self) -> str:
        return f"{self.scheme.name}/{self.name}"

    @property
    def whole(self) -> "Implementation":
        """With its slow operations too."""
        return replace(self, scheme=self.scheme.whole) if self.scheme.whole else self

    @property
    def stem(self) -> str:
        """pqm4's name for the implementation's files."""
        words = [*Path(self.pqm4_root).parts, self.scheme.kind.home]
        return "_".join([*words, self.scheme.name, self.name])

    @property
    def is_stand_in(self) -> bool:
        """For all the implementations of a set whose manifest could not be read."""
        return bool(self.problem) and not (self.drop_in or self.asks_for)

    @property
    def is_reference(self) -> bool:
        return not self.needs and self.name in REFERENCE_NAMES

    @property
    def home(self) -> Platform:
        """Where the project tests and measures it: the least simulated core that has its needs."""
        if self.measured_on:
            return PLATFORMS[self.measured_on]
        able = [p for p in PLATFORMS.values() if p.chip and self.needs <= p.core.features]
        return min(able, key=lambda p: len(p.core.features)) if self.needs else DEFAULT_PLATFORM

    def lacks(self, where: Target | Platform) -> str:
        """Why this code cannot run there, or an empty string."""
        target = where if isinstance(where, Target) else Target(where)
        missing = sorted(self.needs - target.features)
        return f"needs {', '.join(missing)}, which {target} lacks" if missing else ""


REFERENCE_NAMES = ("ref", "clean", "opt", "opt-ct")
