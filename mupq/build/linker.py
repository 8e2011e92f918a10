"""Steps that make images, from a scheme or from loose sources."""

from collections.abc import Sequence
from pathlib import Path

from mupq.build import libraries, marks
from mupq.build.compiler import Compiler, Context, step_script, tag
from mupq.model import borrowing, dropin
from mupq.model.apps import FIRMWARE, App, Program
from mupq.model.kind import Kind
from mupq.model.schemes import OWN_ORIGIN, Implementation
from mupq.paths import PACKAGE, ROOT

_FIRMWARE = Context((f"-I{FIRMWARE}", "-DPQCORTEX_TEST_IMAGE"))
_HEADER_MAKER = PACKAGE / "build/export/header.py"


class Linker:
    def __init__(self, compiler: Compiler) -> None:
        self.compiler = compiler
        self.graph = compiler.graph
        self.target = compiler.target

    def product(self, subject: Implementation | Program, app: App) -> Path:
        if isinstance(subject, Program):
            return self._program(subject)
        if app.name == "archive":
            objects = self.scheme_objects(subject)
            return self.compiler.archive(self._folder(subject) / f"lib{subject.stem}.a", objects)
        if app.name == "sizes":
            return self._bound(subject, "binding.c")
        if app.name in ("code", "code+hashing", "flash"):
            return self._code(subject, app.name)
        return self._image(subject, app)

    def scheme_objects(self, implementation: Implementation, profile: bool = False) -> list[Path]:
        """Its own, and then those of the implementations that it uses."""
        used = [file for use in implementation.uses for file in self._used_objects(*use)]
        return self.own_objects(implementation, profile) + used

    def own_objects(self, implementation: Implementation, profile: bool = False) -> list[Path]:
        folder, context = self._folder(implementation), self.context(implementation)
        if profile:
            folder, context = folder / "hashing", context.plus("-DPROFILE_HASHING")
        if not implementation.drop_in:
            return self.compiler.objects(folder, implementation.parts, context)
        # The assembler's own .include leaves no trace in a depfile.
        beside = [file for file in sorted(implementation.folder.iterdir()) if file.is_file()]
        objects = [
            self.compiler.compile(folder, source, context, beside if source.suffix != ".c" else ())
            for source in implementation.parts.sources
        ]
        for file in () if self.target.is_host else objects:
            self.graph.then(file, [*step_script("align_sections"), file])
        return objects

    def _used_objects(self, alias: str, used: Implementation, marked: bool = False) -> list[Path]:
        """The sources that name the API are compiled again, with its symbols under the alias."""
        names = borrowing.aliases(alias, used)
        folder = self._folder(used) / f"as-{alias}"
        context = self.context(used).plus(*(f"-D{old}={new}" for old, new in names.items()))
        objects = self.own_objects(used)
        for index, source in enumerate(used.parts.sources):
            if source.is_file() and used.scheme.kind.home.encode() in source.read_bytes():
                objects[index] = self.compiler.compile(folder, source, context)
        return self._with_marks(used, objects, folder, context) if marked else objects

    def _used_header(self, alias: str, used: Implementation) -> Path:
        output = self._folder(used) / f"as-{alias}" / f"{alias}.h"
        context = self.context(used)
        command = [*step_script("used_header"), output, used.folder / "api.h", alias]
        command += [f"{old}={new}" for old, new in borrowing.aliases(alias, used).items()]
        command += ["--", *self.compiler.tools.gcc, *self.compiler.options(context), "-fno-lto"]
        read = [*used.folder.glob("*.h"), *ROOT.glob("common/api/*.h"), _HEADER_MAKER]
        return self.graph.add(output, command, sorted(read), context.generated)

    def _marked_objects(self, item: Implementation) -> list[Path]:
        own = self._with_marks(item, self.own_objects(item), self._folder(item), self.context(item))
        return own + [file for use in item.uses for file in self._used_objects(*use, marked=True)]

    def _with_marks(
        self, implementation: Implementation, objects: list[Path], folder: Path, context: Context
    ) -> list[Path]:
        """The scheme's objects, with those that use crypto_declassify compiled again."""
        folder, context, marked = folder / "marked", context.plus(marks.DEFINE), list(objects)
        searched = [implementation.folder, *(module.folder for module in self.compiler.modules)]
        for index, source in enumerate(implementation.parts.sources):
            if marks.has_marks(source, searched):
                marked[index] = self.compiler.compile(folder, source, context)
        return marked

    def _folder(self, implementation: Implementation) -> Path:
        origin, part = implementation.scheme.origin, "-part" * bool(implementation.scheme.whole)
        return Path("schemes" if origin == OWN_ORIGIN else tag(origin), implementation.stem + part)

    def context(self, implementation: Implementation) -> Context:
        context = self.compiler.context(implementation.parts, [implementation.folder])
        for header in (self._used_header(*use) for use in implementation.uses):
            context = Context((*context.flags, f"-I{header.parent}"), (*context.generated, header))
        flags = () if self.target.is_host else implementation.target_defines
        return context.plus(f"-DMUPQ_NAMESPACE={implementation.namespace}", *flags)

    def _bound(self, implementation: Implementation, name: str) -> Path:
        """A file of the kind's firmware that sees the scheme's api.h."""
        scheme = implementation.scheme
        own = self.context(implementation)
        context = Context(_FIRMWARE.flags + own.flags, own.generated)
        if scheme.sizes:
            sizes = scheme.sizes._asdict().items()
            context = context.plus(
                *(f"-DMANIFEST_{field.upper()}={size}" for field, size in sizes),
                f"-DMANIFEST_FIELDS={','.join(map(str, scheme.fields))}",
            )
        if self.target.platform.small_ram:
            context = context.plus("-DSMALL_RAM")
        source = scheme.kind.firmware / name
        return self.compiler.compile(self._folder(implementation), source, context)

    def _firmware(self, *sources: Path) -> list[Path]:
        return [self.compiler.compile(Path("firmware"), source, _FIRMWARE) for source in sources]

    def _main(self, implementation: Implementation, app: App) -> Path:
        folder, context = Path("firmware", f"{app.name}-{tag(app.defines, app.seeds)}"), _FIRMWARE
        defines = app.main_defines()
        if app.seeds:
            rows = "".join(f"{','.join(map(str, seed))},\n" for seed in app.seeds)
            seeds = self.graph.folder / self.graph.write(folder / "seeds.inc", rows)
            defines |= {"KAT_SEEDS": f'"{seeds}"', "KAT_ENTRIES": str(len(app.seeds))}
        if app.name == "kernels":
            folder = self._folder(implementation)
            self.graph.write(folder / "kernel_list.h", _kernel_list(implementation))
            context = self.context(implementation).plus(*_FIRMWARE.flags, f"-I{folder}")
        if app.name == "expanded":
            folder = self._folder(implementation)
            context = self.context(implementation).plus(*_FIRMWARE.flags)
        context = context.plus(*(f"-D{name}={value}" for name, value in defines.items()))
        return self.compiler.compile(folder, app.main(implementation.scheme.kind.firmware), context)

    def _image(self, implementation: Implementation, app: App) -> Path:
        folder = self._folder(implementation)
        hashing = app.name == "hashing"
        scheme = self.scheme_objects(
            implementation, hashing and dropin.times_its_own_hashing(implementation)
        )
        if app.name == "ct":
            scheme = self._marked_objects(implementation)
        harness, options = self._harness(implementation, app)
        objects = [self._main(implementation, app), *scheme, *harness]
        keeper = dropin.keeps_scratch_across_calls(implementation)
        if stops := ["hash_keeper"] * keeper + ["hash_timer"] * hashing:
            stubs = folder / f"{'+'.join(stops)}.S"
            objects += self._hash_stubs(stubs, stops, scheme)
            options.append(f"@{stubs}.options")
        if app.wide_ram:
            options.append("-Wl,--defsym=wide_ram=1")
        variant = "" if app == App(app.name) else f"-{tag(app)}"
        return self._link(folder / f"{app.name}{variant}.elf", objects, options, bool(stops))

    def _harness(self, implementation: Implementation, app: App) -> tuple[list[Path], list[str]]:
        """What ties a main to a scheme and to randombytes: objects, and linker options."""
        kind, small = implementation.scheme.kind, self.target.platform.small_ram
        # The linker cannot wrap a call that link-time optimisation has already resolved.
        context = _FIRMWARE.plus("-fno-lto") if small else _FIRMWARE
        random = app.random_source(self.target.platform)
        objects = [self.compiler.compile(Path("firmware"), random, context)]
        if app.name in ("kernels", "expanded"):
            return objects, []
        objects.append(self._bound(implementation, "binding.c"))
        if app.is_idle:
            optional = [implementation.namespace + name for name in kind.optional]
            checked = [*kind.extras, *(() if small else kind.roomy_extras)]
            kept = {"ct": checked, "api": optional}.get(app.name, [])
            extras = [f"-Wl,-u,{name}" for name in kept]
            return objects, _kept(kind) + extras + ["-Wl,--no-gc-sections"] * (
                app.name == "library"
            )
        files, options = kind.harness(small)
        objects.append(self._bound(implementation, "buffers.c"))
        objects += self._firmware(*(kind.firmware / name for name in ("operations.c", *files)))
        return objects + self._firmware(FIRMWARE / "buffer.c"), list(options)

    def _hash_stubs(self, stubs: Path, stops: list[str], scheme: Sequence[Path]) -> list[Path]:
        """Objects that send the scheme's hashing calls by way of each of `stops`."""
        inputs = [self.compiler.divertible_hashing_archive, *scheme]
        command = [*step_script("hash_stubs"), stubs, stops[0], self.compiler.tools.nm, *inputs]
        self.graph.add(stubs, command, inputs)
        ways = self._firmware(*(FIRMWARE / f"{stop}.S" for stop in stops))
        return [self.compiler.compile(stubs.parent, stubs, Context()), *ways]

    def _program(self, program: Program) -> Path:
        folder = Path("programs", f"{program.name}-{tag(program)}")
        folders = dict.fromkeys(source.parent for source in program.parts.sources)
        context = self.compiler.context(program.parts, [FIRMWARE, *folders])
        # The assembler's own .include leaves no trace in a depfile.
        beside = [
            f for d in folders for kind in ("*.i", "*.inc", "*.s") for f in sorted(d.glob(kind))
        ]
        objects = self.compiler.objects(folder, program.parts, context, beside)
        if not program.has_main:
            objects += self._firmware(FIRMWARE / "idle.c")
        if random := program.random_source(self.target.platform):
            own = _FIRMWARE if program.is_test else Context()
            objects.append(self.compiler.compile(folder, ROOT / random, own))
        options = [f"-Wl,-u,{symbol}" for symbol in program.keep]
        if not program.has_main:
            options.append("-Wl,--no-gc-sections")
        return self._link(folder / f"{program.name}.elf", objects, options)

    def _code(self, implementation: Implementation, extent: str) -> Path:
        """A partial link from the API down, whose sections are the scheme's size."""
        output = self._folder(implementation) / f"{extent}.o"
        archives = [self.compiler.common_archive] if extent == "code" else self._archives()
        libraries = ["-lm", "-lc", "-lgcc"] if extent == "flash" else []
        objects = [self._bound(implementation, "binding.c"), *self.scheme_objects(implementation)]
        tools = self.compiler.tools
        options = ["-nostdlib", "-r", "-Wl,--gc-sections,--strip-debug"]
        options += _kept(implementation.scheme.kind)
        if self.target.lto:
            options.append("-flinker-output=nolto-rel")
        command: list[str | Path] = [*tools.gcc, *tools.flags, *options, *objects]
        command += [*_group([*archives, *libraries]), "-o", output]
        return self.graph.add(output, command, [*objects, *archives])

    def _archives(self, diverted: bool = False) -> list[Path]:
        compiler = self.compiler
        hashing = compiler.divertible_hashing_archive if diverted else compiler.hashing_archive
        return [
            compiler.common_archive,
            hashing,
            *(library.archive for library in compiler.libraries),
        ]

    def _link(
        self, output: Path, objects: list[Path], options: list[str], diverted: bool = False
    ) -> Path:
        archives = self._archives(diverted)
        objects = objects + self._firmware(FIRMWARE / "run.c", *libraries.hal_sources(self.target))
        tools = self.compiler.tools
        command: list[str | Path] = [*tools.gcc, *tools.flags]
        inputs = [*objects, *archives]
        if self.target.is_host:
            command += [*objects, *archives, *archives, "-lm"]
        else:
            folders = libraries.script_folders(self.target)
            places = [folder / f"{self.target.platform.name}.ld" for folder in folders]
            script = next(filter(Path.exists, places), places[-1])
            inputs += [file for folder in folders for file in sorted(folder.glob("*.ld"))]
            command += ["-nostartfiles", "--specs=nosys.specs", "-Wl,--gc-sections,--build-id"]
            command += ["-Wl,-z,noexecstack", *options, *(f"-L{folder}" for folder in folders)]
            if depth := self.target.permutation_stack:
                command.append(f"-Wl,--defsym=measured_permutation_stack={depth}")
            command += ["-T", script, *objects, *_group([*archives, "-lm", "-lc"])]
        return self.graph.add(output, [*command, "-o", output], inputs)


def _kept(kind: Kind) -> list[str]:
    """Linker options that keep what the host calls and reads."""
    return [f"-Wl,-u,{name}" for name in ("scheme_sizes", *(op.entry for op in kind.operations))]


def _group(archives: Sequence[str | Path]) -> list[str | Path]:
    return ["-Wl,--start-group", *archives, "-Wl,--end-group"]


def _kernel_list(implementation: Implementation) -> str:
    parts = implementation.parts
    lines = [f'#include "{header}"' for header in dict.fromkeys(parts.kernel_headers)]
    lines.append(f"#define KERNEL_BYTES {implementation.kernel_bytes}")
    rows = [
        f'X({index}, "{name}", {" ".join(statement.splitlines())})'
        for index, (name, statement) in enumerate(parts.kernels)
    ]
    lines.append(" \\\n    ".join(["#define EACH_KERNEL(X)", *rows]))
    return "\n".join(lines) + "\n"
