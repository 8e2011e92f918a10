/* The entry points of a KEM, which wipe what its workers leave. The source that has the workers
 * `keypair`, `enc` and `dec` includes this last: see scrub.h.
 *
 * If api.h gives the sizes of the coins, there are `keypair_derand` and `enc_derand` too. A scheme
 * that draws each string of coins in one call may then leave out `keypair` and `enc`, and define
 * DRAW_COINS_STACK as what they are to pass to scrub_reach. */
#include "kem_api.h"
#include "randombytes.h"
#include "scrub.h"

#ifdef DRAW_COINS_STACK
static SCRUB_WORKER int keypair(uint8_t *pk, uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, DRAW_COINS_STACK);
    uint8_t coins[CRYPTO_KEYPAIRCOINBYTES];
    int failed = randombytes(coins, sizeof coins);
    return failed ? CRYPTO_ERROR_RANDOM : keypair_derand(pk, sk, coins, deepest);
}

static SCRUB_WORKER int enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk, scrub_mark *deepest)
{
    scrub_reach(deepest, DRAW_COINS_STACK);
    uint8_t coins[CRYPTO_ENCCOINBYTES];
    int failed = randombytes(coins, sizeof coins);
    return failed ? CRYPTO_ERROR_RANDOM : enc_derand(ct, ss, pk, coins, deepest);
}
#endif

#ifdef CRYPTO_ENCCOINBYTES
int crypto_kem_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins)
{
    return SCRUBBED(keypair_derand, pk, sk, coins);
}

int crypto_kem_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins)
{
    return SCRUBBED(enc_derand, ct, ss, pk, coins);
}
#endif

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk)
{
    return SCRUBBED(keypair, pk, sk);
}

int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk)
{
    return SCRUBBED(enc, ct, ss, pk);
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk)
{
    return SCRUBBED(dec, ss, ct, sk);
}
