/* NTRU as submitted to NIST's round 3. Buffers may have any alignment and must not overlap. */
#ifndef NTRU_API_H
#define NTRU_API_H

#include "params.h"

#define CRYPTO_PUBLICKEYBYTES NTRU_POLY_BYTES
#define CRYPTO_SECRETKEYBYTES NTRU_SK_BYTES
#define CRYPTO_CIPHERTEXTBYTES NTRU_POLY_BYTES
#define CRYPTO_BYTES NTRU_SS_BYTES

#include "crypto_errors.h"
#include "kem_api.h"

#endif
