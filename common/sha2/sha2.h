/* SHA-2 (FIPS 180-4), with the interface that pqm4 gives its schemes.
 *
 * Pointers may have any alignment, and the output may overlap the input. A context holds the
 * chaining value and then the count of bytes, all big-endian. `_inc_blocks` takes whole blocks of
 * 64 bytes (SHA-224, SHA-256) or 128; `_inc_finalize` takes any length. */
#ifndef SHA2_H
#define SHA2_H

#include <stddef.h>
#include <stdint.h>

#define DECLARE_SHA2(sha, bytes)                                                                   \
    typedef struct {                                                                               \
        uint8_t ctx[bytes];                                                                        \
    } sha##ctx;                                                                                    \
    void sha(uint8_t *out, const uint8_t *in, size_t inlen);                                       \
    void sha##_inc_init(sha##ctx *state);                                                          \
    void sha##_inc_blocks(sha##ctx *state, const uint8_t *in, size_t nblocks);                     \
    void sha##_inc_finalize(uint8_t *out, sha##ctx *state, const uint8_t *in, size_t inlen);       \
    void sha##_inc_ctx_clone(sha##ctx *dst, const sha##ctx *src);                                  \
    void sha##_inc_ctx_release(sha##ctx *state)

DECLARE_SHA2(sha224, 40); /* sha224ctx, sha224, sha224_inc_init and so on */
DECLARE_SHA2(sha256, 40);
DECLARE_SHA2(sha384, 72);
DECLARE_SHA2(sha512, 72);

/* The first 32 bytes of SHA-512(head || body), for headlen < 128. The body is not copied, so this
 * is the cheap way to put a few bytes before a long message. */
void sha512_half(uint8_t out[32], const uint8_t *head, size_t headlen, const uint8_t *body,
                 size_t bodylen);

#endif
