/* NewHope as Alkim, Ducas, Pöppelmann and Schwabe published it in 2016: a key exchange with
 * reconciliation and only passive security. Use each key pair for one exchange.
 *
 * The server calls keypair and sends pk; the client calls enc and sends ct; the server calls dec.
 * Buffers must not overlap. The implementation `m0` needs pk, sk and ct on word boundaries.
 * A call that fails leaves its outputs untouched. */
#ifndef NEWHOPE_USENIX_API_H
#define NEWHOPE_USENIX_API_H

#include "params.h"

#define CRYPTO_PUBLICKEYBYTES (NEWHOPE_POLY_BYTES + NEWHOPE_SEED_BYTES)
#define CRYPTO_SECRETKEYBYTES NEWHOPE_POLY_BYTES
#define CRYPTO_CIPHERTEXTBYTES (NEWHOPE_POLY_BYTES + NEWHOPE_HINT_BYTES)
#define CRYPTO_BYTES NEWHOPE_SEED_BYTES
#define CRYPTO_KEYPAIRCOINBYTES (2 * NEWHOPE_SEED_BYTES)
#define CRYPTO_ENCCOINBYTES NEWHOPE_SEED_BYTES

#include "crypto_errors.h"
#include "kem_api.h"

/* The same operations on the caller's randomness, which must be secret, uniform and used once. */
int crypto_kem_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins);
int crypto_kem_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins);

/* The secret key of crypto_kem_keypair_derand alone, for a server that keeps only the coins. */
#define CRYPTO_HAS_SECRET_KEY_DERAND 1
int crypto_kem_secret_key_derand(uint8_t *sk, const uint8_t *coins);

#endif
