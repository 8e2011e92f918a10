/* Timing is a state machine over executed instructions. It sees an instruction's decoded form and
 * one small event that says what happened at run time, and nothing else. So the cycles of a block
 * follow from its entry state and its events, and the run loop may remember them. */
#ifndef SIM_TIMING_H
#define SIM_TIMING_H

#include "isa/insn.h"

/* An event is 0 for an instruction whose condition failed and for a branch not taken. Otherwise it
 * is EVENT_DONE plus, for an access, (bank << 2 | address % 4), or for a division or a multiply
 * that stops early its cycles. */
enum { EVENT_BITS = 6, EVENT_DONE = 32 };

/* Why an instruction took more than one cycle. */
#define STALLS(X)                                                                                  \
    X(LOAD, "first load of a run")                                                                 \
    X(STORE, "store with a register offset")                                                       \
    X(AFTER_STORE, "load after a store")                                                           \
    X(ADDRESS, "address from the instruction before")                                              \
    X(BANK, "load from another memory")                                                            \
    X(SLOW_RAM, "load from slow RAM")                                                              \
    X(WORDS, "words transferred")                                                                  \
    X(UNALIGNED, "unaligned data")                                                                 \
    X(BRANCH, "taken branch")                                                                      \
    X(FETCH, "fetch of unaligned code")                                                            \
    X(LATE, "result of the instruction before")                                                    \
    X(LONG, "multi-cycle operation")                                                               \
    X(FLASH_MISS, "flash: code neither cached nor prefetched")                                     \
    X(FLASH_PREFETCH, "flash: code not cached, prefetch behind")                                   \
    X(FLASH_DATA, "flash: data not cached")

#define STALL_ENUM(name, text) STALL_##name,
enum stall { STALLS(STALL_ENUM) STALL_COUNT };

struct cost {
    unsigned cycles;
    uint8_t stalls[STALL_COUNT];
};

/* Opaque to all but the core's timing function. 0 is the state just after a taken branch. */
typedef uint64_t pipeline;

/* Adds the instruction's cycles to `cost` and advances the state. */
typedef void timing_fn(pipeline *state, const struct insn *i, unsigned event, struct cost *cost);

unsigned division_cycles(uint32_t dividend, uint32_t divisor);
unsigned long_multiply_cycles(const struct insn *i, uint32_t n, uint32_t m);

static inline void stall(struct cost *cost, enum stall cause, unsigned cycles)
{
    cost->cycles += cycles;
    cost->stalls[cause] += cycles;
}

/* The further bus cycles of a single access that is not aligned. */
static inline unsigned split_cycles(const struct insn *i, unsigned event)
{
    return event & 3 ? (i->bytes == 4 && (event & 1) ? 2 : 1) : 0;
}

#endif
