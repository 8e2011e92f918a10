/* Kyber as submitted to round 2 (April 2019). Unlike ML-KEM it checks no keys, hashes its random
 * message, and hashes the ciphertext into the shared secret. */
#include "api.h"
#include "ct.h"
#include "randombytes.h"
#include "transform.h"

static __attribute__((noinline)) void hash_j(uint8_t *out, const uint8_t *in, size_t length)
{
    shake256(out, CRYPTO_BYTES, in, length);
}

/* ss = J(s->key | H(ct)). */
static void finish(uint8_t *ss, session *s, const uint8_t *ct)
{
    hash_h(s->coins, ct, KYBER_CT_BYTES);
    hash_j(ss, (uint8_t *)s + KYBER_SEED_BYTES, 2 * KYBER_SEED_BYTES);
}

/* `coins` may be s->message. */
static inline void enc_message(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins,
                               session *s, scrub_mark *deepest)
{
    hash_h(s->message, coins, KYBER_SEED_BYTES);
    encapsulate(ct, s, pk, deepest);
    finish(ss, s, ct);
}

static SCRUB_WORKER int enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                                   const uint8_t *coins, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    session s;
    enc_message(ct, ss, pk, coins, &s, deepest);
    return 0;
}

int crypto_kem_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins)
{
    return SCRUBBED(enc_derand, ct, ss, pk, coins);
}

static SCRUB_WORKER int enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    session s;
    if (randombytes(s.message, sizeof s.message))
        return CRYPTO_ERROR_RANDOM;
    enc_message(ct, ss, pk, s.message, &s, deepest);
    return 0;
}

int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk)
{
    return SCRUBBED(enc, ct, ss, pk);
}

static SCRUB_WORKER int dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    session s;
    uint32_t rejected = decapsulate(&s, ct, sk, deepest);
    ct_select(s.key, sk + KYBER_SK_Z, KYBER_SEED_BYTES, rejected);
    finish(ss, &s, ct);
    return 0;
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk)
{
    return SCRUBBED(dec, ss, ct, sk);
}
