#include "matrix.h"

#define PER_BLOCK (8 * SPONGE_SHAKE128_LANES / 3)
#define FIRST_MISSING (4 * PER_BLOCK + 8 * MATRIX_LAST_LANES / 3)

/* Apart, so that matrix_next and an entry_finish together take no more stack than a kernel. */
static OWN_FRAME int32_t take_candidate(matrix_stream *s)
{
    uint8_t b[3];
    sponge_read_bytes(b, &s->state, 3 * ((MLDSA_N + s->taken++) % PER_BLOCK), sizeof b);
    return b[0] | b[1] << 8 | (b[2] & 0x7F) << 16;
}

OWN_FRAME int32_t matrix_next(matrix_stream *s)
{
    for (;;) {
        unsigned index = MLDSA_N + s->taken;
        if (index == FIRST_MISSING) {
            /* Once in 10^11 entries. The fifth block was cut short, so make it again, whole. */
            sponge_start128(&s->state, s->rho, s->nonce | SPONGE_NONCE2(0, 0), SPONGE_ALL);
            for (unsigned block = 1; block < 5; block++)
                sponge_permute(&s->state, SPONGE_ALL);
        } else if (index % PER_BLOCK == 0) {
            sponge_permute(&s->state, SPONGE_ALL);
        }
        int32_t candidate = take_candidate(s);
        if (candidate < MLDSA_Q)
            return candidate;
    }
}

OWN_FRAME void slim_add(uint8_t *low, uint8_t *high, int32_t product)
{
    int32_t sum = low[0] + 256 * low[1] + 65536 * (int8_t)*high + product;
    sum -= ((sum + (1 << 22)) >> 23) * MLDSA_Q;
    low[0] = (uint8_t)sum;
    low[1] = (uint8_t)(sum >> 8);
    *high = (uint8_t)(sum >> 16);
}

OWN_FRAME void entry_finish(matrix_stream *s, const poly *b, poly *sum, unsigned n)
{
    for (; n < MLDSA_N; n++)
        sum->c[n] += coefficient_multiply(matrix_next(s), b->c[n]);
}

OWN_FRAME void entry_finish_slim(matrix_stream *s, const poly *b, uint8_t *low, uint8_t *high,
                                 unsigned n)
{
    for (; n < MLDSA_N; n++)
        slim_add(low + 2 * n, high + n, coefficient_multiply(matrix_next(s), b->c[n]));
}

OWN_FRAME void stored_multiply_add(slim *sum, const int32_t *first, const poly *b)
{
    for (unsigned n = 0; n < MLDSA_N; n++) {
        int32_t product = coefficient_multiply(first[n * MLDSA_K * MLDSA_L], b->c[n]);
        slim_add(sum->low + 2 * n, sum->high + n, product);
    }
}
