/* Binomial noise, taken from the bit-interleaved Keccak state with no conversion to bytes. */
#ifndef KYBER_TUNED_NOISE_H
#define KYBER_TUNED_NOISE_H

#include "params.h"
#include "sponge.h"

/* A polynomial of noise, each coefficient plus eta. Word i has the coefficients 8i, 8i + 2, 8i + 4
 * and 8i + 6 in its low half, and their odd neighbours 16 bits higher. For width 2 they are
 * nibbles. For width 3 they have three bits, at bits 0, 6, 3 and 9, and the bits above those are
 * junk. */
typedef struct __attribute__((may_alias)) {
    uint32_t word[KYBER_N / 8];
} noise;

/* Width 2: a whole polynomial from 16 lanes. */
void noise2_from_lanes(noise *out, const sponge_lane *in);

/* Width 3: four words from every three lanes. */
void noise3_from_lanes(uint32_t *out, const sponge_lane *in, unsigned lanes);

/* Sample from an interleaved seed, which may lie inside the scratch state *s. These add no frame
 * of their own to the permutation's. */
static inline __attribute__((always_inline)) void
sample_eta2(noise *out, sponge *s, const sponge_lane seed[4], unsigned nonce)
{
    sponge_start256(s, seed, SPONGE_NONCE1(nonce), 16);
    noise2_from_lanes(out, s->lane);
}

#if KYBER_ETA1 == 2
#define sample_eta1 sample_eta2
#else
/* 24 lanes: 17 of the first block and 7 of the second. The three that straddle the permutation
 * gather in the part of `out` that is written last. */
static inline __attribute__((always_inline)) void
sample_eta1(noise *out, sponge *s, const sponge_lane seed[4], unsigned nonce)
{
    sponge_lane *straddling = (sponge_lane *)&out->word[24];
    sponge_start256(s, seed, SPONGE_NONCE1(nonce), SPONGE_ALL);
    noise3_from_lanes(&out->word[0], s->lane, 15);
    straddling[0] = s->lane[15];
    straddling[1] = s->lane[16];
    sponge_permute(s, 7);
    straddling[2] = s->lane[0];
    noise3_from_lanes(&out->word[20], straddling, 3);
    noise3_from_lanes(&out->word[24], &s->lane[1], 6);
}
#endif

#endif
