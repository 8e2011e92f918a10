/* SHA-256 and SHA-512 of a message that comes in pieces of any length.
 *
 * `_start` takes a chaining value and the bytes hashed into it, which are whole blocks: for a new
 * message, sha256_initial or sha512_initial and 0. `_finish` leaves the digest in `state`.
 * Nothing is wiped. */
#ifndef SHA2_STREAM_H
#define SHA2_STREAM_H

#include "sha2_core.h"

typedef struct {
    uint64_t count;
    uint8_t state[32], block[64];
} sha256_stream;

void sha256_stream_start(sha256_stream *s, const uint8_t state[32], size_t count);
void sha256_stream_add(sha256_stream *s, const uint8_t *in, size_t len);
void sha256_stream_finish(sha256_stream *s);

typedef struct {
    uint64_t count;
    uint8_t state[64], block[128];
} sha512_stream;

void sha512_stream_start(sha512_stream *s, const uint8_t state[64], size_t count);
void sha512_stream_add(sha512_stream *s, const uint8_t *in, size_t len);
void sha512_stream_finish(sha512_stream *s);

#endif
