/* The decoded form of an instruction, which execution, timing and the observers all read. */
#ifndef SIM_INSN_H
#define SIM_INSN_H

#include <stdbool.h>
#include <stdint.h>

#include "shared.h"

/* One index space for all state that instructions read and write. An absent source is R_ZERO and
 * an absent result goes to R_SINK, so MOV is an ORR, CMP a SUB, MUL an MLA and VMOV a MOV. */
enum { R_N = R_S0 + 32, R_Z, R_C, R_V, R_Q, R_GE, R_FPSCR, R_ZERO, R_SINK, R_COUNT };

#define BIT(n) (UINT64_C(1) << (n))
#define FLAGS_NZ (BIT(R_N) | BIT(R_Z))
#define FLAGS_NZCV (FLAGS_NZ | BIT(R_C) | BIT(R_V))

/* The second operand is an immediate, a register, or a register shifted by a constant. */
#define WITH_FORMS(name) name, name##_REG, name##_SHIFTED
enum form { FORM_IMM, FORM_REG, FORM_SHIFTED };

/* clang-format off */
enum op {
    OP_UNDEFINED,
    WITH_FORMS(OP_AND), WITH_FORMS(OP_BIC), WITH_FORMS(OP_ORR), WITH_FORMS(OP_ORN),
    WITH_FORMS(OP_EOR), WITH_FORMS(OP_ADD), WITH_FORMS(OP_ADC), WITH_FORMS(OP_SUB),
    WITH_FORMS(OP_SBC), WITH_FORMS(OP_RSB),
    OP_SHIFT, OP_BFI, OP_MOVT, OP_UBFX, OP_SBFX, OP_PKHBT, OP_PKHTB,
    OP_UXTAB, OP_UXTAH, OP_SXTAB, OP_SXTAH, OP_UXTAB16, OP_SXTAB16,
    OP_REV, OP_REV16, OP_REVSH, OP_RBIT, OP_CLZ, OP_SEL,
    OP_SSAT, OP_USAT, OP_SSAT16, OP_USAT16, OP_QADD, OP_QSUB,
    OP_SADD16, OP_SSUB16, OP_UADD16, OP_USUB16, OP_PARALLEL, OP_USADA8,
    OP_MLA, OP_MLS, OP_SMLAXY, OP_SMLAW, OP_SMLAD, OP_SMLSD, OP_SMMLA, OP_SMMLS,
    OP_UMLAL, OP_SMLAL, OP_UMLAL_EARLY, OP_SMLAL_EARLY, /* the same, on a core that stops early */
    OP_UMAAL, OP_SMLALXY, OP_SMLALD, OP_SMLSLD, OP_UDIV, OP_SDIV,
    OP_LDR, OP_LDRH, OP_LDRSH, OP_LDRB, OP_LDRSB, OP_LDRD, OP_LDM, OP_LDR_PC, OP_LDREX, OP_VLDR,
    OP_STR, OP_STRH, OP_STRB, OP_STRD, OP_STM, OP_STREX, OP_VSTR,
    OP_B, OP_BX, OP_ADD_PC, OP_CBZ, OP_CBNZ, OP_TABLE_BRANCH,
    OP_NOP, OP_IT, OP_MOV_PAIR,
    OP_MRS, OP_MSR, OP_CPS, OP_SVC, OP_BKPT, OP_WAIT, OP_CLREX, OP_BARRIER, OP_ISB,
    OP_VMLA, OP_VFMA, OP_VMUL, OP_VADD, OP_VDIV, OP_VSQRT, OP_VCMP, OP_VMRS_FLAGS, OP_VMSR,
    OP_VSEL, OP_VMINMAX, OP_VRINT,
    OP_VCVT_TO_FIXED, OP_VCVT_FROM_FIXED, OP_VCVT_TO_HALF, OP_VCVT_FROM_HALF,
    OP_CONDITIONAL /* only as insn.entry: test the condition, then do insn.op */
};
/* clang-format on */

enum shift { LSL, LSR, ASR, ROR, RRX };

/* What the pipeline has to do for an instruction. */
enum kind {
    KIND_DATA,
    KIND_MULTIPLY,
    KIND_DIVIDE,
    KIND_LOAD,
    KIND_STORE,
    KIND_LOAD_MANY,
    KIND_STORE_MANY,
    KIND_BRANCH,
    KIND_IT,
    KIND_NOP,
    KIND_SYSTEM,
    KIND_FLOAT
};

/* Bits of insn.variant, by operation. */
enum {
    VAR_TOP_M = 1, /* multiplies: the top half of rm, or its halves swapped, or rounding */
    VAR_TOP_N = 2,
    VAR_DOUBLE = 1,   /* QDADD, QDSUB */
    VAR_NEGATE = 1,   /* FP: negate the product, or the second term of a sum */
    VAR_NEGATE_A = 2, /* FP: negate the accumulator */
    VAR_SIGNED = 1,   /* FP conversions */
    VAR_TRUNCATE = 2,
    VAR_NEAREST = 4,
    VAR_DIRECTED = 8, /* rounds as insn.shift says */
    VAR_EXACT = 1,    /* VRINTX */
    VAR_MINIMUM = 1,  /* VMINNM */
    VAR_SIGNAL = 1    /* VCMPE */
};

#define COND_ALWAYS 14

/* A memory access starts at rn + (rm << amount) + imm and then leaves rn + step in `writeback`.
 * Stores take their data from ra and rb, or from `list`; loads fill rd and rd2, or `list`. */
struct insn {
    uint8_t entry; /* what the dispatcher sees: op, or OP_CONDITIONAL */
    uint8_t op;
    uint8_t rd, rd2, rn, rm, ra, rb;
    uint32_t imm;
    uint8_t shift, amount, variant;
    bool sets_flags;
    uint8_t writeback;
    uint8_t slot; /* where its event goes in the block's trace; NO_SLOT if it has none */
    int16_t step;
    uint32_t address;
    uint8_t size; /* 2 or 4 */
    uint8_t cond;
    uint8_t itstate; /* before the instruction */
    uint8_t kind;
    uint8_t bytes; /* of memory that it reads or writes */
    bool uses_fpu : 1, needs_v8m : 1;
    uint64_t list;
    uint64_t reads, writes; /* sets of R_*; the flags that `cond` tests are not included */
};

#define NO_SLOT 0xFF

static inline bool is_load(const struct insn *i)
{
    return i->kind == KIND_LOAD || i->kind == KIND_LOAD_MANY;
}

static inline bool is_store(const struct insn *i)
{
    return i->kind == KIND_STORE || i->kind == KIND_STORE_MANY;
}

static inline bool stops_early(const struct insn *i)
{
    return i->op == OP_UMLAL_EARLY || i->op == OP_SMLAL_EARLY;
}

/* The registers that form the address of a load or store. */
static inline uint64_t address_registers(const struct insn *i)
{
    return i->bytes ? (BIT(i->rn) | BIT(i->rm)) & ~BIT(R_ZERO) : 0;
}

static inline bool is_wide(uint16_t first_halfword)
{
    return first_halfword >= 0xE800;
}

/* Decodes the instruction at `address`, and returns the IT state that follows it. */
uint8_t decode(struct insn *i, uint32_t address, uint16_t first, uint16_t second, uint8_t itstate);

/* The flags that a condition code tests. */
uint64_t condition_reads(unsigned cond);

#endif
