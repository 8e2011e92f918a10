/* Each key, ciphertext, secret and string of coins is ML-KEM's, and then 32 bytes for X25519. */
#include <string.h>

#include "api.h"
#include "crypto_declassify.h"
#include "ml_kem.h"
#include "scrub.h"
#include "x25519.h"

/* Both schemes wipe their own stack, which leaves their entry points and randombytes. */
#define CALLS_STACK 256

static SCRUB_WORKER int keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins,
                                       scrub_mark *deepest)
{
    scrub_reach(deepest, CALLS_STACK);
    const uint8_t *scalar = coins + ML_KEM_KEYPAIRCOINBYTES;
    memcpy(sk + ML_KEM_SECRETKEYBYTES, scalar, X25519_BYTES);
    x25519_base(pk + ML_KEM_PUBLICKEYBYTES, scalar);
    return ml_kem_keypair_derand(pk, sk, coins);
}

int crypto_kem_check_pk(const uint8_t *pk)
{
    return ml_kem_check_pk(pk);
}

static int is_refused(uint8_t *shared, const uint8_t *scalar, const uint8_t *point)
{
    int status = x25519(shared, scalar, point);

    /* A point of low order gives zero with every scalar, and no other point does with any. */
    crypto_declassify(&status, sizeof status);
    return status;
}

static SCRUB_WORKER int enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                                   const uint8_t *coins, scrub_mark *deepest)
{
    scrub_reach(deepest, CALLS_STACK);
    const uint8_t *scalar = coins + ML_KEM_ENCCOINBYTES;
    uint8_t shared[X25519_BYTES];
    if (is_refused(shared, scalar, pk + ML_KEM_PUBLICKEYBYTES) ||
        ml_kem_enc_derand(ct, ss, pk, coins))
        return CRYPTO_ERROR_KEY;
    x25519_base(ct + ML_KEM_CIPHERTEXTBYTES, scalar);
    memcpy(ss + ML_KEM_BYTES, shared, sizeof shared);
    return 0;
}

static SCRUB_WORKER int dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, CALLS_STACK);
    uint8_t shared[X25519_BYTES];
    if (is_refused(shared, sk + ML_KEM_SECRETKEYBYTES, ct + ML_KEM_CIPHERTEXTBYTES))
        return CRYPTO_ERROR_KEY;
    memcpy(ss + ML_KEM_BYTES, shared, sizeof shared);
    return ml_kem_dec(ss, ct, sk);
}

#define DRAW_COINS_STACK CALLS_STACK
#include "crypto_kem_entries.h"
