/* The buffers that the mains work on. */
#include "binding.h"
#include "scheme.h"
#include "specimen.h"

DEFINE_BUFFER(mupq_pk, "pk", CRYPTO_PUBLICKEYBYTES);
DEFINE_BUFFER(mupq_message, "m", sizeof((uint8_t[]){SPECIMEN_MESSAGE}));
