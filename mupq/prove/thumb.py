"""What each instruction does to unknowns. One that is not here leaves a proof undecided."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from mupq.prove.forms import Kind, Value
from mupq.prove.ranges import settled
from mupq.prove.terms import floor, gather, is_zero, less, mod, rejoined, select, signed
from mupq.prove.verdicts import Undecided
from mupq.prove.words import (
    WORD,
    Word,
    bits,
    bits_from,
    half,
    halves,
    invert,
    logic,
    loose,
    s16,
    s32,
    shift,
    u32,
)
from mupq.sim.decoder import ASR, LSL, ROR, RRX, ZERO, Instruction
from mupq.sim.shared import LR, PC

if TYPE_CHECKING:
    from mupq.prove.core import Core

Action = Callable[["Core", Instruction], None]
Formula = Callable[[list[Word], Instruction], Word]

# Data processing. A flag is kept as a function, since few are ever read.


def _result(core: "Core", i: Instruction, x: Word) -> None:
    core.r[i.rd] = x
    if i.sets_flags:
        core.flags["N"] = lambda: bits(x, 31, 1)
        core.flags["Z"] = lambda: is_zero(u32(x))


def _shifted_out(x: Word, kind: int, amount: int) -> Value:
    if amount > 32 and kind not in (ASR, ROR):
        return 0
    last = 32 - amount if kind == LSL else min(amount, 32) - 1 if kind == ASR else (amount - 1) % 32
    return bits(x, last, 1)


def _operand(core: "Core", i: Instruction) -> Word:
    if i.op.endswith("_REG"):
        return core.r[i.rm]
    if not i.op.endswith("_SHIFTED"):
        return i.imm
    if i.shift == RRX:
        return rejoined(bits(core.r[i.rm], 1, 31) + (core.flags["C"]() << 31))
    return shift(core.r[i.rm], i.shift, i.amount)


def _logical(kind: Kind, inverts: bool, core: "Core", i: Instruction) -> None:
    b, m = _operand(core, i), core.r[i.rm]
    if i.sets_flags and i.op.endswith("_SHIFTED"):
        core.flags["C"] = partial(_shifted_out, m, i.shift, 1 if i.shift == RRX else i.amount)
    elif i.sets_flags and i.shift == ROR:
        core.flags["C"] = lambda: i.imm >> 31
    b = invert(b) if inverts else b
    _result(core, i, b if i.rn == ZERO and kind is Kind.OR else logic(kind, core.r[i.rn], b))


def _additive(name: str, core: "Core", i: Instruction) -> None:
    a, b = core.r[i.rn], _operand(core, i)
    if name == "RSB":
        a, b = b, a
    sign = 1 if name in ("ADD", "ADC") else -1
    extra = core.flags["C"]() - (sign < 0) if name in ("ADC", "SBC") else 0

    def total(read: Callable[[Word], Value]) -> Value:
        return read(a) + read(b) + extra if sign > 0 else read(a) - read(b) + extra

    if i.sets_flags:
        core.flags["C"] = lambda: floor(total(u32), WORD) + (sign < 0)
        core.flags["V"] = lambda: mod(floor(total(s32) + WORD // 2, WORD), 2)
    _result(core, i, settled(total(loose)))
    if i.sets_flags and name in ("SUB", "RSB"):
        core.compared = core.flags["Z"], core.flags["C"], a, b


def _shift_by_register(core: "Core", i: Instruction) -> None:
    x, amount = core.r[i.rn], core.known(bits(core.r[i.rm], 0, 8), "the length of a shift")
    if i.sets_flags and amount:
        core.flags["C"] = partial(_shifted_out, x, i.shift, amount)
    _result(core, i, shift(x, i.shift, amount % 32 if i.shift == ROR else min(amount, 32)))


def _insert(r: list[Word], i: Instruction) -> Word:
    width, top = i.imm.bit_count(), i.imm.bit_length()
    above = bits_from(r[i.rn], top) << top if top < 32 else 0
    return rejoined(bits(r[i.rn], 0, i.amount) + (bits(r[i.rm], 0, width) << i.amount)) + above


def _extend(width: int, is_signed: bool, x: Word, position: int) -> Value:
    if position + width > 32:
        x, position = shift(x, ROR, position), 0
    low = half(x, 0) if position == 0 and width <= 16 else bits_from(x, position)
    return signed(low, width) if is_signed else mod(low, 1 << width)


def _extract(is_signed: bool, r: list[Word], i: Instruction) -> Word:
    return _extend(32 - i.amount, is_signed, r[i.rn], i.amount - i.shift)


def _extend_add(width: int, is_signed: bool, r: list[Word], i: Instruction) -> Word:
    return loose(r[i.rn]) + _extend(width, is_signed, r[i.rm], i.amount)


def _extend_add_halves(is_signed: bool, r: list[Word], i: Instruction) -> Word:
    low, high = (_extend(8, is_signed, r[i.rm], (i.amount + at) % 32) for at in (0, 16))
    return halves(half(r[i.rn], 0) + low, half(r[i.rn], 1) + high)


def _pack_top_bottom(r: list[Word], i: Instruction) -> Word:
    m = r[i.rm]
    low = bits_from(m, i.amount) if i.amount <= 16 else half(shift(m, ASR, i.amount), 0)
    return halves(low, half(r[i.rn], 1))


def _reorder(flip: int, r: list[Word], i: Instruction) -> Word:
    return gather(u32(r[i.rm]), [position ^ flip for position in range(32)])


def _clamp(x: Value, width: int, is_signed: bool) -> Value:
    top = (1 << width - is_signed) - 1
    bottom = -top - 1 if is_signed else 0
    return select(less(top, x), top, select(less(x, bottom), bottom, x))


def _outside(x: Value, width: int, is_signed: bool) -> Value:
    bottom = -(1 << width - 1) if is_signed else 0
    return less(bottom + (1 << width) - 1, x) | less(x, bottom)


def _saturated(core: "Core", x: Value, width: int = 32, is_signed: bool = True) -> Value:
    core.may_saturate(lambda: _outside(x, width, is_signed))
    return _clamp(x, width, is_signed)


def _saturate(core: "Core", i: Instruction) -> None:
    x = s32(shift(core.r[i.rm], i.shift, i.amount))
    core.r[i.rd] = _saturated(core, x, i.imm, i.op == "SSAT")


def _saturating_add(core: "Core", i: Instruction) -> None:
    term = s32(core.r[i.rn])
    term = _saturated(core, term * 2) if i.variant else term
    core.r[i.rd] = _saturated(core, s32(core.r[i.rm]) + term * (1 if i.op == "QADD" else -1))


_STATUS = {"N": 31, "Z": 30, "C": 29, "V": 28, "Q": 27, **{f"GE{n}": 16 + n for n in range(4)}}


def _status_register(core: "Core", i: Instruction) -> None:
    if i.imm:
        raise Undecided("the prover models no special register but APSR")
    if i.op == "MRS":
        core.r[i.rd] = sum(core.flags[name]() << at for name, at in _STATUS.items())
        return
    for name, at in _STATUS.items():
        if i.variant & (1 if at < 27 else 2):
            core.flags[name] = partial(bits, core.r[i.rn], at, 1)
    core.watches_q |= bool(i.variant & 2)


def _parallel(core: "Core", i: Instruction) -> None:
    """`variant` is the pattern of lanes, and `shift` the arithmetic, as they are encoded."""
    a, b = core.r[i.rn], core.r[i.rm]
    width, exchanges = 16 if i.variant & 3 else 8, i.variant >> 1 & 1
    is_signed, mode = not i.shift & 4, i.shift & 3
    lanes = range(32 // width)

    def subtracts(lane: int) -> bool:
        return bool(i.variant >> 2) != bool(exchanges and lane == 0)

    def combine(read: Callable[[Word, int], Value], lane: int) -> Value:
        x, y = read(a, lane), read(b, lane ^ exchanges)
        return x - y if subtracts(lane) else x + y

    def exact(lane: int) -> Value:
        return combine(lambda x, n: _extend(width, is_signed, x, n * width), lane)

    def at_least(byte: int) -> Value:
        lane = byte * 8 // width
        return 1 - less(exact(lane), 0 if is_signed or subtracts(lane) else 1 << width)

    if mode == 0:
        core.flags.update({f"GE{byte}": partial(at_least, byte) for byte in range(4)})
        results = [combine(half, n) if width == 16 else exact(n) for n in lanes]
    else:
        results = [
            _clamp(exact(n), width, is_signed) if mode == 1 else exact(n) >> 1 for n in lanes
        ]
    if width == 8:
        results = [mod(results[n], 256) + (results[n + 1] << 8) for n in (0, 2)]
    core.r[i.rd] = halves(*map(settled, results))


def _select_bytes(core: "Core", i: Instruction) -> None:
    n, m = core.r[i.rn], core.r[i.rm]
    picked = [
        select(core.flags[f"GE{at}"](), bits(n, 8 * at, 8), bits(m, 8 * at, 8)) for at in range(4)
    ]
    core.r[i.rd] = halves(picked[0] + (picked[1] << 8), picked[2] + (picked[3] << 8))


# Multiplication


def _halves_product(r: list[Word], i: Instruction) -> Value:
    return s16(r[i.rn], i.variant & 2) * s16(r[i.rm], i.variant & 1)


def _dual(sign: int, r: list[Word], i: Instruction) -> Value:
    swap = i.variant & 1
    return s16(r[i.rn], 0) * s16(r[i.rm], swap) + s16(r[i.rn], 1) * s16(r[i.rm], 1 - swap) * sign


def _signed_product(r: list[Word], i: Instruction) -> Value:
    return s32(r[i.rn]) * s32(r[i.rm])


def _unsigned_product(r: list[Word], i: Instruction) -> Value:
    return u32(r[i.rn]) * u32(r[i.rm])


def _top_word(sign: int, r: list[Word], i: Instruction) -> Value:
    return floor(_signed_product(r, i) * sign + (i.variant << 31), WORD)


Product = Callable[[list[Word], Instruction], Value]


def _accumulate(product: Product, core: "Core", i: Instruction) -> None:
    addend, term = core.r[i.ra], product(core.r, i)
    if i.op in ("SMLAXY", "SMLAW", "SMLAD", "SMLSD"):
        core.may_saturate(lambda: _outside(s32(addend) + term, 32, True))
    _result(core, i, settled(loose(addend) + term))


def _accumulate_long(product: Product, core: "Core", i: Instruction) -> None:
    r = core.r
    if i.op == "UMAAL":
        total = product(r, i) + u32(r[i.ra]) + u32(r[i.rb])
    else:
        low, high = loose(r[i.ra]), loose(r[i.rb])
        # If the two words are still those of one earlier sum, the low one stands for all of it.
        added = high - floor(low, WORD)
        total = product(r, i) + (
            low + added * WORD if isinstance(added, int) else u32(low) + high * WORD
        )
    r[i.rd], r[i.rd2] = total, floor(total, WORD)


def _divide(core: "Core", i: Instruction) -> None:
    read = s32 if i.op == "SDIV" else u32
    a, b = read(core.r[i.rn]), core.known(read(core.r[i.rm]), "a divisor")
    if not b:
        raise Undecided("divides by zero")
    if i.op == "UDIV":
        core.r[i.rd] = floor(a, b)
        return
    a = core.known(a, "a signed dividend")
    core.r[i.rd] = abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1)


# Memory and branches


def _listed(i: Instruction) -> list[int]:
    return [n for n in range(i.registers.bit_length()) if i.registers >> n & 1]


def _load(core: "Core", i: Instruction) -> None:
    targets = _listed(i) or ([i.rd, i.rd2] if i.op == "LDRD" else [i.rd])
    size = min(i.length, 4)
    region, offset = core.access(i, writing=False)
    loaded = [core.memory.load(region, offset + 4 * n, size) for n in range(len(targets))]
    for target, x in zip(targets, loaded, strict=True):
        if target == PC:
            core.exchange(x)
        else:
            core.r[target] = x if size == 4 else _extend(8 * size, "LDRS" in i.op, x, 0)


def _store(core: "Core", i: Instruction) -> None:
    values = [core.r[n] for n in _listed(i) or ([i.ra, i.rb] if i.op == "STRD" else [i.ra])]
    region, offset = core.access(i, writing=True)
    assert region
    for n, x in enumerate(values):
        region.store(offset + 4 * n, min(i.length, 4), x, core.address)


def _branch(core: "Core", i: Instruction) -> None:
    target = core.known(u32(core.r[i.rm]), "a branch")
    core.r[i.rd] = core.pc | 1
    if i.rd == LR:
        core.link()
    if i.op == "BX":
        core.exchange(target)
    else:
        core.pc = (i.imm + target) % WORD & ~1


def _branch_on_zero(core: "Core", i: Instruction) -> None:
    if core.decide(is_zero(u32(core.r[i.rn])), "a branch") == (i.op == "CBZ"):
        core.pc = i.imm


def _table_branch(core: "Core", i: Instruction) -> None:
    entry = core.memory.load(*core.access(i, writing=False), i.length)
    core.pc += 2 * core.known(bits(entry, 0, 8 * i.length), "a branch")


def _move_pair(core: "Core", i: Instruction) -> None:
    core.r[i.rd], core.r[i.rd2] = core.r[i.rn], core.r[i.rm]


def _assign(formula: Formula, core: "Core", i: Instruction) -> None:
    core.r[i.rd] = formula(core.r, i)


_FORMULAS: dict[str, Formula] = {
    "BFI": _insert,
    "MOVT": lambda r, i: halves(half(r[i.rn], 0), i.imm >> 16),
    "UBFX": partial(_extract, False),
    "SBFX": partial(_extract, True),
    "PKHBT": lambda r, i: halves(half(r[i.rn], 0), half(shift(r[i.rm], LSL, i.amount), 1)),
    "PKHTB": _pack_top_bottom,
    "UXTAB": partial(_extend_add, 8, False),
    "UXTAH": partial(_extend_add, 16, False),
    "SXTAB": partial(_extend_add, 8, True),
    "SXTAH": partial(_extend_add, 16, True),
    "UXTAB16": partial(_extend_add_halves, False),
    "SXTAB16": partial(_extend_add_halves, True),
    "REV": partial(_reorder, 24),
    "REV16": partial(_reorder, 8),
    "CLZ": lambda r, i: sum(less(u32(r[i.rm]), 1 << n) for n in range(32)),
    "RBIT": partial(_reorder, 31),
}
_PRODUCTS: dict[str, Product] = {
    "MLA": lambda r, i: loose(r[i.rn]) * loose(r[i.rm]),
    "MLS": lambda r, i: -(loose(r[i.rn]) * loose(r[i.rm])),
    "SMLAXY": _halves_product,
    "SMLAW": lambda r, i: floor(s32(r[i.rn]) * s16(r[i.rm], i.variant), 1 << 16),
    "SMLAD": partial(_dual, 1),
    "SMLSD": partial(_dual, -1),
    "SMMLA": partial(_top_word, 1),
    "SMMLS": partial(_top_word, -1),
}
_LONG_PRODUCTS: dict[str, Product] = {
    "UMLAL": _unsigned_product,
    "UMAAL": _unsigned_product,
    "SMLAL": _signed_product,
    "SMLALXY": _halves_product,
    "SMLALD": partial(_dual, 1),
    "SMLSLD": partial(_dual, -1),
}
_DATA: dict[str, Action] = {
    "AND": partial(_logical, Kind.AND, False),
    "BIC": partial(_logical, Kind.AND, True),
    "ORR": partial(_logical, Kind.OR, False),
    "ORN": partial(_logical, Kind.OR, True),
    "EOR": partial(_logical, Kind.XOR, False),
    **{name: partial(_additive, name) for name in ("ADD", "ADC", "SUB", "SBC", "RSB")},
}
ON_REGISTERS: dict[str, Action] = {
    **{name + form: act for name, act in _DATA.items() for form in ("", "_REG", "_SHIFTED")},
    **{name: partial(_assign, formula) for name, formula in _FORMULAS.items()},
    **{name: partial(_accumulate, product) for name, product in _PRODUCTS.items()},
    **{name: partial(_accumulate_long, product) for name, product in _LONG_PRODUCTS.items()},
    **dict.fromkeys(("SADD16", "SSUB16", "UADD16", "USUB16", "PARALLEL"), _parallel),
    **dict.fromkeys(("UDIV", "SDIV"), _divide),
    **dict.fromkeys(("NOP", "IT"), lambda core, i: None),
    **dict.fromkeys(("SSAT", "USAT"), _saturate),
    **dict.fromkeys(("QADD", "QSUB"), _saturating_add),
    "SHIFT": _shift_by_register,
    "SEL": _select_bytes,
    "MOV_PAIR": _move_pair,
}
"""These may run under a condition that depends on the data."""
ACTIONS: dict[str, Action] = {
    **ON_REGISTERS,
    **dict.fromkeys(("LDR", "LDRH", "LDRSH", "LDRB", "LDRSB", "LDRD", "LDM", "VLDR"), _load),
    **dict.fromkeys(("STR", "STRH", "STRB", "STRD", "STM", "VSTR"), _store),
    **dict.fromkeys(("B", "BX", "ADD_PC"), _branch),
    **dict.fromkeys(("CBZ", "CBNZ"), _branch_on_zero),
    **dict.fromkeys(("MRS", "MSR"), _status_register),
    "LDR_PC": lambda core, i: _load(core, i._replace(rd=PC)),
    "TABLE_BRANCH": _table_branch,
}
