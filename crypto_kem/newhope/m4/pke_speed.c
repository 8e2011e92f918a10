/* Key generation and re-encryption for speed, with the secret and the error both in memory. */
#include <string.h>

#include "ct.h"
#include "steps.h"

/* A whole CCA key has room for the sampler and the error, and then overwrites them. */
#define ROOM_IN_KEY (NEWHOPE_CCA && !NEWHOPE_SHORT_SK)

typedef struct __attribute__((may_alias)) {
    poly error;
    sampler w;
} scratch;
_Static_assert(!ROOM_IN_KEY || sizeof(scratch) + 3 <= NEWHOPE_SK_HASH, "the scratch must fit sk");

static MERGED void start(poly *secret, scratch *s, const uint8_t *seed, const uint8_t *pk)
{
    expander_load(&s->w.x, seed, pk);
    sample_transformed(secret, &s->w, NONCE_SECRET);
    sample_transformed(&s->error, &s->w, NONCE_ERROR);
}

SEPARATE void pke_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *sigma, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_SAMPLING);
    struct {
        poly secret;
        scratch s[!ROOM_IN_KEY];
    } local;
    scratch *s = ROOM_IN_KEY ? align_up(sk) : local.s;
    start(&local.secret, s, sigma, pk);
    poly_mask(pk, &local.secret, &s->error, &s->w);
    if (NEWHOPE_SHORT_SK)
        memcpy(sk, sigma, NEWHOPE_SEED_BYTES);
    else
        poly_pack(sk, &local.secret);
}

SEPARATE uint32_t pke_encryption_differs(const uint8_t *ct, const uint8_t *pk,
                                         const uint8_t *message, const uint8_t *coins,
                                         scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_SAMPLING);
    poly secret;
    scratch s;
    uint32_t differences = 0;
    start(&secret, &s, coins, pk);
#pragma GCC unroll 1
    for (unsigned block = 0; block < BLOCKS; block++) {
        sample_uniform(s.w.a, &s.w.x, block);
        differences |= block_mask_differs(ct + block * BLOCK_BYTES, secret.c + 64 * block, s.w.a,
                                          s.error.c + 64 * block);
    }
    differences |= v_differs(ct, &secret, pk, message, &s.w);
    return ct_nonzero(differences);
}
