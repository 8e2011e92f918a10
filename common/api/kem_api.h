/* The NIST interface of a key encapsulation mechanism. Each call returns 0 on success.
 * Buffer sizes are the CRYPTO_*BYTES of the scheme's api.h. */
#ifndef KEM_API_H
#define KEM_API_H

#include <stdint.h>

/* Write a new key pair: pk of PUBLICKEYBYTES, sk of SECRETKEYBYTES. May give ERROR_RANDOM. */
int crypto_kem_keypair(uint8_t *pk, uint8_t *sk);

/* Write a new secret, ss of BYTES, and ct of CIPHERTEXTBYTES, which carries it to pk's owner.
 * May give ERROR_RANDOM, and ERROR_KEY if the scheme checks keys. */
int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk);

/* Write the secret that ct carries. A wrong ciphertext is no error: it gives an unrelated one. */
int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

#endif
