/* Key generation: FIPS 204, algorithms 1 and 6. */
#include <string.h>

#include "crypto_declassify.h"
#include "dsa.h"
#include "message.h"
#include "randombytes.h"
#include "sponge.h"

/* H(seed | k | l) is rho | rho' | K. rho' replaces the seed, and the others go to their keys. */
static __attribute__((noinline)) void expand_seed(uint8_t *pk, uint8_t *sk, dsa_hash *seed)
{
    sponge state;
    sponge_load(state.lane, seed->bytes, 4);
    sponge_start256(&state, state.lane, SPONGE_NONCE2(MLDSA_K, MLDSA_L), 16);

    /* rho is published in pk, and the matrix is sampled from it by rejection. */
    crypto_declassify(state.lane, MLDSA_SEED_BYTES);
    sponge_read(pk, state.lane, 4);
    sponge_read(sk, state.lane, 4);
    sponge_read(seed->bytes, state.lane + 4, 8);
    sponge_read(sk + MLDSA_SK_KEY, state.lane + 12, 4);
}

static inline void generate_keys(uint8_t *pk, uint8_t *sk, dsa_hash *seed, scrub_mark *deepest)
{
    expand_seed(pk, sk, seed);
    dsa_keypair(pk, sk, seed, deepest);
    public_key_hash(sk + MLDSA_SK_TR, pk);
}

static SCRUB_WORKER int keypair(uint8_t *pk, uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    dsa_hash seed;
    if (randombytes(seed.bytes, MLDSA_SEED_BYTES))
        return CRYPTO_ERROR_RANDOM;
    generate_keys(pk, sk, &seed, deepest);
    return 0;
}

int crypto_sign_keypair(uint8_t *pk, uint8_t *sk)
{
    return SCRUBBED(keypair, pk, sk);
}

static SCRUB_WORKER int keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *given,
                                       scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    dsa_hash seed;
    memcpy(seed.bytes, given, MLDSA_SEED_BYTES);
    generate_keys(pk, sk, &seed, deepest);
    return 0;
}

int crypto_sign_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *seed)
{
    return SCRUBBED(keypair_derand, pk, sk, seed);
}
