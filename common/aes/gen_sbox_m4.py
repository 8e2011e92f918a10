"""Print the sliced S-box as a Cortex-M4 macro, or with --retune SEED search for a better order."""

import sys

from circuit import gates

from mupq.gen.allocate import Places, place_block
from mupq.gen.program import Boundary, Operation, Program, Room, Schedule
from mupq.gen.tune import Effort, anneal, respill, store

ROOM = Room(registers=14, stack_slots=0, fp_registers=11)
INPUTS = {f"x{7 - bit}": f"r{bit}" for bit in range(8)}
OUTPUTS = {f"s{7 - bit}": f"r{bit}" for bit in range(8)}

SCHEDULE = """
w6 w0 w4 w5 w1 w7 w16 w13 w2 w3 w8 w10 w18 w11 w14 w9 w12 w21 w22 w15 w17 >>w9 w19 w24 w20 w23 w26
w25 w27 w28 w32 w33 w29 w31 w30 w37 >>w2 w34 w35 w36 w39 w38 >>x7 w40 w44 w41 w42 w43 >>w0 w45 w46
w48 w49 w51 w50 w47 w52 w53 w54 w55 w56 w57 w58 w60 w61 w62 w59 w63 w66 w65 >>w65 w64 w68 w70 w67
w75 w69 w71 w73 w74 w76 w77 w72 w79 w80 w78 w81 w82 w83 <w0 w86 w84 w87 w89 w90 w85 w88 w91 w92 w93
w94 w95 w98 w100 <w9 w97 <x7 w96 w103 <w2 w99 w101 w102 w104 w107 w112 s3 w109 s4 s0 s1 <w65 w105
w106 w108 s7 w111 w113 w110 s6 s2 s5
"""


def program() -> Program:
    mnemonics = {"^": "eor.w", "&": "and.w"}
    operations = {
        gate.out: Operation(mnemonics[gate.operator] + "   {0}, {1}, {2}", (gate.left, gate.right))
        for gate in gates()
    }
    return Program(operations, Boundary(set(INPUTS)), Boundary(set(OUTPUTS)))


def retune(seed: int) -> None:
    circuit = program()
    start = respill(circuit, list(circuit.operations), ROOM.registers)
    cycles, best = anneal(start, ROOM, Effort(2_000_000, seed, temperature=0.15))
    print(f"{cycles:g} cycles")
    if not SCHEDULE.split() or cycles < len(SCHEDULE.split()):
        store(best.words(), sys.modules[__name__], "SCHEDULE")


def main() -> None:
    schedule = Schedule.parse(program(), SCHEDULE.split())
    block = place_block(schedule, ROOM, {}, Places(INPUTS, {}, {}), Places(OUTPUTS, {}, {}))
    print(
        f"// The S-box on r0-r7. Keeps the flags. clobbers: r8-r12, lr, s0-s{ROOM.fp_registers - 1}"
    )
    print(".macro sbox", *block.lines(), ".endm", sep="\n")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--retune"]:
        retune(int(sys.argv[2]))
    else:
        main()
