/* The KEM around either encryption scheme: confirmation hash and implicit rejection. */
#include <string.h>

#include "api.h"
#include "ct.h"
#include "pke.h"
#include "randombytes.h"
#include "scrub.h"

/* The secrets of one exchange. `head` starts the input of the confirmation and session hashes. */
typedef struct {
    uint8_t message[NTRUP_MESSAGE_BYTES];
    uint8_t head[1 + NTRUP_HASH_BYTES];
} session;

static void digest_message(session *s)
{
#if NTRUP_LPR
    memcpy(s->head + 1, s->message, NTRUP_HASH_BYTES);
#else
    prefixed_hash(s->head + 1, HASH_MESSAGE, s->message, sizeof s->message);
#endif
}

static void hash_after_head(uint8_t *out, session *s, uint8_t prefix, const uint8_t *in, size_t n)
{
    s->head[0] = prefix;
    sha512_half(out, s->head, sizeof s->head, in, n);
}

static void seal(uint8_t *ct, session *s, const uint8_t *pk, const uint8_t *pk_hash,
                 scrub_mark *deepest)
{
    pke_encrypt(ct, s->message, pk, deepest);
    digest_message(s);
    hash_after_head(ct + NTRUP_BODY_BYTES, s, HASH_CONFIRM, pk_hash, NTRUP_HASH_BYTES);
}

static SCRUB_WORKER int keypair(uint8_t *pk, uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, SHA512_STACK);
    if (pke_keypair(pk, sk, deepest) || randombytes(sk + NTRUP_SK_RHO, NTRUP_MESSAGE_BYTES)) {
        ct_wipe(pk, NTRUP_PK_BYTES);
        ct_wipe(sk, NTRUP_SK_BYTES);
        return CRYPTO_ERROR_RANDOM;
    }
    memcpy(sk + NTRUP_SK_PK, pk, NTRUP_PK_BYTES);
    prefixed_hash(sk + NTRUP_SK_HASH, HASH_PUBLIC_KEY, pk, NTRUP_PK_BYTES);
    return 0;
}

static SCRUB_WORKER int enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk, scrub_mark *deepest)
{
    scrub_reach(deepest, SHA512_STACK);
    session s;
    int failed = pke_random_message(s.message, deepest);
    if (!failed) {
        uint8_t pk_hash[NTRUP_HASH_BYTES];
        prefixed_hash(pk_hash, HASH_PUBLIC_KEY, pk, NTRUP_PK_BYTES);
        seal(ct, &s, pk, pk_hash, deepest);
        hash_after_head(ss, &s, HASH_SESSION, ct, NTRUP_CT_BYTES);
    }
    return failed ? CRYPTO_ERROR_RANDOM : 0;
}

/* 1 unless the message gives ct. Not inlined, so that `again` is off the stack in decryption. */
static __attribute__((noinline)) uint32_t is_forged(const uint8_t *ct, session *s,
                                                    const uint8_t *sk, scrub_mark *deepest)
{
    uint8_t again[NTRUP_CT_BYTES];
    seal(again, s, sk + NTRUP_SK_PK, sk + NTRUP_SK_HASH, deepest);
    return ct_differs(ct, again, sizeof again);
}

static SCRUB_WORKER int dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, SHA512_STACK);
    session s;
    pke_decrypt(s.message, ct, sk, deepest);
    uint32_t forged = is_forged(ct, &s, sk, deepest);
    ct_select(s.message, sk + NTRUP_SK_RHO, sizeof s.message, forged);
    digest_message(&s);
    hash_after_head(ss, &s, (uint8_t)(HASH_SESSION - forged), ct, NTRUP_CT_BYTES);
    return 0;
}

#include "crypto_kem_entries.h"
