/* X25519MLKEM768, the group 0x11EC of TLS 1.3. pk is the client's key share, ct the server's, and
 * ss goes to the key schedule. FOR TLS ONLY: ss is two secrets side by side, and is safe because
 * TLS hashes the whole exchange. Elsewhere use X-Wing.
 *
 * Encapsulation and decapsulation both give CRYPTO_ERROR_KEY if X25519's secret is zero: send the
 * alert illegal_parameter. Buffers may have any alignment and must not overlap. A call that fails
 * leaves its outputs untouched. */
#ifndef X25519MLKEM768_API_H
#define X25519MLKEM768_API_H

#include <stdint.h>

#include "crypto_errors.h"

#define CRYPTO_PUBLICKEYBYTES 1216
#define CRYPTO_SECRETKEYBYTES 2432
#define CRYPTO_CIPHERTEXTBYTES 1120
#define CRYPTO_BYTES 64
#define CRYPTO_KEYPAIRCOINBYTES 96
#define CRYPTO_ENCCOINBYTES 64

CRYPTO_MUST_CHECK int crypto_kem_keypair(uint8_t *pk, uint8_t *sk);
CRYPTO_MUST_CHECK int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk);
CRYPTO_MUST_CHECK int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

/* The same operations on the caller's randomness, which must be secret, uniform and used once:
 * ML-KEM's coins, and then X25519's secret. The first cannot fail. */
int crypto_kem_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins);
CRYPTO_MUST_CHECK int crypto_kem_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                                            const uint8_t *coins);

/* ML-KEM's check of its part of the key. Encapsulation runs it by itself. */
CRYPTO_MUST_CHECK int crypto_kem_check_pk(const uint8_t *pk);

#endif
