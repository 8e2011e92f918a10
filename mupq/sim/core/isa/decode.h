/* What the three decoders share. Each fills in a blank instruction, whose operands are all absent,
 * and leaves its op OP_UNDEFINED for an encoding that every core lacks. */
#ifndef SIM_DECODE_H
#define SIM_DECODE_H

#include "insn.h"

void decode_narrow(struct insn *i, uint32_t code);
void decode_wide(struct insn *i, uint32_t code); /* the first halfword is the upper one */
void decode_fp(struct insn *i, uint32_t code);
void decode_fp_unconditional(struct insn *i, uint32_t code);

/* For a logical operation on an immediate, insn.shift is ROR if the carry is its top bit. */
static inline void data_imm(struct insn *i, enum op op, unsigned rd, unsigned rn, uint32_t imm)
{
    i->op = op;
    i->rd = rd;
    i->rn = rn;
    i->imm = imm;
}

static inline void three(struct insn *i, enum op op, unsigned rd, unsigned rn, unsigned rm)
{
    i->op = op;
    i->rd = rd;
    i->rn = rn;
    i->rm = rm;
}

static inline uint32_t field(uint32_t code, unsigned high, unsigned low)
{
    return (code >> low) & ((2u << (high - low)) - 1);
}

static inline bool flag(uint32_t code, unsigned position)
{
    return (code >> position) & 1;
}

static inline uint32_t sign_extend(uint32_t value, unsigned bits)
{
    return (uint32_t)((int32_t)(value << (32 - bits)) >> (32 - bits));
}

/* The base of literal addresses. */
static inline uint32_t aligned_pc(const struct insn *i)
{
    return (i->address + 4) & ~3u;
}

void set_shift(struct insn *i, unsigned type, unsigned amount);
void data_shifted(struct insn *i, enum op op, unsigned rd, unsigned rn, unsigned rm, unsigned type,
                  unsigned amount);
void transfer(struct insn *i, enum op op, unsigned rt, unsigned rn, uint32_t offset);
void transfer_many(struct insn *i, bool load, unsigned rn, uint64_t list, bool down, bool update);
void branch(struct insn *i, uint32_t offset);

#endif
