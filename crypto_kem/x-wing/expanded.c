/* X-Wing on expanded keys. VERSION must change if these layouts do; ML-KEM's has its own. */
#include "crypto_declassify.h"
#include "randombytes.h"
#include "steps.h"

#define VERSION 1
#define PK_TAG (0x58500000u | VERSION)
#define SK_TAG (0x58530000u | VERSION)

typedef struct __attribute__((may_alias)) {
    uint32_t tag;
    ml_kem_expanded_pk lattice;
    uint8_t point[X25519_BYTES];
} public_layout;

typedef struct __attribute__((may_alias)) {
    uint32_t tag;
    ml_kem_expanded_sk lattice;
    uint8_t scalar[X25519_BYTES];
    uint8_t point[X25519_BYTES];
} secret_layout;

_Static_assert(sizeof(public_layout) == sizeof(expanded_pk), "api.h has another size");
_Static_assert(sizeof(secret_layout) == sizeof(expanded_sk), "api.h has another size");

int crypto_kem_expand_pk(expanded_pk *out, const uint8_t *pk)
{
    public_layout *key = (public_layout *)out;
    if (ml_kem_expand_pk(&key->lattice, pk))
        return CRYPTO_ERROR_KEY;
    memcpy(key->point, pk + ML_KEM_PUBLICKEYBYTES, X25519_BYTES);
    key->tag = PK_TAG;
    return 0;
}

static SCRUB_WORKER int expand_sk(secret_layout *key, const uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, STEPS_STACK);
    secrets s;
    derive_secrets(&s, sk);
    memcpy(key->scalar, s.scalar, X25519_BYTES);
    x25519_base(key->point, s.scalar);
    key->tag = SK_TAG;
    return ml_kem_expand_seed(&key->lattice, s.seed);
}

int crypto_kem_expand_sk(expanded_sk *out, const uint8_t *sk)
{
    return SCRUBBED(expand_sk, (secret_layout *)out, sk);
}

static SCRUB_WORKER int enc_derand(uint8_t *ct, uint8_t *ss, const public_layout *key,
                                   const uint8_t *coins, scrub_mark *deepest)
{
    scrub_reach(deepest, STEPS_STACK);
    transcript t;
    if (key->tag != PK_TAG ||
        ml_kem_enc_expanded_derand(ct, t.lattice_secret, &key->lattice, coins))
        return CRYPTO_ERROR_KEY;
    return finish_enc(ct, ss, &t, key->point, coins);
}

int crypto_kem_enc_expanded_derand(uint8_t *ct, uint8_t *ss, const expanded_pk *key,
                                   const uint8_t *coins)
{
    return SCRUBBED(enc_derand, ct, ss, (const public_layout *)key, coins);
}

static SCRUB_WORKER int enc(uint8_t *ct, uint8_t *ss, const public_layout *key, scrub_mark *deepest)
{
    scrub_reach(deepest, STEPS_STACK);
    uint8_t coins[CRYPTO_ENCCOINBYTES];
    int failed = randombytes(coins, sizeof coins);
    return failed ? CRYPTO_ERROR_RANDOM : enc_derand(ct, ss, key, coins, deepest);
}

int crypto_kem_enc_expanded(uint8_t *ct, uint8_t *ss, const expanded_pk *key)
{
    return SCRUBBED(enc, ct, ss, (const public_layout *)key);
}

static SCRUB_WORKER int dec(uint8_t *ss, const uint8_t *ct, const secret_layout *key,
                            scrub_mark *deepest)
{
    scrub_reach(deepest, STEPS_STACK);
    transcript t;
    /* The tag is the same in every key. */
    crypto_declassify(&key->tag, sizeof key->tag);
    if (key->tag != SK_TAG || ml_kem_dec_expanded(t.lattice_secret, ct, &key->lattice))
        return CRYPTO_ERROR_KEY;
    memcpy(t.receiver, key->point, X25519_BYTES);
    return combine(ss, &t, ct, key->scalar, ct + ML_KEM_CIPHERTEXTBYTES);
}

int crypto_kem_dec_expanded(uint8_t *ss, const uint8_t *ct, const expanded_sk *key)
{
    return SCRUBBED(dec, ss, ct, (const secret_layout *)key);
}
