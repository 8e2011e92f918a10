/* SLH-DSA (FIPS 205). Buffers may have any alignment, and overlap only where that is stated. A
 * context has 0 to 255 bytes, and may be NULL if it has none. Verifying gives 0 only for a valid
 * signature. Signing reads the message twice, and it must not change in between. */
#ifndef SLHDSA_API_H
#define SLHDSA_API_H

#include "params.h"

#define CRYPTO_PUBLICKEYBYTES (2 * SLH_N)
#define CRYPTO_SECRETKEYBYTES (4 * SLH_N)
#define CRYPTO_BYTES SLH_SIGNATURE_BYTES
#define CRYPTO_KEYPAIRCOINBYTES (3 * SLH_N)
#define CRYPTO_SIGNCOINBYTES SLH_N

#include "crypto_errors.h"
#include "crypto_source.h"
#include "sign_api.h"

/* The keys of SK.seed, SK.prf and PK.seed in a row, which must be secret and uniform. */
int crypto_sign_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *seed);

/* Each `_derand` signer takes its coins from the caller. With NULL it is the standard's
 * deterministic variant. */
CRYPTO_MUST_CHECK int crypto_sign_signature_derand(uint8_t *sig, size_t *siglen, const uint8_t *m,
                                                   size_t mlen, const uint8_t *ctx, size_t ctxlen,
                                                   const uint8_t *sk, const uint8_t *coins);

/* Verifying in pieces. It reads the signature's first field, then the message, then the rest of
 * the signature, each in order. */
CRYPTO_MUST_CHECK int crypto_sign_verify_stream(const crypto_source *sig, const crypto_source *m,
                                                const uint8_t *ctx, size_t ctxlen,
                                                const uint8_t *pk);

#include "crypto_prehash.h"
CRYPTO_MUST_CHECK int crypto_sign_verify_prehash_stream(const crypto_source *sig, unsigned hash,
                                                        const uint8_t *digest, size_t digestlen,
                                                        const uint8_t *ctx, size_t ctxlen,
                                                        const uint8_t *pk);

/* The standard's internal functions, which put nothing before the message. For validation only. */
CRYPTO_MUST_CHECK int crypto_sign_signature_internal(uint8_t *sig, size_t *siglen, const uint8_t *m,
                                                     size_t mlen, const uint8_t *sk);
CRYPTO_MUST_CHECK int crypto_sign_verify_internal(const uint8_t *sig, size_t siglen,
                                                  const uint8_t *m, size_t mlen, const uint8_t *pk);

#endif
