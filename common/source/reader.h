/* Reading a crypto_source within its bounds. The first failure sticks, so that a verifier need look
 * only once, before it accepts. */
#ifndef PQCORTEX_READER_H
#define PQCORTEX_READER_H

#include "crypto_source.h"

typedef struct {
    const crypto_source *source;
    size_t offset;
    int status; /* CRYPTO_ERROR_READ, or CRYPTO_ERROR_SIGNATURE for a read past the end */
} reader;

static inline crypto_source source_in_memory(const uint8_t *bytes, size_t length)
{
    return (crypto_source){NULL, (void *)bytes, length};
}

/* Copy the next 1 to CRYPTO_FETCH_BYTES bytes, or zeros after a failure. */
void reader_copy(reader *from, uint8_t *out, size_t count);

/* The next four bytes as a big-endian number, or 0 after a failure. */
uint32_t reader_u32(reader *from);

/* Point at the next piece and give its length, which is 0 at the end and after a failure. */
size_t reader_piece(reader *from, const uint8_t **piece);

#endif
