#include "hedge.h"

static void split(struct hedge *h)
{
    for (unsigned n = 0; n < h->count; n++) {
        h->worlds[n].holds = false;
        h->worlds[h->count + n] = h->worlds[n];
        h->worlds[h->count + n].holds = true;
    }
    h->count *= 2;
    h->decided = true;
}

/* Joins the worlds whose pipelines agree. Returns whether the cycles of two such differ. */
static bool join(struct hedge *h)
{
    unsigned kept = 0;
    for (const struct world *w = h->worlds; w < h->worlds + h->count; w++) {
        unsigned twin = 0;
        while (twin < kept && h->worlds[twin].state != w->state)
            twin++;
        if (twin == kept)
            h->worlds[kept++] = *w;
        else if (h->worlds[twin].cycles != w->cycles)
            return true;
    }
    h->count = kept > 1 ? kept : 0;
    return kept > MAX_WORLDS / 2; /* too many to follow, so it cannot be called clean */
}

bool hedge_step(struct hedge *h, const struct core *core, const struct insn *i, unsigned event,
                bool unsure)
{
    if (unsure && !h->decided)
        split(h);
    if (unsure)
        h->cause = i->address;
    for (struct world *w = h->worlds; w < h->worlds + h->count; w++) {
        struct cost cost = {.cycles = w->cycles};
        core->time(&w->state, i, unsure ? EVENT_DONE * (w->holds != (i->cond & 1)) : event, &cost);
        w->cycles = cost.cycles;
    }
    bool block_goes_on = (i->itstate & 7) != 0;
    h->decided &= block_goes_on && !(i->writes & FLAGS_NZCV);
    if (h->decided || !join(h))
        return false;
    h->count = 0;
    return true;
}
