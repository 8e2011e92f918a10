/* Verifying in every mode: FIPS 205, algorithms 20, 24 and 25. */
#include "api.h"
#include "message.h"
#include "slh.h"

#include <string.h>

static int verify(const crypto_source *source, const slh_message *message, const uint8_t *pk)
{
    uint8_t node[SLH_N], digest[SLH_DIGEST_BYTES];
    reader sig = {source, 0, 0};
    if (!slh_message_is_proper(message))
        return CRYPTO_ERROR_ARGUMENT;
    if (source->length != CRYPTO_BYTES)
        return CRYPTO_ERROR_SIGNATURE;
    reader_copy(&sig, node, SLH_N);
    if (sig.status || slh_digest(digest, node, pk, message))
        return CRYPTO_ERROR_READ;
    slh_implied_root(node, &sig, digest, pk);
    if (sig.status)
        return sig.status;
    return memcmp(node, pk + SLH_N, SLH_N) ? CRYPTO_ERROR_SIGNATURE : 0;
}

int crypto_sign_verify_stream(const crypto_source *sig, const crypto_source *m, const uint8_t *ctx,
                              size_t ctxlen, const uint8_t *pk)
{
    return verify(sig, &(slh_message){m, ctx, ctxlen, MESSAGE_PURE, 0}, pk);
}

int crypto_sign_verify_ctx(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                           const uint8_t *ctx, size_t ctxlen, const uint8_t *pk)
{
    const crypto_source signature = source_in_memory(sig, siglen), body = source_in_memory(m, mlen);
    return crypto_sign_verify_stream(&signature, &body, ctx, ctxlen, pk);
}

#include "crypto_sign_open.h"

int crypto_sign_verify_prehash_stream(const crypto_source *sig, unsigned hash,
                                      const uint8_t *digest, size_t digestlen, const uint8_t *ctx,
                                      size_t ctxlen, const uint8_t *pk)
{
    const crypto_source body = source_in_memory(digest, digestlen);
    return verify(sig, &(slh_message){&body, ctx, ctxlen, MESSAGE_PREHASHED, hash}, pk);
}

int crypto_sign_verify_prehash(const uint8_t *sig, size_t siglen, unsigned hash,
                               const uint8_t *digest, size_t digestlen, const uint8_t *ctx,
                               size_t ctxlen, const uint8_t *pk)
{
    const crypto_source signature = source_in_memory(sig, siglen);
    return crypto_sign_verify_prehash_stream(&signature, hash, digest, digestlen, ctx, ctxlen, pk);
}

int crypto_sign_verify_internal(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                                const uint8_t *pk)
{
    const crypto_source signature = source_in_memory(sig, siglen), body = source_in_memory(m, mlen);
    return verify(&signature, &(slh_message){.body = &body, .form = MESSAGE_INTERNAL}, pk);
}
