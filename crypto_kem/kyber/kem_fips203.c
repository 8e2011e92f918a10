/* ML-KEM's key checks, encapsulation and decapsulation: FIPS 203, sections 6 and 7. */
#include "api.h"
#include "ct.h"
#include "randombytes.h"
#include "rejection.h"

int crypto_kem_check_pk(const uint8_t *pk)
{
    return pke_key_is_reduced(pk) ? 0 : CRYPTO_ERROR_KEY;
}

int crypto_kem_check_sk(const uint8_t *sk)
{
    uint8_t hash[KYBER_SEED_BYTES];
    hash_h(hash, sk + KYBER_SK_PK, KYBER_PK_BYTES);
    uint32_t differs = ct_differs(hash, sk + KYBER_SK_HASH, sizeof hash);

    /* The verdict depends on the public key and its hash alone. */
    crypto_declassify(&differs, sizeof differs);
    return differs ? CRYPTO_ERROR_KEY : 0;
}

/* Encapsulate s->message, if pk passes its check. */
static inline int checked_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk, session *s,
                              scrub_mark *deepest)
{
    if (!pke_key_is_reduced(pk))
        return CRYPTO_ERROR_KEY;
    encapsulate(ct, s, pk, deepest);
    memcpy(ss, s->key, CRYPTO_BYTES);
    return 0;
}

static SCRUB_WORKER int enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                                   const uint8_t *coins, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    session s;
    memcpy(s.message, coins, sizeof s.message);
    return checked_enc(ct, ss, pk, &s, deepest);
}

int crypto_kem_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins)
{
    return SCRUBBED(enc_derand, ct, ss, pk, coins);
}

static SCRUB_WORKER int enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    session s;
    int failed = randombytes(s.message, sizeof s.message);
    return failed ? CRYPTO_ERROR_RANDOM : checked_enc(ct, ss, pk, &s, deepest);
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
    accept_or_reject(ss, &s, rejected, sk + KYBER_SK_Z, ct);
    return 0;
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk)
{
    return SCRUBBED(dec, ss, ct, sk);
}
