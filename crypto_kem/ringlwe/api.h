/* The ring-LWE encryption of de Clercq, Roy, Vercauteren and Verbauwhede, and a KEM around it.
 *
 * VARIABLE-TIME AND FOR STUDY, NOT FOR PROTECTING DATA: the sampler's timing depends on secrets,
 * and decryption fails too often for any claim against chosen ciphertexts.
 *
 * Byte buffers may have any alignment. No two arguments may overlap. */
#ifndef RINGLWE_API_H
#define RINGLWE_API_H

#include "params.h"

#define CRYPTO_PUBLICKEYBYTES RINGLWE_PK_BYTES
#define CRYPTO_SECRETKEYBYTES RINGLWE_SK_BYTES
#define CRYPTO_CIPHERTEXTBYTES RINGLWE_CT_BYTES
#define CRYPTO_BYTES RINGLWE_SEED_BYTES

#include "crypto_errors.h"
#include "kem_api.h"

/* The plain scheme of the paper. Keys and ciphertexts are transforms: c[i] is the value at
 * psi^(2i + 1), from 0 to q - 1. Noise comes straight from randombytes. */
typedef struct __attribute__((aligned(4))) {
    int16_t c[RINGLWE_N];
} ringlwe_poly;

/* The uniform polynomial `a` of a public seed, which any number of key pairs may share. */
void ringlwe_uniform(ringlwe_poly *a, const uint8_t seed[RINGLWE_SEED_BYTES]);

/* The public key is (a, p), and the secret key r2. */
int ringlwe_keypair(ringlwe_poly *p, ringlwe_poly *r2, const ringlwe_poly *a);

int ringlwe_encrypt(ringlwe_poly c[2], const uint8_t message[RINGLWE_PLAIN_BYTES],
                    const ringlwe_poly *a, const ringlwe_poly *p);

/* About 0.9% of messages (n = 256) or 2.6% (n = 512) come back with a wrong bit. */
void ringlwe_decrypt(uint8_t message[RINGLWE_PLAIN_BYTES], const ringlwe_poly c[2],
                     const ringlwe_poly *r2);

/* n signed samples of the discrete Gaussian. */
int ringlwe_noise(ringlwe_poly *e);

#endif
