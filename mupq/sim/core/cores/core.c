/* The cores, and what each one's features give it. */
#include "core.h"

#define DEFINE_CORE(name, rules, ...)                                                              \
    timing_fn time_##rules;                                                                        \
    const struct core name = {__VA_ARGS__};
EACH_CORE(DEFINE_CORE)

#define SPECIAL_BASEPRI 17
#define SPECIAL_FAULTMASK 19
#define CPS_PRIMASK 2u

static bool in_armv6m(const struct insn *i, uint16_t first_halfword)
{
    switch (i->op) {
    case OP_IT:
    case OP_CBZ:
    case OP_CBNZ: return false;
    case OP_CPS: return (i->imm & 15) == CPS_PRIMASK;
    case OP_MRS:
    case OP_MSR: return i->imm < SPECIAL_BASEPRI || i->imm > SPECIAL_FAULTMASK;
    case OP_BARRIER:
    case OP_ISB: return true;
    case OP_B: return !is_wide(first_halfword) || i->rd == R_LR; /* BL is the only wide branch */
    default: return !is_wide(first_halfword);
    }
}

static bool is_dsp(const struct insn *i)
{
    switch (i->op) {
    case OP_UXTAB ... OP_SXTAH: return i->rn != R_ZERO;
    case OP_PKHBT ... OP_PKHTB:
    case OP_UXTAB16 ... OP_SXTAB16:
    case OP_SEL:
    case OP_SSAT16 ... OP_USADA8:
    case OP_SMLAXY ... OP_SMMLS:
    case OP_UMAAL ... OP_SMLSLD: return true;
    default: return false;
    }
}

static uint32_t features_needed(const struct insn *i, uint16_t first_halfword)
{
    return (in_armv6m(i, first_halfword) ? 0 : FEATURE_THUMB2) | (is_dsp(i) ? FEATURE_DSP : 0) |
           (i->uses_fpu ? FEATURE_FPU : 0) | (i->needs_v8m ? FEATURE_V8M : 0);
}

void fit_to_core(const struct core *core, struct insn *i, uint16_t first_halfword)
{
    if (features_needed(i, first_halfword) & ~core->features) {
        i->entry = i->op = OP_UNDEFINED;
        i->uses_fpu = false;
    } else if ((core->variable_time & VARIABLE_MULTIPLY) &&
               (i->op == OP_UMLAL || i->op == OP_SMLAL)) {
        i->op = i->op == OP_UMLAL ? OP_UMLAL_EARLY : OP_SMLAL_EARLY;
        i->entry = i->entry == OP_CONDITIONAL ? OP_CONDITIONAL : i->op;
    }
}

/* ARMv6-M has SysTick, and of the system control block neither VTOR nor anything about faults or
 * the FPU. */
bool core_has_register(const struct core *core, uint32_t address)
{
    switch (address & ~3u) {
    case 0xE000E010 ... 0xE000E01C:
    case 0xE000ED00 ... 0xE000ED04:
    case 0xE000ED0C ... 0xE000ED14:
    case 0xE000ED1C ... 0xE000ED24: return true;
    default: return core->features & FEATURE_THUMB2;
    }
}
