/* What both signers do with the secret key. Each product c s is at most beta in size, so one
 * transform carries two secrets as digits, or three for ML-DSA-44. Secrets are numbered in the
 * order in which they are tested: s2, which rejects more often, and then s1. */
#ifndef MLDSA_SECRETS_H
#define MLDSA_SECRETS_H

#include "crypto_declassify.h"
#include "streams.h"

#define SECRETS (MLDSA_K + MLDSA_L)

/* For scrub_reach: the stack below a caller of these functions, and of kernels that do not hash. */
#define SECRETS_STACK (KERNEL_STACK + 32)

#define DIGITS (MLDSA_K == 4 ? 3 : 2)
extern const digit secret_digits[DIGITS];

/* The transform of up to DIGITS secrets, from number `first` and before number `end`. */
void transform_secrets(poly *r, const uint8_t *sk, unsigned first, unsigned end);

static NO_FRAME uint32_t released(uint32_t fails)
{
    /* The chance that a polynomial of z or r0 fails does not depend on the key. One of c t0 fails
     * by t0 alone, which the proof of security takes to be public. */
    crypto_declassify(&fails, sizeof fails);
    return fails;
}

static NO_FRAME void transform_t0(poly *r, const uint8_t *sk, unsigned row)
{
    unpack_t0(r, sk + MLDSA_SK_T0 + row * MLDSA_T0_BYTES);
    poly_ntt(r);
}

/* Only ML-DSA-44 can fail this test. */
static NO_FRAME int too_large_for_hints(const poly *ct0)
{
    return MLDSA_TAU << (MLDSA_T0_BITS - 1) >= MLDSA_GAMMA2 &&
           released(poly_reaches(ct0, MLDSA_GAMMA2));
}

/* Add a row's bits to the hint, which has the rows before it. Returns 0 if they do not fit. */
int append_hints(uint8_t *hint, unsigned row, const uint32_t bits[MLDSA_N / 32]);

/* Finish the challenge's seed. */
static NO_FRAME void release_commitment(uint8_t *seed, sponge *s)
{
    commitment_finish(seed, s);

    /* It is a hash of w1, which depends on the mask and not on s1 or s2. */
    crypto_declassify(seed, MLDSA_CHALLENGE_BYTES);
}

#endif
