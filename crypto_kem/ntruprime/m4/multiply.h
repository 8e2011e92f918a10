/* What a multiplier provides: products of a general and a small polynomial modulo x^p - x - 1
 * and q, in constant time. The manifest gives the room it needs, in words:
 *
 *   NTRUP_FACTOR_WORDS   for a prepared small operand
 *   NTRUP_PRODUCT_WORDS  for the general operand, which becomes the product in place
 *
 * and NTRUP_PRODUCT_STACK, in bytes, if a product needs more stack than any other routine. */
#ifndef NTRUP_MULTIPLY_H
#define NTRUP_MULTIPLY_H

#include <stdint.h>

#include "params.h"

/* p, rounded up for loops that take many coefficients at a time. */
#define NTRUP_PADDED ((NTRUP_P + 31) / 32 * 32)

/* Coefficients -1, 0 or 1, of any weight, and zeros from p on. */
typedef union {
    int8_t c[NTRUP_PADDED];
    uint32_t words[NTRUP_PADDED / 4];
} small_poly;

typedef struct {
    uint32_t words[NTRUP_FACTOR_WORDS];
} rq_factor;

/* The first p coefficients are centred residues. All that follows them is scratch. */
typedef union {
    int16_t c[NTRUP_PADDED];
    uint32_t words[NTRUP_PRODUCT_WORDS];
} rq_poly;

void rq_prepare(rq_factor *factor, const small_poly *f);

/* a = a * f. One factor serves any number of products. */
void rq_multiply(rq_poly *a, const rq_factor *factor);

#endif
