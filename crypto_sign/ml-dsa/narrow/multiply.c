/* Products, and polynomials in 24 bits. contracts.py has what each function takes and gives. */
#include "modq.h"

void poly_multiply(poly *r, const poly *a, const poly *b)
{
    const uint32_t q = HIDDEN_Q;
    const int32_t *x = a->c, *y = b->c;
    EACH_RUN (int32_t, out, r, 4)
        UNROLLED (n, 4)
            out[n] = (int32_t)multiply_add(0, (uint32_t)*x++, (uint32_t)*y++, q);
}

void poly_multiply_slim(poly *a, const slim *b)
{
    const uint32_t q = HIDDEN_Q;
    planes in = planes_of(b);
    EACH_RUN (int32_t, x, a, 4) {
        UNROLLED (n, 4)
            x[n] = (int32_t)multiply_add(0, (uint32_t)x[n], (uint32_t)slim_get(in, n) + q, q);
        in = after(in, 4);
    }
}

int32_t coefficient_multiply(int32_t entry, int32_t transformed)
{
    return (int32_t)multiply_add(0, (uint32_t)entry, (uint32_t)transformed, MLDSA_Q);
}

void matrix_multiply(poly *v, const matrix *a)
{
    const uint32_t q = HIDDEN_Q;
    FOR_EACH (n, MLDSA_N) {
        uint32_t sums[MLDSA_K] = {0};
#pragma GCC unroll 8
        for (unsigned j = 0; j < MLDSA_L; j++) {
            /* The division by q is made once for the column. */
            const uint32_t y = (uint32_t)v[j].c[n], top = (y + (y >> 10)) >> 8;
#pragma GCC unroll 8
            for (unsigned i = 0; i < MLDSA_K; i++) {
                const uint32_t entry = (uint32_t)a->c[n][i][j];
                sums[i] = shrink(sums[i] + entry * y - ((entry >> 7) * top >> 8) * q, q);
            }
        }
#pragma GCC unroll 8
        for (unsigned i = 0; i < MLDSA_K; i++)
            v[i].c[n] = (int32_t)sums[i];
    }
}

void slim_store(slim *r, const poly *a)
{
    const uint32_t q = HIDDEN_Q;
    planes out = planes_of(r);
    EACH_RUN (const int32_t, x, a, 8) {
        UNROLLED (n, 8)
            slim_set(out, n, (int32_t)((uint32_t)x[n] - (uint32_t)(((x[n] >> 22) + 1) >> 1) * q));
        out = after(out, 8);
    }
}

void slim_load(poly *r, const uint8_t *low, const uint8_t *high)
{
    EACH_RUN (int32_t, x, r, 8) {
        UNROLLED (n, 8)
            x[n] = low[2 * n] + 256 * low[2 * n + 1] + 65536 * (int8_t)high[n];
        low += 16;
        high += 8;
    }
}
