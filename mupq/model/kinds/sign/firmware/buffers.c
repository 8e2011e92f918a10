/* The buffers that the mains work on. */
#include "binding.h"
#include "scheme.h"

DEFINE_BUFFER(mupq_pk, "pk", MUPQ_API(CRYPTO_PUBLICKEYBYTES));
DEFINE_BUFFER(mupq_sk, "sk", MUPQ_API(CRYPTO_SECRETKEYBYTES));
DEFINE_BUFFER(mupq_sm, "sm", MUPQ_API(CRYPTO_BYTES) + MUPQ_LONGEST_MESSAGE);
