/* Key generation that keeps the transform of s1, and makes t a row at a time. */
#include "ct.h"
#include "streams.h"

void dsa_keypair(uint8_t *pk, uint8_t *sk, dsa_hash *secret_seed, scrub_mark *deepest)
{
    scrub_reach(deepest, STREAMS_STACK);
    const sponge_lane *seed = seed_lanes(secret_seed);
    matrix_stream stream;
    poly s1[MLDSA_L], t;

    FOR_EACH (n, MLDSA_L + MLDSA_K)
        sample_secret(sk + MLDSA_SK_S1 + n * MLDSA_S_BYTES, (uint8_t *)&t, &stream.state, seed, n);
    FOR_EACH (j, MLDSA_L) {
        unpack_secret(&s1[j], sk + MLDSA_SK_S1 + j * MLDSA_S_BYTES);
        poly_ntt(&s1[j]);
    }

    matrix_seed(&stream, pk);
    FOR_EACH (i, MLDSA_K) {
        ct_wipe(&t, sizeof t);
        FOR_EACH (j, MLDSA_L)
            entry_multiply_add(&t, &stream, i, j, &s1[j]);
        poly_inverse_ntt(&t);
        append_secret(&t, sk + MLDSA_SK_S2 + i * MLDSA_S_BYTES, 1);
        pack_t(pk + MLDSA_PK_T1 + i * MLDSA_T1_BYTES, sk + MLDSA_SK_T0 + i * MLDSA_T0_BYTES, &t);
    }
}
