"""What the bench needs to know of a kind of scheme. Each folder of kinds/ fills this in once.

A kind drives a scheme through `Calls` and `Trial`, which the layers above provide, so that it
holds its own tests and still imports nothing that builds or runs.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Any, Protocol, TypeVar

from mupq.errors import MupqError
from mupq.model.apps import App
from mupq.model.cases import Case, Skipped

SHORTEST_COPY = 16
T = TypeVar("T")
Sizes = Any
"""A kind's named tuple of sizes in bytes, in the order of `scheme_sizes` in its binding.c."""


@dataclass(frozen=True)
class Operation:
    name: str
    """As results and the protocol have it."""
    title: str
    """As pqm4's tables have it."""
    function: str
    """In api.h."""
    entry: str
    """In binding.c."""
    has_secrets: bool = True

    @classmethod
    def direct(cls, function: str, name: str = "", has_secrets: bool = True) -> "Operation":
        """A function of api.h that binding.c does not wrap. Its name is what follows the kind's."""
        return cls(name or function.split("_", 2)[2], "", function, function, has_secrets)


@dataclass(frozen=True)
class Input:
    name: str
    content: bytes
    secret: bytes = b""
    """For each byte, which bits are secret; empty if none are."""
    in_place: bool = False
    """The call may write here too. Passed twice, it is one buffer."""


@dataclass(frozen=True)
class Output:
    name: str
    size: int
    published: bool = False
    """A public key: the scheme may treat pieces of it as public before it returns."""


Argument = Input | Output | int


@dataclass(frozen=True)
class Returned:
    status: int
    before: dict[str, bytes]
    after: dict[str, bytes]
    """Each buffer, by name."""


class CallFailed(MupqError):
    def __init__(self, function: str, returned: Returned) -> None:
        super().__init__(f"{function} returned {returned.status}")
        self.status = returned.status
        self.returned = returned


class Calls(Protocol):
    """A scheme whose functions can be called one at a time."""

    sizes: Sizes

    def call(
        self,
        operation: Operation,
        *arguments: Argument,
        coins: bytes | None = None,
        may_fail: bool = False,
    ) -> Returned:
        """`coins` is all that randombytes will give; past its end, randombytes fails. Without it,
        randombytes gives a repeatable stream. A status other than 0 raises CallFailed."""


@dataclass(frozen=True)
class Function:
    """A function that is called by its own prototype, with no binding between."""

    operation: Operation
    wide: tuple[bool, ...]
    """For each parameter, whether it is an integer of 64 bits, as NIST's lengths are."""

    def __str__(self) -> str:
        return self.operation.function

    def call(
        self, calls: Calls, *arguments: Argument, coins: bytes | None = None, may_fail: bool = False
    ) -> Returned:
        if len(arguments) != len(self.wide):
            raise MupqError(f"{self} takes {len(self.wide)} arguments, not {len(arguments)}")
        words: list[Argument] = []
        for argument, wide in zip(arguments, self.wide, strict=True):
            words += [*[0] * (len(words) % 2), argument, 0] if wide else [argument]
        return calls.call(self.operation, *words, coins=coins, may_fail=may_fail)


class Probe(Calls, Protocol):
    """A scheme on the simulator, with those of its kind's `optional` functions that it has."""

    @property
    def cycles(self) -> int: ...

    def has(self, operation: Operation) -> bool: ...

    def find(self, name: str) -> Function | None: ...


class Effort(Enum):
    QUICK = auto()
    USUAL = auto()
    EVERY_BYTE = auto()


class Trial(Protocol):
    """One implementation under `pqcortex test`."""

    @property
    def effort(self) -> Effort: ...

    @property
    def security(self) -> str: ...

    @property
    def rules(self) -> frozenset[str]: ...

    @property
    def fields(self) -> tuple[int, ...]:
        """As the manifest gives them, if there is one."""

    def probing(self, use: Callable[[Probe], T], room: int) -> T | None:
        """None unless on the simulator. `room` is for buffers beyond the kind's sizes."""

    @property
    def reference(self) -> str | None:
        """The name of the implementation that the host runs beside it, if there is one."""

    def run(self, app: App) -> Sequence[str]:
        """The lines that one of the kind's mains sends."""

    def ask_reference(self, app: App, feed: bytes) -> Sequence[str]:
        """The same for the reference on the host, with `feed` as its standard input."""


class Kind(ABC):
    folder: Path
    """It holds firmware/, with binding.c, buffers.c, operations.c and the kind's mains; and, for
    `pqcortex new`, skeleton/."""
    title: str
    plural: str = ""
    """In the headings of reports."""
    heading: str
    """In pqm4's tables."""
    operations: tuple[Operation, ...]
    part: "Kind | None" = None
    """The same kind with fewer operations, for a set that lacks the rest or is slow in them."""
    extras: tuple[str, ...] = ()
    """The functions that some schemes have besides, which a `ct` image keeps."""
    roomy_extras: tuple[str, ...] = ()
    """More of them, which it leaves out on a chip with little RAM."""
    optional: tuple[str, ...] = ()
    """Those that an `api` image keeps, for a `Probe` to find."""
    sizes: Sizes
    """The type of its sizes."""
    size_titles: dict[str, str]
    """The sizes that tables show. The last is what is sent, whose fields a manifest may give."""
    securities: dict[str, str]
    """What a manifest may give as `security`, the default first, and what a list adds for it."""
    rules: tuple[str, ...] = ()
    """What a manifest may give in `rules`: facts about a set that change its negative tests."""
    vector_fields: tuple[str, ...]
    """The lines of a round of its `testvectors` main."""
    answer_fields: tuple[str, ...] = ()
    """The fields of an entry of NIST's known-answer file, if its `kat` main makes one."""
    length_fields: Mapping[str, str] = {}
    """Those of them whose size varies, each with the field that stands before it and gives it."""
    coin_fields: tuple[str, ...] = ()
    """The fields in which an entry may give its coins outright, in place of a seed."""
    replay_fields: tuple[str, ...] = ()
    """Further fields that `replay` can check."""
    goals: tuple[str, ...] = ()
    """Its mains that are make targets, beside pqm4's."""
    patience: float
    """The seconds for which a board may be silent in one operation."""

    @property
    def name(self) -> str:
        return self.folder.name

    def __repr__(self) -> str:
        return self.name

    @property
    def home(self) -> str:
        """The folder of its schemes, in any tree."""
        return f"crypto_{self.name}"

    @property
    def firmware(self) -> Path:
        return self.folder / "firmware"

    @property
    def operation_names(self) -> tuple[str, ...]:
        return tuple(operation.name for operation in self.operations)

    def guess_security(self, scheme: str) -> str:
        """For a drop-in, from its name."""
        return next(iter(self.securities))

    def averaged(self, scheme: str) -> tuple[str, ...]:
        """The operations whose figure is a mean, not a median. A manifest's `attempts` are those
        of the first."""
        return ()

    def harness(self, small_ram: bool) -> tuple[list[str], list[str]]:
        """What else its mains are linked with: files of firmware/, and linker options."""
        return [], []

    def request(self, given: dict[str, bytes]) -> bytes:
        """What its `kat` main needs of an entry to make the rest."""
        return given["seed"]

    def answer(self, lines: Sequence[bytes]) -> dict[str, bytes]:
        """The known answer in a round of its `kat` main."""
        return dict(zip(self.answer_fields, lines, strict=True))

    def replay(self, calls: Calls, given: dict[str, bytes]) -> dict[str, bytes]:
        """What the scheme makes of an entry's coins, under the names that the file uses."""
        return {}

    def check_case(self, probe: Probe, case: Case) -> None:
        """Raise if the scheme does not answer as the case does."""
        raise Skipped(f"ACVP has no cases for a {self.title}")

    @abstractmethod
    def exercise(self, calls: Calls) -> str | None:
        """Take every path that handles a secret once. If the results disagree, says how."""

    def exercise_extras(self, calls: Calls, has: Callable[[str], bool]) -> None:
        """The same for those of `extras` that the scheme has."""
        return

    def trial_apps(self, trial: Trial) -> tuple[list[App], list[App]]:
        """What `negative_tests` will run, and ask of the reference, so that it is built ahead."""
        return [], []

    def negative_tests(self, trial: Trial) -> Iterable[str]:
        """Raise if the scheme takes what it must refuse. Gives notes for the user."""
        return []


def secret_key(key: bytes, public_key: bytes = b"") -> Input:
    """A secret key, with any long piece of the public key inside it released."""
    masks = bytearray(b"\xff" * len(key))
    start = key.find(public_key)
    if start >= 0 and _looks_random(public_key):
        masks[start : start + len(public_key)] = bytes(len(public_key))
    for at in range(0, len(public_key) - SHORTEST_COPY + 1, SHORTEST_COPY) if start < 0 else ():
        piece = public_key[at : at + SHORTEST_COPY]
        if _looks_random(piece) and (found := key.find(piece)) >= 0:
            masks[found : found + SHORTEST_COPY] = bytes(SHORTEST_COPY)
    return Input("sk", key, bytes(masks))


def _looks_random(data: bytes) -> bool:
    return len(set(data)) >= SHORTEST_COPY * 3 // 4
