/* Input that need not be in memory, such as an image in a serial flash. */
#ifndef CRYPTO_SOURCE_H
#define CRYPTO_SOURCE_H

#include <stddef.h>
#include <stdint.h>

#define CRYPTO_FETCH_BYTES 128 /* the most that one call of a crypto_source asks for */

/* `length` bytes that `fetch` gives in pieces. It returns the address of `count` bytes from
 * `offset` on, which stay there until the next fetch from any source, or NULL if it cannot read
 * them. No byte is fetched twice, and none at or beyond `length`.
 * With no `fetch`, the bytes are in memory at `context`. */
typedef struct {
    const uint8_t *(*fetch)(void *context, size_t offset, size_t count);
    void *context;
    size_t length;
} crypto_source;

#endif
