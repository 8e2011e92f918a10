/* What is drawn from SHAKE256, and the hash of the commitment. The caller lends the sponge. */
#ifndef MLDSA_STREAMS_H
#define MLDSA_STREAMS_H

#include "dsa.h"
#include "matrix.h"

/* For scrub_reach: the stack below a caller of these functions and of those in matrix.h. */
#define STREAMS_STACK (SCRUB_PERMUTATION + KERNEL_STACK + 16)

/* Loops over the polynomials of a vector gain nothing from unrolling. */
#define FOR_EACH(i, count) _Pragma("GCC unroll 1") for (unsigned i = 0; i < (count); i++)

/* rho' or rho'', converted in place once for all nonces. */
static NO_FRAME const sponge_lane *seed_lanes(dsa_hash *seed)
{
    sponge_load((sponge_lane *)seed, seed->bytes, MLDSA_HASH_BYTES / 8);
    return (const sponge_lane *)seed;
}

/* A polynomial of s1 or s2, packed. `out` may be the start of `scratch`. */
#define SECRET_SCRATCH_BYTES (MLDSA_N + 16)
void sample_secret(uint8_t *out, uint8_t *scratch, sponge *s, const sponge_lane *seed,
                   unsigned nonce);

/* A polynomial of y, packed as z is. */
void sample_mask(uint8_t *out, sponge *s, const sponge_lane *seed, unsigned nonce);

/* `factor` times the challenge of a public seed. */
void sample_challenge(poly *c, sponge *s, const uint8_t *seed, int32_t factor);

/* The challenge's seed is H(mu | w1). Rows come in order, and `scratch` takes a packed one. */
void commitment_start(sponge *s, const uint8_t *mu);
void commitment_add(sponge *s, unsigned row, const poly *w, uint8_t *scratch);
void commitment_finish(uint8_t *seed, sponge *s);

#endif
