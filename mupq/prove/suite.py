"""Finding the contracts of an implementation, and proving them on its image."""

import gc
import runpy
import traceback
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
from mupq.prove.applying import C_LIBRARY, Reliance, apply
from mupq.prove.contracts import Contract
from mupq.prove.core import Code, StandIn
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

    def _subject(self, contract: Contract, code: Code | None, on: Reliance) -> Subject:
        stand_ins = {name: act for name, act in C_LIBRARY.items() if self.image.has(name)}
        for other in self.contracts.values() if contract.is_operation else ():
            if other.stands_in and other is not contract and self.image.has(other.name):
                action = partial(apply, other, self.defines, on)
                stand_ins[other.name] = StandIn(action, len(other.parameters))
        placed = {self.image.symbol(name): stand_in for name, stand_in in stand_ins.items()}
        every_path = contract.is_operation and not on.one_path
        return Subject(code or self.code, self._address_of, self.defines, placed, every_path)

    def prove(self, name: str, code: Code | None = None) -> Outcome:
        """`code` replaces the image's own, as for a mutant."""
        contract = self.contracts[name]
        if contract.assumed:
            return Outcome(name, Status.ASSUMED, contract.assumed)
        reliance = Reliance()
        subject = self._subject(contract, code, reliance)
        gc.disable()  # a proof makes millions of objects, and little garbage that needs it
        try:
            prove(contract, subject)
            if subject.is_partial:
                prove(contract, self._subject(contract, code, Reliance(one_path=True)))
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
        status = Status.SAMPLED if subject.is_partial else Status.PROVED
        return Outcome(name, status, relies_on=tuple(sorted(reliance.contracts)))
