/* The shared steps, and encryption and decryption, where the fastest way needs only one polynomial
 * on the stack. */
#include "steps.h"
#include "loose_word.h"

#define KERNEL_STACK 36 /* the most that a kernel pushes */

SEPARATE void sample_transformed(poly *out, sampler *w, unsigned nonce)
{
    sample_transformed_inline(out, w, nonce);
}

SEPARATE void poly_mask(uint8_t *out, const poly *s, const poly *e, sampler *w)
{
#pragma GCC unroll 1
    for (unsigned block = 0; block < BLOCKS; block++) {
        sample_uniform(w->a, &w->x, block);
        block_mask(out + block * BLOCK_BYTES, s->c + 64 * block, w->a, e->c + 64 * block);
    }
}

/* Write v to ct, or if `compare` is set only read ct and return the differences. */
static MERGED uint32_t make_v(uint8_t *ct, int compare, poly *t, const uint8_t *pk,
                              const uint8_t *message, sampler *w)
{
    uint32_t differences = 0;
    poly_multiply_packed(t, pk);
    inverse_ntt_start(t);
#pragma GCC unroll 1
    for (unsigned pair = 0; pair < PAIRS; pair++) {
        sample_pair(&w->e, w, NONCE_V_ERROR, pair);
        pair_compress(&w->e, t, message, pair);
        for (unsigned i = 0; i < 2; i++) {
            const loose_word *made = (const loose_word *)w->e.block[i];
            loose_word *v = (loose_word *)(ct + NEWHOPE_CT_V + (pair + i * PAIRS) * BLOCK_V_BYTES);
            for (unsigned j = 0; j < BLOCK_V_BYTES / 4; j++) {
                if (compare)
                    differences |= v[j] ^ made[j];
                else
                    v[j] = made[j];
            }
        }
    }
    return differences;
}

SEPARATE uint32_t v_differs(const uint8_t *ct, poly *t, const uint8_t *pk, const uint8_t *message,
                            sampler *w)
{
    return make_v((uint8_t *)ct, 1, t, pk, message, w);
}

/* The transformed error waits in ct, where u and then v overwrite it. */
SEPARATE void pke_encrypt(uint8_t *ct, const uint8_t *pk, const uint8_t *message,
                          const uint8_t *coins, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_SAMPLING);
    _Static_assert(sizeof(poly) + 3 <= NEWHOPE_CT_TAG, "the error must fit the ciphertext");
    poly *e = align_up(ct);
    struct {
        poly t;
        sampler w;
    } s;
    expander_load(&s.w.x, coins, pk);
    sample_transformed(&s.t, &s.w, NONCE_SECRET);
    sample_transformed(e, &s.w, NONCE_ERROR);
    poly_mask(ct, &s.t, e, &s.w);
    make_v(ct, 0, &s.t, pk, message, &s.w);
}

SEPARATE void pke_decrypt(uint8_t *message, const uint8_t *ct, const uint8_t *sk,
                          scrub_mark *deepest)
{
    scrub_reach(deepest, NEWHOPE_SHORT_SK ? SCRUB_SAMPLING : KERNEL_STACK);
    poly product;
    if (NEWHOPE_SHORT_SK) {
        sampler w;
        sponge_load(w.x.seed, sk, 4);
        sample_transformed(&product, &w, NONCE_SECRET);
        poly_multiply_packed(&product, ct);
    } else {
        poly_product_of_packed(&product, sk, ct);
    }
    inverse_ntt_start(&product);
    poly_decode(message, &product, ct + NEWHOPE_CT_V);
}
