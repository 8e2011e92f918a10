#include "wiping.h"

/* A state, two padded blocks and the schedule, with the frames around them, on any core. */
#define SHA256_STACK 640
#define SHA512_STACK 1024

/* clang-format off */
#define SHA2(name, stack) \
    WIPING(name, stack, (uint8_t *out, const uint8_t *in, size_t inlen), (out, in, inlen)) \
    WIPING(name##_inc_init, stack, (name##ctx *state), (state)) \
    WIPING(name##_inc_blocks, stack, (name##ctx *state, const uint8_t *in, size_t nblocks), \
           (state, in, nblocks)) \
    WIPING(name##_inc_finalize, stack, \
           (uint8_t *out, name##ctx *state, const uint8_t *in, size_t inlen), \
           (out, state, in, inlen))
/* clang-format on */

SHA2(sha224, SHA256_STACK)
SHA2(sha256, SHA256_STACK)
SHA2(sha384, SHA512_STACK)
SHA2(sha512, SHA512_STACK)
