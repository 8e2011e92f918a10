/* One entry of the matrix. A kernel takes its first 256 candidates; one entry in five has refused
 * some of those, and gets its last coefficients here. */
#ifndef MLDSA_MATRIX_H
#define MLDSA_MATRIX_H

#include "kernels.h"

/* Stack depth is set by who inlines whom, so it is not left to the compiler. */
#define OWN_FRAME __attribute__((noinline))
#define NO_FRAME inline __attribute__((always_inline))

typedef struct {
    sponge state;
    sponge_lane rho[4];
    uint16_t nonce; /* the entry's column, and its row in the high byte */
    uint16_t taken; /* candidates, beyond the first 256 */
} matrix_stream;

/* The next coefficient after those that a kernel gave. */
int32_t matrix_next(matrix_stream *s);

static NO_FRAME void matrix_seed(matrix_stream *s, const uint8_t *rho)
{
    sponge_load(s->rho, rho, 4);
}

static NO_FRAME sponge *matrix_start(matrix_stream *s, unsigned row, unsigned column)
{
    s->nonce = (uint16_t)(column | row << 8);
    s->taken = 0;
    sponge_start128(&s->state, s->rho, SPONGE_NONCE2(column, row), SPONGE_ALL);
    return &s->state;
}

/* Add a product to one coefficient of a sum in two planes. */
void slim_add(uint8_t *low, uint8_t *high, int32_t product);

/* What a kernel has left undone, from coefficient n on. */
void entry_finish(matrix_stream *s, const poly *b, poly *sum, unsigned n);
void entry_finish_slim(matrix_stream *s, const poly *b, uint8_t *low, uint8_t *high, unsigned n);

/* sum += the product of the entry and b. */
static NO_FRAME void entry_multiply_add(poly *sum, matrix_stream *s, unsigned row, unsigned column,
                                        const poly *b)
{
    entry_finish(s, b, sum, sample_multiply_add(matrix_start(s, row, column), b, sum));
}

static NO_FRAME void entry_multiply_add_slim(uint8_t *low, uint8_t *high, matrix_stream *s,
                                             unsigned row, unsigned column, const poly *b)
{
    unsigned n = sample_multiply_add_slim(matrix_start(s, row, column), b, low, high);
    entry_finish_slim(s, b, low, high, n);
}

/* The same for an entry of a stored `matrix`. */
void stored_multiply_add(slim *sum, const int32_t *first, const poly *b);

void matrix_expand(matrix *a, const uint8_t *rho);

#endif
