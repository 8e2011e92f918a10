/* The 16-bit Thumb encodings. */
#include "decode.h"

static void shift_add_move(struct insn *i, uint32_t code)
{
    unsigned low = field(code, 2, 0), middle = field(code, 5, 3), third = field(code, 8, 6);
    unsigned high = field(code, 10, 8), imm8 = field(code, 7, 0), group = field(code, 13, 11);
    enum op add_or_sub = flag(code, 9) ? OP_SUB : OP_ADD;
    i->sets_flags = !i->itstate || group == 5;
    switch (group) {
    case 3:
        if (flag(code, 10))
            data_imm(i, add_or_sub, low, middle, third);
        else
            three(i, add_or_sub + FORM_REG, low, middle, third);
        break;
    case 4: data_imm(i, OP_ORR, high, R_ZERO, imm8); break;
    case 5: data_imm(i, OP_SUB, R_SINK, high, imm8); break;
    case 6: data_imm(i, OP_ADD, high, high, imm8); break;
    case 7: data_imm(i, OP_SUB, high, high, imm8); break;
    default: data_shifted(i, OP_ORR, low, R_ZERO, middle, group, field(code, 10, 6));
    }
}

static void two_registers(struct insn *i, uint32_t code)
{
    static const uint8_t ops[16] = {OP_AND_REG, OP_EOR_REG, OP_SHIFT,   OP_SHIFT,
                                    OP_SHIFT,   OP_ADC_REG, OP_SBC_REG, OP_SHIFT,
                                    OP_AND_REG, OP_RSB,     OP_SUB_REG, OP_ADD_REG,
                                    OP_ORR_REG, OP_MLA,     OP_BIC_REG, OP_ORN_REG};
    unsigned rdn = field(code, 2, 0), rm = field(code, 5, 3), which = field(code, 9, 6);
    bool compares = which == 8 || which == 10 || which == 11;
    i->sets_flags = !i->itstate || compares;
    if (ops[which] == OP_RSB)
        data_imm(i, OP_RSB, rdn, rm, 0);
    else
        three(i, ops[which], compares ? R_SINK : rdn, ops[which] == OP_ORN_REG ? R_ZERO : rdn, rm);
    if (i->op == OP_SHIFT)
        i->shift = which == 7 ? ROR : which - 2;
}

static void high_registers(struct insn *i, uint32_t code)
{
    unsigned rdn = field(code, 2, 0) | flag(code, 7) << 3, rm = field(code, 6, 3);
    unsigned which = field(code, 9, 8);
    uint32_t pc = i->address + 4;
    if (which == 1) {
        three(i, OP_SUB_REG, R_SINK, rdn, rm);
        i->sets_flags = true;
    } else if (which == 3) {
        three(i, OP_BX, flag(code, 7) ? R_LR : R_SINK, R_ZERO, rm);
    } else if (rdn == R_PC) {
        three(i, OP_ADD_PC, R_SINK, R_ZERO, rm);
        i->imm = which == 0 ? pc : 0;
    } else if (rm == R_PC) {
        data_imm(i, OP_ADD, rdn, which == 0 ? rdn : R_ZERO, pc);
    } else {
        three(i, which == 0 ? OP_ADD_REG : OP_ORR_REG, rdn, which == 0 ? rdn : R_ZERO, rm);
    }
}

static void miscellaneous(struct insn *i, uint32_t code)
{
    static const uint8_t extends[4] = {OP_SXTAH, OP_SXTAB, OP_UXTAH, OP_UXTAB};
    static const uint8_t reversals[4] = {OP_REV, OP_REV16, OP_UNDEFINED, OP_REVSH};
    unsigned low = field(code, 2, 0), middle = field(code, 5, 3), imm8 = field(code, 7, 0);
    switch (field(code, 11, 8)) {
    case 0: data_imm(i, flag(code, 7) ? OP_SUB : OP_ADD, R_SP, R_SP, field(code, 6, 0) * 4); break;
    case 1:
    case 3:
    case 9:
    case 11:
        branch(i, flag(code, 9) << 6 | field(code, 7, 3) << 1);
        three(i, flag(code, 11) ? OP_CBNZ : OP_CBZ, R_SINK, low, R_ZERO);
        break;
    case 2: three(i, extends[field(code, 7, 6)], low, R_ZERO, middle); break;
    case 4:
    case 5: transfer_many(i, false, R_SP, imm8 | flag(code, 8) << R_LR, true, true); break;
    case 6:
        if (field(code, 7, 5) == 3)
            data_imm(i, OP_CPS, R_SINK, R_ZERO, field(code, 4, 0));
        break;
    case 10: three(i, reversals[field(code, 7, 6)], low, R_ZERO, middle); break;
    case 12:
    case 13: transfer_many(i, true, R_SP, imm8 | flag(code, 8) << R_PC, false, true); break;
    case 14: data_imm(i, OP_BKPT, R_SINK, R_ZERO, imm8); break;
    case 15:
        i->op = field(code, 3, 0) ? OP_IT : imm8 == 0x20 || imm8 == 0x30 ? OP_WAIT : OP_NOP;
        i->imm = imm8;
        break;
    }
}

void decode_narrow(struct insn *i, uint32_t code)
{
    static const uint8_t indexed[8] = {OP_STR, OP_STRH, OP_STRB, OP_LDRSB,
                                       OP_LDR, OP_LDRH, OP_LDRB, OP_LDRSH};
    unsigned low = field(code, 2, 0), middle = field(code, 5, 3), high = field(code, 10, 8);
    unsigned imm5 = field(code, 10, 6), imm8 = field(code, 7, 0);
    bool load = flag(code, 11);
    switch (field(code, 15, 12)) {
    case 4:
        if (load)
            transfer(i, OP_LDR, high, R_PC, imm8 * 4);
        else if (flag(code, 10))
            high_registers(i, code);
        else
            two_registers(i, code);
        break;
    case 5:
        transfer(i, indexed[field(code, 11, 9)], low, middle, 0);
        i->rm = field(code, 8, 6);
        break;
    case 6: transfer(i, load ? OP_LDR : OP_STR, low, middle, imm5 * 4); break;
    case 7: transfer(i, load ? OP_LDRB : OP_STRB, low, middle, imm5); break;
    case 8: transfer(i, load ? OP_LDRH : OP_STRH, low, middle, imm5 * 2); break;
    case 9: transfer(i, load ? OP_LDR : OP_STR, high, R_SP, imm8 * 4); break;
    case 10:
        if (flag(code, 11))
            data_imm(i, OP_ADD, high, R_SP, imm8 * 4);
        else
            data_imm(i, OP_ORR, high, R_ZERO, aligned_pc(i) + imm8 * 4);
        break;
    case 11: miscellaneous(i, code); break;
    case 12: transfer_many(i, load, high, imm8, false, !load || !flag(imm8, high)); break;
    case 13:
        if (field(code, 11, 8) == 15) {
            i->op = OP_SVC;
        } else if (field(code, 11, 8) != 14) {
            branch(i, sign_extend(imm8 * 2, 9));
            i->cond = field(code, 11, 8);
        }
        break;
    case 14: branch(i, sign_extend(field(code, 10, 0) * 2, 12)); break;
    default: shift_add_move(i, code);
    }
}
