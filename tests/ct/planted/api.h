/* A toy with the shape of a KEM and no security, for planting leaks in. */
#include "kem_api.h"

#define CRYPTO_PUBLICKEYBYTES 32
#define CRYPTO_SECRETKEYBYTES 64
#define CRYPTO_CIPHERTEXTBYTES 32
#define CRYPTO_BYTES 32
