/* K-PKE: FIPS 203, section 5. */
#include <string.h>

#include "ct.h"
#include "kept.h"
#include "poly.h"

/* The stack of the deepest helpers, which hold a polynomial or hash into a buffer. */
#define HELPERS_STACK (sizeof(poly) + SCRUB_HASH)

/* The transform of a vector of noise, on nonces 0 to K - 1: s in a key, y in a ciphertext. */
static void sample_secret(poly s[KYBER_K], const uint8_t *seed)
{
    for (unsigned i = 0; i < KYBER_K; i++) {
        poly_noise(&s[i], seed, i, KYBER_ETA1);
        poly_ntt(&s[i]);
    }
}

static void add_noise(poly *r, const uint8_t *seed, unsigned nonce, scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    poly e;
    poly_noise(&e, seed, nonce, KYBER_ETA2);
    poly_add(r, &e);
}

#if KYBER_SHORT_SK
static void store_secret(uint8_t *sk, const poly s[KYBER_K], const uint8_t *sigma)
{
    (void)s;
    memcpy(sk, sigma, KYBER_SEED_BYTES);
}

static void load_secret(poly s[KYBER_K], const uint8_t *sk)
{
    sample_secret(s, sk);
}
#else
static void store_secret(uint8_t *sk, const poly s[KYBER_K], const uint8_t *sigma)
{
    (void)sigma;
    for (unsigned i = 0; i < KYBER_K; i++)
        poly_pack(sk + i * KYBER_POLY_BYTES, &s[i], 12);
}

static void load_secret(poly s[KYBER_K], const uint8_t *sk)
{
    for (unsigned i = 0; i < KYBER_K; i++)
        poly_unpack(&s[i], sk + i * KYBER_POLY_BYTES, 12);
}
#endif

/* With no sk, only pk is written. */
void pke_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *sigma, scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    poly s[KYBER_K], a, t;
    sample_secret(s, sigma);
    if (sk)
        store_secret(sk, s, sigma);

    /* t = A s + e */
    for (unsigned i = 0; i < KYBER_K; i++) {
        poly_noise(&t, sigma, KYBER_K + i, KYBER_ETA1);
        poly_ntt(&t);
        for (unsigned j = 0; j < KYBER_K; j++) {
            poly_uniform(&a, pk + KYBER_PK_RHO, i, j);
            poly_multiply_add(&t, &a, &s[j]);
        }
        poly_pack(pk + i * KYBER_POLY_BYTES, &t, 12);
    }
}

/* A null matrix is sampled. */
void pke_encrypt_expanded(uint8_t *ct, const uint8_t *pk, const pke_matrix *matrix,
                          const uint8_t *message, const uint8_t *coins, scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    poly y[KYBER_K], a, sum;
    sample_secret(y, coins);

    /* u = transpose(A) y + e1 */
    for (unsigned i = 0; i < KYBER_K; i++) {
        memset(&sum, 0, sizeof sum);
        for (unsigned j = 0; j < KYBER_K; j++) {
            if (matrix)
                memcpy(&a, matrix->entry[i][j], sizeof a);
            else
                poly_uniform(&a, pk + KYBER_PK_RHO, j, i);
            poly_multiply_add(&sum, &a, &y[j]);
        }
        poly_inverse_ntt(&sum);
        add_noise(&sum, coins, KYBER_K + i, deepest);
        poly_compress(ct + i * KYBER_U_BYTES, &sum, KYBER_DU);
    }

    /* v = t . y + e2 + message */
    memset(&sum, 0, sizeof sum);
    for (unsigned j = 0; j < KYBER_K; j++) {
        poly_unpack(&a, pk + j * KYBER_POLY_BYTES, 12);
        poly_multiply_add(&sum, &a, &y[j]);
    }
    poly_inverse_ntt(&sum);
    add_noise(&sum, coins, 2 * KYBER_K, deepest);
    poly_decompress(&a, message, 1);
    poly_add(&sum, &a);
    poly_compress(ct + KYBER_CT_V, &sum, KYBER_DV);
}

uint32_t pke_expanded_encryption_differs(const uint8_t *ct, const uint8_t *pk,
                                         const pke_matrix *matrix, const uint8_t *message,
                                         const uint8_t *coins, scrub_mark *deepest)
{
    uint8_t expected[KYBER_CT_BYTES];
    pke_encrypt_expanded(expected, pk, matrix, message, coins, deepest);
    uint32_t differs = ct_differs(ct, expected, sizeof expected);
    return differs;
}

void pke_encrypt(uint8_t *ct, const uint8_t *pk, const uint8_t *message, const uint8_t *coins,
                 scrub_mark *deepest)
{
    pke_encrypt_expanded(ct, pk, NULL, message, coins, deepest);
}

uint32_t pke_encryption_differs(const uint8_t *ct, const uint8_t *pk, const uint8_t *message,
                                const uint8_t *coins, scrub_mark *deepest)
{
    return pke_expanded_encryption_differs(ct, pk, NULL, message, coins, deepest);
}

void pke_decrypt(uint8_t *message, const uint8_t *ct, const uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    poly s[KYBER_K], w, sum = {{0}};
    load_secret(s, sk);

    /* message = round(v - s . u) */
    for (unsigned j = 0; j < KYBER_K; j++) {
        poly_decompress(&w, ct + j * KYBER_U_BYTES, KYBER_DU);
        poly_ntt(&w);
        poly_multiply_add(&sum, &s[j], &w);
    }
    poly_inverse_ntt(&sum);
    poly_decompress(&w, ct + KYBER_CT_V, KYBER_DV);
    poly_subtract(&w, &sum);
    poly_compress(message, &w, 1);
}

void pke_secret_vector(uint8_t *s, const uint8_t *sigma, scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    poly vector[KYBER_K];
    sample_secret(vector, sigma);
    store_secret(s, vector, sigma);
}

void pke_public_key(uint8_t *pk, const uint8_t *sigma, scrub_mark *deepest)
{
    pke_keypair(pk, NULL, sigma, deepest);
}

int pke_key_is_reduced(const uint8_t *pk)
{
    for (unsigned i = 0; i < KYBER_K * KYBER_POLY_BYTES; i += 3) {
        unsigned first = pk[i] | (pk[i + 1] & 15u) << 8, second = pk[i + 1] >> 4 | pk[i + 2] << 4;
        if (first >= KYBER_Q || second >= KYBER_Q)
            return 0;
    }
    return 1;
}
