/* ML-KEM (FIPS 203) and round-2 Kyber. Buffers may have any alignment and must not overlap.
 * A call that fails leaves its outputs untouched. Only ML-KEM checks keys. */
#ifndef KYBER_API_H
#define KYBER_API_H

#include "params.h"

#define CRYPTO_PUBLICKEYBYTES KYBER_PK_BYTES
#define CRYPTO_SECRETKEYBYTES KYBER_SK_BYTES
#define CRYPTO_CIPHERTEXTBYTES KYBER_CT_BYTES
#define CRYPTO_BYTES KYBER_SEED_BYTES
#define CRYPTO_KEYPAIRCOINBYTES (2 * KYBER_SEED_BYTES)
#define CRYPTO_ENCCOINBYTES KYBER_SEED_BYTES

#include "crypto_errors.h"
#include "kem_api.h"

/* The same operations on the caller's randomness, which must be secret, uniform and used once.
 * Key generation takes d | z. */
int crypto_kem_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins);
int crypto_kem_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins);

#if KYBER_FIPS203
/* The modulus check of FIPS 203, section 7.2. Encapsulation runs it by itself. */
int crypto_kem_check_pk(const uint8_t *pk);

/* The hash check of section 7.3. Decapsulation does not run it: call it when importing a key. */
int crypto_kem_check_sk(const uint8_t *sk);

/* For a device that keeps only `seed`, the coins of key generation. Neither can fail. */
int crypto_kem_pk_from_seed(uint8_t *pk, const uint8_t *seed);
int crypto_kem_dec_from_seed(uint8_t *ss, const uint8_t *ct, const uint8_t *seed);

/* A key with its matrix, for many calls. It may be copied or stored, in flash too: it starts with a
 * version, and one of another version or set gives CRYPTO_ERROR_KEY. Wipe a secret one after use.
 */
#define CRYPTO_EXPANDEDPKBYTES (4 + 2 * KYBER_K * KYBER_K * KYBER_N + KYBER_PK_BYTES + 32)
#define CRYPTO_EXPANDEDSKBYTES (4 + 2 * KYBER_K * KYBER_K * KYBER_N + KYBER_SK_BYTES)
typedef struct {
    uint32_t opaque[CRYPTO_EXPANDEDPKBYTES / 4];
} expanded_pk;
typedef struct {
    uint32_t opaque[CRYPTO_EXPANDEDSKBYTES / 4];
} expanded_sk;

/* The first two run the key's check. The third cannot fail. */
CRYPTO_MUST_CHECK int crypto_kem_expand_pk(expanded_pk *out, const uint8_t *pk);
CRYPTO_MUST_CHECK int crypto_kem_expand_sk(expanded_sk *out, const uint8_t *sk);
int crypto_kem_expand_seed(expanded_sk *out, const uint8_t *seed);

CRYPTO_MUST_CHECK int crypto_kem_enc_expanded(uint8_t *ct, uint8_t *ss, const expanded_pk *key);
CRYPTO_MUST_CHECK int crypto_kem_enc_expanded_derand(uint8_t *ct, uint8_t *ss,
                                                     const expanded_pk *key, const uint8_t *coins);
CRYPTO_MUST_CHECK int crypto_kem_dec_expanded(uint8_t *ss, const uint8_t *ct,
                                              const expanded_sk *key);

/* FIPS 140-3's test of a new key pair: CRYPTO_ERROR_KEY unless an exchange works. */
CRYPTO_MUST_CHECK int crypto_kem_pairwise_test(const uint8_t *pk, const uint8_t *sk);

/* Its test before first use, with no randomness: CRYPTO_ERROR_SELF_TEST unless key generation,
 * encapsulation, decapsulation and rejection give their known answers. */
CRYPTO_MUST_CHECK int crypto_kem_self_test(void);
#endif

#endif
