/* Signing that keeps the matrix and the transformed secrets for all attempts. */
#include "secrets.h"

#define PRODUCTS ((SECRETS + DIGITS - 1) / DIGITS)

/* What depends on the key alone. Attempts only read it. */
typedef struct {
    const matrix *a;
    poly secrets[PRODUCTS];
    const uint8_t *sk; /* for t0, which only the last attempt is likely to need */
} signing_key;

/* Returns 1 if sig is now a signature. Each mask waits there, packed, to become z. */
static DSA_ATTEMPT int dsa_attempt(uint8_t *sig, const uint8_t *mu, const sponge_lane *mask_seed,
                                   unsigned kappa, const signing_key *key, scrub_mark *deepest)
{
    scrub_reach(deepest, STREAMS_STACK);
    uint8_t *const z = sig + MLDSA_SIG_Z;
    poly w[MLDSA_K], c, product;
    sponge s;

    FOR_EACH (j, MLDSA_L) {
        sample_mask(z + j * MLDSA_Z_BYTES, &s, mask_seed, kappa + j);
        unpack_z(&w[j], z + j * MLDSA_Z_BYTES);
        poly_ntt(&w[j]);
    }
    matrix_multiply(w, key->a);
    commitment_start(&s, mu);
    FOR_EACH (i, MLDSA_K) {
        poly_inverse_ntt(&w[i]);
        commitment_add(&s, i, &w[i], (uint8_t *)&product);
    }
    release_commitment(sig, &s);
    sample_challenge(&c, &s, sig, 1);
    poly_ntt(&c);

    FOR_EACH (n, SECRETS) {
        if (n % DIGITS == 0) {
            poly_multiply(&product, &c, &key->secrets[n / DIGITS]);
            poly_inverse_ntt(&product);
        }
        const digit d = secret_digits[n % DIGITS];
        if (released(n < MLDSA_K
                         ? subtract_and_test(&w[n], &product, d)
                         : respond_and_test(z + (n - MLDSA_K) * MLDSA_Z_BYTES, &product, d)))
            return 0;
    }

    FOR_EACH (i, MLDSA_K) {
        uint32_t bits[MLDSA_N / 32];
        transform_t0(&product, key->sk, i);
        poly_multiply(&product, &product, &c);
        poly_inverse_ntt(&product);
        if (too_large_for_hints(&product))
            return 0;
        make_hints(bits, &product, &w[i]);
        if (!append_hints(sig + MLDSA_SIG_HINT, i, bits))
            return 0;
    }
    return 1;
}

static OWN_FRAME int sign_with(const matrix *a, uint8_t *sig, const uint8_t *mu,
                               dsa_hash *mask_seed, const uint8_t *sk, scrub_mark *deepest)
{
    const sponge_lane *seed = seed_lanes(mask_seed);
    signing_key key;
    key.a = a;
    key.sk = sk;
    FOR_EACH (n, PRODUCTS)
        transform_secrets(&key.secrets[n], sk, n * DIGITS, SECRETS);
    FOR_EACH (attempt, MLDSA_MOST_ATTEMPTS)
        if (dsa_attempt(sig, mu, seed, attempt * MLDSA_L, &key, deepest))
            return 1;
    return 0;
}

/* Never inlined, so that signing with an expanded key has no matrix on its stack. */
OWN_FRAME int dsa_sign(uint8_t *sig, const uint8_t *mu, dsa_hash *mask_seed, const uint8_t *sk,
                       scrub_mark *deepest)
{
    matrix a;
    matrix_expand(&a, sk);
    return sign_with(&a, sig, mu, mask_seed, sk, deepest);
}

int dsa_sign_expanded(uint8_t *sig, const uint8_t *mu, dsa_hash *mask_seed,
                      const dsa_secret_key *key, scrub_mark *deepest)
{
    return sign_with(&key->a, sig, mu, mask_seed, key->sk, deepest);
}
