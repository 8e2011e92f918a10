/* The reference's polynomials. Every coefficient is in [0, q), and every product fits 32 bits,
 * since the long multiplies of some cores take a time that depends on their operands. */
#ifndef MLDSA_REF_POLY_H
#define MLDSA_REF_POLY_H

#include <stdint.h>

#include "ct.h"
#include "params.h"

typedef struct {
    uint32_t c[MLDSA_N];
} poly;

/* 1 if a < b, else 0, for values below 2^31. */
static inline uint32_t is_less(uint32_t a, uint32_t b)
{
    return ct_barrier((a - b) >> 31);
}

/* x mod q, for x < 2q. */
static inline uint32_t reduce_once(uint32_t x)
{
    return x - MLDSA_Q + (MLDSA_Q & (0u - is_less(x, MLDSA_Q)));
}

static inline uint32_t subtract_mod_q(uint32_t a, uint32_t b)
{
    return reduce_once(a + MLDSA_Q - b);
}

/* poly.c: arithmetic */
void poly_ntt(poly *a);
void poly_inverse_ntt(poly *a);
void poly_add(poly *r, const poly *a);
void poly_subtract(poly *r, const poly *a);
void poly_multiply(poly *r, const poly *a); /* coefficient by coefficient */

/* 1 if any coefficient, taken between -q/2 and q/2, has at least this size, else 0. */
uint32_t poly_reaches(const poly *a, uint32_t bound);

/* round.c: FIPS 204, section 7.4. Low parts are given modulo q, too. */
uint32_t power2round(uint32_t *low, uint32_t r);
uint32_t decompose(uint32_t *low, uint32_t r);
uint32_t high_bits(uint32_t r);
uint32_t use_hint(uint32_t r); /* for a hint of 1 */

/* encode.c: each coefficient in so many bits; or, in the signed forms, `top` less it. */
void poly_pack(uint8_t *out, const poly *a, unsigned bits);
void poly_unpack(poly *r, const uint8_t *in, unsigned bits);
void poly_pack_signed(uint8_t *out, const poly *a, unsigned bits, uint32_t top);
void poly_unpack_signed(poly *r, const uint8_t *in, unsigned bits, uint32_t top);

/* sample.c: FIPS 204, section 7.3. */
void poly_matrix_entry(poly *r, const uint8_t *rho, unsigned row, unsigned column);
void poly_secret(poly *r, const uint8_t *seed, unsigned nonce);
void poly_mask(poly *r, const uint8_t *seed, unsigned nonce);
void poly_challenge(poly *r, const uint8_t *seed);

#endif
