/* The 32-bit Thumb encodings, but for floating point. */
#include "decode.h"

#define RN field(code, 19, 16)
#define RT field(code, 15, 12)
#define RD field(code, 11, 8)
#define RM field(code, 3, 0)
#define IMM5 (field(code, 14, 12) << 2 | field(code, 7, 6))
#define IMM12 (flag(code, 26) << 11 | field(code, 14, 12) << 8 | field(code, 7, 0))

/* In many encodings register 15 means that there is no such operand. */
static unsigned optional(unsigned reg)
{
    return reg == 15 ? R_ZERO : reg;
}

static void load_store_multiple(struct insn *i, uint32_t code)
{
    unsigned mode = field(code, 24, 23);
    if (mode == 1 || mode == 2)
        transfer_many(i, flag(code, 20), RN, field(code, 15, 0), mode == 2, flag(code, 21));
}

static void index_by(struct insn *i, uint32_t offset, bool before, bool update)
{
    if (!before)
        i->imm = 0;
    if (update && i->rn == R_ZERO) {
        i->op = OP_UNDEFINED;
    } else if (update) {
        i->writeback = i->rn;
        i->step = (int16_t)offset;
    }
}

/* With one core and no cache, the order that these promise is the only one there is. */
static void acquire_release(struct insn *i, uint32_t code)
{
    static const uint8_t plain[2][3] = {{OP_STRB, OP_STRH, OP_STR}, {OP_LDRB, OP_LDRH, OP_LDR}};
    bool load = flag(code, 20), exclusive = flag(code, 6);
    unsigned size = field(code, 5, 4);
    transfer(i, !exclusive ? plain[load][size] : load ? OP_LDREX : OP_STREX, RT, RN, 0);
    i->bytes = 1 << size;
    i->needs_v8m = true;
    if (exclusive && !load)
        i->rd = RM;
}

static void dual_exclusive_table(struct insn *i, uint32_t code)
{
    bool load = flag(code, 20);
    uint32_t offset = field(code, 7, 0) * 4;
    unsigned which = field(code, 7, 4);
    if (flag(code, 24) || flag(code, 21)) {
        offset = flag(code, 23) ? offset : -offset;
        transfer(i, load ? OP_LDRD : OP_STRD, RT, RN, offset);
        *(load ? &i->rd2 : &i->rb) = RD;
        i->kind = load ? KIND_LOAD_MANY : KIND_STORE_MANY;
        i->bytes = 8;
        index_by(i, offset, flag(code, 24), flag(code, 21));
    } else if (!flag(code, 23)) {
        transfer(i, load ? OP_LDREX : OP_STREX, RT, RN, offset);
        if (!load)
            i->rd = RD;
    } else if (which == 4 || which == 5) {
        transfer(i, load ? OP_LDREX : OP_STREX, RT, RN, 0);
        i->bytes = which - 3;
        if (!load)
            i->rd = RM;
    } else if (which >= 8 && (which & 3) != 3) {
        acquire_release(i, code);
    } else if (load && which < 2) {
        three(i, OP_TABLE_BRANCH, R_SINK, optional(RN), RM);
        i->imm = RN == R_PC ? i->address + 4 : 0;
        i->kind = KIND_LOAD;
        i->amount = which;
        i->bytes = which + 1;
    }
}

/* Fills in the operation, result and first operand; false if there is no such operation. */
static bool data_operation(struct insn *i, uint32_t code)
{
    static const uint8_t ops[16] = {OP_AND, OP_BIC, OP_ORR, OP_ORN, OP_EOR, 0,      0,      0,
                                    OP_ADD, 0,      OP_ADC, OP_SBC, 0,      OP_SUB, OP_RSB, 0};
    i->op = ops[field(code, 24, 21)];
    i->sets_flags = flag(code, 20);
    i->rd = RD == 15 && i->sets_flags ? R_SINK : RD;
    i->rn = i->op == OP_ORR || i->op == OP_ORN ? optional(RN) : RN;
    return i->op != OP_UNDEFINED;
}

static void shifted_register(struct insn *i, uint32_t code)
{
    if (data_operation(i, code)) {
        data_shifted(i, i->op, i->rd, i->rn, RM, field(code, 5, 4), IMM5);
    } else if (field(code, 24, 20) == 12 && !flag(code, 4)) {
        three(i, flag(code, 5) ? OP_PKHTB : OP_PKHBT, RD, RN, RM);
        set_shift(i, field(code, 5, 4), IMM5);
    }
}

static void modified_immediate(struct insn *i, uint32_t code)
{
    static const uint32_t patterns[4] = {1, 0x00010001, 0x01000100, 0x01010101};
    if (!data_operation(i, code))
        return;
    if (IMM12 < 0x400) {
        i->imm = field(code, 7, 0) * patterns[IMM12 >> 8];
    } else {
        i->imm = (field(code, 7, 0) | 0x80) << (32 - (IMM12 >> 7));
        i->shift = ROR;
    }
}

static void saturate(struct insn *i, uint32_t code)
{
    bool is_unsigned = flag(code, 23), halves = flag(code, 21) && IMM5 == 0;
    enum op op = halves ? OP_SSAT16 : OP_SSAT;
    three(i, op + is_unsigned, RD, R_ZERO, RN);
    i->imm = field(code, halves ? 3 : 4, 0) + !is_unsigned;
    if (!halves)
        set_shift(i, flag(code, 21) ? ASR : LSL, IMM5);
}

static void plain_immediate(struct insn *i, uint32_t code)
{
    unsigned which = field(code, 24, 20), last = field(code, 4, 0);
    switch (which) {
    case 0:
    case 10:
        if (RN == R_PC)
            data_imm(i, OP_ORR, RD, R_ZERO, aligned_pc(i) + (which ? -IMM12 : IMM12));
        else
            data_imm(i, which ? OP_SUB : OP_ADD, RD, RN, IMM12);
        break;
    case 4: data_imm(i, OP_ORR, RD, R_ZERO, RN << 12 | IMM12); break;
    case 12: data_imm(i, OP_MOVT, RD, RD, (RN << 12 | IMM12) << 16); break;
    case 16:
    case 18:
    case 24:
    case 26: saturate(i, code); break;
    case 20:
    case 28: /* shift left by `shift`, then right by `amount` */
        if (IMM5 + last < 32)
            three(i, which == 20 ? OP_SBFX : OP_UBFX, RD, RN, R_ZERO);
        i->shift = 31 - IMM5 - last;
        i->amount = 31 - last;
        break;
    case 22: /* imm marks the bits that are replaced */
        if (last >= IMM5)
            three(i, OP_BFI, RD, RD, optional(RN));
        i->imm = (2u << last) - (1u << IMM5);
        i->amount = IMM5;
        break;
    }
}

static void control(struct insn *i, uint32_t code)
{
    const uint64_t status = FLAGS_NZCV | BIT(R_Q) | BIT(R_GE);
    unsigned which = field(code, 26, 20), low = field(code, 7, 0), option = field(code, 7, 4);
    if (which >> 1 == 0x1C) {
        data_imm(i, OP_MSR, R_SINK, RN, low);
        i->variant = field(code, 11, 10);
        if (low < 4)
            i->writes =
                (flag(code, 11) ? status & ~BIT(R_GE) : 0) | (flag(code, 10) ? BIT(R_GE) : 0);
    } else if (which >> 1 == 0x1F) {
        data_imm(i, OP_MRS, RD, R_ZERO, low);
        i->reads = low < 4 ? status : 0;
    } else if (which == 0x3A) {
        i->op = low == 2 || low == 3 ? OP_WAIT : OP_NOP;
    } else if (which == 0x3B && (option == 4 || option == 5)) {
        i->op = OP_BARRIER;
    } else if (which == 0x3B && (option == 2 || option == 6)) {
        i->op = option == 2 ? OP_CLREX : OP_ISB;
    }
}

static void branch_or_control(struct insn *i, uint32_t code)
{
    uint32_t s = flag(code, 26), j1 = flag(code, 13), j2 = flag(code, 11);
    uint32_t low = field(code, 10, 0) << 1;
    if (flag(code, 12)) {
        uint32_t top = s << 2 | (j1 == s) << 1 | (j2 == s);
        branch(i, sign_extend(top << 22 | field(code, 25, 16) << 12 | low, 25));
        if (flag(code, 14))
            i->rd = R_LR;
    } else if (flag(code, 14)) {
        return;
    } else if (field(code, 25, 23) == 7) {
        control(i, code);
    } else {
        branch(i, sign_extend(s << 20 | j2 << 19 | j1 << 18 | field(code, 21, 16) << 12 | low, 21));
        i->cond = field(code, 25, 22);
    }
}

static void load_store_single(struct insn *i, uint32_t code)
{
    static const uint8_t ops[4][4] = {{OP_STRB, OP_STRH, OP_STR},
                                      {OP_LDRB, OP_LDRH, OP_LDR},
                                      {OP_UNDEFINED},
                                      {OP_LDRSB, OP_LDRSH}};
    enum op op = ops[flag(code, 24) << 1 | flag(code, 20)][field(code, 22, 21)];
    if (op == OP_UNDEFINED || (RN == R_PC && !flag(code, 20)))
        return;
    if (RT == 15 && flag(code, 20) && op != OP_LDR) {
        i->op = OP_NOP; /* a preload hint */
    } else if (RN == R_PC || flag(code, 23)) {
        transfer(i, op, RT, RN, flag(code, 23) ? field(code, 11, 0) : -field(code, 11, 0));
    } else if (flag(code, 11) && (flag(code, 10) || flag(code, 8))) {
        uint32_t offset = flag(code, 9) ? field(code, 7, 0) : -field(code, 7, 0);
        transfer(i, op, RT, RN, offset);
        index_by(i, offset, flag(code, 10), flag(code, 8));
    } else if (field(code, 11, 6) == 0) {
        transfer(i, op, RT, RN, 0);
        i->rm = RM;
        i->amount = field(code, 5, 4);
    }
}

/* insn.variant is the lane pattern and insn.shift the arithmetic, as they are encoded. */
static void parallel(struct insn *i, uint32_t code)
{
    unsigned pattern = field(code, 22, 20), arithmetic = field(code, 6, 4);
    bool wraps = (arithmetic & 3) == 0;
    if ((pattern & 3) == 3 || (arithmetic & 3) == 3)
        return;
    three(i, OP_PARALLEL, RD, RN, RM);
    i->variant = pattern;
    i->shift = arithmetic;
    i->writes = wraps ? BIT(R_GE) : 0;
    if (wraps && (pattern & 3) == 1)
        i->op = (arithmetic ? OP_UADD16 : OP_SADD16) + (pattern >> 2);
}

static void data_register(struct insn *i, uint32_t code)
{
    static const uint8_t extends[8] = {OP_SXTAH,   OP_UXTAH, OP_SXTAB16,
                                       OP_UXTAB16, OP_SXTAB, OP_UXTAB};
    static const uint8_t others[4][4] = {{OP_QADD, OP_QADD, OP_QSUB, OP_QSUB},
                                         {OP_REV, OP_REV16, OP_RBIT, OP_REVSH},
                                         {OP_SEL},
                                         {OP_CLZ}};
    unsigned group = field(code, 21, 20);
    if (RT != 15)
        return;
    if (!flag(code, 23) && field(code, 7, 4) == 0) {
        three(i, OP_SHIFT, RD, RN, RM);
        i->shift = field(code, 22, 21);
        i->sets_flags = flag(code, 20);
    } else if (!flag(code, 23) && flag(code, 7)) {
        three(i, extends[field(code, 22, 20)], RD, optional(RN), RM);
        i->amount = field(code, 5, 4) * 8;
    } else if (flag(code, 23) && !flag(code, 7)) {
        parallel(i, code);
    } else if (field(code, 23, 22) == 2 && field(code, 7, 6) == 2) {
        three(i, others[group][field(code, 5, 4)], RD, group & 1 ? R_ZERO : RN, RM);
        i->variant = flag(code, 4);
        i->reads = i->op == OP_SEL ? BIT(R_GE) : 0;
    }
}

static void multiply(struct insn *i, uint32_t code)
{
    static const uint8_t ops[8] = {OP_MLA,   OP_SMLAXY, OP_SMLAD, OP_SMLAW,
                                   OP_SMLSD, OP_SMMLA,  OP_SMMLS, OP_USADA8};
    enum op op = ops[field(code, 22, 20)];
    unsigned variant = field(code, 7, 4);
    if (variant > (op == OP_SMLAXY ? 3 : op == OP_USADA8 ? 0 : 1))
        return;
    three(i, op == OP_MLA && variant ? OP_MLS : op, RD, RN, RM);
    i->ra = optional(RT);
    i->variant = variant;
}

static void long_multiply_divide(struct insn *i, uint32_t code)
{
    enum op op;
    switch (field(code, 22, 20) << 4 | field(code, 7, 4)) {
    case 0x1F: three(i, OP_SDIV, RD, RN, RM); return;
    case 0x3F: three(i, OP_UDIV, RD, RN, RM); return;
    case 0x00:
    case 0x40: op = OP_SMLAL; break;
    case 0x20:
    case 0x60: op = OP_UMLAL; break;
    case 0x48 ... 0x4B: op = OP_SMLALXY; break;
    case 0x4C ... 0x4D: op = OP_SMLALD; break;
    case 0x5C ... 0x5D: op = OP_SMLSLD; break;
    case 0x66: op = OP_UMAAL; break;
    default: return;
    }
    three(i, op, RT, RN, RM);
    i->rd2 = RD;
    i->variant = field(code, 5, 4);
    if (flag(code, 22)) {
        i->ra = RT;
        i->rb = RD;
    }
}

void decode_wide(struct insn *i, uint32_t code)
{
    switch (field(code, 28, 25)) {
    case 4: (flag(code, 22) ? dual_exclusive_table : load_store_multiple)(i, code); break;
    case 5: shifted_register(i, code); break;
    case 6 ... 7: decode_fp(i, code); break;
    case 8 ... 11:
        if (flag(code, 15))
            branch_or_control(i, code);
        else
            (flag(code, 25) ? plain_immediate : modified_immediate)(i, code);
        break;
    case 12: load_store_single(i, code); break;
    case 15: decode_fp_unconditional(i, code); break;
    case 13:
        if (!flag(code, 24))
            data_register(i, code);
        else
            (flag(code, 23) ? long_multiply_divide : multiply)(i, code);
        break;
    }
}
