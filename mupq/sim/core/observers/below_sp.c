/* Faults on a store below SP, which an interrupt could overwrite however briefly it lives. */
#include <stdlib.h>
#include <string.h>

#include "machine.h"
#include "observers/observer.h"

struct sentry {
    struct observer observer;
    const uint8_t *heap_top; /* the image's variable, or NULL if it has no heap */
};

static void before(struct observer *self, struct machine *m, const struct step *step)
{
    const struct insn *i = step->insn;
    if (!is_store(i) || !step->executes || (m->sys.control & CONTROL_SPSEL))
        return;
    uint32_t sp = m->r[R_SP], heap_top = 0;
    if (i->writeback == R_SP && i->step < 0) /* a push */
        sp += i->step;
    if (step->address >= sp || step->address < m->stack_limit)
        return;
    const struct sentry *s = (const struct sentry *)self;
    if (s->heap_top)
        memcpy(&heap_top, s->heap_top, sizeof heap_top);
    if (step->address >= heap_top)
        fault(m, FAULT_ABI, step->address,
              "write %u bytes below SP, where an interrupt would overwrite it,",
              sp - step->address);
}

API struct sentry *sim_forbid_stores_below_sp(struct machine *m, const uint8_t *heap_top)
{
    struct sentry *s = calloc(1, sizeof *s);
    if (s) {
        *s = (struct sentry){{.before = before}, heap_top};
        attach(m, &s->observer);
    }
    return s;
}
