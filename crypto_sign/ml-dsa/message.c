#include "message.h"

#include "crypto_declassify.h"
#include "sponge.h"

/* The sponges here must be off the stack before the lattice part starts. */
#define OWN_FRAME __attribute__((noinline))

#define LONGEST_CONTEXT 255
#define HASH_LANES (MLDSA_HASH_BYTES / 8)

enum { PURE, PREHASHED };

typedef struct __attribute__((may_alias)) {
    sponge state;
    uint32_t at;
} hasher;
_Static_assert(sizeof(hasher) == sizeof(mu_stream), "a mu_stream is a hasher");

void crypto_sign_mu_add(mu_stream *stream, const uint8_t *piece, size_t length)
{
    hasher *h = (hasher *)stream;
    if (length)
        h->at = (uint32_t)sponge_absorb(&h->state, SPONGE_SHAKE256, piece, length, h->at);
}

void crypto_sign_mu_finish(uint8_t *mu, mu_stream *stream)
{
    hasher *h = (hasher *)stream;
    sponge_finish(&h->state, SPONGE_SHAKE256, h->at, HASH_LANES);
    sponge_read(mu, h->state.lane, HASH_LANES);
}

/* Absorb tr | mode | the context's length | the context. */
static int start(mu_stream *stream, const uint8_t *tr, uint8_t mode, const uint8_t *ctx,
                 size_t ctxlen)
{
    if (ctxlen > LONGEST_CONTEXT)
        return CRYPTO_ERROR_ARGUMENT;
    hasher *h = (hasher *)stream;
    h->at = MLDSA_HASH_BYTES;
    sponge_clear_from(&h->state, HASH_LANES);
    sponge_load(h->state.lane, tr, HASH_LANES);
    const uint8_t header[] = {mode, (uint8_t)ctxlen};
    crypto_sign_mu_add(stream, header, sizeof header);
    crypto_sign_mu_add(stream, ctx, ctxlen);
    return 0;
}

OWN_FRAME void public_key_hash(uint8_t *tr, const uint8_t *pk)
{
    sponge state;
    sponge_hash(&state, SPONGE_SHAKE256, pk, MLDSA_PK_BYTES, HASH_LANES);
    sponge_read(tr, state.lane, HASH_LANES);
}

const uint8_t *stored_key_hash(const uint8_t *sk)
{
    /* tr is a hash of the public key. */
    crypto_declassify(sk + MLDSA_SK_TR, MLDSA_HASH_BYTES);
    return sk + MLDSA_SK_TR;
}

int crypto_sign_mu_start_pk(mu_stream *stream, const uint8_t *ctx, size_t ctxlen, const uint8_t *pk)
{
    uint8_t tr[MLDSA_HASH_BYTES];
    public_key_hash(tr, pk);
    return start(stream, tr, PURE, ctx, ctxlen);
}

int crypto_sign_mu_start_sk(mu_stream *stream, const uint8_t *ctx, size_t ctxlen, const uint8_t *sk)
{
    return start(stream, stored_key_hash(sk), PURE, ctx, ctxlen);
}

OWN_FRAME int message_mu(uint8_t *mu, const uint8_t *tr, const uint8_t *m, size_t mlen,
                         const uint8_t *ctx, size_t ctxlen)
{
    mu_stream stream;
    if (start(&stream, tr, PURE, ctx, ctxlen))
        return CRYPTO_ERROR_ARGUMENT;
    crypto_sign_mu_add(&stream, m, mlen);
    crypto_sign_mu_finish(mu, &stream);
    return 0;
}

OWN_FRAME int digest_mu(uint8_t *mu, const uint8_t *tr, unsigned hash, const uint8_t *digest,
                        size_t digestlen, const uint8_t *ctx, size_t ctxlen)
{
    if (!prehash_fits(hash, digestlen))
        return CRYPTO_ERROR_ARGUMENT;

    const uint8_t identifier[] = {PREHASH_IDENTIFIER(hash)};
    mu_stream stream;
    if (start(&stream, tr, PREHASHED, ctx, ctxlen))
        return CRYPTO_ERROR_ARGUMENT;
    crypto_sign_mu_add(&stream, identifier, sizeof identifier);
    crypto_sign_mu_add(&stream, digest, digestlen);
    crypto_sign_mu_finish(mu, &stream);
    return 0;
}
