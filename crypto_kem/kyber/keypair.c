/* Key generation, in which ML-KEM and round-2 Kyber barely differ. */
#include "api.h"
#include "randombytes.h"
#include "transform.h"

/* Write both keys. `seeds` holds d | z on entry. */
static inline void generate_keys(uint8_t *pk, uint8_t *sk, key_seeds *seeds, scrub_mark *deepest)
{
    memcpy(sk + KYBER_SK_Z, seeds->sigma, KYBER_SEED_BYTES);
    derive_seeds(pk, seeds);
    pke_keypair(pk, sk, seeds->sigma, deepest);

    memcpy(sk + KYBER_SK_PK, pk, KYBER_PK_BYTES);
    hash_h(sk + KYBER_SK_HASH, pk, KYBER_PK_BYTES);
}

static SCRUB_WORKER int keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins,
                                       scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    key_seeds seeds;
    memcpy(&seeds, coins, sizeof seeds);
    generate_keys(pk, sk, &seeds, deepest);
    return 0;
}

int crypto_kem_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins)
{
    return SCRUBBED(keypair_derand, pk, sk, coins);
}

/* Nonzero if the source failed. Round 2 makes two calls, and its known answers depend on that. */
static inline int draw_seeds(key_seeds *seeds)
{
    if (KYBER_FIPS203)
        return randombytes((uint8_t *)seeds, sizeof *seeds);
    return randombytes(seeds->rho, KYBER_SEED_BYTES) || randombytes(seeds->sigma, KYBER_SEED_BYTES);
}

static SCRUB_WORKER int keypair(uint8_t *pk, uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    key_seeds seeds;
    if (draw_seeds(&seeds))
        return CRYPTO_ERROR_RANDOM;
    generate_keys(pk, sk, &seeds, deepest);
    return 0;
}

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk)
{
    return SCRUBBED(keypair, pk, sk);
}
