/* Key generation and re-encryption with one polynomial on the stack. */
#include <string.h>

#include "ct.h"
#include "steps.h"

#define EARLY_BLOCKS (BLOCKS * 3 / 4)

/* What key generation keeps in sk until it writes the key there. */
typedef struct __attribute__((may_alias)) {
    sampler w;
    entry late_error[NEWHOPE_N - 64 * EARLY_BLOCKS];
} key_scratch;
_Static_assert(sizeof(key_scratch) + 3 <= NEWHOPE_POLY_BYTES, "the scratch must fit sk");

/* The error is transformed first. Most of it waits in pk, where b overwrites it. */
SEPARATE void pke_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *sigma, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_PERMUTATION);
    key_scratch *k = align_up(NEWHOPE_CCA ? sk + NEWHOPE_SK_PK : sk);
    entry *error = align_up(pk);
    poly a;
    expander_load(&k->w.x, sigma, pk);
    sample_transformed_inline(&a, &k->w, NONCE_ERROR);
    memcpy(error, a.c, sizeof a - sizeof k->late_error);
    memcpy(k->late_error, a.c + 64 * EARLY_BLOCKS, sizeof k->late_error);

    sample_transformed_inline(&a, &k->w, NONCE_SECRET);
#pragma GCC unroll 1
    for (unsigned block = 0; block < BLOCKS; block++, error += 64) {
        if (block == EARLY_BLOCKS)
            error = k->late_error;
        sample_uniform(k->w.a, &k->w.x, block);
        block_mask(pk + block * BLOCK_BYTES, a.c + 64 * block, k->w.a, error);
    }
    if (NEWHOPE_SHORT_SK)
        memcpy(sk, sigma, NEWHOPE_SEED_BYTES);
    else
        poly_pack(sk, &a);
}

typedef struct {
    poly a;
    noise_pair secret[PAIRS];
    sampler w;
} workspace;

static void transform_secret(workspace *s)
{
#pragma GCC unroll 1
    for (unsigned pair = 0; pair < PAIRS; pair++)
        ntt_start(&s->a, &s->secret[pair], pair);
    ntt_finish(&s->a);
}

/* 0 only if a + e = 0 throughout a block. */
static inline uint32_t block_sum(const entry *a, const int8_t *e)
{
    uint32_t any = 0;
#pragma GCC unroll 8
    for (unsigned i = 0; i < 64; i++)
        any |= (uint32_t)(a[i] + e[i]);
    return any;
}

/* The secret is kept as noise, and transformed twice. There is no room to transform the error, so
 * u is checked backwards: it must be reduced, and a t - u must be the transform of -e. */
SEPARATE uint32_t pke_encryption_differs(const uint8_t *ct, const uint8_t *pk,
                                         const uint8_t *message, const uint8_t *coins,
                                         scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_SAMPLING);
    workspace s;
    expander_load(&s.w.x, coins, pk);
#pragma GCC unroll 1
    for (unsigned pair = 0; pair < PAIRS; pair++)
        sample_pair(&s.secret[pair], &s.w, NONCE_SECRET, pair);
    transform_secret(&s);
    uint32_t differences = v_differs(ct, &s.a, pk, message, &s.w);

    transform_secret(&s);
#pragma GCC unroll 1
    for (unsigned block = 0; block < BLOCKS; block++) {
        sample_uniform(s.w.a, &s.w.x, block);
        differences |= block_unmask(s.a.c + 64 * block, ct + block * BLOCK_BYTES, s.w.a);
    }
    inverse_ntt_start(&s.a);
    inverse_ntt_finish(&s.a);
#pragma GCC unroll 1
    for (unsigned block = 0; block < BLOCKS; block++) {
        squeeze_noise(&s.w.x, NONCE_ERROR, block);
        noise_from_lanes(s.w.e.block[0], s.w.x.state.lane);
        differences |= block_sum(s.a.c + 64 * block, s.w.e.block[0]);
    }
    return ct_nonzero(differences);
}
