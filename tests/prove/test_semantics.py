"""The prover against the simulator. Random code runs on unknowns of many shapes; all that it
then says of its results must hold for the numbers that the simulator ran on."""

import random
from math import prod

import pytest

from mupq.prove import forms, thumb
from mupq.prove.bits import Bits
from mupq.prove.core import Code, Core
from mupq.prove.evaluate import value_of
from mupq.prove.forms import cone, span, unknown
from mupq.prove.memory import Region
from mupq.prove.ranges import tight
from mupq.prove.residues import Residues
from mupq.prove.terms import possible_ones
from mupq.prove.verdicts import Undecided
from mupq.prove.words import halves, u32
from mupq.sim import decoder
from mupq.sim.shared import PC, SP
from tests.sim import bare
from tests.sim.sequences import CLASSES, DATA, DATA_BYTES, run_on, sequences, source, start_state

FLAGS = ("N", "Z", "C", "V", "Q")
CHAINS = [  # on few registers, so that results feed each other, and with the idioms of reductions
    "(add|sub|rsb|and|orr|eor|bic)(|s) r{0:2}, r{0:2}, (r{0:2}|r{0:2}, {shift}|{const})",
    "(bfi|ubfx|sbfx) r{0:2}, r{0:2}, {field}",
    "(pkhbt r{0:2}, r{0:2}, r{0:2}, lsl #16|pkhtb r{0:2}, r{0:2}, r{0:2}, asr #16)",
    "(sadd16|ssub16|smulbb|smultb|mul) r{0:2}, r{0:2}, r{0:2}",
    "eor r{0:2}, r{0:2}, #0x8000",
    "set r3, 1290167; movw r4, #3329; smmul(|r) r5, r0, r3; mls r0, r5, r4, r0",
    "movw r4, #3329; sub r0, r4; and r5, r4, r0, asr #31; add r0, r5",
    "set r3, 0x0cff0d01; smulbt r5, r0, r3; smlabb r0, r5, r3, r0; asr r0, #16",
    "set r3, 1290167*{1:1600}; movw r4, #3329; movw r6, #{20000:40000}; smulwb r5, r3, r0; "
    "smlabb r0, r5, r4, r6; asr r0, #16",
    "smull r0, r1, r0, r2; smlal r0, r1, r2, r2",
]
TEMPLATES = {
    **{
        n: t for n, t in CLASSES.items() if n not in ("exclusive", "fp_arithmetic", "fp_conversion")
    },
    "chains": [*CHAINS, "set r12, {any}; cmp r{0:2}, r{0:2}; {it}"],
}


class Inputs:
    """Makes unknowns that stand for given numbers."""

    def __init__(self, rng):
        self.rng, self.values = rng, {}

    def around(self, value, lo, hi, raw=False):
        reach = 1 << self.rng.choice([0, 1, 4, 12, 16, 40])
        lo = max(lo, value - self.rng.randrange(reach + 1))
        hi = min(hi, value + self.rng.randrange(reach + 1))
        self.values[len(self.values)] = value
        return unknown(len(self.values) - 1, lo, hi, raw)

    def signed(self, value, bits):
        half = 1 << bits - 1
        return self.around((value + half) % (2 * half) - half, -half, half - 1)

    def word(self, value):
        shape, cut = self.rng.randrange(6), self.rng.randrange(1, 32)
        if shape < 2:
            return self.around(value, 0, 2**32 - 1, raw=shape)
        if shape == 2:
            return halves(self.signed(value, 16), self.signed(value >> 16, 16))
        if shape == 3:
            low = self.around(value % 2**cut, 0, 2**cut - 1)
            return low + (self.signed(value >> cut, 32 - cut) << cut)
        return self.signed(value, 32) if shape == 4 else value

    def value(self, x):
        return value_of(x, lambda atom: self.values[atom.detail])


class FlatCore(Core):
    """With the fixed addresses that the sequences use."""

    def reach(self, pointer, size, align, writing, pushed=0):
        address = self.known(u32(pointer), "an address")
        return (self.data, address - DATA) if address >= bare.RAM else (None, address)

    def _move_stack(self):
        pass


def check_claims(inputs, x):
    """Intervals, bits and residues."""
    value = inputs.value(x)
    atoms = {atom.serial: (atom, inputs.value(atom.term)) for atom in cone([x])}
    assert all(atom.lo <= own <= atom.hi for atom, own in atoms.values())
    for y in [x, *(y for atom, _ in atoms.values() for y in atom.args)]:
        assert span(y)[0] <= tight(y)[0] <= inputs.value(y) <= tight(y)[1]
    assert not value & ~possible_ones(x)
    residue = Residues(3329).of(x).items()
    named = {atom.serial: atom.term for atom in forms._atoms.values()}
    total = sum(c * prod(inputs.value(named[n]) for n in names) for names, c in residue)
    assert total % 3329 == value % 3329
    bits, position = Bits(), inputs.rng.randrange(32)
    bit = bits.as_term(bits.of(x, 32)[position])
    assert bit is None or inputs.value(bit) == value >> position & 1


def compare(name, seed, count):
    """Returns the operations that were compared."""
    rng, compared = random.Random(f"{name} {seed}"), set()
    bodies = sequences(rng, TEMPLATES[name], count, length=5 if name == "chains" else 2)
    machine = bare.machine(source(bodies))
    machine.call("start_fpu")
    code = Code(machine.image.read, unaligned=True)
    for n, body in enumerate(bodies):
        forms.forget()
        state, memory = start_state(rng), rng.randbytes(DATA_BYTES)
        if name == "chains":
            state[:3] = [rng.randint(-(2**bits), 2**bits) % 2**32 for bits in (12, 14, 24)]
        after, final_memory = run_on(machine, n, state, memory)

        core, inputs, steers = FlatCore(code), Inputs(rng), rng.randrange(3) == 0
        core.r[:48] = [
            x if steers or at == SP else inputs.word(x) for at, x in enumerate(state[:48])
        ]
        flags = dict(zip(FLAGS, state[48:], strict=False))
        flags |= {f"GE{i}": state[decoder.GE] >> i & 1 for i in range(4)}
        for flag, bit in flags.items():
            core.flags[flag] = (lambda x: lambda: x)(bit if steers else inputs.around(bit, 0, 1))
        core.watches_q = True
        core.data = Region("data", 0, DATA_BYTES, 4, True)
        core.data.cells = {at: (byte, 0) for at, byte in enumerate(memory)}
        for at in range(0x600, 0xA00, 4) if name in ("memory", "multiple") else ():
            core.data.store(at, 4, inputs.word(int.from_bytes(memory[at : at + 4], "little")))
        core.pc, start, used = machine.image.symbol(f"begin{n}"), core.r.copy(), set()
        try:
            while core.pc != machine.image.symbol(f"end{n}"):
                used.add(code.at(core.pc, core.itstate).op)
                core.step()
        except Undecided:
            continue
        compared |= used
        for at in (at for at in range(48) if at != PC):
            if core.r[at] is not start[at] or after[at] != state[at]:
                assert inputs.value(u32(core.r[at])) == after[at], (body, at)
                check_claims(inputs, u32(core.r[at]))
        got = {flag: inputs.value(bit()) for flag, bit in core.flags.items()}
        assert [got[flag] for flag in FLAGS] == after[48:53], body
        assert sum(got[f"GE{i}"] << i for i in range(4)) == after[decoder.GE], body
        for at in range(DATA_BYTES):
            if core.data.writers.get(at) or memory[at] != final_memory[at]:
                assert inputs.value(core.data.load(at, 1)) % 256 == final_memory[at], body
    return compared


def test_every_modelled_instruction_agrees():
    compared = [compare(name, 0, 500 if name in ("chains", "data") else 150) for name in TEMPLATES]
    assert set().union(*compared) == set(thumb.ACTIONS)


@pytest.mark.full
@pytest.mark.parametrize("name", TEMPLATES)
def test_at_length(name):
    assert compare(name, 1, 4000)
