/* From a message in any of its forms to mu: FIPS 204, sections 5.2 to 5.4. */
#ifndef MLDSA_MESSAGE_H
#define MLDSA_MESSAGE_H

#include "api.h"

/* Each of these returns 0 or CRYPTO_ERROR_ARGUMENT. `tr` may be the very address of `mu`. */
int message_mu(uint8_t *mu, const uint8_t *tr, const uint8_t *m, size_t mlen, const uint8_t *ctx,
               size_t ctxlen);
int digest_mu(uint8_t *mu, const uint8_t *tr, unsigned hash, const uint8_t *digest,
              size_t digestlen, const uint8_t *ctx, size_t ctxlen);

void public_key_hash(uint8_t *tr, const uint8_t *pk);

/* The copy of that hash in a secret key. */
const uint8_t *stored_key_hash(const uint8_t *sk);

#endif
