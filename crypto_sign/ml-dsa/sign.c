/* Signing in every mode: FIPS 204, algorithms 2 and 4, and the start of algorithm 7. */
#include <string.h>

#include "crypto_declassify.h"
#include "ct.h"
#include "expanded.h"
#include "loose_word.h"
#include "message.h"
#include "randombytes.h"
#include "sponge.h"

/* What a public function asks for. It holds no secret. */
typedef struct {
    uint8_t mu[MLDSA_HASH_BYTES];
    /* Hedged or not. A pointer, so that a firmware with its own coins needs no randombytes. */
    int (*draw)(uint8_t *out, size_t n);
    const uint8_t *coins;    /* if nothing is drawn; NULL stands for zeros */
    const uint8_t *attached; /* the message, if it is to follow the signature */
    size_t attached_length;
    const dsa_secret_key *expanded; /* if sk is inside one */
} request;

/* Whether no field of s1 or s2 is above 2 eta: a power of two, so its top bit and any other. */
static int secrets_in_range(const uint8_t *sk)
{
    uint32_t excess = 0;
    for (const uint8_t *s = sk + MLDSA_SK_S1; s < sk + MLDSA_SK_T0; s += MLDSA_S_BITS) {
        uint32_t fields = *(const loose_word *)s; /* eight of them */
        excess |= fields & (fields << 1 | fields << 2 | fields << (MLDSA_S_BITS - 1));
    }
    uint32_t malformed = ct_nonzero(excess & (MLDSA_S_BITS == 3 ? 044444444 : 0x88888888));

    /* It is 0 for every true key. */
    crypto_declassify(&malformed, sizeof malformed);
    return !malformed;
}

/* rho'' = H(K | rnd | mu), in place of rnd. */
static __attribute__((noinline)) void derive_mask_seed(dsa_hash *seed, const uint8_t *sk,
                                                       const uint8_t *mu)
{
    sponge state;
    sponge_load(state.lane, sk + MLDSA_SK_KEY, 4);
    sponge_load(state.lane + 4, seed->bytes, 4);
    sponge_load(state.lane + 8, mu, 8);
    sponge_clear_from(&state, 16);
    sponge_finish(&state, SPONGE_SHAKE256, 128, 8);
    sponge_read(seed->bytes, state.lane, 8);
}

static SCRUB_WORKER int sign(uint8_t *sig, const request *r, const uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    if (!secrets_in_range(sk))
        return CRYPTO_ERROR_KEY;

    dsa_hash seed = {{0}};
    if (r->draw && r->draw(seed.bytes, MLDSA_SEED_BYTES))
        return CRYPTO_ERROR_RANDOM;
    if (r->coins)
        memcpy(seed.bytes, r->coins, MLDSA_SEED_BYTES);
    derive_mask_seed(&seed, sk, r->mu);

    if (r->attached_length)
        memmove(sig + MLDSA_SIG_BYTES, r->attached, r->attached_length);

    /* The secret key starts with a copy of the public key's rho. */
    crypto_declassify(sk, MLDSA_SEED_BYTES);
    if (!(r->expanded ? dsa_sign_expanded(sig, r->mu, &seed, r->expanded, deepest)
                      : dsa_sign(sig, r->mu, &seed, sk, deepest))) {
        ct_wipe(sig, MLDSA_SIG_BYTES + r->attached_length); /* t0 cannot be that of a true key */
        return CRYPTO_ERROR_KEY;
    }
    return 0;
}

/* `status` is that of making r->mu. */
static inline __attribute__((always_inline)) int
serve(uint8_t *sig, size_t *siglen, const request *r, const uint8_t *sk, int status)
{
    if (status == 0)
        status = SCRUBBED(sign, sig, r, sk);
    *siglen = status ? 0 : MLDSA_SIG_BYTES + r->attached_length;
    return status;
}

int crypto_sign_signature_ctx(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                              const uint8_t *ctx, size_t ctxlen, const uint8_t *sk)
{
    request r = {.draw = randombytes};
    return serve(sig, siglen, &r, sk, message_mu(r.mu, stored_key_hash(sk), m, mlen, ctx, ctxlen));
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
    request r = {.coins = coins};
    return serve(sig, siglen, &r, sk, message_mu(r.mu, stored_key_hash(sk), m, mlen, ctx, ctxlen));
}

int crypto_sign_ctx(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                    size_t ctxlen, const uint8_t *sk)
{
    request r = {.draw = randombytes, .attached = m, .attached_length = mlen};
    return serve(sm, smlen, &r, sk, message_mu(r.mu, stored_key_hash(sk), m, mlen, ctx, ctxlen));
}

int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk)
{
    return crypto_sign_ctx(sm, smlen, m, mlen, NULL, 0, sk);
}

int crypto_sign_signature_prehash(uint8_t *sig, size_t *siglen, unsigned hash,
                                  const uint8_t *digest, size_t digestlen, const uint8_t *ctx,
                                  size_t ctxlen, const uint8_t *sk)
{
    request r = {.draw = randombytes};
    int status = digest_mu(r.mu, stored_key_hash(sk), hash, digest, digestlen, ctx, ctxlen);
    return serve(sig, siglen, &r, sk, status);
}

int crypto_sign_signature_prehash_derand(uint8_t *sig, size_t *siglen, unsigned hash,
                                         const uint8_t *digest, size_t digestlen,
                                         const uint8_t *ctx, size_t ctxlen, const uint8_t *sk,
                                         const uint8_t *coins)
{
    request r = {.coins = coins};
    int status = digest_mu(r.mu, stored_key_hash(sk), hash, digest, digestlen, ctx, ctxlen);
    return serve(sig, siglen, &r, sk, status);
}

int crypto_sign_signature_mu(uint8_t *sig, size_t *siglen, const uint8_t *mu, const uint8_t *sk)
{
    request r = {.draw = randombytes};
    memcpy(r.mu, mu, sizeof r.mu);
    return serve(sig, siglen, &r, sk, 0);
}

int crypto_sign_signature_mu_derand(uint8_t *sig, size_t *siglen, const uint8_t *mu,
                                    const uint8_t *sk, const uint8_t *coins)
{
    request r = {.coins = coins};
    memcpy(r.mu, mu, sizeof r.mu);
    return serve(sig, siglen, &r, sk, 0);
}

int crypto_sign_signature_expanded(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                                   const uint8_t *ctx, size_t ctxlen, const expanded_sk *key)
{
    request r = {.draw = randombytes, .expanded = (const dsa_secret_key *)key};
    const uint8_t *sk = r.expanded->sk;

    /* The tag is the same in every key, and the matrix follows from the public key. */
    crypto_declassify(r.expanded, offsetof(dsa_secret_key, sk));
    if (r.expanded->tag != EXPANDED_SK_TAG)
        return serve(sig, siglen, &r, sk, CRYPTO_ERROR_KEY);
    return serve(sig, siglen, &r, sk, message_mu(r.mu, stored_key_hash(sk), m, mlen, ctx, ctxlen));
}
