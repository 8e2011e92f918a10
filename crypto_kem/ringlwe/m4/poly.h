/* The tuned parts. contracts.py has the ranges that are called "small" and "loose". */
#ifndef RINGLWE_M4_POLY_H
#define RINGLWE_M4_POLY_H

#include "api.h"

typedef ringlwe_poly poly;

/* sample.S ------------------------------------------------------------------------------------ */

/* Random words, to be used from the lowest bit up. When next reaches end, the sampler calls
 * refill, which sets both anew and returns 0, or returns an error for the sampler to pass on. */
typedef struct word_source {
    const uint32_t *next, *end;
    int (*refill)(struct word_source *);
} word_source;

int poly_gaussian(poly *e, word_source *source);

/* ntt.S. Both sides are in natural order. `in` is small, is destroyed, and must not be `out`. ---
 */

/* out is loose. */
void poly_ntt(poly *out, poly *in);
void poly_ntt3(poly out[3], poly in[3]);

/* out is centred. */
void poly_inverse_ntt(poly *out, poly *in);

/* multiply.S. 0 <= a < 2^RINGLWE_BITS; b and c are loose; out may be any of them. -------------- */

/* out = c + a b or c - a b, from 0 to q - 1. */
void poly_multiply_add(poly *out, const poly *a, const poly *b, const poly *c);
void poly_multiply_subtract(poly *out, const poly *a, const poly *b, const poly *c);

/* out = c + a b, small. */
void poly_multiply_add_small(poly *out, const poly *a, const poly *b, const poly *c);

/* Any values to their residues from 0 to q - 1. */
void poly_freeze(poly *a);

/* encode.c ------------------------------------------------------------------------------------ */

void poly_pack(uint8_t *bytes, const poly *a);

/* Leaves the fields as they are, so they may be q or more. */
void poly_unpack(poly *a, const uint8_t *bytes);

/* Add RINGLWE_HALF for each bit that is 1. */
void poly_add_bits(poly *e, const uint8_t bits[RINGLWE_PLAIN_BYTES]);
void spread(uint8_t coded[RINGLWE_PLAIN_BYTES], const uint8_t message[RINGLWE_MESSAGE_BYTES]);

/* Hard and soft decisions on what poly_inverse_ntt gives. */
void poly_to_bits(uint8_t bits[RINGLWE_PLAIN_BYTES], const poly *w);
void gather(uint8_t message[RINGLWE_MESSAGE_BYTES], const poly *w);

#endif
