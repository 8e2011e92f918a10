/* Verifying with the matrix and the transform of t1 at hand. */
#include "expanded.h"
#include "verify.h"

void dsa_transform_t1(int32_t *out, const uint8_t *pk, unsigned row)
{
    transform_t1((poly *)out, pk, row);
    FOR_EACH (n, MLDSA_N)
        out[n] = (out[n] % MLDSA_Q + MLDSA_Q) % MLDSA_Q;
}

int dsa_verify_expanded(const uint8_t *sig, dsa_hash *mu, const dsa_public_key *key)
{
    sponge hash;
    poly w[MLDSA_K], c, product;

    FOR_EACH (j, MLDSA_L) {
        unpack_z(&w[j], sig + MLDSA_SIG_Z + j * MLDSA_Z_BYTES);
        if (z_too_large(&w[j]))
            return 0;
        poly_ntt(&w[j]);
    }
    matrix_multiply(w, &key->a);
    sample_challenge(&c, &hash, sig, T1_FACTOR);
    poly_ntt(&c);

    commitment_start(&hash, mu->bytes);
    FOR_EACH (i, MLDSA_K) {
        poly_multiply(&product, (const poly *)key->t1[i], &c);
#pragma GCC unroll 4
        for (unsigned n = 0; n < MLDSA_N; n++)
            product.c[n] += w[i].c[n];
        recover_w(&product, sig, i);
        commitment_add(&hash, i, &product, (uint8_t *)&product);
    }
    return commitment_matches(&hash, sig, &product);
}
