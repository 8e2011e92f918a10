/* SHA-2 (FIPS 180-4), with the interface that pqm4 gives its schemes.
 *
 * Pointers may have any alignment, and the output may overlap the input. A context holds the
 * chaining value and then the count of bytes, all big-endian. `_inc_blocks` takes whole blocks of
 * 64 bytes (SHA-224, SHA-256) or 128; `_inc_finalize` takes any length. */
#ifndef SHA2_H
#define SHA2_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t ctx[40];
} sha224ctx;

void sha224(uint8_t *out, const uint8_t *in, size_t inlen);
void sha224_inc_init(sha224ctx *state);
void sha224_inc_blocks(sha224ctx *state, const uint8_t *in, size_t nblocks);
void sha224_inc_finalize(uint8_t *out, sha224ctx *state, const uint8_t *in, size_t inlen);
void sha224_inc_ctx_clone(sha224ctx *dst, const sha224ctx *src);
void sha224_inc_ctx_release(sha224ctx *state);

typedef struct {
    uint8_t ctx[40];
} sha256ctx;

void sha256(uint8_t *out, const uint8_t *in, size_t inlen);
void sha256_inc_init(sha256ctx *state);
void sha256_inc_blocks(sha256ctx *state, const uint8_t *in, size_t nblocks);
void sha256_inc_finalize(uint8_t *out, sha256ctx *state, const uint8_t *in, size_t inlen);
void sha256_inc_ctx_clone(sha256ctx *dst, const sha256ctx *src);
void sha256_inc_ctx_release(sha256ctx *state);

typedef struct {
    uint8_t ctx[72];
} sha384ctx;

void sha384(uint8_t *out, const uint8_t *in, size_t inlen);
void sha384_inc_init(sha384ctx *state);
void sha384_inc_blocks(sha384ctx *state, const uint8_t *in, size_t nblocks);
void sha384_inc_finalize(uint8_t *out, sha384ctx *state, const uint8_t *in, size_t inlen);
void sha384_inc_ctx_clone(sha384ctx *dst, const sha384ctx *src);
void sha384_inc_ctx_release(sha384ctx *state);

typedef struct {
    uint8_t ctx[72];
} sha512ctx;

void sha512(uint8_t *out, const uint8_t *in, size_t inlen);
void sha512_inc_init(sha512ctx *state);
void sha512_inc_blocks(sha512ctx *state, const uint8_t *in, size_t nblocks);
void sha512_inc_finalize(uint8_t *out, sha512ctx *state, const uint8_t *in, size_t inlen);
void sha512_inc_ctx_clone(sha512ctx *dst, const sha512ctx *src);
void sha512_inc_ctx_release(sha512ctx *state);

/* The first 32 bytes of SHA-512(head || body), for headlen < 128. The body is not copied, so this
 * is the cheap way to put a few bytes before a long message. */
void sha512_half(uint8_t out[32], const uint8_t *head, size_t headlen, const uint8_t *body,
                 size_t bodylen);

#endif
