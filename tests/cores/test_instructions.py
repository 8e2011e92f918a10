"""Each core has the instructions that the assembler gives it, and they do as on Unicorn."""

import random
import re
import subprocess

import pytest

from mupq.sim import Machine
from mupq.sim.faults import SimFault
from mupq.sim.shared import Fault
from tests.cores import bare
from tests.sim import bare as m4
from tests.sim import sequences
from tests.sim.oracle import Oracle

RAM = bare.MEMORY["m33"][1]
NEW_IN_V8M = [
    *(f"vsel{condition}.f32 s0, s1, s2" for condition in ("eq", "vs", "ge", "gt")),
    *(f"v{which}nm.f32 s0, s1, s2" for which in ("min", "max")),
    *(f"vrint{mode}.f32 s0, s1" for mode in "anpmrzx"),
    *(f"vcvt{mode}.{sign}32.f32 s0, s1" for mode in "anpm" for sign in "su"),
    *(f"stl{size} r1, [r0]; ldr r2, [r0]" for size in ("", "h", "b")),
    *(f"lda{size} r2, [r0]" for size in ("", "h", "b")),
    *(f"ldaex{size} r2, [r0]; stlex{size} r3, r1, [r0]; ldr r1, [r0]" for size in ("", "h", "b")),
]


def is_undefined(run, *arguments):
    try:
        run(*arguments)
    except SimFault as fault:
        assert fault.kind is Fault.UNDEFINED
        return True
    return False


def test_the_m3_lacks_what_the_assembler_refuses_it(tmp_path):
    rng = random.Random(1)
    classes = (templates for name, templates in sequences.CLASSES.items() if name != "conditional")
    drawn = (sequences.expand(rng, t) for templates in classes for t in templates * 300)
    by_mnemonics = {tuple(part.split()[0] for part in line.split(";")): line for line in drawn}
    lines = [*by_mnemonics.values(), "sel r0, r1, r2"]  # no template has SEL alone
    (tmp_path / "prelude.s").write_text(m4.PRELUDE)
    (tmp_path / "lines.s").write_text("\n".join(lines) + "\n")
    command = ["arm-none-eabi-as", "-mcpu=cortex-m3", "prelude.s", "lines.s"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr
    refused = {int(number) - 1 for number in re.findall(r"lines.s:(\d+): Error", said)}
    assert 100 < len(refused) < len(lines) - 100
    machine = bare.machine("m3", sequences.source([[line] for line in lines]))
    state, memory = sequences.start_state(rng), bytes(sequences.DATA_BYTES)
    for n, line in enumerate(lines):
        assert is_undefined(sequences.run_on, machine, n, state, memory) == (n in refused), line


@pytest.mark.parametrize("chip", ["cortex-m0plus", "cortex-m3", "mps2-an386"])
def test_older_cores_lack_what_armv8m_adds(chip):
    machine = Machine(chip, bare.functions("m3", NEW_IN_V8M).image)
    for n, line in enumerate(NEW_IN_V8M):
        assert is_undefined(machine.call, f"f{n}", m4.RAM), line


def test_what_armv8m_adds_does_as_on_unicorn():
    rng, data = random.Random(1), RAM + 0x2000
    machine = bare.machine("m33", sequences.source([[line] for line in NEW_IN_V8M]))
    machine.call("start_fpu")
    oracle, memory = Oracle(machine, "M33", data), bytes(sequences.DATA_BYTES)
    oracle.run(0, sequences.start_state(rng, data), memory)  # its first use of the FPU resets FPSCR
    for n, line in [*enumerate(NEW_IN_V8M)] * 150:
        state = [data, *sequences.start_state(rng, data)[1:-1], rng.getrandbits(4) << 22]
        oracle.require_same(n, [line], state, rng.randbytes(4) + memory[4:])


def test_an_acquiring_load_must_be_aligned():
    machine = bare.functions("m33", ["ldr r0, [r0]", "lda r0, [r0]"])
    machine.call("f0", RAM + 1)
    with pytest.raises(SimFault, match="unaligned read"):
        machine.call("f1", RAM + 1)
