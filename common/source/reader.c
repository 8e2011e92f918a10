#include "reader.h"

#include "crypto_errors.h"

#include <string.h>

static const uint8_t *take(reader *from, size_t count)
{
    const crypto_source *source = from->source;
    const size_t offset = from->offset;
    if (from->status)
        return NULL;
    if (offset > source->length || count > source->length - offset) {
        from->status = CRYPTO_ERROR_SIGNATURE;
        return NULL;
    }
    from->offset += count;
    if (!source->fetch)
        return (const uint8_t *)source->context + offset;
    const uint8_t *bytes = source->fetch(source->context, offset, count);
    if (!bytes)
        from->status = CRYPTO_ERROR_READ;
    return bytes;
}

void reader_copy(reader *from, uint8_t *out, size_t count)
{
    const uint8_t *bytes = take(from, count);
    if (bytes)
        memcpy(out, bytes, count);
    else
        memset(out, 0, count);
}

uint32_t reader_u32(reader *from)
{
    const uint8_t *b = take(from, 4);
    return b ? (uint32_t)b[0] << 24 | (uint32_t)b[1] << 16 | (uint32_t)b[2] << 8 | b[3] : 0;
}

size_t reader_piece(reader *from, const uint8_t **piece)
{
    size_t count = from->source->length - from->offset;
    if (from->source->fetch && count > CRYPTO_FETCH_BYTES)
        count = CRYPTO_FETCH_BYTES;
    *piece = count ? take(from, count) : NULL;
    return *piece ? count : 0;
}
