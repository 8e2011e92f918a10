/* Cortex-M0 and M0+ timing with no wait states and the fast multiplier. Nothing overlaps on these
 * cores, so the timing has no state. They differ in how long the pipeline takes to refill. */
#include "timing.h"

static void time_armv6m(const struct insn *i, unsigned event, unsigned refill, struct cost *cost)
{
    cost->cycles++;
    if (i->kind == KIND_LOAD || i->kind == KIND_STORE)
        stall(cost, STALL_WORDS, 1);
    else if (i->bytes)
        stall(cost, STALL_WORDS, i->bytes / 4);
    else if (i->size == 4 && i->kind == KIND_SYSTEM)
        stall(cost, STALL_LONG, refill + 1);
    else if (i->op == OP_WAIT)
        stall(cost, STALL_LONG, 1);

    /* On the M0: 3 cycles for a taken branch and 4 for BL; for POP, 4 beside the registers other
     * than PC. */
    if ((i->writes & BIT(R_PC)) && event)
        stall(cost, STALL_BRANCH, refill + (i->size == 4));
}

void time_m0(pipeline *state, const struct insn *i, unsigned event, struct cost *cost)
{
    *state = 0;
    time_armv6m(i, event, 2, cost);
}

void time_m0plus(pipeline *state, const struct insn *i, unsigned event, struct cost *cost)
{
    *state = 0;
    time_armv6m(i, event, 1, cost);
}
