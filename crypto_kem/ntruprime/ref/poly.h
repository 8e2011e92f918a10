/* Polynomials modulo x^p - x - 1, as the specification has them. All of it is constant-time. */
#ifndef NTRUP_REF_POLY_H
#define NTRUP_REF_POLY_H

#include <stdint.h>

#include "ct.h"
#include "params.h"

#define P NTRUP_P
#define Q NTRUP_Q

/* Coefficients are centred residues, modulo q or 3. */
typedef struct {
    int16_t c[P];
} poly;

/* An odd modulus, with round(2^40 / value) to stand in for division. */
typedef struct {
    int32_t value;
    int64_t reciprocal;
} modulus;

#define MODULUS(m) ((modulus){(m), ((INT64_C(1) << 40) + (m) / 2) / (m)})
#define MOD_Q MODULUS(Q)
#define MOD_3 MODULUS(3)

/* The residue of x that is nearest to zero, for |x| < 2^12 m.
 * The quotient is then off by under m / 2^29, and x / m is at least 1 / 2m from any tie. */
static inline int16_t centred(int32_t x, modulus m)
{
    int64_t product = (int64_t)ct_multiply((uint64_t)x, (uint64_t)m.reciprocal);
    int32_t quotient = (int32_t)((product + (INT64_C(1) << 39)) >> 40);
    return (int16_t)(x - quotient * m.value);
}

/* out = a * small, where small has coefficients -1 to 2. out is neither operand. */
void poly_multiply(poly *out, const poly *a, const poly *small, modulus m);

/* a = factor * a. */
void poly_scale(poly *a, int16_t factor, modulus m);

/* a = 1 / a. Returns 1 if that exists, and otherwise 0. */
uint32_t poly_invert(poly *a, modulus m);

/* Move each coefficient to the nearest multiple of 3. */
void poly_round(poly *a);

/* Each sampler takes this many random bytes. poly_fixed_weight reorders them. */
typedef union {
    uint8_t bytes[4 * P];
    uint32_t words[P];
} coins;

void poly_ternary(poly *a, const coins *random);
void poly_fixed_weight(poly *a, coins *random);
void poly_uniform(poly *a, const coins *random);

/* Unpacking accepts every string. Rounded coefficients are multiples of 3. */
void pack_small(uint8_t out[NTRUP_SMALL_BYTES], const poly *a);
void unpack_small(poly *a, const uint8_t in[NTRUP_SMALL_BYTES]);
void pack_full(uint8_t out[NTRUP_FULL_BYTES], const poly *a);
void unpack_full(poly *a, const uint8_t in[NTRUP_FULL_BYTES]);
void pack_rounded(uint8_t out[NTRUP_ROUNDED_BYTES], const poly *a);
void unpack_rounded(poly *a, const uint8_t in[NTRUP_ROUNDED_BYTES]);

/* For scrub_reach: the stack of poly_invert, and of any other helper. */
#define INVERSION_STACK (4 * sizeof(poly) + 512)
#define HELPERS_STACK (4 * sizeof(poly) + 512)

#endif
