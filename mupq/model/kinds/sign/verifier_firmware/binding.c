#include "binding.h"

#include "scheme.h"
#include "specimen.h"

#include <string.h>

static const uint8_t mupq_signature[] = {SPECIMEN_SIGNATURE};
static const uint8_t mupq_signed[] = {SPECIMEN_MESSAGE};
static const uint8_t mupq_key[] = {SPECIMEN_PK};

_Static_assert(CRYPTO_PUBLICKEYBYTES == MANIFEST_PK && sizeof mupq_key == MANIFEST_PK,
               "api.h, the manifest and the specimen disagree on the size of pk");
_Static_assert(CRYPTO_BYTES == MANIFEST_SIG && sizeof mupq_signature == MANIFEST_SIG,
               "api.h, the manifest and the specimen disagree on the size of sig");

/* Read from the image by the host. */
__attribute__((used))
const uint32_t scheme_sizes[] = {CRYPTO_PUBLICKEYBYTES, CRYPTO_SECRETKEYBYTES, CRYPTO_BYTES};

const struct mupq_specimen mupq_specimen = {mupq_signature, mupq_signed, mupq_key,
                                            sizeof mupq_signature, sizeof mupq_signed};

MUPQ_ENTRY int scheme_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                             const uint8_t *pk)
{
    return crypto_sign_verify(sig, siglen, m, mlen, pk);
}

/* For the host: copy the specimen out. Returns -1 if the message has another length. */
MUPQ_ENTRY int mupq_copy_specimen(uint8_t *sig, uint8_t *m, size_t mlen, uint8_t *pk)
{
    if (mlen != sizeof mupq_signed)
        return -1;
    memcpy(sig, mupq_signature, sizeof mupq_signature);
    memcpy(m, mupq_signed, sizeof mupq_signed);
    memcpy(pk, mupq_key, sizeof mupq_key);
    return 0;
}
