/* LMS with SHA-256, whole or cut to 24 bytes. */
#include "sha256_chain.h"
#include "sha2_stream.h"

#include <string.h>

#define LEVEL lms_level_sha256
#define STEP_HEAD_BYTES 23

typedef sha256_stream stream;
#define stream_add sha256_stream_add

static inline void stream_start(stream *s, const uint8_t *head, size_t len)
{
    sha256_stream_start(s, sha256_initial, 0);
    sha256_stream_add(s, head, len);
}

static inline void stream_finish(stream *s, uint8_t *out, size_t n)
{
    sha256_stream_finish(s);
    memcpy(out, s->state, n);
}

static inline void chain(uint8_t *x, size_t n, const uint8_t *id, uint32_t q, unsigned i,
                         unsigned from, unsigned to)
{
    sha256_chain_start start;
    for (size_t k = 0; k < 4; k++)
        start.head[k] = sha2_load32(id + 4 * k);
    start.head[4] = q;
    start.head[5] = i << 16 | from << 8;
    start.bits = (uint32_t)(8 * (STEP_HEAD_BYTES + n));
    (n == 32 ? sha256_chain_23_32 : sha256_chain_23_24)(x, sha256_initial_words, &start, to - from);
}

#include "level.h"
