"""clang assembles all of our assembly, to the bytes that GNU as makes."""

from dataclasses import replace

import pytest
from elftools.elf.elffile import ELFFile

from mupq.build.compiler import Compiler
from mupq.build.linker import Linker
from mupq.model.targets import PLATFORMS, Target
from mupq.paths import locked
from tests.support.checks import needs_clang
from tests.support.programs import execute

pytestmark = needs_clang
M4, M0, M3 = Target(), Target(PLATFORMS["stm32f0discovery"]), Target(PLATFORMS["cortex-m3"])
OTHERS = (Target(unroll=True), Target(opt="size"), Target(PLATFORMS["cortex-m33"]))


def assemble(catalog, target, every_set):
    """The objects of each assembly source: for every set, or for the first that has it."""
    linker = Linker(Compiler(target))
    compiler, graph = linker.compiler, linker.graph
    objects = [file for module in compiler.modules for file in compiler.module_objects(module)]
    for item in catalog.implementations:
        if item.needs and item.home.core.features == target.features and not item.drop_in:
            objects += linker.scheme_objects(item)
    chosen = {}
    for file in objects:
        source = graph.steps[file].inputs[0]
        if source.suffix == ".S":
            chosen.setdefault(
                file if every_set else source if source.is_absolute() else source.name, file
            )
    with locked(graph.folder):
        assert not graph.run(chosen.values(), lambda *_: None).failed
        assert "".join(map(graph.warnings, chosen.values())) == ""
    return [graph.folder / file for file in chosen.values()]


def contents(file, linked):
    """Each function and table, once linked: the assemblers leave different branches to the linker,
    and only GNU as pads the end of a section."""
    command = ["arm-none-eabi-ld", "-e0", "--unresolved-symbols=ignore-all", "-S", file]
    execute(*command, "-o", linked)
    with linked.open("rb") as stream:
        elf = ELFFile(stream)
        data = {s.name: s.data() for s in elf.iter_sections() if s.name in (".text", ".rodata")}
        if ".text" not in data:  # only tables
            return data
        start, text = elf.get_section_by_name(".text")["sh_addr"], data.pop(".text")
        for symbol in elf.get_section_by_name(".symtab").iter_symbols():
            if symbol["st_info"]["type"] == "STT_FUNC" and symbol["st_size"]:
                data[symbol.name] = text[symbol["st_value"] - 1 - start :][: symbol["st_size"]]
    return data


@pytest.mark.parametrize(
    ("target", "every_set"),
    [
        *((target, False) for target in (M4, M0, M3)),
        *(pytest.param(t, True, marks=pytest.mark.full) for t in (M4, M0, M3, *OTHERS)),
    ],
)
def test_both_assemblers_make_the_same_code(catalog, tmp_path, target, every_set):
    gnu = assemble(catalog, target, every_set)
    llvm = assemble(catalog, replace(target, compiler="clang"), every_set)
    assert gnu
    different = []
    for first, second in zip(gnu, llvm, strict=True):
        assert b"GNU AS" not in second.read_bytes()
        expected = contents(first, tmp_path / "gnu.elf")
        if not expected or contents(second, tmp_path / "llvm.elf") != expected:
            different.append(f"{first.parent.name}/{first.name}")
    assert different == []


def test_gcc_assembles_what_only_it_accepts(tree, tmp_path):
    lines = [".syntax unified", ".thumb", ".global extra", "extra: bx lr"]
    source = tree.add("m4") / "extra.s"
    source.write_text("\n".join([*lines, '.stabs "x",100,0,0,0', ""]))
    for command in (["test", "--quick"], ["export", "--out", tmp_path / "out"]):
        tree(*command, "toy/m4", "--compiler", "clang").assert_exit(0, "note: gcc assembled extra.")
    source.write_text("nonsense\n")
    done = tree("test", "--quick", "toy/m4", "--compiler", "clang")
    assert (done.status, "bad instruction" in done.out + done.err) == (1, True), done
