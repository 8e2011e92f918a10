/* SHA-256's rounds, on words (FIPS 180-4, section 6.2.2). */
#ifndef SHA256_ROUNDS_H
#define SHA256_ROUNDS_H

#include "sha2_core.h"

#define SHA256_EARLY_ROUNDS 4

/* Finish compressing `block` from `state` into `out`, given the working variables that
 * sha256_round left after the early rounds. */
void sha256_resume(uint32_t out[8], const uint32_t state[8], const uint32_t block[16],
                   const uint32_t early[8]);

static inline uint32_t sha256_rotate(uint32_t x, unsigned n)
{
    return x >> n | x << (32 - n);
}

/* Round i, with the working variables a to h in v[-i % 8] onwards, so that none has to move.
 * `input` is the sum of the round's word and its constant. */
static inline __attribute__((always_inline)) void sha256_round(uint32_t v[8], unsigned i,
                                                               uint32_t input)
{
    const uint32_t a = v[-i % 8], b = v[(1 - i) % 8], c = v[(2 - i) % 8];
    const uint32_t e = v[(4 - i) % 8], f = v[(5 - i) % 8], g = v[(6 - i) % 8];
    const uint32_t sigma1 = sha256_rotate(e ^ sha256_rotate(e, 5) ^ sha256_rotate(e, 19), 6);
    const uint32_t sigma0 = sha256_rotate(a ^ sha256_rotate(a, 11) ^ sha256_rotate(a, 20), 2);
    const uint32_t t = v[(7 - i) % 8] + input + sigma1 + (g ^ (e & (f ^ g)));
    v[(3 - i) % 8] += t;
    v[(7 - i) % 8] = t + sigma0 + (b ^ ((a ^ b) & (b ^ c)));
}

#endif
