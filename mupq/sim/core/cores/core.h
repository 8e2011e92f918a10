/* A core, as mupq/model/cores.py describes it. */
#ifndef SIM_CORE_H
#define SIM_CORE_H

#include "timing.h"

struct core {
    timing_fn *time;
    uint32_t features;      /* FEATURE_* */
    uint32_t variable_time; /* VARIABLE_* */
    uint32_t cpuid;
    uint8_t priority_mask;
    uint8_t entry_cycles, return_cycles; /* of an exception */
};

#define DECLARE_CORE(name, ...) extern const struct core name;
EACH_CORE(DECLARE_CORE)

/* Makes a decoded instruction undefined if the core lacks it, and gives it the core's own form. */
void fit_to_core(const struct core *core, struct insn *i, uint16_t first_halfword);

/* Whether there is a register at this address of the core's own window. */
bool core_has_register(const struct core *core, uint32_t address);

#endif
