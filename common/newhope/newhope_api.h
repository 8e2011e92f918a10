/* The api.h of NewHope and NewHope-Compact. Buffers may have any alignment and must not overlap.
 * A call that fails leaves its outputs untouched. */
#ifndef NEWHOPE_SHARED_API_H
#define NEWHOPE_SHARED_API_H

#include "newhope_layout.h"

#define CRYPTO_PUBLICKEYBYTES NEWHOPE_PK_BYTES
#define CRYPTO_SECRETKEYBYTES NEWHOPE_SK_BYTES
#define CRYPTO_CIPHERTEXTBYTES NEWHOPE_CT_BYTES
#define CRYPTO_BYTES NEWHOPE_SEED_BYTES

#include "crypto_errors.h"
#include "kem_api.h"

#endif
