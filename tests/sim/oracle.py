"""Unicorn beside a Machine, with no hooks, on the sequences that both hold."""

from unicorn import UC_ARCH_ARM, UC_MODE_MCLASS, UC_MODE_THUMB, Uc
from unicorn import arm_const as arm

from tests.sim.sequences import DATA, DATA_BYTES, run_on

NAMES = [f"R{n}" for n in range(13)] + ["SP", "LR", "PC"] + [f"S{n}" for n in range(32)]
FLAGS = {"N": (31, 1), "Z": (30, 1), "C": (29, 1), "V": (28, 1), "Q": (27, 1), "GE": (16, 15)}
STATE = [*NAMES, *FLAGS, "FPSCR"]
IDS = [getattr(arm, f"UC_ARM_REG_{name}") for name in NAMES]


class Oracle:
    def __init__(self, machine, core, data=DATA):
        self.machine, self.data = machine, data
        # Unicorn's M-class mode would replace the M0 by a later core.
        self.unicorn = Uc(UC_ARCH_ARM, UC_MODE_THUMB | UC_MODE_MCLASS * (core != "M0"))
        self.unicorn.ctl_set_cpu_model(getattr(arm, f"UC_CPU_ARM_CORTEX_{core}"))
        self.unicorn.mem_map(machine.image.symbol("_start") & ~0xFFF, 1 << 20)
        self.unicorn.mem_map(data, DATA_BYTES)
        for segment in machine.image.segments:
            self.unicorn.mem_write(segment.load_address, segment.data)

    def run(self, n, state, memory):
        unicorn = self.unicorn
        unicorn.mem_write(self.data, memory)
        for register, value in zip(IDS, state, strict=False):
            unicorn.reg_write(register, value)
        apsr = sum(value << at for value, (at, _) in zip(state[48:], FLAGS.values(), strict=False))
        unicorn.reg_write(arm.UC_ARM_REG_XPSR_NZCVQG, apsr)
        unicorn.reg_write(arm.UC_ARM_REG_FPSCR, state[-1])
        unicorn.emu_start(self.machine.image.symbol(f"begin{n}") | 1, 0)  # until WFI
        apsr = unicorn.reg_read(arm.UC_ARM_REG_XPSR)
        values = [*map(unicorn.reg_read, IDS), *(apsr >> at & mask for at, mask in FLAGS.values())]
        values.append(unicorn.reg_read(arm.UC_ARM_REG_FPSCR))
        return values, unicorn.mem_read(self.data, DATA_BYTES)

    def require_same(self, n, body, state, memory):
        ours, our_memory = run_on(self.machine, n, state, memory, data=self.data)
        theirs, their_memory = self.run(n, state, memory)
        if any("smlad" in line for line in body) and not ours[STATE.index("Q")]:
            theirs[STATE.index("Q")] = 0  # see test_smlad_overflows_only_in_its_final_sum
        rows = zip(STATE, state, ours, theirs, strict=True)
        wrong = [f"{name}: {was:x} -> {a:x}, not {b:x}" for name, was, a, b in rows if a != b]
        assert not wrong, "\n".join([*body, *wrong, str([f"{x:x}" for x in state])])
        assert our_memory == their_memory, "\n".join(body)
