/* The reference's parts. Coefficients lie in [0, Q). */
#ifndef NEWHOPE_USENIX_REF_POLY_H
#define NEWHOPE_USENIX_REF_POLY_H

#include "ct.h"
#include "exchange.h"

#define N NEWHOPE_N
#define Q NEWHOPE_Q

typedef struct {
    uint16_t c[N];
} poly;

/* 1 if a < b, else 0, for values below 2^31. */
static inline uint32_t is_below(uint32_t a, uint32_t b)
{
    return ct_barrier((a - b) >> 31);
}

/* poly.c */
void poly_uniform(poly *a, const uint8_t *rho);
void poly_noise(poly *e, const uint8_t *key, unsigned nonce);
void poly_add(poly *a, const poly *b);
void poly_multiply(poly *a, const poly *b);

/* The forward transform reads its coefficients in bit-reversed order, but the inverse writes them
 * in natural order. */
void poly_forward(poly *a);
void poly_inverse(poly *a);

/* Fields of `width` bits, lowest first. Unpacking reduces modulo Q. */
void poly_pack(uint8_t *bytes, const poly *a, unsigned width);
void poly_unpack(poly *a, const uint8_t *bytes, unsigned width);

/* reconcile.c: HelpRec and Rec. */
void hint(poly *c, const poly *v, const uint8_t *key);
void extract(agreed_bits *bits, const poly *v, const poly *c);

#endif
