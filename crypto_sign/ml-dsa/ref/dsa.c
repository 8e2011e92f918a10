/* FIPS 204, algorithms 6 to 8, with no shortcuts. To fit small parts, it keeps neither the matrix
 * nor the transformed key, and makes each polynomial of them where it is used. */
#include <string.h>

#include "crypto_declassify.h"
#include "dsa.h"
#include "fips202.h"
#include "poly.h"

/* The stack of the deepest helpers, which hold a polynomial and hash into a buffer. */
#define HELPERS_STACK (sizeof(poly) + 512 + SCRUB_HASH)

#define T0_TOP (1 << (MLDSA_T0_BITS - 1))

/* Row i of the matrix times v, both transformed. */
static __attribute__((noinline)) void matrix_row(poly *r, const uint8_t *rho, unsigned i,
                                                 const poly v[MLDSA_L])
{
    memset(r, 0, sizeof *r);
    for (unsigned j = 0; j < MLDSA_L; j++) {
        poly a;
        poly_matrix_entry(&a, rho, i, j);
        poly_multiply(&a, &v[j]);
        poly_add(r, &a);
    }
}

void dsa_keypair(uint8_t *pk, uint8_t *sk, dsa_hash *secret_seed, scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    poly s1[MLDSA_L], s2, t, t0;
    for (unsigned j = 0; j < MLDSA_L; j++) {
        poly_secret(&s1[j], secret_seed->bytes, j);
        poly_pack_signed(sk + MLDSA_SK_S1 + j * MLDSA_S_BYTES, &s1[j], MLDSA_S_BITS, MLDSA_ETA);
        poly_ntt(&s1[j]);
    }
    for (unsigned i = 0; i < MLDSA_K; i++) {
        poly_secret(&s2, secret_seed->bytes, MLDSA_L + i);
        poly_pack_signed(sk + MLDSA_SK_S2 + i * MLDSA_S_BYTES, &s2, MLDSA_S_BITS, MLDSA_ETA);
        matrix_row(&t, pk, i, s1);
        poly_inverse_ntt(&t);
        poly_add(&t, &s2);
        for (unsigned n = 0; n < MLDSA_N; n++)
            t.c[n] = power2round(&t0.c[n], t.c[n]);
        poly_pack(pk + MLDSA_PK_T1 + i * MLDSA_T1_BYTES, &t, MLDSA_T1_BITS);
        poly_pack_signed(sk + MLDSA_SK_T0 + i * MLDSA_T0_BYTES, &t0, MLDSA_T0_BITS, T0_TOP);
    }
}

/* The challenge's seed is H(mu | w1), and w1 comes a row at a time. */
static void start_commitment(shake256incctx *hash, const uint8_t *mu)
{
    shake256_inc_init(hash);
    shake256_inc_absorb(hash, mu, MLDSA_HASH_BYTES);
}

static void commit_to(shake256incctx *hash, const poly *w1)
{
    uint8_t bytes[MLDSA_W1_BYTES];
    poly_pack(bytes, w1, MLDSA_W1_BITS);
    shake256_inc_absorb(hash, bytes, sizeof bytes);
}

static void finish_commitment(uint8_t *seed, shake256incctx *hash)
{
    shake256_inc_finalize(hash);
    shake256_inc_squeeze(seed, MLDSA_CHALLENGE_BYTES, hash);
}

/* r = c times polynomial `index` of a vector in the secret key. c is transformed. */
static void challenge_times(poly *r, const poly *c, const uint8_t *vector, unsigned index,
                            unsigned bits, uint32_t top)
{
    poly_unpack_signed(r, vector + index * 32 * bits, bits, top);
    poly_ntt(r);
    poly_multiply(r, c);
    poly_inverse_ntt(r);
}

static uint32_t rejects(const poly *a, uint32_t bound)
{
    uint32_t reaches = poly_reaches(a, bound);

    /* The chance that a polynomial of z or r0 fails does not depend on the key. One of c t0 fails
     * by t0 alone, which the proof of security takes to be public. */
    crypto_declassify(&reaches, sizeof reaches);
    return reaches;
}

/* Returns 1 if sig is now a signature. */
static DSA_ATTEMPT int dsa_attempt(uint8_t *sig, const uint8_t *mu, const uint8_t *mask_seed,
                                   unsigned kappa, const uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    poly y[MLDSA_L], w[MLDSA_K], c, t;
    for (unsigned j = 0; j < MLDSA_L; j++) {
        poly_mask(&y[j], mask_seed, kappa + j);
        poly_ntt(&y[j]);
    }

    shake256incctx hash;
    start_commitment(&hash, mu);
    for (unsigned i = 0; i < MLDSA_K; i++) {
        matrix_row(&w[i], sk, i, y);
        poly_inverse_ntt(&w[i]);
        for (unsigned n = 0; n < MLDSA_N; n++)
            t.c[n] = high_bits(w[i].c[n]);
        commit_to(&hash, &t);
    }
    finish_commitment(sig, &hash);

    /* It is a hash of w1, which depends on the mask and not on s1 or s2. */
    crypto_declassify(sig, MLDSA_CHALLENGE_BYTES);
    poly_challenge(&c, sig);
    poly_ntt(&c);

    for (unsigned j = 0; j < MLDSA_L; j++) {
        poly *z = &y[j];
        poly_inverse_ntt(z);
        challenge_times(&t, &c, sk + MLDSA_SK_S1, j, MLDSA_S_BITS, MLDSA_ETA);
        poly_add(z, &t);
        if (rejects(z, MLDSA_GAMMA1 - MLDSA_BETA))
            return 0;
        poly_pack_signed(sig + MLDSA_SIG_Z + j * MLDSA_Z_BYTES, z, MLDSA_Z_BITS, MLDSA_GAMMA1);
    }

    for (unsigned i = 0; i < MLDSA_K; i++) {
        challenge_times(&t, &c, sk + MLDSA_SK_S2, i, MLDSA_S_BITS, MLDSA_ETA);
        poly_subtract(&w[i], &t);
        for (unsigned n = 0; n < MLDSA_N; n++)
            decompose(&t.c[n], w[i].c[n]);
        if (rejects(&t, MLDSA_GAMMA2 - MLDSA_BETA))
            return 0;
    }

    uint8_t *hint = sig + MLDSA_SIG_HINT;
    memset(hint, 0, MLDSA_HINT_BYTES);
    for (unsigned i = 0, ones = 0; i < MLDSA_K; i++) {
        challenge_times(&t, &c, sk + MLDSA_SK_T0, i, MLDSA_T0_BITS, T0_TOP);
        if (rejects(&t, MLDSA_GAMMA2))
            return 0;
        poly_add(&t, &w[i]);
        for (unsigned n = 0; n < MLDSA_N; n++) {
            uint32_t differs = ct_nonzero(high_bits(t.c[n]) ^ high_bits(w[i].c[n]));

            /* z and r0 have passed, so the hint follows from z, c and t, which are safe to show. */
            crypto_declassify(&differs, sizeof differs);
            if (differs && ones == MLDSA_OMEGA)
                return 0;
            if (differs)
                hint[ones++] = (uint8_t)n;
        }
        hint[MLDSA_OMEGA + i] = (uint8_t)ones;
    }
    return 1;
}

int dsa_sign(uint8_t *sig, const uint8_t *mu, dsa_hash *mask_seed, const uint8_t *sk,
             scrub_mark *deepest)
{
    for (unsigned attempt = 0; attempt < MLDSA_MOST_ATTEMPTS; attempt++)
        if (dsa_attempt(sig, mu, mask_seed->bytes, attempt * MLDSA_L, sk, deepest))
            return 1;
    return 0;
}

int dsa_verify(const uint8_t *sig, dsa_hash *mu, const uint8_t *pk)
{
    poly z[MLDSA_L], c, w, t;
    for (unsigned j = 0; j < MLDSA_L; j++) {
        poly_unpack_signed(&z[j], sig + MLDSA_SIG_Z + j * MLDSA_Z_BYTES, MLDSA_Z_BITS,
                           MLDSA_GAMMA1);
        if (poly_reaches(&z[j], MLDSA_GAMMA1 - MLDSA_BETA))
            return 0;
        poly_ntt(&z[j]);
    }
    poly_challenge(&c, sig);
    poly_ntt(&c);

    const uint8_t *hint = sig + MLDSA_SIG_HINT;
    shake256incctx hash;
    start_commitment(&hash, mu->bytes);
    for (unsigned i = 0, used = 0; i < MLDSA_K; i++) {
        poly_unpack(&t, pk + MLDSA_PK_T1 + i * MLDSA_T1_BYTES, MLDSA_T1_BITS);
        for (unsigned n = 0; n < MLDSA_N; n++)
            t.c[n] <<= MLDSA_T0_BITS;
        poly_ntt(&t);
        poly_multiply(&t, &c);
        matrix_row(&w, pk, i, z);
        poly_subtract(&w, &t);
        poly_inverse_ntt(&w);

        for (unsigned n = 0; n < MLDSA_N; n++)
            t.c[n] = high_bits(w.c[n]);
        for (; used < hint[MLDSA_OMEGA + i]; used++)
            t.c[hint[used]] = use_hint(w.c[hint[used]]);
        commit_to(&hash, &t);
    }
    uint8_t expected[MLDSA_CHALLENGE_BYTES];
    finish_commitment(expected, &hash);
    return memcmp(expected, sig, sizeof expected) == 0;
}
