/* The encodings of the single-precision floating-point unit: FPv4-SP, and what FPv5 adds. */
#include "decode.h"

#define SIGN 0x80000000u
#define RT field(code, 15, 12)
#define SD (R_S0 + (field(code, 15, 12) << 1 | flag(code, 22)))
#define SN (R_S0 + (field(code, 19, 16) << 1 | flag(code, 7)))
#define SM (R_S0 + (field(code, 3, 0) << 1 | flag(code, 5)))
#define IS_DOUBLE flag(code, 8)

static void move_pair(struct insn *i, uint32_t code)
{
    unsigned first = IS_DOUBLE ? R_S0 + (flag(code, 5) << 5 | field(code, 3, 0) << 1) : SM;
    unsigned rt2 = field(code, 19, 16);
    bool to_core = flag(code, 20);
    if (first + 1 >= R_S0 + 32 || (code & 0xD0) != 0x10)
        return;
    three(i, OP_MOV_PAIR, to_core ? RT : first, to_core ? first : RT, to_core ? first + 1 : rt2);
    i->rd2 = to_core ? rt2 : first + 1;
}

static void load_store(struct insn *i, uint32_t code)
{
    unsigned first = IS_DOUBLE ? R_S0 + (flag(code, 22) << 5 | field(code, 15, 12) << 1) : SD;
    unsigned rn = field(code, 19, 16), imm8 = field(code, 7, 0);
    bool before = flag(code, 24), up = flag(code, 23), update = flag(code, 21);
    bool load = flag(code, 20), single = before && !update;
    unsigned words = single ? 1u + IS_DOUBLE : imm8;
    if (first + words > R_S0 + 32)
        return;
    if (single) {
        transfer(i, load ? OP_VLDR : OP_VSTR, first, rn, up ? imm8 * 4 : -imm8 * 4);
        if (IS_DOUBLE) {
            i->op = load ? OP_LDRD : OP_STRD;
            i->kind = load ? KIND_LOAD_MANY : KIND_STORE_MANY;
            *(load ? &i->rd2 : &i->rb) = first + 1;
            i->bytes = 8;
        }
    } else if (before != up) {
        transfer_many(i, load, rn, (BIT(words) - 1) << first, before, update);
    }
}

static void move_core(struct insn *i, uint32_t code)
{
    unsigned which = field(code, 23, 21);
    bool to_core = flag(code, 20);
    if (which == 7 && !IS_DOUBLE && field(code, 19, 16) == 1) {
        if (!to_core) {
            three(i, OP_VMSR, R_SINK, RT, R_ZERO);
        } else if (RT == 15) {
            three(i, OP_VMRS_FLAGS, R_SINK, R_FPSCR, R_ZERO);
            i->writes = FLAGS_NZCV;
        } else {
            three(i, OP_ORR_REG, RT, R_ZERO, R_FPSCR);
        }
    } else if (IS_DOUBLE ? which < 2 && field(code, 7, 5) == 0 : which == 0) {
        unsigned s = SN + which;
        three(i, OP_ORR_REG, to_core ? RT : s, R_ZERO, to_core ? s : RT);
    }
}

/* For conversions, insn.imm is the integer's width and insn.amount its fraction bits. */
static void convert(struct insn *i, enum op op, unsigned rd, unsigned rm, unsigned variant)
{
    three(i, op, rd, R_ZERO, rm);
    i->imm = 32;
    i->variant = variant;
}

static void one_operand(struct insn *i, uint32_t code)
{
    unsigned which = field(code, 19, 16), fixed = field(code, 3, 0) << 1 | flag(code, 5);
    bool option = flag(code, 7);
    switch (which) {
    case 0: data_imm(i, OP_BIC, SD, SM, option ? SIGN : 0); break;
    case 1:
        if (option)
            three(i, OP_VSQRT, SD, R_ZERO, SM);
        else
            data_imm(i, OP_EOR, SD, SM, SIGN);
        break;
    case 2 ... 3:
        three(i, which == 2 ? OP_VCVT_FROM_HALF : OP_VCVT_TO_HALF, SD, which == 2 ? R_ZERO : SD,
              SM);
        i->amount = option * 16;
        break;
    case 4 ... 5:
        three(i, OP_VCMP, R_SINK, SD, which == 4 ? SM : R_ZERO);
        i->variant = option;
        break;
    case 6 ... 7:
        if (which == 6 || !option)
            three(i, OP_VRINT, SD, R_ZERO, SM);
        i->variant = which == 7 ? VAR_EXACT : option * VAR_TRUNCATE;
        i->needs_v8m = true;
        break;
    case 8: convert(i, OP_VCVT_FROM_FIXED, SD, SM, option); break;
    case 12 ... 13:
        convert(i, OP_VCVT_TO_FIXED, SD, SM, (which & 1) | option * VAR_TRUNCATE);
        break;
    case 10 ... 11:
    case 14 ... 15:
        if (!option && fixed > 16)
            return;
        convert(i, which & 4 ? OP_VCVT_TO_FIXED : OP_VCVT_FROM_FIXED, SD, SD,
                (~which & 1) | (which & 4 ? VAR_TRUNCATE : VAR_NEAREST));
        i->imm = option ? 32 : 16;
        i->amount = i->imm - fixed;
        break;
    }
}

static void arithmetic(struct insn *i, uint32_t code)
{
    static const uint8_t ops[7] = {OP_VMLA, OP_VMLA, OP_VMUL, OP_VADD, OP_VDIV, OP_VFMA, OP_VFMA};
    unsigned which = flag(code, 23) << 2 | field(code, 21, 20);
    if (which == 7 && flag(code, 6)) {
        one_operand(i, code);
    } else if (which == 7) {
        uint32_t rest = field(code, 17, 16) << 4 | field(code, 3, 0);
        uint32_t exponent = flag(code, 18) ? 0x3E000000 : 0x40000000;
        data_imm(i, OP_ORR, SD, R_ZERO, (uint32_t)flag(code, 19) << 31 | exponent | rest << 19);
    } else if (ops[which] != OP_VDIV || !flag(code, 6)) {
        three(i, ops[which], SD, SN, SM);
        i->variant = flag(code, 6) | (which == 1 || which == 5 ? VAR_NEGATE_A : 0);
        if (i->op == OP_VMLA || i->op == OP_VFMA)
            i->ra = SD;
    }
}

void decode_fp(struct insn *i, uint32_t code)
{
    if (field(code, 11, 9) != 5 || field(code, 25, 24) == 3)
        return;
    i->uses_fpu = true;
    if (field(code, 25, 21) == 2)
        move_pair(i, code);
    else if (!flag(code, 25))
        load_store(i, code);
    else if (flag(code, 4))
        move_core(i, code);
    else if (!IS_DOUBLE)
        arithmetic(i, code);
}

/* FPv5's selections and directed roundings. For VSEL, insn.imm is the condition. */
void decode_fp_unconditional(struct insn *i, uint32_t code)
{
    static const uint8_t conditions[4] = {0, 6, 10, 12}; /* EQ, VS, GE, GT */
    if (flag(code, 24) || field(code, 11, 8) != 10 || flag(code, 4))
        return;
    i->uses_fpu = i->needs_v8m = true;
    if (!flag(code, 23) && !flag(code, 6)) {
        three(i, OP_VSEL, SD, SN, SM);
        i->imm = conditions[field(code, 21, 20)];
        i->reads = condition_reads(i->imm);
    } else if (flag(code, 23) && field(code, 21, 20) == 0) {
        three(i, OP_VMINMAX, SD, SN, SM);
        i->variant = flag(code, 6);
    } else if (flag(code, 23) && field(code, 21, 19) == 7 && flag(code, 6)) {
        if (flag(code, 18) || !flag(code, 7))
            convert(i, flag(code, 18) ? OP_VCVT_TO_FIXED : OP_VRINT, SD, SM,
                    VAR_DIRECTED | flag(code, 7));
        i->shift = field(code, 17, 16);
    }
}
