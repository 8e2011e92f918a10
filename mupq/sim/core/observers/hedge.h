/* Whether a secret condition changes the time of one-cycle instructions, by the core's own timing
 * rules. It can, through what overlaps with an instruction that is skipped. So each way that the
 * conditions may go is timed as a world of its own, until their pipelines agree again. */
#ifndef SIM_HEDGE_H
#define SIM_HEDGE_H

#include "machine.h"

#define MAX_WORLDS 32

struct hedge {
    struct world {
        pipeline state;
        unsigned cycles;
        bool holds; /* the even condition of the current IT block */
    } worlds[MAX_WORLDS];
    unsigned count; /* 0 while there is one world */
    bool decided;   /* `holds` still stands */
    uint32_t cause; /* the address of the last instruction that split them */
};

/* Times an instruction that has run. It is `unsure` if a secret decided whether it did anything;
 * the first such must follow hedge_begin. Returns whether the worlds have ended at unequal times.
 */
bool hedge_step(struct hedge *h, const struct core *core, const struct insn *i, unsigned event,
                bool unsure);

static inline void hedge_begin(struct hedge *h, pipeline state)
{
    h->worlds[0] = (struct world){.state = state};
    h->count = 1;
    h->decided = false;
}

#endif
