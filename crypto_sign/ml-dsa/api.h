/* ML-DSA (FIPS 204). Buffers may have any alignment, and overlap only where that is stated. A
 * context has 0 to 255 bytes, and may be NULL if it has none. Verifying gives 0 only for a valid
 * signature. Signing uses its output as scratch: let nothing else read it before the call returns.
 */
#ifndef MLDSA_API_H
#define MLDSA_API_H

#include "params.h"

#define CRYPTO_PUBLICKEYBYTES MLDSA_PK_BYTES
#define CRYPTO_SECRETKEYBYTES MLDSA_SK_BYTES
#define CRYPTO_BYTES MLDSA_SIG_BYTES
#define CRYPTO_KEYPAIRCOINBYTES MLDSA_SEED_BYTES
#define CRYPTO_SIGNCOINBYTES MLDSA_SEED_BYTES
#define CRYPTO_MUBYTES MLDSA_HASH_BYTES

#include "crypto_errors.h"
#include "sign_api.h"

/* The keys of a seed, which must be secret and uniform. It may be stored in place of sk. */
int crypto_sign_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *seed);

/* Each `_derand` signer takes its coins from the caller. With NULL it is the standard's
 * deterministic variant, in which one induced fault can give the key away. */
CRYPTO_MUST_CHECK int crypto_sign_signature_derand(uint8_t *sig, size_t *siglen, const uint8_t *m,
                                                   size_t mlen, const uint8_t *ctx, size_t ctxlen,
                                                   const uint8_t *sk, const uint8_t *coins);

#include "crypto_prehash.h"

/* External mu: ordinary signatures, from the 64 bytes that stand for key, context and message. */
CRYPTO_MUST_CHECK int crypto_sign_signature_mu(uint8_t *sig, size_t *siglen, const uint8_t *mu,
                                               const uint8_t *sk);
CRYPTO_MUST_CHECK int crypto_sign_signature_mu_derand(uint8_t *sig, size_t *siglen,
                                                      const uint8_t *mu, const uint8_t *sk,
                                                      const uint8_t *coins);
CRYPTO_MUST_CHECK int crypto_sign_verify_mu(const uint8_t *sig, size_t siglen, const uint8_t *mu,
                                            const uint8_t *pk);

/* Makes mu from a message that arrives in pieces. It holds nothing of the secret key. */
typedef struct {
    uint32_t opaque[51];
} mu_stream;

/* Start from either key, add any number of pieces, and finish once. */
CRYPTO_MUST_CHECK int crypto_sign_mu_start_pk(mu_stream *stream, const uint8_t *ctx, size_t ctxlen,
                                              const uint8_t *pk);
CRYPTO_MUST_CHECK int crypto_sign_mu_start_sk(mu_stream *stream, const uint8_t *ctx, size_t ctxlen,
                                              const uint8_t *sk);
void crypto_sign_mu_add(mu_stream *stream, const uint8_t *piece, size_t length);
void crypto_sign_mu_finish(uint8_t *mu, mu_stream *stream);

/* A key with its matrix, for many calls. It may be copied or stored, in flash too: it starts with a
 * version, and one of another version or set gives CRYPTO_ERROR_KEY. Wipe a secret one after use.
 */
#define CRYPTO_EXPANDEDPKBYTES (4 + 4 * MLDSA_N * MLDSA_K * (MLDSA_L + 1) + 64 + MLDSA_PK_BYTES)
#define CRYPTO_EXPANDEDSKBYTES (4 + 4 * MLDSA_N * MLDSA_K * MLDSA_L + MLDSA_SK_BYTES)
typedef struct {
    uint32_t opaque[CRYPTO_EXPANDEDPKBYTES / 4];
} expanded_pk;
typedef struct {
    uint32_t opaque[CRYPTO_EXPANDEDSKBYTES / 4];
} expanded_sk;

/* Neither can fail. */
int crypto_sign_expand_pk(expanded_pk *out, const uint8_t *pk);
int crypto_sign_expand_sk(expanded_sk *out, const uint8_t *sk);

/* As the `_ctx` and `_mu` forms. */
CRYPTO_MUST_CHECK int crypto_sign_signature_expanded(uint8_t *sig, size_t *siglen, const uint8_t *m,
                                                     size_t mlen, const uint8_t *ctx, size_t ctxlen,
                                                     const expanded_sk *key);
CRYPTO_MUST_CHECK int crypto_sign_verify_expanded(const uint8_t *sig, size_t siglen,
                                                  const uint8_t *m, size_t mlen, const uint8_t *ctx,
                                                  size_t ctxlen, const expanded_pk *key);
CRYPTO_MUST_CHECK int crypto_sign_verify_mu_expanded(const uint8_t *sig, size_t siglen,
                                                     const uint8_t *mu, const expanded_pk *key);

#endif
