/* The ring of the portable implementations. Each family supplies the poly_ functions, and
 * ref/pke.c builds the encryption scheme from them. */
#ifndef NEWHOPE_REF_H
#define NEWHOPE_REF_H

#include <stdint.h>

#include "ct.h"
#include "newhope_layout.h"

/* Every entry is in [0, q). */
typedef struct {
    uint16_t c[NEWHOPE_N];
} poly;

/* floor(x / q) with no division, which could take a time that depends on x. The product is at most
 * one too small, and the remainder's sign bit mends that. */
static inline uint32_t quotient(uint32_t x)
{
    uint32_t estimate = (uint32_t)(ct_multiply(x, UINT32_MAX / NEWHOPE_Q) >> 32);
    return estimate + ((NEWHOPE_Q - 1 - (x - estimate * NEWHOPE_Q)) >> 31);
}

static inline uint16_t residue(uint32_t x)
{
    return (uint16_t)(x - quotient(x) * NEWHOPE_Q);
}

/* The first 64 halfwords of SHAKE128(rho | block) that are below the bound. */
void uniform_block(uint16_t out[64], const uint8_t *rho, uint8_t block);

/* SHAKE256(seed | nonce | block) */
void noise_block(uint8_t out[128], const uint8_t *seed, uint8_t nonce, uint8_t block);

/* The transform of noise, and the inverse as the scheme defines it. */
void poly_forward(poly *a);
void poly_inverse(poly *a);

/* a = a b, for transformed polynomials. */
void poly_multiply(poly *a, const poly *b);

/* The public polynomial, already transformed. Its running time depends on rho. */
void poly_uniform(poly *a, const uint8_t *rho);

void poly_noise(poly *a, const uint8_t *seed, uint8_t nonce);

#endif
