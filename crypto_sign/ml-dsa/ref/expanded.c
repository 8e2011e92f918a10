/* The reference makes whole expanded keys, for a host to hand to a device. It uses only the plain
 * keys inside them. */
#include "expanded.h"
#include "poly.h"

void dsa_transform_t1(int32_t *out, const uint8_t *pk, unsigned row)
{
    poly t;
    poly_unpack(&t, pk + MLDSA_PK_T1 + row * MLDSA_T1_BYTES, MLDSA_T1_BITS);
    poly_ntt(&t);
    for (unsigned n = 0; n < MLDSA_N; n++)
        out[n] = (int32_t)t.c[n];
}

int dsa_verify_expanded(const uint8_t *sig, dsa_hash *mu, const dsa_public_key *key)
{
    return dsa_verify(sig, mu, key->pk);
}

int dsa_sign_expanded(uint8_t *sig, const uint8_t *mu, dsa_hash *mask_seed,
                      const dsa_secret_key *key, scrub_mark *deepest)
{
    return dsa_sign(sig, mu, mask_seed, key->sk, deepest);
}
