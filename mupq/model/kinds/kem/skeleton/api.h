/* The sizes of the scheme's buffers, in bytes, and its three functions. */
#ifndef API_H
#define API_H

#define CRYPTO_PUBLICKEYBYTES 32
#define CRYPTO_SECRETKEYBYTES 96
#define CRYPTO_CIPHERTEXTBYTES 64
#define CRYPTO_BYTES 32

#include "kem_api.h"

#endif
