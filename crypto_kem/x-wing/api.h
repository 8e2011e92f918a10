/* X-Wing (draft-connolly-cfrg-xwing-kem): ML-KEM-768 and X25519, secure while either is. The secret
 * key is a seed. Buffers may have any alignment and must not overlap. A call that fails leaves its
 * outputs untouched. */
#ifndef X_WING_API_H
#define X_WING_API_H

#define CRYPTO_PUBLICKEYBYTES 1216
#define CRYPTO_SECRETKEYBYTES 32
#define CRYPTO_CIPHERTEXTBYTES 1120
#define CRYPTO_BYTES 32
#define CRYPTO_KEYPAIRCOINBYTES 32
#define CRYPTO_ENCCOINBYTES 64

#include "crypto_errors.h"
#include "kem_api.h"

/* The same operations on the caller's randomness, which must be secret, uniform and used once.
 * That of key generation is the secret key, and the call cannot fail. */
int crypto_kem_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins);
CRYPTO_MUST_CHECK int crypto_kem_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                                            const uint8_t *coins);

/* ML-KEM's check of its part of the key. Encapsulation runs it by itself. */
CRYPTO_MUST_CHECK int crypto_kem_check_pk(const uint8_t *pk);

/* A key with its matrix, for many calls. It starts with a version, and one of another version gives
 * CRYPTO_ERROR_KEY. A public one may be stored, in flash too. The draft lets only the seed of a
 * secret one leave the device: wipe it after use. */
#define CRYPTO_EXPANDEDPKBYTES 5864
#define CRYPTO_EXPANDEDSKBYTES 7080
typedef struct {
    uint32_t opaque[CRYPTO_EXPANDEDPKBYTES / 4];
} expanded_pk;
typedef struct {
    uint32_t opaque[CRYPTO_EXPANDEDSKBYTES / 4];
} expanded_sk;

/* The first runs the key's check. The second cannot fail. */
CRYPTO_MUST_CHECK int crypto_kem_expand_pk(expanded_pk *out, const uint8_t *pk);
int crypto_kem_expand_sk(expanded_sk *out, const uint8_t *sk);

CRYPTO_MUST_CHECK int crypto_kem_enc_expanded(uint8_t *ct, uint8_t *ss, const expanded_pk *key);
CRYPTO_MUST_CHECK int crypto_kem_enc_expanded_derand(uint8_t *ct, uint8_t *ss,
                                                     const expanded_pk *key, const uint8_t *coins);
CRYPTO_MUST_CHECK int crypto_kem_dec_expanded(uint8_t *ss, const uint8_t *ct,
                                              const expanded_sk *key);

#endif
