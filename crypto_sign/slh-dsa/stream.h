/* A set's hash for long inputs: SHAKE256, or else SHA-256 for n = 16 and SHA-512 above that. */
#ifndef STREAM_H
#define STREAM_H

#include "params.h"
#include "scrub.h"

#include <string.h>

#if SLH_SHAKE
#include "sponge.h"

/* The most stack that a call below takes. */
#define STREAM_STACK (SCRUB_PERMUTATION + 128)

typedef struct {
    sponge state;
    size_t at;
} stream;

static inline void stream_start(stream *s)
{
    sponge_clear(&s->state);
    s->at = 0;
}

static inline void stream_add(stream *s, const uint8_t *in, size_t len)
{
    s->at = sponge_absorb(&s->state, SPONGE_SHAKE256, in, len, s->at);
}

static inline void stream_finish(stream *s, uint8_t *out, size_t len)
{
    sponge_finish(&s->state, SPONGE_SHAKE256, s->at, (len + 7) / 8);
    sponge_read_bytes(out, &s->state, 0, len);
}

#else
#include "sha2_stream.h"

#if SLH_N == 16
#define SHA2(name) sha256_##name
#define STREAM_STACK 512
#else
#define SHA2(name) sha512_##name
#define STREAM_STACK 768
#endif

typedef SHA2(stream) stream;
#define STREAM_BLOCK_BYTES sizeof(((stream *)0)->block)
#define STREAM_HASH_BYTES (STREAM_BLOCK_BYTES / 2)

static inline void stream_start(stream *s)
{
    SHA2(stream_start)(s, SHA2(initial), 0);
}

static inline void stream_add(stream *s, const uint8_t *in, size_t len)
{
    SHA2(stream_add)(s, in, len);
}

static inline void stream_finish(stream *s, uint8_t *out, size_t len)
{
    SHA2(stream_finish)(s);
    memcpy(out, s->state, len);
}
#endif

#endif
