/* The decoding of RFC 7748, section 5, and the wipe. */
#include "x25519.h"

#include <string.h>

#include "ct.h"
#include "x25519_curve.h"

static void clamp(uint8_t *k, const uint8_t *secret)
{
    memcpy(k, secret, X25519_BYTES);
    k[0] &= 0xF8;
    k[X25519_BYTES - 1] = (k[X25519_BYTES - 1] & 0x7F) | 0x40;
}

static SCRUB_WORKER int base(uint8_t *public_key, const uint8_t *secret, scrub_mark *deepest)
{
    uint8_t k[X25519_BYTES];
    clamp(k, secret);
    x25519_times_base(public_key, k, deepest);
    return 0;
}

void x25519_base(uint8_t *public_key, const uint8_t *secret)
{
    SCRUBBED(base, public_key, secret);
}

static SCRUB_WORKER int agree(uint8_t *shared, const uint8_t *secret, const uint8_t *public_key,
                              scrub_mark *deepest)
{
    uint8_t k[X25519_BYTES], u[X25519_BYTES];
    clamp(k, secret);
    memcpy(u, public_key, sizeof u);
    u[X25519_BYTES - 1] &= 0x7F;
    x25519_times(shared, k, u, deepest);

    uint32_t any = 0;
    for (unsigned i = 0; i < X25519_BYTES; i++)
        any |= shared[i];
    return (int)(ct_nonzero(any) - 1) & CRYPTO_ERROR_KEY;
}

int x25519(uint8_t *shared, const uint8_t *secret, const uint8_t *public_key)
{
    return SCRUBBED(agree, shared, secret, public_key);
}
