/* Layers that watch a machine run. */
#ifndef SIM_OBSERVER_H
#define SIM_OBSERVER_H

#include "machine.h"

/* What an observer learns about one instruction. */
struct step {
    const struct insn *insn;
    bool executes;    /* its condition holds */
    uint32_t address; /* of its memory access, if insn->bytes */
    struct cost cost; /* only after it ran */
};

/* A layer that watches every instruction. One with `after` makes the slow loop run. */
struct observer {
    struct observer *next;
    void (*before)(struct observer *self, struct machine *m, const struct step *step);
    void (*after)(struct observer *self, struct machine *m, const struct step *step);
    void (*destroy)(
        struct observer *self); /* what it owns, if anything; sim_detach frees the rest */
};

void attach(struct machine *m, struct observer *observer);
API void sim_detach(struct machine *m, struct observer *observer);

#endif
