/* What instructions do. */
#ifndef SIM_EXECUTE_H
#define SIM_EXECUTE_H

#include "insn.h"

struct machine;

void execute(struct machine *m, const struct insn *i, const struct insn *end);
void execute_fp(struct machine *m, const struct insn *i);
bool condition_holds(const uint32_t *r, unsigned cond);

static inline uint32_t access_address(const uint32_t *r, const struct insn *i)
{
    return r[i->rn] + (r[i->rm] << i->amount) + i->imm;
}

#endif
