/* Taint is a mask beside every register and byte of RAM: a set bit may depend on a secret. */
#ifndef SIM_TAINT_H
#define SIM_TAINT_H

#include "machine.h"

/* Updates the masks in shadow->r for an instruction that touches no memory and is about to run on
 * the registers `r`. Nothing else of `shadow` is used. */
void taint_flow(struct machine *shadow, const uint32_t *r, const struct insn *i);

/* Whether any of a set of registers has a secret bit. */
static inline bool any_secret(const uint32_t *masks, uint64_t set)
{
    uint32_t any = 0;
    for (; set; set &= set - 1)
        any |= masks[__builtin_ctzll(set)];
    return any;
}

/* Makes each of a set of registers wholly secret or wholly public. */
static inline void set_secret(uint32_t *masks, uint64_t set, bool secret)
{
    for (; set; set &= set - 1)
        masks[__builtin_ctzll(set)] = -(uint32_t)secret;
}

#endif
