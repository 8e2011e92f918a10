/* What both verifiers share. All of it is public. */
#ifndef MLDSA_VERIFY_H
#define MLDSA_VERIFY_H

#include <string.h>

#include "streams.h"

/* With this in the challenge, a row is a plain sum of products: A z + c t1. */
#define T1_FACTOR (-(1 << MLDSA_T0_BITS))

static NO_FRAME int z_too_large(const poly *z)
{
    return (int)poly_reaches(z, MLDSA_GAMMA1 - MLDSA_BETA);
}

static NO_FRAME void transform_t1(poly *r, const uint8_t *pk, unsigned row)
{
    unpack_t1(r, pk + MLDSA_PK_T1 + row * MLDSA_T1_BYTES);
    poly_ntt(r);
}

/* UseHint: move each coefficient that has a hint to the middle of the next part, up or down.
 * It stays below q in size, however often that is done. */
void follow_hints(poly *w, const uint8_t *hint, unsigned row);

/* From a row's sum of products to values whose HighBits are the signer's. */
static NO_FRAME void recover_w(poly *w, const uint8_t *sig, unsigned row)
{
    poly_inverse_ntt(w);
    follow_hints(w, sig + MLDSA_SIG_HINT, row);
}

static NO_FRAME int commitment_matches(sponge *hash, const uint8_t *sig, poly *scratch)
{
    commitment_finish((uint8_t *)scratch, hash);
    return memcmp(scratch, sig, MLDSA_CHALLENGE_BYTES) == 0;
}

#endif
