/* A KEM to start from. IT IS NOT SECURE: anyone with the public key can decrypt.
 *
 * Replace make_keys, encrypt and decrypt with your own, and set the sizes in api.h. The rest is
 * the Fujisaki-Okamoto transform with implicit rejection, which you may keep. */
#include <string.h>

#include "api.h"
#include "crypto_declassify.h"
#include "ct.h"
#include "fips202.h"
#include "randombytes.h"

#define SEED_BYTES 32

/* sk holds the inner secret key, the public key and the rejection seed. */
#define SK_PK (SK_REJECTION - CRYPTO_PUBLICKEYBYTES)
#define SK_REJECTION (CRYPTO_SECRETKEYBYTES - SEED_BYTES)

static void make_keys(uint8_t *pk, uint8_t *inner_sk, const uint8_t *seed)
{
    memcpy(inner_sk, seed, SEED_BYTES);
    sha3_256(pk, seed, SEED_BYTES);
}

static void encrypt(uint8_t *ct, const uint8_t *pk, const uint8_t *message, const uint8_t *coins)
{
    for (int i = 0; i < SEED_BYTES; i++)
        ct[i] = message[i] ^ pk[i];
    sha3_256(ct + SEED_BYTES, coins, SEED_BYTES);
}

static void decrypt(uint8_t *message, const uint8_t *ct, const uint8_t *inner_sk)
{
    sha3_256(message, inner_sk, SEED_BYTES);
    for (int i = 0; i < SEED_BYTES; i++)
        message[i] ^= ct[i];
}

/* The ciphertext and the shared secret, both fixed by the message and the public key. */
static void derive(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *message)
{
    uint8_t coins[SEED_BYTES];
    shake256incctx hash;
    shake256_inc_init(&hash);
    shake256_inc_absorb(&hash, message, SEED_BYTES);
    shake256_inc_absorb(&hash, pk, CRYPTO_PUBLICKEYBYTES);
    shake256_inc_finalize(&hash);
    shake256_inc_squeeze(ss, CRYPTO_BYTES, &hash);
    shake256_inc_squeeze(coins, sizeof coins, &hash);
    encrypt(ct, pk, message, coins);
}

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk)
{
    uint8_t seed[SEED_BYTES];
    if (randombytes(seed, sizeof seed) != 0 || randombytes(sk + SK_REJECTION, SEED_BYTES) != 0)
        return -1;
    make_keys(pk, sk, seed);
    crypto_declassify(pk, CRYPTO_PUBLICKEYBYTES); /* it is about to be published */
    memcpy(sk + SK_PK, pk, CRYPTO_PUBLICKEYBYTES);
    return 0;
}

int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk)
{
    uint8_t message[SEED_BYTES];
    if (randombytes(message, sizeof message) != 0)
        return -1;
    derive(ct, ss, pk, message);
    return 0;
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk)
{
    uint8_t message[SEED_BYTES], again[CRYPTO_CIPHERTEXTBYTES], rejection[CRYPTO_BYTES];
    decrypt(message, ct, sk);
    derive(again, ss, sk + SK_PK, message);

    shake256incctx hash;
    shake256_inc_init(&hash);
    shake256_inc_absorb(&hash, sk + SK_REJECTION, SEED_BYTES);
    shake256_inc_absorb(&hash, ct, CRYPTO_CIPHERTEXTBYTES);
    shake256_inc_finalize(&hash);
    shake256_inc_squeeze(rejection, sizeof rejection, &hash);

    uint32_t wrong = ct_differs(ct, again, CRYPTO_CIPHERTEXTBYTES);
    ct_select(ss, rejection, CRYPTO_BYTES, wrong);
    return 0;
}
