#include "wiping.h"

/* clang-format off */
#define ABSORBING(name) \
    WIPING(name##_inc_init, SCRUB_HASH, (name##incctx *state), (state)) \
    WIPING(name##_inc_absorb, SCRUB_HASH, (name##incctx *state, const uint8_t *in, size_t inlen), \
           (state, in, inlen))

#define SHA3(name) \
    WIPING(name, SCRUB_HASH, (uint8_t *out, const uint8_t *in, size_t inlen), (out, in, inlen)) \
    ABSORBING(name) \
    WIPING(name##_inc_finalize, SCRUB_HASH, (uint8_t *out, name##incctx *state), (out, state))

#define SHAKE(name) \
    WIPING(name, SCRUB_HASH, (uint8_t *out, size_t outlen, const uint8_t *in, size_t inlen), \
           (out, outlen, in, inlen)) \
    ABSORBING(name) \
    WIPING(name##_inc_finalize, SCRUB_HASH, (name##incctx *state), (state)) \
    WIPING(name##_inc_squeeze, SCRUB_HASH, (uint8_t *out, size_t outlen, name##incctx *state), \
           (out, outlen, state))
/* clang-format on */

SHA3(sha3_256)
SHA3(sha3_384)
SHA3(sha3_512)
SHAKE(shake128)
SHAKE(shake256)
