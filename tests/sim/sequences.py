"""Random instruction sequences of every class, as text for the assembler.

In a template, (a|b) is a choice and {x} an operand from OPERANDS. r12 is kept for addresses.
"""

import re

from tests.sim.bare import RAM

DATA, DATA_BYTES = RAM + 0x2000, 0x1000
CONDITIONS = ["eq", "ne", "cs", "cc", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le"]
CORE = [f"r{n}" for n in range(12)] + ["lr"]
EDGES = [0, 1, 2, 31, 32, 33, 0x7F, 0x80, 0xFF, 0x100, 0x7FFF, 0x8000, 0xFFFF, 0x80008000]
EDGES += [0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0x7FFF7FFF, 0x80808080]
FLOAT_EDGES = [0, 1, 0x007FFFFF, 0x00800000, 0x3F800000, 0x3F000000, 0x4F000000, 0x477FE000]
FLOAT_EDGES += [0x7F7FFFFF, 0x7F800000, 0x7FC00001, 0x7F800001, 0x33800000, 0x38800000]


def word(rng):
    return rng.choice([rng.choice(EDGES), rng.getrandbits(32), rng.getrandbits(32)])


def single(rng):
    near_one = rng.randrange(110, 150) << 23 | rng.getrandbits(23) & -(1 << rng.randrange(23))
    magnitude = rng.choice([rng.choice(FLOAT_EDGES), rng.getrandbits(31), near_one, near_one])
    return magnitude | rng.getrandbits(1) << 31


def constant(rng):
    byte = rng.getrandbits(8)
    return byte * rng.choice([1, 0x00010001, 0x01000100, 0x01010101, 1 << rng.randrange(25)])


def shift(rng):
    amount = rng.randrange(1, 32)
    return rng.choice(
        [f"lsl #{amount}", f"lsr #{amount + 1}", f"asr #{amount + 1}", f"ror #{amount}"] * 3
        + ["rrx", "lsl #0", "lsr #32", "asr #32"]
    )


def bit_field(rng):
    low = rng.randrange(32)
    return f"#{low}, #{rng.randint(1, 32 - low)}"


def register_list(rng, among):
    return "{" + ", ".join(sorted(rng.sample(among, rng.randint(2, 6)), key=CORE.index)) + "}"


def consecutive(rng, letter, count):
    first = rng.randrange(count - 1)
    return f"{{{letter}{first}-{letter}{rng.randint(first + 1, count - 1)}}}"


def if_then(rng):
    first = rng.randrange(14)
    pattern = [0, *(rng.getrandbits(1) for _ in range(rng.randrange(4)))]
    lines = [f"i{''.join('te'[x] for x in pattern)} {CONDITIONS[first]}"]
    for inverse in pattern:
        name, operands = expand(rng, rng.choice(CONDITIONAL)).split(" ", 1)
        lines.append(f"{name}{CONDITIONS[first ^ inverse]} {operands}")
    return "; ".join(lines)


OPERANDS = {
    "r": lambda rng: rng.choice(CORE),
    "l": lambda rng: rng.choice(CORE[:8]),
    "rr": lambda rng: ", ".join(rng.sample(CORE, 2)),
    "s": lambda rng: f"s{rng.randrange(32)}",
    "ss": lambda rng: rng.choice([f"s{n}, s{n + 1}" for n in range(31)]),
    "d": lambda rng: f"d{rng.randrange(16)}",
    "list": lambda rng: register_list(rng, CORE),
    "low_list": lambda rng: register_list(rng, CORE[:7]),
    "fp_list": lambda rng: consecutive(rng, *rng.choice([("s", 32), ("d", 16)])),
    "const": lambda rng: f"#{constant(rng)}",
    "word": word,
    "float": lambda rng: f"#{rng.choice([1, -1]) * rng.randint(16, 31) / 2 ** rng.randrange(8)}",
    "shift": shift,
    "field": bit_field,
    "cond": lambda rng: rng.choice(CONDITIONS),
    "it": if_then,
    "any": lambda rng: DATA + 0x600 + rng.randrange(0x400),
    "aligned": lambda rng: DATA + 0x600 + 4 * rng.randrange(0x100),
}

ARITHMETIC = "(and|bic|orr|orn|eor|add|adc|sub|sbc|rsb)(|s)"
ACCESS = "(ldr|ldrh|ldrsh|ldrb|ldrsb|str|strh|strb)"
# Fixed point converts to the nearest float in every rounding mode, but not on Unicorn.
NEAREST = "vmrs r12, fpscr; bic r12, #0xC00000; vmsr fpscr, r12; "
CONDITIONAL = [
    "(and|eor|adc|sbc|lsl|lsr|asr|ror|orr|bic|mvn|mov|cmp|tst|mul) {l}, {l}",
    "(add|sub|mov|cmp) {l}, #{0:255}",
    "(adds|subs|eors|smulbb|udiv|sadd16) {r}, {r}, {r}",
    "(ldr|str|ldrsh|strb) {r}, [r12, #{0:255}]",
    "vmov {r}, {s}",
]

CLASSES = {
    "data": [
        ARITHMETIC + " {r}, {r}, ({const}|{r}|{r}, {shift})",
        "(tst|teq|cmp|cmn|mov|mvn|movs|mvns) {r}, ({const}|{r}|{r}, {shift})",
        "(addw|subw) {r}, {r}, #{0:4095}",
        "(movw|movt) {r}, #{0:65535}",
        "(lsl|lsr|asr|ror)(|s) {r}, {r}, {r}",
    ],
    "narrow": [
        "(ands|eors|lsls|lsrs|asrs|adcs|sbcs|rors|tst|negs|cmp|cmn|orrs|muls|bics|mvns) {l}, {l}",
        "(adds|subs) {l}, {l}, ({l}|#{0:7})",
        "(adds|subs|movs|cmp) {l}, #{0:255}",
        "(lsls|lsrs|asrs) {l}, {l}, #{1:31}",
        "(add|mov|cmp) {r}, {r}",
        "(sxtb|sxth|uxtb|uxth|rev|rev16|revsh|movs) {l}, {l}",
        "add {l}, sp, #4*{0:255}",
        "(add|mov) {r}, pc",
    ],
    "bits": [
        "(bfi|ubfx|sbfx) {r}, {r}, {field}",
        "bfc {r}, {field}",
        "(rev|rev16|revsh|rbit|clz) {r}, {r}",
        "(s|u)xt(b|h|b16) {r}, {r}, ror #8*{0:3}",
        "(s|u)xta(b|h|b16) {r}, {r}, {r}, ror #8*{0:3}",
        "pkhbt {r}, {r}, {r}, lsl #{0:31}",
        "pkhtb {r}, {r}, {r}, asr #{1:32}",
    ],
    "saturating": [
        "ssat {r}, #{1:32}, {r}, (lsl #{0:31}|asr #{1:31})",
        "usat {r}, #{0:31}, {r}, (lsl #{0:31}|asr #{1:31})",
        "ssat16 {r}, #{1:16}, {r}",
        "usat16 {r}, #{0:15}, {r}",
        "q(|d)(add|sub) {r}, {r}, {r}",
        "mrs {r}, apsr; msr apsr_nzcvq, {r}",
    ],
    "parallel": [
        "(s|q|sh|u|uq|uh)(add16|sub16|asx|sax|add8|sub8) {r}, {r}, {r}",
        "(s|u)(add16|sub16|asx|sax|add8|sub8) {r}, {r}, {r}; sel {r}, {r}, {r}",
        "usad8 {r}, {r}, {r}",
        "usada8 {r}, {r}, {r}, {r}",
    ],
    "multiply": [
        "(mul|sdiv|udiv|smmul|smmulr) {r}, {r}, {r}",
        "(mla|mls|smmla|smmlar|smmls|smmlsr) {r}, {r}, {r}, {r}",
        "smul(b|t|w)(b|t) {r}, {r}, {r}",
        "smla(b|t|w)(b|t) {r}, {r}, {r}, {r}",
        "smu(a|s)d(|x) {r}, {r}, {r}",
        "sml(a|s)d(|x) {r}, {r}, {r}, {r}",
        "(umull|smull|umlal|smlal|umaal) {rr}, {r}, {r}",
        "smlal(b|t)(b|t) {rr}, {r}, {r}",
        "sml(a|s)ld(|x) {rr}, {r}, {r}",
    ],
    "memory": [
        "set r12, {any}; " + ACCESS + " {r}, [r12, #{-255:1023}]",
        "set r12, {any}; " + ACCESS + " {r}, [r12(, #{-255:255}]!|], #{-255:255})",
        "set r12, {any}; and r3, {r}, #63; " + ACCESS + " {r}, [r12, r3, lsl #{0:3}]",
        "set r5, {any}; and r3, {r}, #63; " + ACCESS + " {l}, [r5, (r3|#4*{0:7})]",
        "(ldr|str) {l}, [sp, #4*{0:255}]",
        "b 2f; .balign 4; 1: .word {word}, {word}; 2: (ldr|ldrsh|ldrb|adr) {r}, 1b",
        "(ldr {l}|ldr {r}|ldrd {rr}|adr {l}|vldr {s}), 1f; b 2f; .balign 4; 1: .word {word}, 7; 2:",
        "pld [{r}, #{0:255}]; (dmb|dsb|isb|nop|nop.w)",
    ],
    "multiple": [
        "set r12, {aligned}; (ldrd|strd) {rr}, [r12(, #4*{-255:255}]|, #4*{-9:9}]!|], #4*{-9:9})",
        "set r12, {aligned}; (ldm|stm)(ia|db) r12(|!), {list}",
        "set r7, {aligned}; (ldm|stm) r7!, {low_list}",
        "set r2, {aligned}; ldm r2, {{r1-r3}}",
        "(push|pop) ({list}|{low_list})",
        "(add|sub) sp, #4*{0:15}",
    ],
    "exclusive": [
        "set r12, {aligned}; ldrex r1, [r12, #8]; (nop|clrex); strex r2, r3, [r12, #8]",
        "set r12, {aligned}; ldrexh r4, [r12]; strexh r5, r6, [r12]; strexh r7, r8, [r12]",
        "set r12, {any}; ldrexb r9, [r12]; strexb r10, r11, [r12]",
    ],
    "conditional": [
        "set r12, {any}; {it}",
        "b{cond}(.n|.w) 1f; adds {l}, #1; 1:",
        "cb(z|nz) {l}, 1f; adds {l}, #1; nop; 1:",
        "cmp {r}, {r}",
    ],
    "branch": [
        "b(.n|.w|l) 1f; adds {l}, #1; 1:",
        "adr r12, 1f+1; (bx r12|blx r12|mov pc, r12); adds {l}, #1; .balign 4; 1:",
        "adr r0, 1f+1; push {{r0}}; (pop {{pc}}|ldr pc, [sp], #4); nop; .balign 4; 1:",
        "adr r12, 1f+1; push {{r0, r12}}; pop {{r9, pc}}; nop; .balign 4; 1:",
        "and r12, {r}, #1; tbb [pc, r12]; .byte 1, 2; adds {l}, #1",
        "and r12, {r}, #1; tbh [pc, r12, lsl #1]; .short 2, 3; adds {l}, #1",
        "and r12, {r}, #2; add pc, r12; nop; adds {l}, #1",
        "and r12, {r}, #7; 1: adds {l}, #1; subs r12, #1; bpl 1b",
    ],
    "fp_move": [
        "vmov ({r}, {s}|{s}, {r}|{rr}, {ss}|{ss}, {rr}|{rr}, {d}|{d}, {rr})",
        "vmov.32 ({r}, {d}[{0:1}]|{d}[{0:1}], {r})",
        "vmov.f32 {s}, ({s}|{float})",
        "set r12, {aligned}; v(ldr|str) ({s}|{d}), [r12, #4*{-255:255}]",
        "set r12, {aligned}; v(ldm|stm)(ia r12|ia r12!|db r12!), {fp_list}",
        "v(push|pop) {fp_list}",
    ],
    "fp_arithmetic": [
        "v(add|sub|mul|nmul|div).f32 {s}, {s}, {s}",
        "v(|n)ml(a|s).f32 {s}, {s}, {s}",
        "vf(|n)m(a|s).f32 {s}, {s}, {s}",
        "v(abs|neg|sqrt).f32 {s}, {s}",
        "vcmp(|e).f32 {s}, ({s}|#0); vmrs APSR_nzcv, fpscr",
        "vmrs {r}, fpscr; and r12, {r}, #0x07C00000; vmsr fpscr, r12",
    ],
    "fp_conversion": [
        "vcvt(|r).(s|u)32.f32 {s}, {s}",
        "vcvt.f32.(s|u)32 {s}, {s}",
        "vcvt(b|t).(f16.f32|f32.f16) {s}, {s}",
        NEAREST + "vmov s5, {s}; vcvt.(s32.f32|u32.f32|f32.s32|f32.u32) s5, s5, #{1:32}",
        "vmov.f32 s6, {s}; vcvt.(s16.f32|u16.f32|f32.s16|f32.u16) s6, s6, #{0:16}",
        "vmrs {r}, fpscr; and r12, {r}, #0x07C00000; vmsr fpscr, r12",
    ],
}
EVERY_CLASS = [template for templates in CLASSES.values() for template in templates]


def expand(rng, template):
    def operand(match):
        if match[1] is None:
            return match[0][0]
        low, _, high = match[1].partition(":")
        return str(rng.randint(int(low), int(high)) if high else OPERANDS[low](rng))

    chosen = re.sub(r"\(([^()]*)\)", lambda match: rng.choice(match[1].split("|")), template)
    return re.sub(r"\{\{|\}\}|\{([^{}]*)\}", operand, chosen)


def sequences(rng, templates, count, length=6):
    return [[expand(rng, rng.choice(templates)) for _ in range(length)] for _ in range(count)]


def source(bodies):
    """Sequence n runs from the label begin<n> to end<n>, where the core halts."""
    setup = "function start_fpu; poke 0xE000ED88, 0xF00000; bx lr\n"
    return setup + "\n".join(
        f"begin{n}:\n" + "\n".join(body) + f"\nend{n}: wfi" for n, body in enumerate(bodies)
    )


def start_state(rng, data=DATA):
    """Values for Machine.registers: r0 to lr, pc, s0 to s31, N, Z, C, V, Q, GE and FPSCR."""
    core = [word(rng) for _ in range(16)]
    core[13] = data + DATA_BYTES // 2
    flags = [rng.getrandbits(1) for _ in range(4)] + [0, rng.getrandbits(4), 0]
    return core + [single(rng) for _ in range(32)] + flags


def run_on(machine, n, state, memory, budget=100_000, data=DATA):
    """The registers and the memory after sequence n."""
    machine.write(data, memory)
    registers = machine.registers
    for index, value in enumerate(state):
        registers[index] = value
    machine.jump(machine.image.symbol(f"begin{n}"))
    machine.run(budget)
    assert machine.pc == machine.image.symbol(f"end{n}") + 2
    return registers[: len(state)], machine.read(data, DATA_BYTES)
