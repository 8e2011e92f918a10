/* ML-KEM for a device that keeps only the seed d | z. */
#include "api.h"
#include "kept.h"
#include "rejection.h"

static SCRUB_WORKER int pk_from_seed(uint8_t *pk, const uint8_t *seed, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    key_seeds seeds;
    memcpy(seeds.rho, seed, KYBER_SEED_BYTES);
    derive_seeds(pk, &seeds);
    pke_public_key(pk, seeds.sigma, deepest);
    return 0;
}

int crypto_kem_pk_from_seed(uint8_t *pk, const uint8_t *seed)
{
    return SCRUBBED(pk_from_seed, pk, seed);
}

static SCRUB_WORKER int dec_from_seed(uint8_t *ss, const uint8_t *ct, const uint8_t *seed,
                                      scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    __attribute__((aligned(4))) uint8_t pk[KYBER_PK_BYTES];
    uint8_t *secret_vector = pk; /* it is done with before the public key is made */
    key_seeds seeds;
    session s;
    memcpy(seeds.rho, seed, KYBER_SEED_BYTES);
    derive_seeds(pk, &seeds);
    pke_secret_vector(secret_vector, seeds.sigma, deepest);
    pke_decrypt(s.message, ct, secret_vector, deepest);
    pke_public_key(pk, seeds.sigma, deepest);
    hash_h(s.key, pk, sizeof pk);
    derive_key_and_coins(&s);
    uint32_t rejected = pke_encryption_differs(ct, pk, s.message, s.coins, deepest);
    accept_or_reject(ss, &s, rejected, seed + KYBER_SEED_BYTES, ct);
    return 0;
}

int crypto_kem_dec_from_seed(uint8_t *ss, const uint8_t *ct, const uint8_t *seed)
{
    return SCRUBBED(dec_from_seed, ss, ct, seed);
}
