/* Cortex-M0 timing with no wait states and the fast multiplier, as Arm's Technical Reference Manual
 * lists it. Nothing overlaps on this core, so the timing has no state. */
#include "timing.h"

void time_m0(pipeline *state, const struct insn *i, unsigned event, struct cost *cost)
{
    *state = 0;
    cost->cycles++;
    if (i->kind == KIND_LOAD || i->kind == KIND_STORE)
        stall(cost, STALL_WORDS, 1);
    else if (i->bytes)
        stall(cost, STALL_WORDS, i->bytes / 4);
    else if (i->size == 4 && i->kind == KIND_SYSTEM)
        stall(cost, STALL_LONG, 3);
    else if (i->op == OP_WAIT)
        stall(cost, STALL_LONG, 1);

    /* 3 cycles for a taken branch and 4 for BL; for POP, 4 beside the registers other than PC. */
    if ((i->writes & BIT(R_PC)) && event)
        stall(cost, STALL_BRANCH, i->size == 4 ? 3 : 2);
}
