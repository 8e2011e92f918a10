/* pqm4's interface of a signature scheme. Each call returns 0 on success, and sets the length of
 * its output to 0 on failure. Buffer sizes are the CRYPTO_*BYTES of the scheme's api.h. */
#ifndef SIGN_API_H
#define SIGN_API_H

#include <stddef.h>
#include <stdint.h>

#include "crypto_errors.h"

/* Write a new key pair: pk of PUBLICKEYBYTES, sk of SECRETKEYBYTES. May give ERROR_RANDOM. */
CRYPTO_MUST_CHECK int crypto_sign_keypair(uint8_t *pk, uint8_t *sk);

/* Write a signature on its own, sig of BYTES. Those without `_ctx` have the empty context.
 * May give ERROR_RANDOM, ERROR_KEY, and ERROR_ARGUMENT for a context of over 255 bytes. */
CRYPTO_MUST_CHECK int crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m,
                                            size_t mlen, const uint8_t *sk);
CRYPTO_MUST_CHECK int crypto_sign_signature_ctx(uint8_t *sig, size_t *siglen, const uint8_t *m,
                                                size_t mlen, const uint8_t *ctx, size_t ctxlen,
                                                const uint8_t *sk);

/* 0 only for a valid signature; else ERROR_SIGNATURE or ERROR_ARGUMENT. */
CRYPTO_MUST_CHECK int crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m,
                                         size_t mlen, const uint8_t *pk);
CRYPTO_MUST_CHECK int crypto_sign_verify_ctx(const uint8_t *sig, size_t siglen, const uint8_t *m,
                                             size_t mlen, const uint8_t *ctx, size_t ctxlen,
                                             const uint8_t *pk);

/* The same, with sm of BYTES + mlen: the signature and then the message. It may overlap m. */
CRYPTO_MUST_CHECK int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen,
                                  const uint8_t *sk);
CRYPTO_MUST_CHECK int crypto_sign_ctx(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen,
                                      const uint8_t *ctx, size_t ctxlen, const uint8_t *sk);
CRYPTO_MUST_CHECK int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen,
                                       const uint8_t *pk);
CRYPTO_MUST_CHECK int crypto_sign_open_ctx(uint8_t *m, size_t *mlen, const uint8_t *sm,
                                           size_t smlen, const uint8_t *ctx, size_t ctxlen,
                                           const uint8_t *pk);

#endif
