/* The whole state of a simulated chip. */
#ifndef SIM_MACHINE_H
#define SIM_MACHINE_H

#include <setjmp.h>
#include <stddef.h>

#include "cores/system.h"
#include "flash.h"

#define API __attribute__((visibility("default")))
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define NEVER UINT64_MAX

struct queue {
    uint8_t *bytes;
    size_t head, tail, capacity;
};

struct machine {
    uint32_t r[R_COUNT];
    uint8_t itstate;
    uint64_t cycles, instructions;
    pipeline pipe;
    uint64_t attention; /* the cycle at which the run loop must next look up */
    uint32_t lowest_sp, stack_limit;

    /* While instructions run, `cycles` and `pipe` stand before `unpaid`. */
    const struct insn *unpaid, *current;
    uint64_t trace;
    unsigned last_event; /* of the instruction before, for observers */

    const struct chip *chip;
    void *peripherals;
    struct system sys;
    struct window *windows[256]; /* never NULL: an unmapped window has size 0 */
    struct block *blocks;
    uint32_t *breakpoints;
    size_t breakpoint_count;
    struct observer *observers;

    struct queue uart_in, uart_out;
    uint32_t baud; /* of the last byte sent */
    uint64_t rng_state, rng_healthy_words;
    enum rng_fault rng_fault;

    enum stop stop; /* 0 while it runs */
    bool take_faults, resuming;
    bool ideal_flash; /* for runs whose cycles nobody reads, which then go faster */
    enum fault fault;
    uint32_t fault_pc, fault_address;
    char fault_text[200];
    jmp_buf escape;
    struct flash flash;
};

/* The cycle at which the current instruction began. Brings `cycles` and `pipe` up to it. */
uint64_t now(struct machine *m);

_Noreturn void fault(struct machine *m, enum fault kind, uint32_t address, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
void *allocate(struct machine *m, size_t size); /* zeroed; faults if the host has no memory */
API void sim_reset(struct machine *m);

#endif
