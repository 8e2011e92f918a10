/* Erasing all that an operation leaves on the stack and in registers, once, as it returns.
 *
 *     static SCRUB_WORKER int work(uint8_t *out, const uint8_t *key, scrub_mark *deepest)
 *     {
 *         scrub_reach(deepest, SCRUB_HASH);
 *         ...
 *     }
 *
 *     int operation(uint8_t *out, const uint8_t *key) { return SCRUBBED(work, out, key); }
 *
 * A callee with a large frame takes `deepest` too, and calls scrub_reach itself. The depth is then
 * that of the frames which the compiler really made, and no local needs a wipe of its own. */
#ifndef PQCORTEX_SCRUB_H
#define PQCORTEX_SCRUB_H

#include <stddef.h>
#include <stdint.h>

/* The lowest address of the stack that an operation has used so far. */
typedef uintptr_t scrub_mark;

/* Helpers that call no scrub_reach have small frames, whose size is the compiler's choice. Callers
 * allow for those of the bench's gcc at -O3 for ARMv7E-M and ARMv6-M, and any other build wipes
 * this much more. */
#ifndef SCRUB_MARGIN_BYTES
#if !defined(__OPTIMIZE__)
#define SCRUB_MARGIN_BYTES 640
#elif defined(MUPQ) && !defined(MUPQ_OTHER_CFLAGS) && !defined(__clang__) &&                       \
    !defined(__OPTIMIZE_SIZE__) && (defined(__ARM_ARCH_7EM__) || defined(__ARM_ARCH_6M__))
#define SCRUB_MARGIN_BYTES 0
#else
#define SCRUB_MARGIN_BYTES 192
#endif
#endif

/* For scrub_reach: the stack of the Keccak permutation, and that of a whole call of
 * fips202.h or sponge.h with its state. */
size_t sponge_stack(void);
#define SCRUB_PERMUTATION sponge_stack()
#define SCRUB_HASH (SCRUB_PERMUTATION + 344)

/* The caller's stack pointer, with its whole frame in place. */
#ifdef __thumb__
static inline __attribute__((always_inline)) scrub_mark scrub_here(void)
{
    /* Claiming a register that must be saved keeps this between the prologue and the epilogue. */
    scrub_mark sp;
    __asm__ volatile("mov %0, sp" : "=r"(sp) : : "r4", "memory");
    return sp;
}
#else
scrub_mark scrub_here(void);
#endif

/* Have the caller's frame wiped, and `below` more bytes for the callees that do not report. */
static inline __attribute__((always_inline)) void scrub_reach(scrub_mark *deepest, size_t below)
{
    scrub_mark reached = scrub_here() - below;
    if (reached < *deepest)
        *deepest = reached;
}

/* Zero the stack from the caller's frame down to `deepest`, and every register and flag that a call
 * may change. Returns `status`. Outside the bench, it goes on for SCRUB_INTERRUPT_BYTES. */
int scrub_finish(int status, scrub_mark deepest);

/* The status of worker(arguments..., &deepest), which leaves nothing behind. */
#define SCRUBBED(worker, ...)                                                                      \
    __extension__({                                                                                \
        scrub_mark deepest_ = UINTPTR_MAX;                                                         \
        int status_ = worker(__VA_ARGS__, &deepest_);                                              \
        scrub_finish(status_, deepest_ - SCRUB_MARGIN_BYTES);                                      \
    })

/* A worker's frame must be gone before it can be wiped. */
#define SCRUB_WORKER __attribute__((noinline))

/* The same wipe for exactly n bytes below the caller's frame. */
void scrub_stack(size_t n);

#endif
