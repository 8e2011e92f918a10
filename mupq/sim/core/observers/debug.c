/* An observer for a debugger: it stops the machine before an instruction that touches a watched
 * range, or once a step is done. The stop is a BREAKPOINT fault, after which the run may go on. */
#include <stdlib.h>

#include "observer.h"

#define MAX_WATCHES 16
enum { ON_WRITE = 1, ON_READ = 2 };

/* debugger.py shares this record. */
struct controls {
    uint32_t steps; /* 1 more than the instructions still to run; 0 for no limit */
    uint32_t hit;   /* why it stopped: 1 for a step, 2 + n for watch n */
    struct {
        uint32_t start, size, on;
    } watches[MAX_WATCHES];
};

struct debug {
    struct observer observer;
    struct controls controls;
};

static void before(struct observer *self, struct machine *m, const struct step *step)
{
    struct controls *c = &((struct debug *)self)->controls;
    const struct insn *i = step->insn;
    unsigned access = !step->executes ? 0 : is_store(i) ? ON_WRITE : is_load(i) ? ON_READ : 0;
    if (c->steps && --c->steps == 0)
        c->hit = 1;
    for (unsigned n = 0; access && !c->hit && n < MAX_WATCHES; n++) {
        uint32_t offset = step->address - c->watches[n].start;
        if ((c->watches[n].on & access) && (offset < c->watches[n].size || -offset < i->bytes))
            c->hit = 2 + n;
    }
    if (c->hit)
        fault(m, FAULT_BREAKPOINT, step->address, "stopped by the debugger");
}

API struct controls *sim_debug(struct machine *m)
{
    struct debug *d = calloc(1, sizeof *d);
    if (!d)
        return NULL;
    d->observer = (struct observer){.before = before};
    attach(m, &d->observer);
    return &d->controls;
}
