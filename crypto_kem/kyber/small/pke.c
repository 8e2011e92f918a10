/* K-PKE in the least code. The transformed secret stays in memory, and each row of the matrix is
 * summed an entry at a time. */
#include "crypto_declassify.h"
#include "ct.h"
#include "kept.h"
#include "loose_word.h"
#include "poly.h"
#include "sponge.h"

/* One copy of each, whatever the compiler is optimising for. */
#define SHARED __attribute__((noinline))

#define BLOCK_BYTES (8 * SPONGE_SHAKE128_LANES)

/* poly_twist's constants for the inverse transform, which also take off a product's scale. */
#define INVERSE_OF_128 3303
#define INVERSE_OF_17 1175
#define FIRST_TWIST SCALED(SCALED(INVERSE_OF_128))

typedef struct {
    sponge state;
    union {
        poly term;
        uint16_t sampled[KYBER_N + BLOCK_BYTES * 2 / 3];
    };
    union {
        uint8_t bytes[2 * 8 * SPONGE_SHAKE256_LANES];
        uint32_t alignment;
    };
    poly sum, secret[KYBER_K];
} workspace;

/* The stack below a function that has a workspace. */
#define HELPERS_STACK (SCRUB_PERMUTATION + 128)

/* Start SHAKE on a seed and the `length` low bytes of a nonce. */
static SHARED void start(workspace *w, uint32_t mode, const uint8_t *seed, uint32_t nonce,
                         size_t length)
{
    sponge_clear(&w->state);
    size_t at = sponge_absorb(&w->state, mode, seed, KYBER_SEED_BYTES, 0);
    at = sponge_absorb(&w->state, mode, (const uint8_t *)&nonce, length, at);
    sponge_pad(&w->state, mode, at);
}

static SHARED void squeeze(workspace *w, size_t at, size_t lanes)
{
    sponge_permute(&w->state, SPONGE_ALL);
    sponge_read(w->bytes + at, w->state.lane, lanes);
}

static SHARED void add_noise(workspace *w, poly *a, const uint8_t *seed, unsigned nonce, int eta)
{
    start(w, SPONGE_SHAKE256, seed, nonce, 1);
    squeeze(w, 0, SPONGE_SHAKE256_LANES);
    if (KYBER_ETA1 == 3 && eta == 3) {
        squeeze(w, 8 * SPONGE_SHAKE256_LANES, SPONGE_SHAKE256_LANES);
        poly_add_noise3(a, w->bytes);
    } else {
        poly_add_noise2(a, w->bytes);
    }
}

static SHARED void sample_transformed(workspace *w, poly *a, const uint8_t *seed, unsigned nonce)
{
    poly_reset(a);
    add_noise(w, a, seed, nonce, KYBER_ETA1);
    poly_ntt(a);
}

static SHARED void decode(poly *a, const uint8_t *in, unsigned d)
{
    poly_reset(a);
    poly_add_decoded(a, in, d);
}

/* w->term = the matrix entry with this nonce. */
SHARED void sample_entry(workspace *w, const uint8_t *rho, uint32_t nonce);
void sample_entry(workspace *w, const uint8_t *rho, uint32_t nonce)
{
    start(w, SPONGE_SHAKE128, rho, nonce, 2);
    uint16_t *out = w->sampled;
    do {
        squeeze(w, 0, SPONGE_SHAKE128_LANES);
        out = sample_uniform(out, w->bytes, BLOCK_BYTES);
    } while (out < w->sampled + KYBER_N);
}

/* w->sum += the secret times the row whose entries have the nonces `nonce`, nonce + step, ... */
static SHARED void add_row(workspace *w, const uint8_t *pk, uint32_t nonce, uint32_t step)
{
    for (unsigned j = 0; j < KYBER_K; j++, nonce += step) {
        sample_entry(w, pk + KYBER_PK_RHO, nonce);
        poly_multiply_add(&w->sum, &w->term, &w->secret[j]);
    }
}

/* w->sum += the secret times a packed vector. */
static SHARED void add_packed(workspace *w, const uint8_t *packed)
{
    for (unsigned j = 0; j < KYBER_K; j++) {
        decode(&w->term, packed + j * KYBER_POLY_BYTES, 12);
        poly_multiply_add(&w->sum, &w->term, &w->secret[j]);
    }
}

static inline void invert(poly *a, uint32_t first_twist)
{
    poly_untwisted_inverse(a);
    poly_twist(a, first_twist, SCALED(INVERSE_OF_17));
}

static inline __attribute__((always_inline)) void keypair(uint8_t *pk, uint8_t *sk, int has_sk,
                                                          const uint8_t *sigma, scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    workspace w;
    for (unsigned j = 0; j < KYBER_K; j++) {
        sample_transformed(&w, &w.secret[j], sigma, j);
        if (has_sk)
            poly_encode(sk + j * KYBER_POLY_BYTES, &w.secret[j], 12, 0);
        poly_twist(&w.secret[j], SCALED(SCALED(1)), SCALED(1)); /* for products with no scale */
    }
    for (unsigned i = 0; i < KYBER_K; i++) {
        sample_transformed(&w, &w.sum, sigma, KYBER_K + i);
        add_row(&w, pk, i << 8, 1);
        poly_encode(pk + i * KYBER_POLY_BYTES, &w.sum, 12, 0);
    }
}

SHARED void pke_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *sigma, scrub_mark *deepest)
{
    keypair(pk, sk, 1, sigma, deepest);
}

/* Write the ciphertext to ct, or if `compare` is set only read ct and return the differences. */
static SHARED uint32_t encrypt(uint8_t *ct, const uint8_t *pk, const uint8_t *message,
                               const uint8_t *coins, scrub_mark *deepest, int compare)
{
    scrub_reach(deepest, HELPERS_STACK);
    workspace w;
    uint32_t differences = 0;
    for (unsigned j = 0; j < KYBER_K; j++)
        sample_transformed(&w, &w.secret[j], coins, j);

    /* Rows 0 to K - 1 are u, and row K is v. */
    for (unsigned i = 0; i <= KYBER_K; i++, ct += KYBER_U_BYTES) {
        poly_reset(&w.sum);
        if (i < KYBER_K)
            add_row(&w, pk, i, 1 << 8);
        else
            add_packed(&w, pk);
        invert(&w.sum, FIRST_TWIST);
        add_noise(&w, &w.sum, coins, KYBER_K + i, KYBER_ETA2);
        if (i == KYBER_K)
            poly_add_decoded(&w.sum, message, 1);
        differences |= poly_encode(ct, &w.sum, i < KYBER_K ? KYBER_DU : KYBER_DV, compare);
    }
    return differences;
}

void pke_encrypt(uint8_t *ct, const uint8_t *pk, const uint8_t *message, const uint8_t *coins,
                 scrub_mark *deepest)
{
    encrypt(ct, pk, message, coins, deepest, 0);
}

uint32_t pke_encryption_differs(const uint8_t *ct, const uint8_t *pk, const uint8_t *message,
                                const uint8_t *coins, scrub_mark *deepest)
{
    return ct_nonzero(encrypt((uint8_t *)ct, pk, message, coins, deepest, 1));
}

/* u takes the place of the secret, since the product is the same either way round. */
SHARED void pke_decrypt(uint8_t *message, const uint8_t *ct, const uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    workspace w;
    for (unsigned j = 0; j < KYBER_K; j++, ct += KYBER_U_BYTES) {
        decode(&w.secret[j], ct, KYBER_DU);
        poly_ntt(&w.secret[j]);
    }
    poly_reset(&w.sum);
    add_packed(&w, sk);
    invert(&w.sum, KYBER_Q - FIRST_TWIST);
    poly_add_decoded(&w.sum, ct, KYBER_DV);
    poly_encode(message, &w.sum, 1, 0);
}

SHARED int pke_key_is_reduced(const uint8_t *pk)
{
    uint32_t margins = 0;
    for (const uint8_t *end = pk + KYBER_PK_RHO; pk != end; pk += 3) {
        uint32_t pair = *(const loose_word *)pk; /* rho follows the last */
        margins |= (KYBER_Q - 1 - (pair & 0xFFF)) | (KYBER_Q - 1 - (pair >> 12 & 0xFFF));
    }
    return (int)(~margins >> 31);
}

SHARED void pke_public_key(uint8_t *pk, const uint8_t *sigma, scrub_mark *deepest)
{
    keypair(pk, NULL, 0, sigma, deepest);
}

SHARED void pke_secret_vector(uint8_t *s, const uint8_t *sigma, scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    workspace w;
    for (unsigned j = 0; j < KYBER_K; j++) {
        sample_transformed(&w, &w.sum, sigma, j);
        poly_encode(s + j * KYBER_POLY_BYTES, &w.sum, 12, 0);
    }
}

/* Reading a stored matrix would add code to every image, so these two sample it again. */
void pke_encrypt_expanded(uint8_t *ct, const uint8_t *pk, const pke_matrix *matrix,
                          const uint8_t *message, const uint8_t *coins, scrub_mark *deepest)
{
    (void)matrix;
    pke_encrypt(ct, pk, message, coins, deepest);
}

uint32_t pke_expanded_encryption_differs(const uint8_t *ct, const uint8_t *pk,
                                         const pke_matrix *matrix, const uint8_t *message,
                                         const uint8_t *coins, scrub_mark *deepest)
{
    (void)matrix;
    /* rho is public, in the copy of pk that a secret key holds too. */
    crypto_declassify(pk + KYBER_PK_RHO, KYBER_SEED_BYTES);
    return pke_encryption_differs(ct, pk, message, coins, deepest);
}
