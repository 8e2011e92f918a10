/* Verifying that keeps the transforms of z and c, and hashes each row as it is made. */
#include "verify.h"

int dsa_verify(const uint8_t *sig, dsa_hash *mu, const uint8_t *pk)
{
    matrix_stream stream;
    sponge hash;
    poly z[MLDSA_L], c, w;

    FOR_EACH (j, MLDSA_L) {
        unpack_z(&z[j], sig + MLDSA_SIG_Z + j * MLDSA_Z_BYTES);
        if (z_too_large(&z[j]))
            return 0;
        poly_ntt(&z[j]);
    }
    sample_challenge(&c, &hash, sig, T1_FACTOR);
    poly_ntt(&c);

    matrix_seed(&stream, pk);
    commitment_start(&hash, mu->bytes);
    FOR_EACH (i, MLDSA_K) {
        transform_t1(&w, pk, i);
        poly_multiply(&w, &w, &c);
        FOR_EACH (j, MLDSA_L)
            entry_multiply_add(&w, &stream, i, j, &z[j]);
        recover_w(&w, sig, i);
        commitment_add(&hash, i, &w, (uint8_t *)&w);
    }
    return commitment_matches(&hash, sig, &w);
}
