/* The sampling that the tuned code of NewHope and NewHope-Compact shares. */
#ifndef NEWHOPE_M4_H
#define NEWHOPE_M4_H

#include <stdint.h>

#include "newhope_layout.h"
#include "scrub.h"
#include "sponge.h"

/* Stack depth is set by who inlines whom, so it is not left to the compiler. */
#define SEPARATE __attribute__((noinline))
#define MERGED inline __attribute__((always_inline))

/* Memory that is lent by a byte buffer, or read as more than one type. */
typedef int16_t __attribute__((may_alias)) entry;

static inline void *align_up(uint8_t *bytes)
{
    return bytes + (-(uintptr_t)bytes & 3);
}

/* The stack below a step that samples in a frame of its own. */
#define SCRUB_SAMPLING (SCRUB_PERMUTATION + 64)

/* The interleaved seeds of the noise and of the public polynomial, and the sponge that expands
 * them.
 */
typedef struct __attribute__((may_alias)) {
    sponge_lane seed[4], rho[4];
    sponge state;
} expander;

static MERGED void expander_load(expander *x, const uint8_t *seed, const uint8_t *pk)
{
    sponge_load(x->seed, seed, 4);
    sponge_load(x->rho, pk + NEWHOPE_PK_RHO, 4);
}

/* A block of the public polynomial is 64 kept halfwords, as they are, NEWHOPE_UNIFORM_STEP entries
 * apart. The sampler may write this many more after them. */
#define UNIFORM_SURPLUS 4

/* Fill a block from 21 lanes. Negative if they did not suffice. Its time depends on the lanes. */
int uniform_from_lanes(entry *out, const sponge_lane *lanes);

static MERGED void sample_uniform(entry *out, expander *x, unsigned block)
{
    sponge *s = &x->state;
    sponge_start128(s, x->rho, SPONGE_NONCE1(block), SPONGE_SHAKE128_LANES);
    if (__builtin_expect(uniform_from_lanes(out, s->lane) >= 0, 1))
        return;

    /* About one block in ten million, at most, needs more of its stream. */
    sponge_start128(s, x->rho, SPONGE_NONCE1(block), SPONGE_ALL);
    for (unsigned kept = 0, lane = 0; kept < 64; lane++) {
        if (lane == SPONGE_SHAKE128_LANES) {
            sponge_permute(s, SPONGE_ALL);
            lane = 0;
        }
        /* Converted in place and back, so that this rare path adds nothing to the frame. */
        entry *t = (entry *)&s->lane[lane];
        sponge_read((uint8_t *)t, &s->lane[lane], 1);
#pragma GCC unroll 1
        for (unsigned i = 0; i < 4; i++)
            if ((uint16_t)t[i] < NEWHOPE_UNIFORM_BOUND)
                out[NEWHOPE_UNIFORM_STEP * kept++] = t[i];
        sponge_load(&s->lane[lane], (uint8_t *)t, 1);
    }
}

/* Make the 16 lanes of one block of noise. */
static MERGED void squeeze_noise(expander *x, unsigned nonce, unsigned block)
{
    sponge_start256(&x->state, x->seed, SPONGE_NONCE2(nonce, block), 16);
}

#endif
