/* The whole matrix, for a signer that keeps it. */
#include "matrix.h"

OWN_FRAME void matrix_expand(matrix *a, const uint8_t *rho)
{
    matrix_stream s;
    matrix_seed(&s, rho);
#pragma GCC unroll 1
    for (unsigned i = 0; i < MLDSA_K; i++)
#pragma GCC unroll 1
        for (unsigned j = 0; j < MLDSA_L; j++)
            for (unsigned n = sample_store(matrix_start(&s, i, j), &a->c[0][i][j]); n < MLDSA_N;)
                a->c[n++][i][j] = matrix_next(&s);
}
