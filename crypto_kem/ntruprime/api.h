/* Streamlined NTRU Prime and NTRU LPRime. Buffers may have any alignment and must not overlap.
 * If they fail, key generation zeroes both keys and encapsulation leaves its outputs untouched. */
#ifndef NTRUP_API_H
#define NTRUP_API_H

#include "params.h"

#define CRYPTO_PUBLICKEYBYTES NTRUP_PK_BYTES
#define CRYPTO_SECRETKEYBYTES NTRUP_SK_BYTES
#define CRYPTO_CIPHERTEXTBYTES NTRUP_CT_BYTES
#define CRYPTO_BYTES NTRUP_HASH_BYTES

#include "crypto_errors.h"
#include "kem_api.h"

#endif
