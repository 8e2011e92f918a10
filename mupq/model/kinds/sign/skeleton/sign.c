/* A signature scheme to start from. IT IS NOT SECURE: anyone with the public key can sign.
 *
 * Replace make_keys, sign_digest and is_valid with your own, and set the sizes in api.h. The rest
 * is pqm4's interface around them, with contexts as in FIPS 204, which you may keep. */
#include <string.h>

#include "api.h"
#include "crypto_declassify.h"
#include "fips202.h"
#include "randombytes.h"

#define SEED_BYTES 32
#define COIN_BYTES 16
#define DIGEST_BYTES 64
#define LONGEST_CONTEXT 255

/* sk holds the inner secret key and the public key. */
#define SK_PK (CRYPTO_SECRETKEYBYTES - CRYPTO_PUBLICKEYBYTES)

static void make_keys(uint8_t *pk, uint8_t *inner_sk, const uint8_t *seed)
{
    memcpy(inner_sk, seed, SEED_BYTES);
    sha3_256(pk, seed, SEED_BYTES);
}

static void make_tag(uint8_t *tag, const uint8_t *digest, const uint8_t *salt)
{
    uint8_t both[DIGEST_BYTES + COIN_BYTES];
    memcpy(both, digest, DIGEST_BYTES);
    memcpy(both + DIGEST_BYTES, salt, COIN_BYTES);
    sha3_256(tag, both, sizeof both);
}

static void sign_digest(uint8_t *sig, const uint8_t *digest, const uint8_t *inner_sk,
                        const uint8_t *coins)
{
    for (int i = 0; i < COIN_BYTES; i++)
        sig[i] = coins[i] ^ inner_sk[i];
    make_tag(sig + COIN_BYTES, digest, sig);
}

static int is_valid(const uint8_t *sig, const uint8_t *digest, const uint8_t *pk)
{
    uint8_t tag[CRYPTO_BYTES - COIN_BYTES];
    (void)pk;
    make_tag(tag, digest, sig);
    return memcmp(tag, sig + COIN_BYTES, sizeof tag) == 0;
}

/* What is signed: it stands for the key, the context and the message. */
static int make_digest(uint8_t *digest, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                       size_t ctxlen, const uint8_t *pk)
{
    if (ctxlen > LONGEST_CONTEXT)
        return -1;
    const uint8_t length = (uint8_t)ctxlen;
    shake256incctx hash;
    shake256_inc_init(&hash);
    shake256_inc_absorb(&hash, pk, CRYPTO_PUBLICKEYBYTES);
    shake256_inc_absorb(&hash, &length, 1);
    shake256_inc_absorb(&hash, ctx, ctxlen);
    shake256_inc_absorb(&hash, m, mlen);
    shake256_inc_finalize(&hash);
    shake256_inc_squeeze(digest, DIGEST_BYTES, &hash);
    return 0;
}

int crypto_sign_keypair(uint8_t *pk, uint8_t *sk)
{
    uint8_t seed[SEED_BYTES];
    if (randombytes(seed, sizeof seed) != 0)
        return -1;
    make_keys(pk, sk, seed);
    crypto_declassify(pk, CRYPTO_PUBLICKEYBYTES); /* it is about to be published */
    memcpy(sk + SK_PK, pk, CRYPTO_PUBLICKEYBYTES);
    return 0;
}

int crypto_sign_signature_ctx(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                              const uint8_t *ctx, size_t ctxlen, const uint8_t *sk)
{
    uint8_t digest[DIGEST_BYTES], coins[COIN_BYTES];
    *siglen = 0;
    if (make_digest(digest, m, mlen, ctx, ctxlen, sk + SK_PK) != 0 ||
        randombytes(coins, sizeof coins) != 0)
        return -1;
    sign_digest(sig, digest, sk, coins);
    *siglen = CRYPTO_BYTES;
    return 0;
}

int crypto_sign_verify_ctx(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                           const uint8_t *ctx, size_t ctxlen, const uint8_t *pk)
{
    uint8_t digest[DIGEST_BYTES];
    if (siglen != CRYPTO_BYTES || make_digest(digest, m, mlen, ctx, ctxlen, pk) != 0)
        return -1;
    return is_valid(sig, digest, pk) ? 0 : -1;
}

int crypto_sign_ctx(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                    size_t ctxlen, const uint8_t *sk)
{
    memmove(sm + CRYPTO_BYTES, m, mlen);
    int status = crypto_sign_signature_ctx(sm, smlen, sm + CRYPTO_BYTES, mlen, ctx, ctxlen, sk);
    if (status == 0)
        *smlen += mlen;
    return status;
}

int crypto_sign_open_ctx(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen,
                         const uint8_t *ctx, size_t ctxlen, const uint8_t *pk)
{
    *mlen = 0;
    if (smlen < CRYPTO_BYTES)
        return -1;
    size_t length = smlen - CRYPTO_BYTES;
    if (crypto_sign_verify_ctx(sm, CRYPTO_BYTES, sm + CRYPTO_BYTES, length, ctx, ctxlen, pk) != 0)
        return -1;
    memmove(m, sm + CRYPTO_BYTES, length);
    *mlen = length;
    return 0;
}

int crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                          const uint8_t *sk)
{
    return crypto_sign_signature_ctx(sig, siglen, m, mlen, NULL, 0, sk);
}

int crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                       const uint8_t *pk)
{
    return crypto_sign_verify_ctx(sig, siglen, m, mlen, NULL, 0, pk);
}

int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk)
{
    return crypto_sign_ctx(sm, smlen, m, mlen, NULL, 0, sk);
}

int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk)
{
    return crypto_sign_open_ctx(m, mlen, sm, smlen, NULL, 0, pk);
}
