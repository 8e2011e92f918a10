"""Print the kernels that go through a polynomial once. Arguments: K, the core, and then any
feature that they may not use, as in `no-fpu`.

tuned/kernels.h says what each one does. Its ranges are in its docstring here, and are printed above
its code. A test of a bound is a saturating addition, which leaves its verdict in the sticky Q flag.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from inspect import cleandoc

from fields import Fields, Place, Slim, Words, pointers

from mupq.gen.ir import Block, Value, constant, op
from mupq.gen.ntt import centred, plantard
from mupq.gen.routine import Pointer, Routine
from mupq.gen.text import print_functions
from mupq.model.cores import CORES

N, Q = 256, 8380417
K, CORE = int(sys.argv[1]), CORES[sys.argv[2]]
CORE = replace(CORE, features=CORE.features - {word.removeprefix("no-") for word in sys.argv[3:]})
ETA, BETA = {4: (2, 78), 6: (4, 196), 8: (2, 120)}[K]
Z_BITS, W1_BITS, W1_VALUES = (18, 6, 44) if K == 4 else (20, 4, 16)
S_BITS = 2 + ETA // 2
GAMMA1, GAMMA2 = 2 ** (Z_BITS - 1), (Q - 1) // (2 * W1_VALUES)


@dataclass
class Kernel:
    """One pass of a loop over `count` coefficients. `numbers` arguments follow the pointers."""

    places: Sequence[Place]
    count: int
    numbers: int = 0
    tests: bool = False

    def __post_init__(self) -> None:
        self.block = Block()

    def __iter__(self) -> Iterator[int]:
        return iter(range(self.count))

    def saturate(self, mnemonic: str, x: Value, y: Value) -> None:
        self.block.goals.append(op(mnemonic, x, y))
        self.tests = True

    def lines(self, name: str) -> Iterator[str]:
        moving = list(pointers(self.places, self.count))
        first = 1 + max(pointer.argument for pointer in moving)
        routine = Routine(name, first + self.numbers, core=CORE)
        routine.lines += ["mov.w   r4, #0", "msr     APSR_nzcvq, r4"] * self.tests
        moving += [Pointer(first + i, 0) for i in range(self.numbers)]
        routine.loop(f"{self.count} coefficients", self.block, moving, N // self.count)
        routine.lines += ["mrs     r0, APSR", "ubfx    r0, r0, #27, #1"] * self.tests
        return iter(routine)


def fraction(x: Value, factor: int, offset: Fraction) -> Value:
    """The fractional part of (factor x + offset) / q, as a word, to within 1 + |x| / 2^33."""
    scaled = round(Fraction(factor << 64, Q))
    low = centred(scaled, 2**32)
    start = constant(round(offset * 2**32 / Q))
    return op("smmla", x, constant(low), op("mla", x, constant((scaled - low) >> 32), start))


def high_bits(x: Value) -> Value:
    """HighBits is m x / q rounded, modulo m, which needs no reduction of x and no special case."""
    if W1_VALUES == 16:
        scaled = op("smmla", x, constant(round(Fraction(2**53, Q))), constant(2**16))
        return op("ubfx", scaled, "#17", "#4")
    turn = fraction(x, 1, Fraction(Q, 2 * W1_VALUES))
    return op("umull", turn, constant(W1_VALUES), writes=2).results[1]


def product(a: Value, b: Value) -> Value:
    low, high = op("smull", a, b, writes=2).results
    multiple = op("mul", low, constant(-pow(Q, -1, 2**32)))
    return op("smlal", low, high, multiple, constant(Q), writes=2, tied=2).results[1]


def less_digit(x: Value, p: Value) -> Value:
    """The `digit` is in r2 and r3."""
    return op("smmlsr", op("mul", p, "r2"), "r3", x)


def multiply(r: Words, a: Words, b: Words | Slim) -> Kernel:
    k = Kernel([r, b] if r is a else [r, a, b], 16)
    for i in k:
        r.store(k.block, i, product(a.load(k.block, i), b.load(k.block, i)))
    return k


def slim_store(r: Slim, a: Words) -> Kernel:
    k = Kernel([r, a], 8)
    for i in k:
        x = a.load(k.block, i)
        quotient = op("smmulr", x, constant(plantard(1, Q)))
        r.store(k.block, i, op("mls", quotient, constant(Q), x))
    return k


def slim_load(r: Words, a: Slim) -> Kernel:
    k = Kernel([r, a], 8)
    for i in k:
        r.store(k.block, i, a.load(k.block, i))
    return k


def reaches(a: Words) -> Kernel:
    k = Kernel([a], 16, numbers=1)
    up = op("rsb.w", "r1", "#0x80000000")
    down = op("add.w", up, "#1")
    for i in k:
        k.saturate("qadd", a.load(k.block, i), up)
        k.saturate("qsub", a.load(k.block, i), down)
    return k


def unpack(r: Words, packed: Fields, top: int) -> Kernel:
    k = Kernel([r, packed], 16 if packed.bits == 10 else 32)
    for i in k:
        r.store(k.block, i, packed.load(k.block, i, f"#{top}" * bool(top)))
    return k


def append_secret(r: Words, packed: Fields) -> Kernel:
    k = Kernel([r, packed], 32 if S_BITS == 3 else 16, numbers=1)
    for i in k:
        secret = packed.load(k.block, i, f"#{ETA}")
        r.store(k.block, i, op("mla", r.load(k.block, i), "r2", secret))
    return k


def pack_t(t1: Fields, t0: Fields, t: Words) -> Kernel:
    k = Kernel([t1, t0, t], 32)
    high, low = t1.writer(k.block), t0.writer(k.block, invert=True)
    for i in k:
        x = t.load(k.block, i)
        # The low 13 bits of t + 4095 are the complement of 4096 - t0.
        raised = op("addw", x + op("and.w", constant(Q), x, "asr #31"), "#4095")
        high.put(raised >> 13)
        low.put(raised)
    return k


def pack_high(out: Fields, w: Words) -> Kernel:
    k = Kernel([out, w], 32)
    writer = out.writer(k.block)
    for i in k:
        writer.put(high_bits(w.load(k.block, i)))
    return k


def subtract_and_test(w: Words | Slim, p: Words) -> Kernel:
    """LowBits fails just where m (w + gamma2) is between -m (beta + 1) and m beta, modulo q."""
    k = Kernel([w, p], 16, numbers=2)
    offset = W1_VALUES * (GAMMA2 - BETA) + Fraction(Q - 1, 2)
    width = constant(round(Fraction((W1_VALUES * (2 * BETA + 1) + 1) << 32, Q)))
    for i in k:
        x = less_digit(w.load(k.block, i), p.load(k.block, i))
        w.store(k.block, i, x)
        k.saturate("qadd", fraction(x, W1_VALUES, offset), width)
    return k


def respond_and_test(z: Fields, p: Words) -> Kernel:
    """A field is gamma1 - z, so z fails just where it is within beta of a multiple of 2 gamma1."""
    k = Kernel([z, p], 16, numbers=2)
    writer, spare = z.writer(k.block), 32 - Z_BITS
    offset, width = constant(2**31 - (BETA + 1 << spare)), constant(2 * BETA + 1 << spare)
    for i in k:
        field = less_digit(z.load(k.block, i), p.load(k.block, i))
        k.saturate("qadd", op("add.w", offset, field, f"lsl #{spare}"), width)
        writer.put(field)
    return k


def make_hints(bits: Fields, ct0: Words, r: Words | Slim) -> Kernel:
    k = Kernel([ct0, r, bits], 8)
    byte = constant(0)
    for i in reversed(range(k.count)):
        x = r.load(k.block, i)
        k.block.op("cmp.w", high_bits(x) - high_bits(x + ct0.load(k.block, i)), "#1", writes=0)
        byte = k.block.op("adc.w", byte, byte)
    k.block.store("r0", 0, byte, "b")
    return k


def function(name: str, make: Callable[..., Kernel], *arguments: object) -> Iterator[str]:
    yield from (f"// {line}" for line in cleandoc(make.__doc__ or "").splitlines())
    yield from make(*arguments).lines(name)


if __name__ == "__main__":
    first, second, third = map(Words, range(3))
    print_functions(
        function("poly_multiply", multiply, first, second, third),
        function("poly_multiply_slim", multiply, first, first, Slim(1)),
        function("slim_store", slim_store, Slim(0), second),
        function("slim_load", slim_load, first, Slim(1, high=2)),
        function("poly_reaches", reaches, first),
        function("unpack_z", unpack, first, Fields(1, Z_BITS), GAMMA1),
        function("unpack_t0", unpack, first, Fields(1, 13), 4096),
        function("unpack_t1", unpack, first, Fields(1, 10), 0),
        function("unpack_secret", unpack, first, Fields(1, S_BITS), ETA),
        function("append_secret", append_secret, first, Fields(1, S_BITS)),
        function("pack_t", pack_t, Fields(0, 10), Fields(1, 13), third),
        function("pack_high", pack_high, Fields(0, W1_BITS), second),
        function("subtract_and_test", subtract_and_test, first, second),
        function("subtract_and_test_slim", subtract_and_test, Slim(0), second),
        function("respond_and_test", respond_and_test, Fields(0, Z_BITS), second),
        function("make_hints", make_hints, Fields(0, 1), second, third),
        function("make_hints_slim", make_hints, Fields(0, 1), second, Slim(2)),
    )
