/* K-PKE for speed: the transformed secret and a whole row of the matrix stay in memory, so that
 * each row is one inner product with one reduction. */
#include <string.h>

#include "ct.h"
#include "kept.h"
#include "poly.h"

typedef struct {
    sponge_lane seed[4];
    sponge state;
    noise e;
    poly secret[KYBER_K];
    union {
        poly row[KYBER_K];
        int16_t sampled[KYBER_K * KYBER_N + UNIFORM_SLACK];
    };
    sponge_lane rho[4];
} workspace;

/* The stack below a function that has a workspace. */
#define HELPERS_STACK (SCRUB_PERMUTATION + 64)

/* Sample a matrix entry, spilling into the UNIFORM_SLACK coefficients after it. */
#if KYBER_FIPS203
static inline void sample_entry(int16_t *entry, sponge *s, const sponge_lane rho[4], uint32_t nonce)
{
    sponge_start128(s, rho, nonce, SPONGE_ALL);
    sample_whole(entry, s);
}
#else
/* An entry nearly always ends early in its fourth block. With this few coefficients to go, only
 * the first plane of that block is computed: 20 candidates. */
#define NEARLY_DONE 16

static inline void sample_entry(int16_t *entry, sponge *s, const sponge_lane rho[4], uint32_t nonce)
{
    const int16_t *enough = entry + KYBER_N;
    for (int gamble = 1;; gamble = 0) {
        const sponge_lane *lane;
        int16_t *out = entry;
        sponge_start128(s, rho, nonce, SPONGE_ALL);
        for (;;) {
            lane = s->lane;
            out = sample_uniform(out, enough, &lane, s->lane + SPONGE_SHAKE128_LANES);
            if (out >= enough)
                return;
            if (gamble && enough - out <= NEARLY_DONE)
                break;
            sponge_permute(s, SPONGE_ALL);
        }

        /* Lanes go in threes, so add a sixth whose candidates all fail. If the five are not
         * enough, the rest of the state is lost, and the entry starts again. */
        sponge_permute(s, 5);
        s->lane[5] = (sponge_lane){UINT32_MAX, UINT32_MAX};
        lane = s->lane;
        if (sample_uniform(out, enough, &lane, s->lane + 6) >= enough)
            return;
    }
}
#endif

/* row[0] = the secret times the row whose entries have the nonces first, first + step, ... */
static void multiply_row(workspace *w, uint32_t first, uint32_t step)
{
    for (unsigned j = 0; j < KYBER_K; j++)
        sample_entry(&w->sampled[j * KYBER_N], &w->state, w->rho, first + j * step);
    poly_dot(w->row, w->secret);
}

static void sample_transformed(poly *out, workspace *w, unsigned nonce)
{
    sample_eta1(&w->e, &w->state, w->seed, nonce);
    poly_ntt_noise(out, &w->e);
}

static void sample_secret(workspace *w, const uint8_t *seed)
{
    sponge_load(w->seed, seed, 4);
    for (unsigned j = 0; j < KYBER_K; j++)
        sample_transformed(&w->secret[j], w, j);
}

/* With no sk, only pk is written. */
__attribute__((noinline)) void pke_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *sigma,
                                           scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    workspace w;
    sample_secret(&w, sigma);
    if (KYBER_SHORT_SK) {
        memcpy(sk, sigma, KYBER_SEED_BYTES);
    } else if (sk) {
        for (unsigned j = 0; j < KYBER_K; j++)
            poly_pack(sk + j * KYBER_POLY_BYTES, &w.secret[j]);
    }

    sponge_load(w.rho, pk + KYBER_PK_RHO, 4);
    for (unsigned i = 0; i < KYBER_K; i++) {
        multiply_row(&w, SPONGE_NONCE2(0, i), 1);
        sample_transformed(&w.row[1], &w, KYBER_K + i);
        poly_pack_sum(pk + i * KYBER_POLY_BYTES, &w.row[0], &w.row[1]);
    }
}

/* Encrypt into `out`, or if that is null return the differences from `expected`. A null matrix is
 * sampled. */
static uint32_t encrypt(uint8_t *out, const uint8_t *expected, const uint8_t *pk,
                        const pke_matrix *matrix, const uint8_t *message, const uint8_t *coins,
                        scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    workspace w;
    poly *sum = &w.row[0];
    uint32_t differences = 0;
    sample_secret(&w, coins);

    sponge_load(w.rho, pk + KYBER_PK_RHO, 4);
    for (unsigned i = 0; i < KYBER_K; i++) {
        if (matrix) {
            memcpy(w.row, matrix->entry[i], sizeof w.row);
            poly_dot(w.row, w.secret);
        } else {
            multiply_row(&w, SPONGE_NONCE2(i, 0), 1 << 8);
        }
        poly_inverse_ntt(sum);
        sample_eta2(&w.e, &w.state, w.seed, KYBER_K + i);
        if (out)
            poly_compress_u(out + i * KYBER_U_BYTES, sum, &w.e);
        else
            differences |= poly_compare_u(expected + i * KYBER_U_BYTES, sum, &w.e);
    }

    quarters_unpack(w.sampled, pk, 4 * KYBER_K);
    poly_dot(w.row, w.secret);
    poly_inverse_ntt(sum);
    poly_add_message(sum, message);
    sample_eta2(&w.e, &w.state, w.seed, 2 * KYBER_K);
    if (out)
        poly_compress_v(out + KYBER_CT_V, sum, &w.e);
    else
        differences |= poly_compare_v(expected + KYBER_CT_V, sum, &w.e);

    return differences;
}

void pke_encrypt(uint8_t *ct, const uint8_t *pk, const uint8_t *message, const uint8_t *coins,
                 scrub_mark *deepest)
{
    encrypt(ct, NULL, pk, NULL, message, coins, deepest);
}

uint32_t pke_encryption_differs(const uint8_t *ct, const uint8_t *pk, const uint8_t *message,
                                const uint8_t *coins, scrub_mark *deepest)
{
    return ct_nonzero(encrypt(NULL, ct, pk, NULL, message, coins, deepest));
}

/* Not inlined, or link-time optimisation could keep this workspace below that of `encrypt`. */
__attribute__((noinline)) void pke_decrypt(uint8_t *message, const uint8_t *ct, const uint8_t *sk,
                                           scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    workspace w;
    if (KYBER_SHORT_SK) {
        sample_secret(&w, sk);
        for (unsigned j = 0; j < KYBER_K; j++)
            poly_reduce(&w.secret[j]);
    } else {
        quarters_unpack((int16_t *)w.secret, sk, 4 * KYBER_K);
    }

    for (unsigned j = 0; j < KYBER_K; j++) {
        poly_decompress_u(&w.row[j], ct + j * KYBER_U_BYTES);
        poly_ntt(&w.row[j]);
    }
    poly_dot(w.row, w.secret);
    poly_inverse_ntt(&w.row[0]);
    poly_decode_message(message, &w.row[0], ct + KYBER_CT_V);
}

#if KYBER_FIPS203
__attribute__((noinline)) void pke_secret_vector(uint8_t *s, const uint8_t *sigma,
                                                 scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    workspace w;
    sample_secret(&w, sigma);
    for (unsigned j = 0; j < KYBER_K; j++)
        poly_pack(s + j * KYBER_POLY_BYTES, &w.secret[j]);
}

void pke_public_key(uint8_t *pk, const uint8_t *sigma, scrub_mark *deepest)
{
    pke_keypair(pk, NULL, sigma, deepest);
}

void pke_encrypt_expanded(uint8_t *ct, const uint8_t *pk, const pke_matrix *matrix,
                          const uint8_t *message, const uint8_t *coins, scrub_mark *deepest)
{
    encrypt(ct, NULL, pk, matrix, message, coins, deepest);
}

uint32_t pke_expanded_encryption_differs(const uint8_t *ct, const uint8_t *pk,
                                         const pke_matrix *matrix, const uint8_t *message,
                                         const uint8_t *coins, scrub_mark *deepest)
{
    return ct_nonzero(encrypt(NULL, ct, pk, matrix, message, coins, deepest));
}
#endif
