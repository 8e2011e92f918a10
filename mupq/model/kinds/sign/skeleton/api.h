/* The sizes of the scheme's buffers, in bytes, and its functions. */
#ifndef API_H
#define API_H

#define CRYPTO_PUBLICKEYBYTES 32
#define CRYPTO_SECRETKEYBYTES 64
#define CRYPTO_BYTES 48

#include "sign_api.h"

#endif
