/* Keys, and signing in every mode: FIPS 205, algorithms 18, 19 and 21 to 23. */
#include "api.h"
#include "crypto_declassify.h"
#include "ct.h"
#include "message.h"
#include "randombytes.h"
#include "slh.h"

#include <string.h>

#define RANDOM_STACK SCRUB_HASH

/* A pointer, so that a firmware with its own coins needs no randombytes. */
typedef int random_source(uint8_t *out, size_t n);

static SCRUB_WORKER int make_keys(uint8_t *pk, uint8_t *sk, random_source *draw,
                                  const uint8_t *seed, scrub_mark *deepest)
{
    scrub_reach(deepest, RANDOM_STACK);
    if (!draw) {
        memmove(sk, seed, CRYPTO_KEYPAIRCOINBYTES);
    } else if (draw(sk, CRYPTO_KEYPAIRCOINBYTES)) {
        ct_wipe(sk, CRYPTO_SECRETKEYBYTES);
        return CRYPTO_ERROR_RANDOM;
    }
    slh_make_root(sk + SLH_SK_ROOT, sk, deepest);
    memcpy(pk, sk + SLH_SK_SEED, CRYPTO_PUBLICKEYBYTES);
    return 0;
}

int crypto_sign_keypair(uint8_t *pk, uint8_t *sk)
{
    return SCRUBBED(make_keys, pk, sk, randombytes, NULL);
}

int crypto_sign_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *seed)
{
    return SCRUBBED(make_keys, pk, sk, NULL, seed);
}

/* What a public function asks for. It holds no secret. */
typedef struct {
    slh_message message;
    random_source *draw;
    const uint8_t *coins; /* if nothing is drawn; NULL stands for the public seed */
    int attach;           /* whether the message is to follow the signature */
} request;

static SCRUB_WORKER int sign(uint8_t *sig, const request *r, const uint8_t *sk, scrub_mark *deepest)
{
    const crypto_source *body = r->message.body;
    uint8_t coins[SLH_N], randomizer[SLH_N], digest[SLH_DIGEST_BYTES];
    scrub_reach(deepest, RANDOM_STACK);
    if (!r->draw)
        memcpy(coins, r->coins ? r->coins : sk + SLH_SK_SEED, SLH_N);
    else if (r->draw(coins, SLH_N))
        return CRYPTO_ERROR_RANDOM;
    slh_randomizer(randomizer, sk + SLH_SK_PRF, coins, &r->message, deepest);
    slh_digest(digest, randomizer, sk + SLH_SK_SEED, &r->message);
    crypto_declassify(digest, sizeof digest); /* a verifier computes it from the signature */

    if (r->attach && body->length)
        memmove(sig + CRYPTO_BYTES, body->context, body->length);
    memcpy(sig, randomizer, SLH_N);
    slh_sign_digest(sig + SLH_N, digest, sk, deepest);
    return 0;
}

static int serve(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen, request r,
                 const uint8_t *sk)
{
    const crypto_source body = source_in_memory(m, mlen);
    r.message.body = &body;
    const int status =
        slh_message_is_proper(&r.message) ? SCRUBBED(sign, sig, &r, sk) : CRYPTO_ERROR_ARGUMENT;
    *siglen = status ? 0 : CRYPTO_BYTES + (r.attach ? mlen : 0);
    return status;
}

int crypto_sign_signature_ctx(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                              const uint8_t *ctx, size_t ctxlen, const uint8_t *sk)
{
    const request r = {{NULL, ctx, ctxlen, MESSAGE_PURE, 0}, .draw = randombytes};
    return serve(sig, siglen, m, mlen, r, sk);
}

int crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                          const uint8_t *sk)
{
    return crypto_sign_signature_ctx(sig, siglen, m, mlen, NULL, 0, sk);
}

int crypto_sign_signature_derand(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                                 const uint8_t *ctx, size_t ctxlen, const uint8_t *sk,
                                 const uint8_t *coins)
{
    const request r = {{NULL, ctx, ctxlen, MESSAGE_PURE, 0}, .coins = coins};
    return serve(sig, siglen, m, mlen, r, sk);
}

int crypto_sign_ctx(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                    size_t ctxlen, const uint8_t *sk)
{
    const request r = {{NULL, ctx, ctxlen, MESSAGE_PURE, 0}, .draw = randombytes, .attach = 1};
    return serve(sm, smlen, m, mlen, r, sk);
}

int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk)
{
    return crypto_sign_ctx(sm, smlen, m, mlen, NULL, 0, sk);
}

int crypto_sign_signature_prehash(uint8_t *sig, size_t *siglen, unsigned hash,
                                  const uint8_t *digest, size_t digestlen, const uint8_t *ctx,
                                  size_t ctxlen, const uint8_t *sk)
{
    const request r = {{NULL, ctx, ctxlen, MESSAGE_PREHASHED, hash}, .draw = randombytes};
    return serve(sig, siglen, digest, digestlen, r, sk);
}

int crypto_sign_signature_prehash_derand(uint8_t *sig, size_t *siglen, unsigned hash,
                                         const uint8_t *digest, size_t digestlen,
                                         const uint8_t *ctx, size_t ctxlen, const uint8_t *sk,
                                         const uint8_t *coins)
{
    const request r = {{NULL, ctx, ctxlen, MESSAGE_PREHASHED, hash}, .coins = coins};
    return serve(sig, siglen, digest, digestlen, r, sk);
}

int crypto_sign_signature_internal(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                                   const uint8_t *sk)
{
    const request r = {{.form = MESSAGE_INTERNAL}, .draw = randombytes};
    return serve(sig, siglen, m, mlen, r, sk);
}
