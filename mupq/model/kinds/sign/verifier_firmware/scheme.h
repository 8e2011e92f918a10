/* A scheme that only verifies, as the mains see it. Its family's specimen.h gives one valid
 * signature, which stays in flash, so that the smallest chip has room for the work. */
#ifndef PQCORTEX_VERIFIER_SCHEME_H
#define PQCORTEX_VERIFIER_SCHEME_H

#include "buffer.h"

struct mupq_specimen {
    const uint8_t *signature, *message, *pk;
    size_t signature_bytes, message_bytes;
};
extern const struct mupq_specimen mupq_specimen;

/* Room for copies that may be altered. */
extern const struct mupq_buffer mupq_pk, mupq_message;

int scheme_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                  const uint8_t *pk);

/* Verify the specimen with one bit flipped in the copy `altered`, or with none if that is null. */
int verify_copies(const struct mupq_buffer *altered, size_t bit);

#endif
