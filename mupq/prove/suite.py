"""Finding the contracts of an implementation, and proving them on its image."""

import gc
import runpy
import traceback
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache, partial
from pathlib import Path

from mupq.elf import Image
from mupq.errors import MupqError
from mupq.model.manifest import Parts
from mupq.model.modules import modules_for
from mupq.model.schemes import Implementation
from mupq.model.targets import Target
from mupq.paths import PACKAGE, ROOT
from mupq.prove import forms
from mupq.prove.applying import Reliance, apply, c_library
from mupq.prove.contracts import Contract
from mupq.prove.core import Code
from mupq.prove.proving import Subject, prove
from mupq.prove.verdicts import NotProved, Refuted

FILE = "contracts.py"
_NOT_KERNELS = (PACKAGE / "firmware", ROOT / "common" / "hal")


class Status(Enum):
    PROVED = "proved"
    SAMPLED = "sampled"
    ASSUMED = "assumed"
    NO_CONTRACT = "no contract"
    UNDECIDED = "undecided"
    REFUTED = "refuted"

    @property
    def fails(self) -> bool:
        return self in (Status.UNDECIDED, Status.REFUTED)


@dataclass(frozen=True)
class Outcome:
    function: str
    status: Status
    message: str = ""
    address: int = 0
    place: str = ""
    instruction: str = ""
    relies_on: tuple[str, ...] = ()
    """The contracts that stood in for their functions."""


def _mistake(file: Path, error: Exception) -> MupqError:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == str(file)]
    line = f":{frames[-1].lineno}" if frames else ""
    return MupqError(f"{file}{line}: {type(error).__name__}: {error}")


@cache
def _load(file: Path, content: bytes) -> list[Contract]:
    try:
        found = runpy.run_path(str(file))
    except Exception as error:
        raise _mistake(file, error) from error
    named = [(name, value) for name, value in found.items() if isinstance(value, Contract)]
    return [replace(contract, name=name, folder=file.parent) for name, contract in named]


def _files(parts: Parts, home: Path) -> list[Path]:
    scripts = [generated.script for generated in parts.generated]
    folders = [home, *(file.parent.resolve() for file in (*parts.sources, *scripts))]
    return [folder / FILE for folder in dict.fromkeys(folders) if (folder / FILE).is_file()]


class Suite:
    """The contracts beside the sources of an implementation and of the common modules."""

    def __init__(self, item: Implementation, target: Target, image: Image) -> None:
        self.image = image
        self.code = Code(image.read_constant, "thumb2" in target.features)
        self.defines = {n: int(text) for n, text in item.parts.defines if text.isdecimal()}
        common = [file for m in modules_for(target) for file in _files(m.parts, m.folder)]
        own = _files(item.parts, item.folder)
        self.contracts: dict[str, Contract] = {}
        for file in (*common, *own):
            for contract in _load(file, file.read_bytes()):
                if self._applies(contract):
                    self.contracts[contract.name] = contract
        self.common = {c.name for c in self.contracts.values() if c.folder / FILE not in own}

    def _applies(self, contract: Contract) -> bool:
        """Of two contracts with one name, that beside the function's source wins."""
        try:
            if not contract.when(self.defines):
                return False
        except Exception as error:
            raise _mistake(contract.file, error) from error
        if not self.image.has(contract.name):
            return contract.is_operation
        rival = self.contracts.get(contract.name)
        line = rival and self.image.source_line(self.image.symbol(contract.name))
        return not (rival and line and line.path.parent.resolve() == rival.folder)

    def without_contract(self) -> list[str]:
        """The global functions in assembly that no contract covers."""
        found = []
        for function in self.image.functions:
            line = self.image.source_line(function.address)
            if function.is_global and function.name not in self.contracts and line:
                path = line.path.resolve()
                is_ours = path.suffix != ".c" and path.suffix != ".h" and path.is_file()
                if is_ours and not any(map(path.is_relative_to, _NOT_KERNELS)):
                    found.append(function.name)
        return sorted(found)

    def _address_of(self, name: str) -> int:
        if not self.image.has(name):
            raise NotProved(f"this build has no function {name}; it may have been inlined")
        return self.image.symbol(name)

    def prove(self, name: str, code: Code | None = None) -> Outcome:
        """`code` replaces the image's own, as for a mutant."""
        contract = self.contracts[name]
        reliance = Reliance(contract.tests_pass)
        if contract.assumed:
            return Outcome(name, Status.ASSUMED, contract.assumed)
        stand_ins = {
            self.image.symbol(n): act for n, act in c_library(reliance).items() if self.image.has(n)
        }
        subject = Subject(code or self.code, self._address_of, self.defines, stand_ins)
        for other in self.contracts.values() if contract.is_operation else ():
            if not other.is_operation:
                address = self.image.symbol(other.name)
                subject.stand_ins[address] = partial(apply, other, self.defines, reliance)
        gc.disable()  # a proof makes millions of objects, and no garbage that needs it
        try:
            prove(contract, subject)
        except NotProved as stop:
            status = Status.REFUTED if isinstance(stop, Refuted) else Status.UNDECIDED
            if not (at := stop.address):
                return Outcome(name, status, str(stop))
            return Outcome(
                name, status, str(stop), at, self.image.locate(at), self.image.disassemble(at)
            )
        except RecursionError:
            return Outcome(name, Status.UNDECIDED, "its results are nested too deeply")
        except (
            ArithmeticError,
            AttributeError,
            LookupError,
            NameError,
            TypeError,
            ValueError,
        ) as e:
            raise _mistake(contract.file, e) from e
        finally:
            forms.forget()
            gc.enable()
        status = Status.SAMPLED if reliance.is_sampled else Status.PROVED
        return Outcome(name, status, relies_on=tuple(sorted(reliance.contracts)))

    def outcomes(self, only: Sequence[str], shared: dict[str, Outcome]) -> Iterator[Outcome]:
        """`shared` keeps those of the common modules, whose objects all images have."""
        done: dict[str, Outcome] = {}
        for name in sorted(self.contracts, key=lambda name: self.contracts[name].is_operation):
            if only and name not in only:
                continue
            outcome = (name in self.common and shared.get(name)) or self.prove(name)
            if name in self.common:
                shared[name] = outcome
            done[name] = _given(outcome, done.values())
            yield done[name]
        for name in self.without_contract():
            if not only or name in only:
                yield Outcome(name, Status.NO_CONTRACT)


def _given(outcome: Outcome, earlier: Iterable[Outcome]) -> Outcome:
    """An operation is proved no further than the kernels that it calls."""
    used = {
        other.function: other.status for other in earlier if other.function in outcome.relies_on
    }
    if failed := [name for name, status in used.items() if status.fails]:
        return replace(outcome, status=Status.UNDECIDED, message=f"it needs {', '.join(failed)}")
    if assumed := [name for name in outcome.relies_on if used.get(name) is not Status.PROVED]:
        return replace(outcome, message=f"assuming {', '.join(assumed)}")
    return outcome
