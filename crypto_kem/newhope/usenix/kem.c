/* The exchange behind the KEM calls. */
#include "api.h"
#include "crypto_declassify.h"
#include "exchange.h"
#include "fips202.h"
#include "randombytes.h"
#include "scrub.h"

#define SEED NEWHOPE_SEED_BYTES

static SCRUB_WORKER int secret_key_derand(uint8_t *sk, const uint8_t *coins, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    if (exchange_misaligned(sk, sk))
        return CRYPTO_ERROR_ALIGNMENT;
    exchange_secret(sk, coins + SEED, deepest);
    return 0;
}

int crypto_kem_secret_key_derand(uint8_t *sk, const uint8_t *coins)
{
    return SCRUBBED(secret_key_derand, sk, coins);
}

static SCRUB_WORKER int keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins,
                                       scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    if (exchange_misaligned(pk, sk))
        return CRYPTO_ERROR_ALIGNMENT;
    uint8_t *rho = pk + NEWHOPE_POLY_BYTES;
    sha3_256(rho, coins, SEED);
    /* rho is published in pk, and steers rejection sampling. */
    crypto_declassify(rho, SEED);
    exchange_offer(pk, sk, coins + SEED, deepest);
    return 0;
}

static SCRUB_WORKER int keypair(uint8_t *pk, uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    /* Two calls: the known answers depend on it. */
    uint8_t coins[CRYPTO_KEYPAIRCOINBYTES];
    int failed = randombytes(coins, SEED) || randombytes(coins + SEED, SEED);
    return failed ? CRYPTO_ERROR_RANDOM : keypair_derand(pk, sk, coins, deepest);
}

static SCRUB_WORKER int enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                                   const uint8_t *coins, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    if (exchange_misaligned(ct, pk))
        return CRYPTO_ERROR_ALIGNMENT;
    agreed_bits bits;
    exchange_accept(ct, &bits, pk, coins, deepest);
    sha3_256(ss, (const uint8_t *)&bits, sizeof bits);
    return 0;
}

static SCRUB_WORKER int enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    uint8_t coins[CRYPTO_ENCCOINBYTES];
    int failed = randombytes(coins, SEED);
    return failed ? CRYPTO_ERROR_RANDOM : enc_derand(ct, ss, pk, coins, deepest);
}

static SCRUB_WORKER int dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    if (exchange_misaligned(ct, sk))
        return CRYPTO_ERROR_ALIGNMENT;
    agreed_bits bits;
    exchange_finish(&bits, ct, sk, deepest);
    sha3_256(ss, (const uint8_t *)&bits, sizeof bits);
    return 0;
}

#include "crypto_kem_entries.h"
