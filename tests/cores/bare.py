"""Bare assembly on the bare cores. It may hold any instruction that some core has."""

from mupq.sim import Machine
from tests.sim import bare

MEMORY = {"m0plus": (0, bare.RAM), "m3": (0, bare.RAM), "m33": (0x10000000, 0x38000000)}
WIDEST = ".cpu cortex-m33; .fpu fpv5-d16;"


def machine(core, text):
    return Machine(f"cortex-{core}", bare.assemble(WIDEST + text, *MEMORY[core]))


def functions(core, bodies):
    """A machine with each body as the function f<n>."""
    return machine(core, "\n".join(f"function f{n}; {b}; bx lr" for n, b in enumerate(bodies)))
