/* Saber's Fujisaki-Okamoto transform. F is SHA3-256 and G is SHA3-512. */
#include <string.h>

#include "api.h"
#include "crypto_declassify.h"
#include "ct.h"
#include "fips202.h"
#include "pke.h"
#include "randombytes.h"
#include "scrub.h"

/* The secrets of one encapsulation. `key` first holds F(pk), so that G reads message | F(pk) and
 * writes key | coins with no second buffer. */
typedef struct __attribute__((aligned(4))) {
    uint8_t message[SABER_SEED_BYTES];
    uint8_t key[SABER_SEED_BYTES];
    uint8_t coins[SABER_SEED_BYTES];
} session;

static void derive_key_and_coins(session *s)
{
    uint8_t *bytes = (uint8_t *)s;
    sha3_512(bytes + SABER_SEED_BYTES, bytes, 2 * SABER_SEED_BYTES);
}

/* ss = F(s->key | F(ct)) */
static void derive_shared_secret(uint8_t *ss, session *s, const uint8_t *ct)
{
    sha3_256(s->coins, ct, SABER_CT_BYTES);
    sha3_256(ss, (uint8_t *)s + SABER_SEED_BYTES, 2 * SABER_SEED_BYTES);
}

static SCRUB_WORKER int keypair(uint8_t *pk, uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    struct __attribute__((aligned(4))) {
        uint8_t matrix[SABER_SEED_BYTES], coins[SABER_SEED_BYTES], z[SABER_SEED_BYTES];
    } seeds;
    /* Three calls, in this order: the known answers depend on it. */
    int failed = randombytes(seeds.matrix, SABER_SEED_BYTES) ||
                 randombytes(seeds.coins, SABER_SEED_BYTES) ||
                 randombytes(seeds.z, SABER_SEED_BYTES);
    if (!failed) {
        shake128(pk + SABER_PK_SEED, SABER_SEED_BYTES, seeds.matrix, SABER_SEED_BYTES);
        /* The matrix's seed is published in pk. */
        crypto_declassify(pk + SABER_PK_SEED, SABER_SEED_BYTES);
        pke_keypair(pk, sk, seeds.coins, deepest);
        memcpy(sk + SABER_SK_PK, pk, SABER_PK_BYTES);
        sha3_256(sk + SABER_SK_HASH, pk, SABER_PK_BYTES);
        memcpy(sk + SABER_SK_Z, seeds.z, SABER_SEED_BYTES);
    }
    return failed ? CRYPTO_ERROR_RANDOM : 0;
}

static SCRUB_WORKER int enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    session s;
    int failed = randombytes(s.message, SABER_SEED_BYTES);
    if (!failed) {
        sha3_256(s.message, s.message, SABER_SEED_BYTES);
        sha3_256(s.key, pk, SABER_PK_BYTES);
        derive_key_and_coins(&s);
        pke_encrypt(ct, pk, s.message, s.coins, deepest);
        derive_shared_secret(ss, &s, ct);
    }
    return failed ? CRYPTO_ERROR_RANDOM : 0;
}

static SCRUB_WORKER int dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    session s;
    pke_decrypt(s.message, ct, sk, deepest);
    memcpy(s.key, sk + SABER_SK_HASH, SABER_SEED_BYTES);
    derive_key_and_coins(&s);
    uint32_t rejected = pke_encryption_differs(ct, sk + SABER_SK_PK, s.message, s.coins, deepest);
    ct_select(s.key, sk + SABER_SK_Z, SABER_SEED_BYTES, rejected);
    derive_shared_secret(ss, &s, ct);
    return 0;
}

#include "crypto_kem_entries.h"
