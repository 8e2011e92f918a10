/* LMS with SHAKE256. */
#include "sha2_core.h"
#include "sponge.h"

#include <string.h>

#define LEVEL lms_level_shake
#define STEP_HEAD_BYTES 23

typedef struct {
    sponge state;
    size_t at;
} stream;

static inline void stream_add(stream *s, const uint8_t *in, size_t len)
{
    s->at = sponge_absorb(&s->state, SPONGE_SHAKE256, in, len, s->at);
}

static inline void stream_start(stream *s, const uint8_t *head, size_t len)
{
    sponge_clear(&s->state);
    s->at = 0;
    stream_add(s, head, len);
}

static inline void stream_finish(stream *s, uint8_t *out, size_t n)
{
    sponge_finish(&s->state, SPONGE_SHAKE256, s->at, n / 8);
    sponge_read(out, s->state.lane, n / 8);
}

static void chain(uint8_t *x, size_t n, const uint8_t *id, uint32_t q, unsigned i, unsigned from,
                  unsigned to)
{
    uint8_t input[STEP_HEAD_BYTES + 32], *const value = input + STEP_HEAD_BYTES;
    sponge s;
    memcpy(input, id, 16);
    sha2_store32(input + 16, q);
    input[20] = (uint8_t)(i >> 8);
    input[21] = (uint8_t)i;
    memcpy(value, x, n);
    for (unsigned step = from; step < to; step++) {
        input[22] = (uint8_t)step;
        sponge_hash(&s, SPONGE_SHAKE256, input, STEP_HEAD_BYTES + n, n / 8);
        sponge_read(value, s.lane, n / 8);
    }
    memcpy(x, value, n);
}

#include "level.h"
