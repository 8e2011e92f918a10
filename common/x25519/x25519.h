/* X25519 (RFC 7748), in constant time. Buffers may have any alignment, and may overlap. */
#ifndef PQCORTEX_X25519_H
#define PQCORTEX_X25519_H

#include <stdint.h>

#include "crypto_errors.h"

#define X25519_BYTES 32 /* of each key, and of the shared secret */

/* The public key of `secret`, which is any 32 random bytes. */
void x25519_base(uint8_t *public_key, const uint8_t *secret);

/* Every public key is accepted. One of low order gives a shared secret of zeros, whatever the
 * secret, and CRYPTO_ERROR_KEY. */
CRYPTO_MUST_CHECK int x25519(uint8_t *shared, const uint8_t *secret, const uint8_t *public_key);

#endif
