/* The Fujisaki-Okamoto transform with implicit rejection. F is SHA3-256 and G is SHA3-512. */
#include <string.h>

#include "crypto_declassify.h"
#include "ct.h"
#include "fips202.h"
#include "pke.h"
#include "randombytes.h"
#include "scrub.h"

#define SEED RINGLWE_SEED_BYTES

/* The secrets of one encapsulation. */
typedef struct {
    uint8_t message[RINGLWE_MESSAGE_BYTES + SEED]; /* m | F(pk) */
    uint8_t derived[2 * SEED];                     /* K | beta, later K | F(ct) */
} session;

static SCRUB_WORKER int keypair(uint8_t *pk, uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    uint8_t seeds[2 * SEED]; /* alpha | beta */
    int failed = randombytes(seeds, SEED) || randombytes(seeds + SEED, SEED);
    if (!failed) {
        memcpy(sk + RINGLWE_SK_Z, seeds + SEED, SEED);
        sha3_512(seeds, seeds, SEED);
        crypto_declassify(seeds, SEED); /* alpha is published in pk */
        memcpy(pk + RINGLWE_POLY_BYTES, seeds, SEED);
        pke_keypair(pk, sk, seeds + SEED, deepest);
        memcpy(sk + RINGLWE_SK_PK, pk, RINGLWE_PK_BYTES);
        sha3_256(sk + RINGLWE_SK_HASH, pk, RINGLWE_PK_BYTES);
    }
    return failed ? CRYPTO_ERROR_RANDOM : 0;
}

static void encrypt(uint8_t *ct, session *s, const uint8_t *pk, scrub_mark *deepest)
{
    sha3_512(s->derived, s->message, sizeof s->message);
    pke_encrypt(ct, s->message, s->derived + SEED, pk, deepest);
}

static void derive_secret(uint8_t *ss, session *s, const uint8_t *ct)
{
    sha3_256(s->derived + SEED, ct, RINGLWE_CT_BYTES);
    sha3_256(ss, s->derived, sizeof s->derived);
}

static SCRUB_WORKER int enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    session s;
    int failed = randombytes(s.message, SEED);
    if (!failed) {
        sha3_256(s.message, s.message, SEED);
        sha3_256(s.message + RINGLWE_MESSAGE_BYTES, pk, RINGLWE_PK_BYTES);
        encrypt(ct, &s, pk, deepest);
        derive_secret(ss, &s, ct);
    }
    return failed ? CRYPTO_ERROR_RANDOM : 0;
}

static SCRUB_WORKER int dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    session s;
    uint8_t again[RINGLWE_CT_BYTES];
    pke_decrypt(s.message, ct, sk, deepest);
    memcpy(s.message + RINGLWE_MESSAGE_BYTES, sk + RINGLWE_SK_HASH, SEED);
    encrypt(again, &s, sk + RINGLWE_SK_PK, deepest);
    ct_select(s.derived, sk + RINGLWE_SK_Z, SEED, ct_differs(again, ct, sizeof again));
    derive_secret(ss, &s, ct);
    return 0;
}

#include "crypto_kem_entries.h"
