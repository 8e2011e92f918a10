/* Decoding: IT state, operand helpers, and what each decoded instruction reads and writes. */
#include "decode.h"

void set_shift(struct insn *i, unsigned type, unsigned amount)
{
    i->shift = type == ROR && amount == 0 ? RRX : type;
    i->amount = amount == 0 && (type == LSR || type == ASR) ? 32 : amount;
}

void data_shifted(struct insn *i, enum op op, unsigned rd, unsigned rn, unsigned rm, unsigned type,
                  unsigned amount)
{
    three(i, op + (type == LSL && amount == 0 ? FORM_REG : FORM_SHIFTED), rd, rn, rm);
    set_shift(i, type, amount);
}

void transfer(struct insn *i, enum op op, unsigned rt, unsigned rn, uint32_t offset)
{
    bool store = op >= OP_STR;
    i->op = op == OP_LDR && rt == R_PC ? OP_LDR_PC : op;
    i->kind = store ? KIND_STORE : KIND_LOAD;
    *(store ? &i->ra : &i->rd) = rt;
    i->rn = rn == R_PC ? R_ZERO : rn;
    i->imm = rn == R_PC ? aligned_pc(i) + offset : offset;
    if (op == OP_LDRB || op == OP_LDRSB || op == OP_STRB)
        i->bytes = 1;
    else if (op == OP_LDRH || op == OP_LDRSH || op == OP_STRH)
        i->bytes = 2;
    else
        i->bytes = 4;
}

void transfer_many(struct insn *i, bool load, unsigned rn, uint64_t list, bool down, bool update)
{
    if (list == 0 || rn == R_PC)
        return;
    i->op = load ? OP_LDM : OP_STM;
    i->kind = load ? KIND_LOAD_MANY : KIND_STORE_MANY;
    i->rn = rn;
    i->list = list;
    i->bytes = 4 * __builtin_popcountll(list);
    i->step = down ? -i->bytes : i->bytes;
    i->imm = down ? (uint32_t)i->step : 0;
    if (update)
        i->writeback = rn;
}

void branch(struct insn *i, uint32_t offset)
{
    i->op = OP_B;
    i->imm = i->address + 4 + offset;
}

uint64_t condition_reads(unsigned cond)
{
    static const uint64_t by_pair[8] = {BIT(R_Z),
                                        BIT(R_C),
                                        BIT(R_N),
                                        BIT(R_V),
                                        BIT(R_C) | BIT(R_Z),
                                        BIT(R_N) | BIT(R_V),
                                        FLAGS_NZ | BIT(R_V),
                                        0};
    return by_pair[cond >> 1];
}

static bool between(const struct insn *i, enum op first, enum op last)
{
    return i->op >= first && i->op <= last;
}

static enum kind kind_of(const struct insn *i)
{
    if (i->bytes)
        return i->kind;
    if (between(i, OP_USADA8, OP_SMLSLD))
        return KIND_MULTIPLY;
    if (between(i, OP_UDIV, OP_SDIV))
        return KIND_DIVIDE;
    if (between(i, OP_B, OP_CBNZ))
        return KIND_BRANCH;
    if (between(i, OP_MRS, OP_ISB) || i->op == OP_UNDEFINED)
        return KIND_SYSTEM;
    if (i->op >= OP_VMLA)
        return KIND_FLOAT;
    return i->op == OP_IT ? KIND_IT : i->op == OP_NOP ? KIND_NOP : KIND_DATA;
}

static void list_flag_effects(struct insn *i)
{
    if (between(i, OP_ADC, OP_ADC_SHIFTED) || between(i, OP_SBC, OP_SBC_SHIFTED))
        i->reads |= BIT(R_C);
    if (between(i, OP_AND, OP_RSB_SHIFTED) && i->shift == RRX)
        i->reads |= BIT(R_C);
    if (!i->sets_flags)
        return;
    i->writes |= between(i, OP_ADD, OP_RSB_SHIFTED) ? FLAGS_NZCV : FLAGS_NZ;
    if (between(i, OP_AND, OP_EOR_SHIFTED) && (i->shift != LSL || i->amount != 0))
        i->writes |= BIT(R_C);
    if (i->op == OP_SHIFT) { /* a shift by zero keeps the carry */
        i->reads |= BIT(R_C);
        i->writes |= BIT(R_C);
    }
}

/* The sticky flags (Q, and the exception bits of FPSCR) count as written but not as read. */
static void list_effects(struct insn *i)
{
    i->reads |= BIT(i->rn) | BIT(i->rm) | BIT(i->ra) | BIT(i->rb);
    i->writes |= BIT(i->rd) | BIT(i->rd2) | BIT(i->writeback);
    *(is_load(i) ? &i->writes : &i->reads) |= i->list;
    list_flag_effects(i);
    if (between(i, OP_B, OP_TABLE_BRANCH))
        i->writes |= BIT(R_PC);
    if (between(i, OP_SSAT, OP_QSUB) || between(i, OP_SMLAXY, OP_SMLSD))
        i->writes |= BIT(R_Q);
    if (between(i, OP_VMLA, OP_VCMP) || i->op >= OP_VMSR)
        i->writes |= BIT(R_FPSCR);
    i->reads &= ~BIT(R_ZERO);
    i->writes &= ~BIT(R_SINK);
}

uint8_t decode(struct insn *i, uint32_t address, uint16_t first, uint16_t second, uint8_t itstate)
{
    *i = (struct insn){
        .rd = R_SINK,
        .rd2 = R_SINK,
        .writeback = R_SINK,
        .rn = R_ZERO,
        .rm = R_ZERO,
        .ra = R_ZERO,
        .rb = R_ZERO,
        .slot = NO_SLOT,
        .address = address,
        .size = is_wide(first) ? 4 : 2,
        .cond = itstate ? itstate >> 4 : COND_ALWAYS,
        .itstate = itstate,
    };
    if (is_wide(first))
        decode_wide(i, (uint32_t)first << 16 | second);
    else
        decode_narrow(i, first);
    i->kind = kind_of(i);
    list_effects(i);
    /* Only the decoders resolve a read of PC. Any that is left is unpredictable on the chip, as is
     * a write to PC by anything but a branch or a word load. */
    bool may_branch = between(i, OP_B, OP_TABLE_BRANCH) || between(i, OP_LDM, OP_LDR_PC);
    if ((i->reads & BIT(R_PC)) || ((i->writes & BIT(R_PC)) && !may_branch))
        i->op = OP_UNDEFINED;
    i->entry = i->cond >= COND_ALWAYS ? i->op : OP_CONDITIONAL;
    if (i->op == OP_IT)
        return i->imm;
    return itstate & 7 ? (itstate & 0xE0) | ((itstate << 1) & 0x1F) : 0;
}
