/* K-PKE in the least stack. One polynomial is in memory: the sum of the row being computed. Its
 * terms are made a quarter at a time: the matrix from the sponge, and the secret from its packed
 * form or, in encryption, from its noise, which is transformed again for every row. */
#include <string.h>

#include "ct.h"
#include "kept.h"
#include "poly.h"

/* Stack depth is set by who inlines whom, so it is not left to the compiler. */
#define OWN_FRAME __attribute__((noinline))
#define NO_FRAME inline __attribute__((always_inline))

typedef struct {
    poly sum;
    sponge state;
    union {
        int16_t sampled[QUARTER + UNIFORM_SLACK];
        noise e;
    };
    uint32_t differences; /* here, to spare a register */
} workspace;

/* Quarter i of sum += a times a secret, given as noise or packed. These two have their own frames
 * so that b takes the stack which the permutation needs at other times. */
typedef void multiplier(poly *sum, const int16_t *a, const void *secret, unsigned i);

static OWN_FRAME void multiply_noise(poly *sum, const int16_t *a, const void *secret, unsigned i)
{
    __attribute__((aligned(4))) int16_t b[QUARTER];
    quarter_ntt_noise(b, secret, i);
    quarter_multiply_add(sum, a, b, i);
}

static OWN_FRAME void multiply_packed(poly *sum, const int16_t *a, const void *secret, unsigned i)
{
    __attribute__((aligned(4))) int16_t b[QUARTER];
    quarters_unpack(b, (const uint8_t *)secret + i * QUARTER_BYTES, 1);
    quarter_multiply_add(sum, a, b, i);
}

/* A seed is interleaved afresh for each use, into the state itself. */
static NO_FRAME const sponge_lane *load_seed(sponge *s, const uint8_t *seed)
{
    sponge_load(s->lane, seed, 4);
    return s->lane;
}

/* w->sum += the matrix entry with this nonce, times a secret. */
static NO_FRAME void add_entry(workspace *w, const uint8_t *rho, uint32_t nonce,
                               multiplier *multiply, const void *secret)
{
    typedef struct __attribute__((may_alias)) {
        uint32_t word[UNIFORM_SLACK / 2];
    } surplus;
    const sponge_lane *lane = w->state.lane, *end = lane + SPONGE_SHAKE128_LANES;
    int16_t *out = w->sampled, *enough = out + QUARTER;

    sponge_start128(&w->state, load_seed(&w->state, rho), nonce, SPONGE_ALL);
    for (unsigned i = 0; i < 4; i++) {
        while (out < enough) {
            if (lane == end) {
                sponge_permute(&w->state, SPONGE_ALL);
                lane = w->state.lane;
            }
            out = sample_uniform(out, enough, &lane, end);
        }
        multiply(&w->sum, w->sampled, secret, i);
        *(surplus *)w->sampled = *(surplus *)enough;
        out -= QUARTER;
    }
}

static NO_FRAME void sample_transformed(workspace *w, const uint8_t *seed, unsigned nonce)
{
    sample_eta1(&w->e, &w->state, load_seed(&w->state, seed), nonce);
    poly_ntt_noise(&w->sum, &w->e);
}

OWN_FRAME void pke_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *sigma, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_PERMUTATION);
    /* A short key has no place for s, which borrows the place of the copy of pk. */
    uint8_t *s = KYBER_SHORT_SK ? sk + KYBER_SK_PK : sk;
    if (KYBER_SHORT_SK)
        memcpy(sk, sigma, KYBER_SEED_BYTES);

    workspace w;
    for (unsigned j = 0; j < KYBER_K; j++) {
        sample_transformed(&w, sigma, j);
        poly_pack(s + j * KYBER_POLY_BYTES, &w.sum);
    }
    for (unsigned i = 0; i < KYBER_K; i++) {
        sample_transformed(&w, sigma, KYBER_K + i);
        for (unsigned j = 0; j < KYBER_K; j++)
            add_entry(&w, pk + KYBER_PK_RHO, SPONGE_NONCE2(j, i), multiply_packed,
                      s + j * KYBER_POLY_BYTES);
        poly_pack(pk + i * KYBER_POLY_BYTES, &w.sum);
    }
}

/* Write the ciphertext to ct, or if `compare` is set only read ct and return the differences.
 * A null matrix is sampled. */
static NO_FRAME uint32_t encrypt(uint8_t *ct, int compare, const uint8_t *pk,
                                 const pke_matrix *matrix, const uint8_t *message,
                                 const uint8_t *coins, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_PERMUTATION);
    workspace w;
    noise y[KYBER_K];
    w.differences = 0;
    for (unsigned j = 0; j < KYBER_K; j++)
        sample_eta1(&y[j], &w.state, load_seed(&w.state, coins), j);

    /* Rows 0 to K - 1 are u, and row K is v. */
    for (unsigned i = 0; i <= KYBER_K; i++, ct += KYBER_U_BYTES) {
        ct_wipe(&w.sum, sizeof w.sum);
        if (i < KYBER_K && matrix) {
            for (unsigned n = 0; n < 4 * KYBER_K; n++)
                multiply_noise(&w.sum, &matrix->entry[i][n / 4][n % 4 * QUARTER], &y[n / 4], n % 4);
        } else if (i < KYBER_K) {
            for (unsigned j = 0; j < KYBER_K; j++)
                add_entry(&w, pk + KYBER_PK_RHO, SPONGE_NONCE2(i, j), multiply_noise, &y[j]);
        } else {
            for (unsigned n = 0; n < 4 * KYBER_K; n++) {
                quarters_unpack(w.sampled, pk + n * QUARTER_BYTES, 1);
                multiply_noise(&w.sum, w.sampled, &y[n / 4], n % 4);
            }
        }
        poly_inverse_ntt(&w.sum);
        if (i == KYBER_K)
            poly_add_message(&w.sum, message);

        sample_eta2(&w.e, &w.state, load_seed(&w.state, coins), KYBER_K + i);
        if (compare)
            w.differences |= (i < KYBER_K ? poly_compare_u : poly_compare_v)(ct, &w.sum, &w.e);
        else
            (i < KYBER_K ? poly_compress_u : poly_compress_v)(ct, &w.sum, &w.e);
    }
    return compare ? w.differences : 0;
}

OWN_FRAME void pke_encrypt(uint8_t *ct, const uint8_t *pk, const uint8_t *message,
                           const uint8_t *coins, scrub_mark *deepest)
{
    encrypt(ct, 0, pk, NULL, message, coins, deepest);
}

OWN_FRAME uint32_t pke_encryption_differs(const uint8_t *ct, const uint8_t *pk,
                                          const uint8_t *message, const uint8_t *coins,
                                          scrub_mark *deepest)
{
    return ct_nonzero(encrypt((uint8_t *)ct, 1, pk, NULL, message, coins, deepest));
}

OWN_FRAME void pke_decrypt(uint8_t *message, const uint8_t *ct, const uint8_t *sk,
                           scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_PERMUTATION);
    poly sum;
    union {
        poly u;
        sponge state;
    } w;
    noise s;

    ct_wipe(&sum, sizeof sum);
    for (unsigned j = 0; j < KYBER_K; j++) {
        if (KYBER_SHORT_SK)
            sample_eta1(&s, &w.state, load_seed(&w.state, sk), j);
        poly_decompress_u(&w.u, ct + j * KYBER_U_BYTES);
        poly_ntt(&w.u);
        for (unsigned i = 0; i < 4; i++) {
            if (KYBER_SHORT_SK)
                multiply_noise(&sum, &w.u.c[i * QUARTER], &s, i);
            else
                multiply_packed(&sum, &w.u.c[i * QUARTER], sk + j * KYBER_POLY_BYTES, i);
        }
    }
    poly_inverse_ntt(&sum);
    poly_decode_message(message, &sum, ct + KYBER_CT_V);
}

#if KYBER_FIPS203
OWN_FRAME void pke_secret_vector(uint8_t *s, const uint8_t *sigma, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_PERMUTATION);
    workspace w;
    for (unsigned j = 0; j < KYBER_K; j++) {
        sample_transformed(&w, sigma, j);
        poly_pack(s + j * KYBER_POLY_BYTES, &w.sum);
    }
}

/* With nowhere to pack s, it stays noise, as y does in encryption. */
OWN_FRAME void pke_public_key(uint8_t *pk, const uint8_t *sigma, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_PERMUTATION);
    workspace w;
    noise s[KYBER_K];
    for (unsigned j = 0; j < KYBER_K; j++)
        sample_eta1(&s[j], &w.state, load_seed(&w.state, sigma), j);
    for (unsigned i = 0; i < KYBER_K; i++) {
        sample_transformed(&w, sigma, KYBER_K + i);
        for (unsigned j = 0; j < KYBER_K; j++)
            add_entry(&w, pk + KYBER_PK_RHO, SPONGE_NONCE2(j, i), multiply_noise, &s[j]);
        poly_pack(pk + i * KYBER_POLY_BYTES, &w.sum);
    }
}

/* Knowing that there is a matrix, the compiler leaves out the sampling. */
__attribute__((nonnull)) OWN_FRAME void
pke_encrypt_expanded(uint8_t *ct, const uint8_t *pk, const pke_matrix *matrix,
                     const uint8_t *message, const uint8_t *coins, scrub_mark *deepest)
{
    encrypt(ct, 0, pk, matrix, message, coins, deepest);
}

__attribute__((nonnull)) OWN_FRAME uint32_t
pke_expanded_encryption_differs(const uint8_t *ct, const uint8_t *pk, const pke_matrix *matrix,
                                const uint8_t *message, const uint8_t *coins, scrub_mark *deepest)
{
    return ct_nonzero(encrypt((uint8_t *)ct, 1, pk, matrix, message, coins, deepest));
}
#endif
