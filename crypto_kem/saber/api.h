/* Saber, as submitted to round 3. Buffers may have any alignment and must not overlap.
 * A call that fails leaves its outputs untouched. */
#ifndef SABER_API_H
#define SABER_API_H

#include "params.h"

#define CRYPTO_PUBLICKEYBYTES SABER_PK_BYTES
#define CRYPTO_SECRETKEYBYTES SABER_SK_BYTES
#define CRYPTO_CIPHERTEXTBYTES SABER_CT_BYTES
#define CRYPTO_BYTES SABER_SEED_BYTES

#include "crypto_errors.h"
#include "kem_api.h"

#endif
