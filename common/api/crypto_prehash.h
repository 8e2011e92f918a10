/* HashML-DSA and HashSLH-DSA. Each hash goes by the last number of its object identifier. */
#ifndef PQCORTEX_HASHES_H
#define PQCORTEX_HASHES_H

#include <stddef.h>
#include <stdint.h>

#include "crypto_errors.h"

#define CRYPTO_PREHASH_SHA256 1
#define CRYPTO_PREHASH_SHA384 2
#define CRYPTO_PREHASH_SHA512 3
#define CRYPTO_PREHASH_SHA224 4
#define CRYPTO_PREHASH_SHA512_224 5
#define CRYPTO_PREHASH_SHA512_256 6
#define CRYPTO_PREHASH_SHA3_224 7
#define CRYPTO_PREHASH_SHA3_256 8
#define CRYPTO_PREHASH_SHA3_384 9
#define CRYPTO_PREHASH_SHA3_512 10
#define CRYPTO_PREHASH_SHAKE128 11 /* 32 bytes of it */
#define CRYPTO_PREHASH_SHAKE256 12 /* 64 bytes of it */

/* The pre-hash mode, on a digest that the caller made with one of the PREHASH hashes. These
 * signatures are not those of the message itself: both sides must choose this mode. */
CRYPTO_MUST_CHECK int crypto_sign_signature_prehash(uint8_t *sig, size_t *siglen, unsigned hash,
                                                    const uint8_t *digest, size_t digestlen,
                                                    const uint8_t *ctx, size_t ctxlen,
                                                    const uint8_t *sk);
CRYPTO_MUST_CHECK int crypto_sign_signature_prehash_derand(uint8_t *sig, size_t *siglen,
                                                           unsigned hash, const uint8_t *digest,
                                                           size_t digestlen, const uint8_t *ctx,
                                                           size_t ctxlen, const uint8_t *sk,
                                                           const uint8_t *coins);
CRYPTO_MUST_CHECK int crypto_sign_verify_prehash(const uint8_t *sig, size_t siglen, unsigned hash,
                                                 const uint8_t *digest, size_t digestlen,
                                                 const uint8_t *ctx, size_t ctxlen,
                                                 const uint8_t *pk);

/* 2.16.840.1.101.3.4.2.hash in DER, as the elements of an array. */
#define PREHASH_IDENTIFIER(hash) 6, 9, 0x60, 0x86, 0x48, 1, 0x65, 3, 4, 2, (uint8_t)(hash)

/* Whether `hash` is one of them, and has digests of that length. */
static inline int prehash_fits(unsigned hash, size_t digestlen)
{
    static const uint8_t lengths[] = {
        [CRYPTO_PREHASH_SHA224] = 28,     [CRYPTO_PREHASH_SHA256] = 32,
        [CRYPTO_PREHASH_SHA384] = 48,     [CRYPTO_PREHASH_SHA512] = 64,
        [CRYPTO_PREHASH_SHA512_224] = 28, [CRYPTO_PREHASH_SHA512_256] = 32,
        [CRYPTO_PREHASH_SHA3_224] = 28,   [CRYPTO_PREHASH_SHA3_256] = 32,
        [CRYPTO_PREHASH_SHA3_384] = 48,   [CRYPTO_PREHASH_SHA3_512] = 64,
        [CRYPTO_PREHASH_SHAKE128] = 32,   [CRYPTO_PREHASH_SHAKE256] = 64,
    };
    return hash > 0 && hash < sizeof lengths && digestlen == lengths[hash];
}

#endif
