"""Each core has the instructions that the assembler gives it, and they do as on Unicorn."""

import random
import re
import subprocess

import pytest
from unicorn import UC_ARCH_ARM, UC_MODE_MCLASS, UC_MODE_THUMB, Uc
from unicorn import arm_const as arm

from mupq.sim import Machine
from mupq.sim.faults import SimFault
from mupq.sim.shared import S0, Fault
from tests.cores import bare
from tests.sim import bare as m4
from tests.sim import sequences

FLASH, RAM = bare.MEMORY["m33"]
FLAGS = S0 + 32
FPSCR = S0 + 38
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
    rng, machine = random.Random(1), bare.functions("m33", NEW_IN_V8M)
    oracle = Uc(UC_ARCH_ARM, UC_MODE_THUMB | UC_MODE_MCLASS)
    oracle.ctl_set_cpu_model(arm.UC_CPU_ARM_CORTEX_M33)
    oracle.mem_map(FLASH, 0x10000)
    oracle.mem_map(RAM, 0x1000)
    oracle.mem_write(FLASH, machine.read(FLASH, 0x1000))
    stop = FLASH + 0x1000
    oracle.mem_write(stop, bytes.fromhex("30bf"))  # wfi
    ids = {n: getattr(arm, f"UC_ARM_REG_R{n}") for n in range(4)} | {FPSCR: arm.UC_ARM_REG_FPSCR}
    ids |= {S0 + n: getattr(arm, f"UC_ARM_REG_S{n}") for n in range(3)}
    oracle.reg_write(arm.UC_ARM_REG_LR, stop | 1)
    oracle.emu_start(machine.image.symbol("f0") | 1, 0)  # its first use of the FPU resets FPSCR
    for n, line in [*enumerate(NEW_IN_V8M)] * 150:
        state = {0: RAM, FPSCR: rng.getrandbits(4) << 22, S0: 0}
        state |= {r: sequences.word(rng) for r in (1, 2, 3)}
        state |= {S0 + r: sequences.single(rng) for r in (1, 2)}
        flags, memory = rng.getrandbits(4), rng.randbytes(4)
        for index, value in state.items():
            machine.registers[index] = value
            oracle.reg_write(ids[index], value)
        for bit in range(4):
            machine.registers[FLAGS + bit] = flags >> 3 - bit & 1
        oracle.reg_write(arm.UC_ARM_REG_XPSR_NZCVQ, flags << 28)
        machine.write(RAM, memory)
        oracle.mem_write(RAM, memory)
        machine.call(f"f{n}", *(state[r] for r in range(4)))
        oracle.emu_start(machine.image.symbol(f"f{n}") | 1, 0)
        ours = {index: machine.registers[index] for index in ids}
        assert ours == {index: oracle.reg_read(id) for index, id in ids.items()}, (line, state)


def test_an_acquiring_load_must_be_aligned():
    machine = bare.functions("m33", ["ldr r0, [r0]", "lda r0, [r0]"])
    machine.call("f0", RAM + 1)
    with pytest.raises(SimFault, match="unaligned read"):
        machine.call("f1", RAM + 1)
