#include "api.h"
#include "reader.h"

int crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                       const uint8_t *pk)
{
    const crypto_source signature = source_in_memory(sig, siglen);
    const crypto_source message = source_in_memory(m, mlen);
    return crypto_sign_verify_stream(&signature, &message, pk);
}
