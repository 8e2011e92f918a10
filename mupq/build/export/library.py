"""Builds the schemes once to learn what they need, copies that out, and builds the copy."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from mupq import console
from mupq.build.compiler import Compiler, Context, tag, translation
from mupq.build.export import guards, header, identity, offered, sources
from mupq.build.export.folder import ARCHIVE, earlier_export, replace_export
from mupq.build.export.sources import Unit
from mupq.build.linker import Linker
from mupq.build.ninja import Graph
from mupq.build.toolchain import Toolchain
from mupq.errors import MupqError, UsageError
from mupq.model import borrowing
from mupq.model.modules import fallback_note
from mupq.model.schemes import OWN_ORIGIN, Implementation
from mupq.model.targets import Target
from mupq.paths import ROOT, locked

PREFIX = "pqcortex_"
FALLBACK_RANDOM = Path(__file__).with_name("fallback_random.c")
Measure = Callable[[Implementation], identity.Needs | None]

CMAKE = """\
# Exported by pqcortex: {names}.
# Use it with add_subdirectory(), then link the target `pqcortex`. The processor's options come
# from your toolchain.
{archive}cmake_minimum_required(VERSION 3.13)
project(pqcortex C)

set(sources
{sources})
add_library(pqcortex STATIC ${{sources}})
# The C compiler takes the assembly too, so that both get the same options for the processor.
set_source_files_properties(${{sources}} PROPERTIES LANGUAGE C)
target_include_directories(pqcortex PUBLIC include)
set_target_properties(pqcortex PROPERTIES C_STANDARD 99 C_EXTENSIONS ON)
target_compile_definitions(pqcortex INTERFACE PQCORTEX_FROM_SOURCES)
if(NOT DEFINED PQCORTEX_OPTIMISATION)
    set(PQCORTEX_OPTIMISATION "$<$<NOT:$<CONFIG:MinSizeRel>>:{opt}>")
endif()
target_compile_options(pqcortex PRIVATE
    ${{PQCORTEX_OPTIMISATION}} -ffunction-sections -fdata-sections)
"""


def export(
    implementations: Sequence[Implementation],
    target: Target,
    out: Path,
    measure: Measure = lambda _: None,
) -> dict[str, str]:
    """Write the library to `out`. Returns the prefix of each implementation's names.

    For a target with a user's own compiler, there is no archive: their build makes it."""
    earlier = earlier_export(out)
    if target.lto or target.xkcp_dir or target.keccak_file:
        raise UsageError("an export takes neither --lto nor KECCAK: it is complete sources")
    for item in implementations:
        if reason := item.lacks(target):
            raise UsageError(f"{item} {reason}; {item.scheme.name}/ref runs on any part")
    prefixes = _prefixes(implementations)
    folders = {item: _folder(prefix) for item, prefix in prefixes.items()}
    needs, has_archive = {item: measure(item) for item in implementations}, not target.command
    linker = Linker(Compiler(replace(target, opencm3_dir=None)))
    with locked(linker.graph.folder):
        files, compiled = _collect(linker, prefixes, needs)
        tools = linker.compiler.tools
        files["CMakeLists.txt"] = CMAKE.format(
            names=", ".join(map(str, implementations)),
            archive=f"# {ARCHIVE} was built with {' '.join(target.cpu_flags)}\n" * has_archive,
            sources="".join(f"    {name}\n" for name in compiled),
            opt=target.settings[0],
        )
        theirs = tuple(f"src/{folders[i]}/" for i in folders if i.scheme.origin != OWN_ORIGIN)
        files |= {
            n: identity.with_licence(n, t) for n, t in files.items() if not n.startswith(theirs)
        }
        files["LICENSE"] = (ROOT / "LICENSE").read_text()
        name = tag(list(prefixes.values()))
        built = (
            {ARCHIVE: _archive(linker.graph, tools, files, compiled, name)} if has_archive else {}
        )

    contents = {name: text.encode() for name, text in files.items()} | built
    contents[identity.SBOM] = identity.sbom(folders, target, contents)
    replace_export(out, earlier, contents)
    return {str(item): prefix for item, prefix in prefixes.items()}


def warn_of(
    implementations: Sequence[Implementation], names: Sequence[str], target: Target
) -> None:
    """What someone who asked for `names` must know of the code that they got."""
    if note := fallback_note(target, implementations) * (not target.is_host):
        console.note(note)
    for item in implementations:
        if item.is_reference and not (item.drop_in or target.is_host) and item.scheme.name in names:
            console.note(f"note: {target} has no tuned {item.scheme.name}, and gets portable C")
        if item.aligned and not item.drop_in:
            console.note(f"note: {item} needs its buffers on word boundaries")
        if item.scheme.warning:
            console.note(f"warning: {item.scheme.name}: {item.scheme.warning}")


def _prefixes(implementations: Sequence[Implementation]) -> dict[Implementation, str]:
    """The set's name alone, so that callers need not change with the implementation."""
    sets = [item.scheme.name for item in implementations]
    names = {
        i: i.scheme.name if sets.count(i.scheme.name) == 1 else str(i) for i in implementations
    }
    # What a scheme uses is exported once. Unless it was asked for too, the header leaves it out.
    for _, used in (use for item in implementations for use in item.uses):
        names.setdefault(used, str(used))
    return {
        i: PREFIX + re.sub(r"\W", "_", name.lower(), flags=re.A) + "_" for i, name in names.items()
    }


def _folder(prefix: str) -> str:
    return prefix.removeprefix(PREFIX).rstrip("_")


def _make(graph: Graph, goals: Sequence[Path]) -> None:
    outcome = graph.run(goals, lambda done, total: None)
    if outcome.failed:
        said = "".join(outcome.messages.get(step, "") for step in sorted(outcome.failed))
        raise MupqError(f"the build failed:\n{said[:4000]}")


def _collect(
    linker: Linker,
    prefixes: dict[Implementation, str],
    measured: dict[Implementation, identity.Needs | None],
) -> tuple[dict[str, str], list[str]]:
    """The export's sources and header by name, and the names of the sources to compile.
    `measured` has the schemes that were asked for."""
    compiler, graph, target = linker.compiler, linker.graph, linker.target
    nm = compiler.tools.nm
    own = {item: linker.own_objects(item) for item in prefixes}
    shared = {
        file: module for module in compiler.modules for file in compiler.module_objects(module)
    }
    _make(graph, [*shared, *(file for objects in own.values() for file in objects)])

    schemes = {item: [Unit.read(graph, file, nm) for file in files] for item, files in own.items()}
    wanted = {
        name
        for units in schemes.values()
        for name in {n for unit in units for n in unit.uses} - sources.defined_by(units)
    }
    modules = {Unit.read(graph, file, nm): module for file, module in shared.items()}
    common = sources.needed(wanted | offered.functions(), list(modules))
    common_names = offered.common_names(PREFIX, sources.defined_by(common))
    common_names["randombytes"] = f"{PREFIX}randombytes"
    macros = {"UNROLL": str(int(target.unroll))} | ({"RAM_CODE": "1"} if target.ram_code else {})

    needs = {"common": frozenset(name for unit in common for name in modules[unit].needs)}
    folders, sections = {"common": sources.flatten(common, _config(macros, common_names))}, []
    folders["common"][0][FALLBACK_RANDOM.name] = FALLBACK_RANDOM.read_text()
    folders["common"][1].append(FALLBACK_RANDOM.name)
    for item, units in schemes.items():
        prefix = prefixes[item]
        names = {
            name: prefix
            + name.removeprefix(item.namespace).removeprefix(f"{item.scheme.kind.home}_")
            for name in sources.defined_by(units)
        }
        uses = {
            name: new for name, new in common_names.items() if any(name in u.uses for u in units)
        }
        for alias, used in item.uses:
            for name in borrowing.aliases(alias, used).values():
                uses[name] = prefixes[used] + name.removeprefix(f"{alias}_")
        defines = macros | dict(item.parts.defines)
        if item.drop_in:
            defines |= dict.fromkeys(("PQM4", "MUPQ", *target.platform.macros), "1")
            pairs = (flag[2:].partition("=") for flag in item.target_defines if flag[:2] == "-D")
            defines |= {name: value or "1" for name, _, value in pairs}
        folder = _folder(prefix)
        folders[folder] = sources.flatten(units, _config(defines, uses | names))
        needs[folder] = item.needs
        if item not in measured:
            continue
        command = [*compiler.tools.gcc, *compiler.options(linker.context(item))]
        api = item.folder / dict(item.parts.defines).get("MUPQ_API_HEADER", "api.h").strip('"')
        sections.append(
            header.section(command, graph.folder, api, str(item), prefix, names, measured[item])
        )

    command = [*compiler.tools.gcc, *compiler.options(Context())]
    names = {name: common_names[name] for name in offered.functions()}
    sections.append(
        header.section(command, graph.folder, offered.HEADER, offered.TITLE, PREFIX, names)
    )

    public = header.TEMPLATE.format(
        version=identity.version_macros(),
        guard=guards.for_archive(target),
        sections="\n".join(sections),
    )
    files = {"include/pqcortex.h": public}
    for folder, (texts, _) in folders.items():
        texts[sources.CONFIG] += guards.for_sources(needs[folder], texts.values(), target)
        files |= {f"src/{folder}/{name}": text for name, text in texts.items()}
    return files, [
        f"src/{folder}/{name}" for folder, (_, list_) in folders.items() for name in list_
    ]


def _config(defines: dict[str, str], names: dict[str, str]) -> str:
    lines = ["/* The parameters of the sources in this folder, and their exported names. */"]
    lines += [f"#define {name} {value}" for name, value in defines.items()]
    # In C, a define would miss the names that macros paste together.
    for guard, rename in (
        ("#ifdef __ASSEMBLER__", "#define"),
        ("#else", "#pragma redefine_extname"),
    ):
        lines += ["", guard, *(f"{rename} {name} {new}" for name, new in sorted(names.items()))]
    lines.append("#endif")
    return "\n".join(lines) + "\n"


def _archive(
    original: Graph, tools: Toolchain, files: dict[str, str], compiled: list[str], name: str
) -> bytes:
    """gcc does not apply the pragma to a function that is defined with no prototype before it.
    Only a build shows which those are, and they get a define in `files` as well."""
    archive, bare = _build_copy(original, tools, files, compiled, name)
    if in_c := sorted((symbol, source) for symbol, source in bare if source.suffix == ".c"):
        for symbol, source in in_c:
            config = (source.parent / sources.CONFIG).as_posix()
            pragma = rf"^#pragma redefine_extname ({re.escape(symbol)} .*)"
            files[config] = re.sub(pragma, r"\g<0>\n#define \1", files[config], flags=re.M)
        archive, bare = _build_copy(original, tools, files, compiled, name)
    for symbol, source in sorted(bare):
        cause = "an assembler macro builds the name, where the preprocessor does not see it"
        if (symbol, source) in in_c:
            cause = "give it a prototype before its definition, and no name in assembly"
        others = f" (and {len(bare) - 1} more)" * (len(bare) > 1)
        raise MupqError(f"cannot give a prefix to {symbol} of {source.name}{others}: {cause}")
    return archive


def _build_copy(
    original: Graph, tools: Toolchain, files: dict[str, str], compiled: list[str], name: str
) -> tuple[bytes, set[tuple[str, Path]]]:
    """Build the archive from the copies alone, which also proves them complete. Also gives each
    symbol that kept its name, with its source."""
    graph = Graph(original.folder / f"export-{name}")
    written = [graph.write(Path(name), text) for name, text in files.items()]
    objects = []
    for source in map(Path, compiled):
        output = Path("objects", f"{source.parent.name}-{source.name}.o")
        options = [*tools.flags, f"-fdebug-prefix-map={graph.folder}=."]
        command = translation(tools, source, output, options)
        objects.append(
            graph.add(output, command, [f for f in written if f.parent == source.parent])
        )
        if tools.cc != tools.gcc:  # GNU ld warns if some objects have it and its C library's do not
            graph.then(output, [tools.objcopy, "--remove-section=.note.GNU-stack", output])
    archive = graph.add(
        Path("libpqcortex.a"), [tools.ar, "rcsD", "libpqcortex.a", *objects], objects
    )
    _make(graph, [archive])
    for note in re.findall(r"^note: gcc assembled .*", graph.warnings(archive), re.M):
        console.note(note)
    bare = {
        (symbol, Path(source))
        for source, file in zip(compiled, objects, strict=True)
        for symbol in Unit.read(graph, file, tools.nm).defines
        if not symbol.startswith(PREFIX)
    }
    return (graph.folder / archive).read_bytes(), bare
