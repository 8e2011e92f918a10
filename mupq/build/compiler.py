"""Steps that turn sources into objects and archives, for one target."""

import hashlib
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from mupq.build import libraries
from mupq.build.ninja import Graph
from mupq.build.toolchain import Toolchain, toolchain_for
from mupq.model.manifest import Generated, Parts
from mupq.model.modules import Module, modules_for
from mupq.model.targets import Target
from mupq.paths import PACKAGE, build_dir

WARNINGS = ("-std=gnu99", "-Wall", "-Wextra", "-Wshadow")
KECCAK_NAMES = [f"KeccakF1600_State{name}" for name in ("Permute", "XORBytes", "ExtractBytes")]
"""What both we and a user's own permutation define."""


def tag(*values: object) -> str:
    """A short name for values whose repr is stable."""
    return hashlib.sha256(repr(values).encode()).hexdigest()[:8]


def step_script(name: str) -> list[str | Path]:
    return [sys.executable, PACKAGE / "build/steps" / f"{name}.py"]


def translation(
    tools: Toolchain, source: Path, output: Path, options: Iterable[str]
) -> list[str | Path]:
    """The command that makes an object of C or of assembly."""
    rest: list[str | Path] = [*options, "-c", "-o", output, source]
    if source.suffix == ".c":
        return [*tools.cc, *WARNINGS, *rest]
    if tools.cc == tools.gcc:
        return [*tools.gcc, *rest]
    clang = [*tools.cc, "-Qunused-arguments"]
    return [*step_script("assemble"), *clang, "--", *tools.gcc, "--", *rest]


@dataclass(frozen=True)
class Context:
    """The options for some sources, and the generated files that they may include."""

    flags: tuple[str, ...] = ()
    generated: tuple[Path, ...] = ()

    def plus(self, *flags: str) -> "Context":
        return Context(self.flags + flags, self.generated)


class Compiler:
    def __init__(self, target: Target) -> None:
        self.target = target
        self.tools = toolchain_for(target)
        self.modules = modules_for(target)
        self.libraries = [x for x in (libraries.opencm3(target), libraries.xkcp(target)) if x]
        settings = replace(target, cflags=()).settings
        words = [target.platform.name, *settings, self.tools.name]
        name = "-".join(word.lstrip("-").replace(" ", "") for word in words)
        self.graph = Graph(
            build_dir() / f"{name}-{tag(PACKAGE, self.tools.cc, self.libraries, *target.cflags)}"
        )

    def context(self, parts: Parts, folders: Iterable[Path] = ()) -> Context:
        generated = [self._generate(file) for file in parts.generated]
        headers = tuple(file for file in generated if not _is_source(file))
        flags = [f"-D{name}={value}" for name, value in parts.defines]
        flags += [f"-I{folder}" for folder in (*folders, *(file.parent for file in headers))]
        return Context(tuple(flags), headers)

    def objects(
        self, folder: Path, parts: Parts, context: Context, also: Sequence[Path] = ()
    ) -> list[Path]:
        generated = [self._generate(file) for file in parts.generated]
        sources = [*parts.sources, *filter(_is_source, generated)]
        return [self.compile(folder, source, context, also) for source in sources]

    def compile(
        self, folder: Path, source: Path, context: Context, also: Iterable[Path] = ()
    ) -> Path:
        """`also` lists files that the source may read without the preprocessor knowing."""
        output = folder / f"{source.name}.{tag(source)}.o"
        preprocessed = source.suffix != ".s"
        depfile = ["-MMD", "-MF", f"{output}.d"] if preprocessed else []
        command = translation(self.tools, source, output, [*self.options(context), *depfile])
        after = (*context.generated, *self._shared.generated)
        return self.graph.add(output, command, [source, *also], after, preprocessed)

    def options(self, context: Context) -> list[str]:
        return [*self.tools.flags, *context.flags, *self._shared.flags]

    def archive(self, output: Path, objects: Sequence[Path]) -> Path:
        return self.graph.add(output, [self.tools.ar, "rcs", output, *objects], objects)

    def module_objects(self, module: Module, lto: bool = True) -> list[Path]:
        folder = Path("common" if lto else "no-lto", module.name)
        context = self.context(module.parts).plus(*["-fno-lto"] * (not lto))
        objects = self.objects(folder, module.parts, context)
        if module.name == "keccak" and (file := self.target.keccak_file):
            renamed = (f"-D{name}=supplied_{name}" for name in KECCAK_NAMES)
            objects.append(self.compile(folder, file, context.plus(f"-I{file.parent}", *renamed)))
        return objects

    @cached_property
    def hashing_archive(self) -> Path:
        return self._modules_archive("libhashing.a", hashing=True)

    @cached_property
    def divertible_hashing_archive(self) -> Path:
        """The same without link-time optimisation, which resolves calls before they are wrapped."""
        if not self.target.lto:
            return self.hashing_archive
        objects = [o for m in self.modules if m.hashing for o in self.module_objects(m, lto=False)]
        return self.archive(Path("no-lto/libhashing.a"), objects)

    @cached_property
    def common_archive(self) -> Path:
        return self._modules_archive("libcommon.a", hashing=False)

    def _modules_archive(self, name: str, hashing: bool) -> Path:
        modules = [module for module in self.modules if module.hashing == hashing]
        return self.archive(Path(name), [o for m in modules for o in self.module_objects(m)])

    @cached_property
    def _shared(self) -> Context:
        """What every source sees: the target's macros and the headers of common/."""
        generated = tuple(file for module in self.modules for file in module.parts.generated)
        folders = [module.folder for module in self.modules]
        folders += [library.include for library in self.libraries]
        context = self.context(Parts(generated=generated), folders)
        macros = [f"UNROLL={int(self.target.unroll)}"]
        if not self.target.is_host:
            macros += ["PQM4", "MUPQ", *self.target.platform.macros]
            macros += [f"BENCHMARK_MHZ={self.target.mhz}"] * bool(self.target.mhz)
            macros += ["RAM_CODE"] * self.target.ram_code + ["HAL_RTT"] * self.target.rtt
        return context.plus(*(f"-D{macro}" for macro in macros))

    def _generate(self, file: Generated) -> Path:
        """Sets that give a generator the same arguments share one run of it."""
        unroll = str(int(self.target.unroll))
        arguments = [word.replace("{UNROLL}", unroll) for word in file.arguments]
        output = Path("generated", tag(file.script, arguments, file.name), file.name)
        command = [*step_script("generate"), output, file.script, *arguments]
        return self.graph.add(output, command, [file.script], depfile=True)


def _is_source(file: Path) -> bool:
    return file.suffix in (".c", ".S")
