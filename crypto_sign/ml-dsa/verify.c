/* Verifying in every mode: FIPS 204, algorithms 3 and 5, and the checks of algorithm 21. */
#include <string.h>

#include "expanded.h"
#include "message.h"

/* A hint has one encoding: counts that never fall or pass omega, positions that rise strictly
 * within each polynomial, and zeros after the last. */
static __attribute__((noinline)) int hint_is_well_formed(const uint8_t *hint)
{
    unsigned first = 0;
    for (unsigned i = 0; i < MLDSA_K; i++) {
        unsigned end = hint[MLDSA_OMEGA + i];
        if (end < first || end > MLDSA_OMEGA)
            return 0;
        for (unsigned at = first + 1; at < end; at++)
            if (hint[at - 1] >= hint[at])
                return 0;
        first = end;
    }
    for (; first < MLDSA_OMEGA; first++)
        if (hint[first])
            return 0;
    return 1;
}

static inline __attribute__((always_inline)) int verify(const uint8_t *sig, size_t siglen,
                                                        dsa_hash *mu, const uint8_t *pk)
{
    if (siglen != MLDSA_SIG_BYTES || !hint_is_well_formed(sig + MLDSA_SIG_HINT))
        return CRYPTO_ERROR_SIGNATURE;
    return dsa_verify(sig, mu, pk) ? 0 : CRYPTO_ERROR_SIGNATURE;
}

int crypto_sign_verify_mu(const uint8_t *sig, size_t siglen, const uint8_t *mu, const uint8_t *pk)
{
    dsa_hash copy;
    memcpy(&copy, mu, sizeof copy);
    return verify(sig, siglen, &copy, pk);
}

int crypto_sign_verify_ctx(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                           const uint8_t *ctx, size_t ctxlen, const uint8_t *pk)
{
    dsa_hash mu;
    public_key_hash(mu.bytes, pk);
    int status = message_mu(mu.bytes, mu.bytes, m, mlen, ctx, ctxlen);
    return status ? status : verify(sig, siglen, &mu, pk);
}

int crypto_sign_verify_prehash(const uint8_t *sig, size_t siglen, unsigned hash,
                               const uint8_t *digest, size_t digestlen, const uint8_t *ctx,
                               size_t ctxlen, const uint8_t *pk)
{
    dsa_hash mu;
    public_key_hash(mu.bytes, pk);
    int status = digest_mu(mu.bytes, mu.bytes, hash, digest, digestlen, ctx, ctxlen);
    return status ? status : verify(sig, siglen, &mu, pk);
}

#include "crypto_sign_open.h"

int crypto_sign_verify_mu_expanded(const uint8_t *sig, size_t siglen, const uint8_t *mu,
                                   const expanded_pk *key)
{
    const dsa_public_key *expanded = (const dsa_public_key *)key;
    if (expanded->tag != EXPANDED_PK_TAG)
        return CRYPTO_ERROR_KEY;
    if (siglen != MLDSA_SIG_BYTES || !hint_is_well_formed(sig + MLDSA_SIG_HINT))
        return CRYPTO_ERROR_SIGNATURE;
    dsa_hash copy;
    memcpy(&copy, mu, sizeof copy);
    return dsa_verify_expanded(sig, &copy, expanded) ? 0 : CRYPTO_ERROR_SIGNATURE;
}

int crypto_sign_verify_expanded(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                                const uint8_t *ctx, size_t ctxlen, const expanded_pk *key)
{
    dsa_hash mu;
    int status = message_mu(mu.bytes, ((const dsa_public_key *)key)->tr, m, mlen, ctx, ctxlen);
    return status ? status : crypto_sign_verify_mu_expanded(sig, siglen, mu.bytes, key);
}
