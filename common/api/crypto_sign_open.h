/* The calls of sign_api.h that follow from crypto_sign_verify_ctx, where every signature has
 * CRYPTO_BYTES. The source that defines that function includes this. */
#include <string.h>

#include "sign_api.h"

int crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                       const uint8_t *pk)
{
    return crypto_sign_verify_ctx(sig, siglen, m, mlen, NULL, 0, pk);
}

int crypto_sign_open_ctx(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen,
                         const uint8_t *ctx, size_t ctxlen, const uint8_t *pk)
{
    *mlen = 0;
    if (smlen < CRYPTO_BYTES)
        return CRYPTO_ERROR_SIGNATURE;
    const uint8_t *message = sm + CRYPTO_BYTES;
    size_t length = smlen - CRYPTO_BYTES;
    int status = crypto_sign_verify_ctx(sm, CRYPTO_BYTES, message, length, ctx, ctxlen, pk);
    if (status == 0 && length) {
        memmove(m, message, length);
        *mlen = length;
    }
    return status;
}

int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk)
{
    return crypto_sign_open_ctx(m, mlen, sm, smlen, NULL, 0, pk);
}
