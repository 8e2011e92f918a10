/* The encryption scheme for speed, with two polynomials on the stack. */
#include "steps.h"

typedef struct {
    expander x;
    poly noise;
    union {
        poly product;
        entry sampled[NEWHOPE_N + SURPLUS];
    };
} workspace;

static SEPARATE void sample_transformed(workspace *w, unsigned nonce)
{
#pragma GCC unroll 1
    for (unsigned i = 0; i < PLANES; i++)
        sample_plane(&w->noise.p[i], &w->x, nonce, i);
    ntt_finish(w->noise.p);
}

static MERGED void multiply(workspace *w)
{
    columns_multiply(&w->product, w->noise.p[0].c, 0, 128);
}

/* Multiply the secret, in w->noise, by the public polynomial, and then replace it by the error. */
static SEPARATE void sample_product_and_error(workspace *w)
{
#pragma GCC unroll 1
    for (unsigned block = 0; block < 2 * NEWHOPE_ROWS; block++)
        sample_uniform(w->sampled + block / 4 * 256 + block % 2 * 128 + block / 2 % 2, &w->x,
                       block);
    multiply(w);
    sample_transformed(w, NONCE_ERROR);
}

SEPARATE void pke_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *sigma, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_SAMPLING);
    workspace w;
    expander_load(&w.x, sigma, pk);
    sample_transformed(&w, NONCE_SECRET);
    store_secret(sk, &w.noise, sigma);
    sample_product_and_error(&w);
    for (unsigned i = 0; i < PLANES; i++)
        plane_pack_sum(pk + i * PLANE_BYTES, &w.product.p[i], &w.noise.p[i]);
}

SEPARATE uint32_t encrypt_or_compare(uint8_t *ct, const uint8_t *pk, const uint8_t *message,
                                     const uint8_t *coins, int compare, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_SAMPLING);
    workspace w;
    expander_load(&w.x, coins, pk);
    sample_transformed(&w, NONCE_SECRET);
    poly_unpack(&w.product, pk);
    multiply(&w);
    uint32_t differences = make_v(ct, compare, &w.product, message, &w.x);

    sample_product_and_error(&w);
#pragma GCC unroll 1
    for (unsigned i = 0; i < PLANES; i++)
        differences |= make_u(ct, compare, i, &w.product.p[i], &w.noise.p[i]);
    return differences;
}

SEPARATE void pke_decrypt(uint8_t *message, const uint8_t *ct, const uint8_t *sk,
                          scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_SAMPLING);
    workspace w;
    if (NEWHOPE_SHORT_SK) {
        sponge_load(w.x.seed, sk, 4);
        sample_transformed(&w, NONCE_SECRET);
    } else {
        poly_unpack(&w.noise, sk);
    }
    poly_unpack(&w.product, ct);
    multiply(&w);
    poly_inverse_ntt(&w.product);
    poly_decode(message, &w.product, ct + NEWHOPE_CT_V);
}
