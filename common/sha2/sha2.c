/* Padding and contexts for all of SHA-2. Within a word size only the constants differ. */
#include "sha2.h"
#include "crypto_hashblocks_sha512.h"
#include "ct.h"
#include "sha2_stream.h"

#include <string.h>

typedef void compress_function(uint8_t *state, const uint8_t *in, size_t nblocks);

/* Pad and compress the last `used` bytes, fewer than a block, of a message of `total` bytes. */
static inline void finish(uint8_t *state, uint8_t *block, size_t size, size_t used, uint64_t total,
                          compress_function *compress)
{
    block[used++] = 0x80;
    memset(block + used, 0, size - used);
    if (used > size - size / 8) {
        compress(state, block, 1);
        memset(block, 0, size);
    }
    sha2_store64(block + size - 8, total * 8);
    compress(state, block, 1);
}

/* The chaining value takes half a block, and the count follows it. */
#define DEFINE_SHA2(name, bytes, size, compress)                                                   \
    void name##_inc_init(name##ctx *state)                                                         \
    {                                                                                              \
        memcpy(state->ctx, name##_initial, (size) / 2);                                            \
        sha2_store64(state->ctx + (size) / 2, 0);                                                  \
    }                                                                                              \
    void name##_inc_blocks(name##ctx *state, const uint8_t *in, size_t nblocks)                    \
    {                                                                                              \
        uint8_t *count = state->ctx + (size) / 2;                                                  \
        compress(state->ctx, in, nblocks);                                                         \
        sha2_store64(count, sha2_load64(count) + (uint64_t)nblocks * (size));                      \
    }                                                                                              \
    void name##_inc_finalize(uint8_t *out, name##ctx *state, const uint8_t *in, size_t inlen)      \
    {                                                                                              \
        const uint64_t total = sha2_load64(state->ctx + (size) / 2) + inlen;                       \
        const size_t rest = inlen % (size);                                                        \
        uint8_t block[size];                                                                       \
        compress(state->ctx, in, inlen / (size));                                                  \
        if (rest)                                                                                  \
            memcpy(block, in + inlen - rest, rest);                                                \
        finish(state->ctx, block, size, rest, total, compress);                                    \
        ct_wipe(block, size);                                                                      \
        memcpy(out, state->ctx, bytes);                                                            \
    }                                                                                              \
    void name##_inc_ctx_clone(name##ctx *dst, const name##ctx *src)                                \
    {                                                                                              \
        *dst = *src;                                                                               \
    }                                                                                              \
    void name##_inc_ctx_release(name##ctx *state)                                                  \
    {                                                                                              \
        (void)state;                                                                               \
    }                                                                                              \
    void name(uint8_t *out, const uint8_t *in, size_t inlen)                                       \
    {                                                                                              \
        name##ctx state;                                                                           \
        name##_inc_init(&state);                                                                   \
        name##_inc_finalize(out, &state, in, inlen);                                               \
        ct_wipe(&state, sizeof state);                                                             \
    }

DEFINE_SHA2(sha224, 28, 64, sha256_compress)
DEFINE_SHA2(sha256, 32, 64, sha256_compress)
DEFINE_SHA2(sha384, 48, 128, sha512_compress)
DEFINE_SHA2(sha512, 64, 128, sha512_compress)

#define DEFINE_STREAM(name, size)                                                                  \
    void name##_stream_start(name##_stream *s, const uint8_t state[(size) / 2], size_t count)      \
    {                                                                                              \
        s->count = count;                                                                          \
        memcpy(s->state, state, sizeof s->state);                                                  \
    }                                                                                              \
    void name##_stream_add(name##_stream *s, const uint8_t *in, size_t len)                        \
    {                                                                                              \
        while (len > 0) {                                                                          \
            const size_t used = (size_t)s->count % (size);                                         \
            size_t taken = len < (size) - used ? len : (size) - used;                              \
            if (taken == (size)) {                                                                 \
                taken = len - len % (size);                                                        \
                name##_compress(s->state, in, len / (size));                                       \
            } else {                                                                               \
                memcpy(s->block + used, in, taken);                                                \
                if (used + taken == (size))                                                        \
                    name##_compress(s->state, s->block, 1);                                        \
            }                                                                                      \
            s->count += taken, in += taken, len -= taken;                                          \
        }                                                                                          \
    }                                                                                              \
    void name##_stream_finish(name##_stream *s)                                                    \
    {                                                                                              \
        finish(s->state, s->block, size, (size_t)s->count % (size), s->count, name##_compress);    \
    }

DEFINE_STREAM(sha256, 64)
DEFINE_STREAM(sha512, 128)

void sha512_half(uint8_t out[32], const uint8_t *head, size_t headlen, const uint8_t *body,
                 size_t bodylen)
{
    const uint64_t total = (uint64_t)headlen + bodylen;
    uint8_t state[64], block[128];
    size_t used = headlen;
    memcpy(state, sha512_initial, sizeof state);
    if (headlen)
        memcpy(block, head, headlen);
    if (total >= sizeof block) {
        const size_t first = sizeof block - headlen, nblocks = (bodylen - first) / sizeof block;
        memcpy(block + headlen, body, first);
        sha512_compress(state, block, 1);
        sha512_compress(state, body + first, nblocks);
        body += first + nblocks * sizeof block;
        bodylen = (size_t)total % sizeof block;
        used = 0;
    }
    if (bodylen)
        memcpy(block + used, body, bodylen);
    finish(state, block, sizeof block, used + bodylen, total, sha512_compress);
    ct_wipe(block, sizeof block);
    memcpy(out, state, 32);
    ct_wipe(state, sizeof state);
}

int crypto_hashblocks_sha512(unsigned char *state, const unsigned char *in,
                             unsigned long long inlen)
{
    sha512_compress(state, in, (size_t)(inlen / 128));
    return (int)(inlen % 128);
}
