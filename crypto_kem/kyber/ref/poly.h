/* Polynomials of Z_q[X]/(X^256 + 1), written to be read beside FIPS 203.
 * Every coefficient is always in [0, q), and every function but poly_uniform is constant-time. */
#ifndef KYBER_REF_POLY_H
#define KYBER_REF_POLY_H

#include <stdint.h>

#include "ct.h"
#include "params.h"

typedef struct {
    uint16_t c[KYBER_N];
} poly;

/* floor(x / q), for x < 2^24. A division could compile to UDIV or a library call, whose time
 * depends on x. The reciprocal is under 2^-36 too large, so the product is under 1/q too large. */
static inline uint32_t divide_by_q(uint32_t x)
{
    const uint64_t reciprocal = ((uint64_t)1 << 36) / KYBER_Q + 1;
    return (uint32_t)(ct_multiply(x, reciprocal) >> 36);
}

/* x mod q, for x < 2^24: enough for a product of two coefficients plus a third. */
static inline uint16_t mod_q(uint32_t x)
{
    return (uint16_t)(x - divide_by_q(x) * KYBER_Q);
}

/* poly.c: the ring */
void poly_add(poly *r, const poly *a);
void poly_subtract(poly *r, const poly *a);
void poly_ntt(poly *r);
void poly_inverse_ntt(poly *r);
void poly_multiply_add(poly *r, const poly *a, const poly *b); /* r += a b, all transformed */

/* encode.c: a polynomial at `bits` bits a coefficient takes 32 * bits bytes */
void poly_pack(uint8_t *out, const poly *a, unsigned bits);
void poly_unpack(poly *r, const uint8_t *in, unsigned bits);
void poly_compress(uint8_t *out, const poly *a, unsigned bits);
void poly_decompress(poly *r, const uint8_t *in, unsigned bits);

/* sample.c */
void poly_noise(poly *r, const uint8_t *seed, unsigned nonce, unsigned eta);
void poly_uniform(poly *r, const uint8_t *rho, unsigned row, unsigned column);

#endif
