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
#endif

#endif
