/* The steps that both tuned implementations take, between the sponge and the kernels. */
#ifndef NEWHOPE_COMPACT_M4_STEPS_H
#define NEWHOPE_COMPACT_M4_STEPS_H

#include <string.h>

#include "newhope_pke.h"
#include "poly.h"

/* A block of the public polynomial is half a row. Its surplus lands on columns that are sampled
 * later, or on this many entries after the last plane. */
#define SURPLUS (NEWHOPE_UNIFORM_STEP * UNIFORM_SURPLUS)

/* Write u and v to ct, or if `compare` is set only read ct and return the differences. */
uint32_t encrypt_or_compare(uint8_t *ct, const uint8_t *pk, const uint8_t *message,
                            const uint8_t *coins, int compare, scrub_mark *deepest);

/* Start the transform of plane i of the noise with this nonce. */
static MERGED void sample_plane(plane *out, expander *x, unsigned nonce, unsigned i)
{
    squeeze_noise(x, nonce, i);
    ntt_start(out, x->state.lane);
}

static MERGED void poly_unpack(poly *out, const uint8_t *in)
{
#pragma GCC unroll 1
    for (unsigned i = 0; i < PLANES; i++)
        columns_unpack((entry *)out + 256 * i, in + i * PLANE_BYTES, 128);
}

static MERGED void store_secret(uint8_t *sk, const poly *s, const uint8_t *sigma)
{
    if (NEWHOPE_SHORT_SK) {
        memcpy(sk, sigma, NEWHOPE_SEED_BYTES);
        return;
    }
#pragma GCC unroll 1
    for (unsigned i = 0; i < PLANES; i++)
        plane_pack(sk + i * PLANE_BYTES, &s->p[i]);
}

/* Turn the product b t into v, and write that to ct; or if `compare` is set only read ct, and
 * return the differences. */
static MERGED uint32_t make_v(uint8_t *ct, int compare, poly *product, const uint8_t *message,
                              expander *x)
{
    uint32_t differences = 0;
    poly_inverse_ntt(product);
#pragma GCC unroll 1
    for (unsigned i = 0; i < PLANES; i++) {
        uint8_t *v = ct + NEWHOPE_CT_V + i * PLANE_V_BYTES;
        squeeze_noise(x, NONCE_V_ERROR, i);
        if (compare)
            differences |= plane_compress_differs(v, &product->p[i], x->state.lane, message);
        else
            plane_compress(v, &product->p[i], x->state.lane, message);
    }
    return differences;
}

/* Likewise for plane i of u. */
static MERGED uint32_t make_u(uint8_t *ct, int compare, unsigned i, const plane *product,
                              const plane *error)
{
    if (compare)
        return plane_sum_differs(ct + i * PLANE_BYTES, product, error);
    plane_pack_sum(ct + i * PLANE_BYTES, product, error);
    return 0;
}

#endif
