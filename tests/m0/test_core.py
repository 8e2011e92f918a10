"""The simulator's Cortex-M0, against Arm's manual, Unicorn and QEMU."""

import random
from pathlib import Path

import pytest

from mupq.build import App, Order
from mupq.build.compiler import Compiler
from mupq.model.targets import M0, PLATFORMS, Target
from mupq.paths import ROOT
from mupq.sim import Machine
from mupq.sim.faults import SimFault
from mupq.sim.shared import Fault
from tests.sim import bare, sequences
from tests.sim.oracle import Oracle
from tests.support.programs import link_bare, semihosted

FLASH, RAM = bare.FLASH, bare.RAM
HERE = Path(__file__).parent


def link(folder, address, *arguments):
    """Bare code for the F051's RAM, with its flash at `address`."""
    layout = f"-Wl,-n,--gc-sections,-Ttext={address:#x},-Tdata={RAM:#x},-z,noexecstack"
    stack = f"-Wl,--defsym=_stack_limit={RAM + 0x1000},--defsym=_stack_top={RAM + 0x2000}"
    return link_bare(folder / f"{address:x}.elf", layout, stack, *arguments, flags=M0.flags)


def assemble(folder, text, address=FLASH):
    (folder / "code.s").write_text(bare.PRELUDE + text + "\n")
    return link(folder, address, folder / "code.s")


def for_the_m4(code):
    return f".cpu cortex-m4; .fpu vfpv4-d16; {code}; .cpu cortex-m0"


CYCLES = {
    "adds r0, r1; mov r12, r0; rors r0, r1; rev r0, r1": 4,
    "muls r0, r1": 1,
    "ldr r0, [sp]; ldr r1, [sp]": 4,
    "sub sp, #8; mov r1, sp; strb r0, [r1]; ldrh r0, [r1]; add sp, #8": 7,
    "push {r0-r3}; mov r0, sp; ldm r0!, {r1, r2}; stm r0!, {r1}; pop {r0-r3}": 16,
    "cmp r0, r0; bne 1f; 1:": 2,
    "cmp r0, r0; beq 1f; 1:": 4,
    "b 1f; 1:": 3,
    "mov r3, lr; bl 1f; 1: mov lr, r3": 6,
    "adr r0, 1f; mov pc, r0; .balign 4; 1:": 4,
    "push {r4, lr}; pop {r4, pc}": 3 + 5 - 3,
    "mrs r0, primask; msr primask, r0; dmb; dsb; isb": 20,
}


def test_cycles_are_those_of_arms_manual(tmp_path):
    bodies = ["", *CYCLES]
    text = "\n".join(f"function f{n}; {body}; bx lr" for n, body in enumerate(bodies))
    with Machine("stm32f051", assemble(tmp_path, text)) as machine:
        machine.registers[13] = RAM + 0x1800
        taken = [machine.call(f"f{n}", *range(5)).cycles for n in range(len(bodies))]
    assert taken[0] == 3
    assert dict(zip(CYCLES, (n - 3 for n in taken[1:]), strict=True)) == CYCLES


# r0 is a word-aligned address in RAM, and r1 is 1 past it.
ALLOWED = [
    "ldr r2, [r0]", "ldrh r2, [r0, #2]", "ldrb r2, [r1]", "strb r2, [r1]", "muls r2, r3",
    "sxth r2, r3", "revsh r2, r3", "bl 1f; 1:", "dmb", "isb", "mrs r2, apsr", "cpsie i", "yield",
]  # fmt: skip
UNALIGNED = [
    "ldr r2, [r1]", "ldrh r2, [r1]", "str r2, [r1]", "strh r2, [r1]", "ldm r1!, {r2}",
    "stm r1!, {r2}", "movs r3, #2; ldr r2, [r0, r3]", "movs r3, #1; ldrsh r2, [r0, r3]",
]  # fmt: skip
THUMB_2 = [
    "add.w r2, r2, r3", "movw r2, #1", "ldr.w r2, [r0]", "ldrd r2, r3, [r0]", "b.w 1f; 1:",
    "beq.w 1f; 1:",
    "clz r2, r3", "udiv r2, r2, r0", "umull r2, r3, r0, r1", "mla r2, r0, r1, r2",
    "ubfx r2, r2, #1, #2", "smlabb r2, r0, r1, r2", "vmov s0, r2", "ldrex r2, [r0]", "clrex",
    "nop.w", "stmdb r0, {r2, r3}", "rbit r2, r3",
]  # fmt: skip
# ARMv6-M lacks these too, but QEMU 7.2 runs them on its Cortex-M0.
NOT_ON_QEMU = ["cbz r2, 1f; nop; 1:", "cbnz r2, 1f; nop; 1:", "it eq; moveq r2, r3"]
PROBES = [*ALLOWED, *UNALIGNED, *THUMB_2, *NOT_ON_QEMU]


def probes_source():
    """Firmware that writes a letter for each probe, F if it faulted and k if not, and prints them.

    The handler resumes at the address in r6.
    """
    probes = "".join(
        f"""
        function probe{n}
            ldr r0, ={RAM + 0x800}; adds r1, r0, #1; ldr r6, =9f; movs r5, #'k'
            {for_the_m4(probe)}
        9:  strb r5, [r7]; adds r7, #1; b 8f; .ltorg; .balign 4; 8:"""
        for n, probe in enumerate(PROBES)
    )
    return f"""
        .word _stack_top, reset, 0, hard_fault
        function hard_fault
            movs r5, #'F'; str r6, [sp, #24]; bx lr
        function reset
            ldr r7, ={RAM}; b probe0
        {probes}
            movs r0, #0; strb r0, [r7]
            movs r0, #4; ldr r1, ={RAM}; bkpt 0xab
            movs r0, #0x18; ldr r1, =0x20026; bkpt 0xab"""


def test_the_same_instructions_fault_as_on_qemu(tmp_path):
    expected = "k" * len(ALLOWED) + "F" * (len(PROBES) - len(ALLOWED))
    theirs = semihosted(assemble(tmp_path, probes_source(), 0), "microbit")
    differing = {probe for probe, a, b in zip(PROBES, theirs, expected, strict=True) if a != b}
    assert differing <= set(NOT_ON_QEMU)
    with Machine("stm32f051", assemble(tmp_path, probes_source()), take_faults=True) as machine:
        with pytest.raises(SimFault, match="breakpoint"):
            machine.run(100_000)
        assert machine.read(RAM, len(PROBES)).decode() == expected


def test_faults_are_named(tmp_path):
    text = f"function wide; {for_the_m4('clz r0, r0')}; function odd; ldr r0, [r0]; bx lr"
    with Machine("stm32f051", assemble(tmp_path, text)) as machine:
        for name, address, kind in [
            ("wide", 0, Fault.UNDEFINED),
            ("odd", RAM + 2, Fault.UNALIGNED),
            ("odd", RAM + 0x2000, Fault.BUS),
            ("odd", 0xE0001004, Fault.BUS),  # no cycle counter
            ("odd", 0x50060808, Fault.BUS),  # no generator
        ]:
            with pytest.raises(SimFault) as caught:
                machine.call(name, address)
            assert caught.value.kind is kind


def random_halfwords(rng):
    """One ARMv6-M instruction, with what must come before it. SP points into the data."""
    while True:
        code = rng.randrange(0xE000)
        rm, rdn = code >> 3 & 15, code & 7 | code >> 4 & 8
        if code < 0x4400 or code >> 11 in (0x12, 0x13, 0x14, 0x15) or code >> 8 == 0xB2:
            return [code]
        if code >> 8 == 0xBA and code >> 6 & 3 != 2:
            return [code]
        if code >> 8 in (0x44, 0x45, 0x46) and not {rm, rdn} & {13, 15} and code & 0xC0:
            return [code]
        base, index = code >> 3 & 7, code >> 6 & 7
        if 0x6000 <= code < 0x9000:
            return [0xA800 | base << 8, code]
        if code >> 12 == 5 and base != index:
            return [0xA800 | base << 8, 0x2000 | index << 8 | 4 * rng.randrange(64), code]
        listed = code >> (code >> 8 & 7) & 1
        if code >> 12 == 0xC and code & 0xFF and (code & 0x800 or not listed):
            return [0xA800 | code & 0x700, code]
        if code >> 9 == 0x5A and code & 0xFF:  # a push, and a pop of as many
            others = sum(1 << n for n in rng.sample(range(8), (code & 0xFF).bit_count()))
            return [code & 0xFEFF, 0xBC00 | others]
        if 0xD000 <= code < 0xDE00:  # over one ADDS
            return [code & 0xFF00, 0x3001]


def test_random_programs_as_on_unicorn(tmp_path):
    rng = random.Random(0)
    programs = [[h for _ in range(8) for h in random_halfwords(rng)] for _ in range(1500)]
    bodies = [[f".hword {str(program)[1:-1]}"] for program in programs]
    text = "\n".join(f"begin{n}: {body}; end{n}: wfi" for n, (body,) in enumerate(bodies))
    with Machine("stm32f051", assemble(tmp_path, text)) as machine:
        oracle = Oracle(machine, "M0", RAM + 0x1000)
        for n, body in enumerate(bodies):
            state = sequences.start_state(rng, oracle.data)
            state[-2] = 0  # it has no GE flags
            oracle.require_same(n, body, state, rng.randbytes(sequences.DATA_BYTES))


def test_the_whole_exchange_as_on_qemu(tmp_path, catalog, workshop, kem):
    target, item = Target(PLATFORMS["stm32f0discovery"]), catalog.one("newhope-usenix/m0")
    device = kem(str(item), platform=target.platform.name)  # this builds the common archives
    compiler = Compiler(target)
    common = [
        compiler.graph.folder / a for a in (compiler.hashing_archive, compiler.common_archive)
    ]
    archives = [workshop.get(Order(target, item, App("archive"))), *common, *common]
    includes = [f"-I{folder}" for folder in (item.folder, *ROOT.glob("common/*/"))]
    includes += [f"-D{name}={value}" for name, value in item.parts.defines]
    image = link(tmp_path, 0x100, "-Wl,--section-start=.vectors=0,-e,start,-u,vectors", *includes,
                 HERE / "microbit.c", *archives)  # fmt: skip

    coins = bytes(range(96))
    pk, sk = device.keypair(coins[:64])
    ct, ss = device.enc(pk, coins[64:])
    assert semihosted(image, "microbit") == (pk + sk + ct + ss + device.dec(ct, sk)).hex()
