/* Verifying in one polynomial and a row of 24 bits. It transforms z and c again for each row. */
#include "verify.h"

int dsa_verify(const uint8_t *sig, const uint8_t *mu, const uint8_t *pk)
{
    matrix_stream stream;
    sponge hash;
    slim sum;
    poly a;

    matrix_seed(&stream, pk);
    commitment_start(&hash, mu);
    FOR_EACH (i, MLDSA_K) {
        transform_t1(&a, pk, i);
        slim_store(&sum, &a);
        sample_challenge(&a, &stream.state, sig, T1_FACTOR);
        poly_multiply_slim(&a, &sum);
        slim_store(&sum, &a);
        FOR_EACH (j, MLDSA_L) {
            unpack_z(&a, sig + MLDSA_SIG_Z + j * MLDSA_Z_BYTES);
            if (i == 0 && z_too_large(&a))
                return 0;
            poly_ntt(&a);
            entry_multiply_add_slim(sum.low, sum.high, &stream, i, j, &a);
        }
        slim_load(&a, sum.low, sum.high);
        commit_to_row(&hash, &a, sig, i);
    }
    return commitment_matches(&hash, sig, &a);
}
