/* Rejection sampling of the secrets, with no branch for each nibble. */
#include "../tuned/streams.h"
#include "crypto_declassify.h"
#include "interleave.h"

/* Bit 3 of each nibble is set if the nibble is kept: if it is below 15, or below 9. */
static NO_FRAME uint32_t marks(uint32_t x)
{
    uint32_t low = x & 0x77777777;
    return ~(x & (low + (MLDSA_ETA == 2 ? 0x11111111 : 0x77777777))) & 0x88888888;
}

/* in: any state; out < enough      out: up to 15 bytes past `enough`, and one more is spoilt */
uint8_t *keep_nibbles(uint8_t *out, const uint8_t *enough, const sponge *s)
{
    const sponge_lane *lane = s->lane;
    do {
        sponge_lane x = lane_exchange(lane_exchange(*lane, 1, 0x55555555), 2, 0x33333333);
        uint32_t kept = marks(x.even) >> 1 | marks(x.odd);

        /* Which nibbles are dropped says nothing about those that are kept. */
        crypto_declassify(&kept, sizeof kept);
#pragma GCC unroll 8
        for (unsigned at = 0; at < 32; at += 4) {
            *out = (uint8_t)(x.even >> at);
            out += kept >> (at + 2) & 1;
            *out = (uint8_t)(x.odd >> at);
            out += kept >> (at + 3) & 1;
        }
    } while (out < enough && ++lane != s->lane + SPONGE_SHAKE256_LANES);
    return out;
}
