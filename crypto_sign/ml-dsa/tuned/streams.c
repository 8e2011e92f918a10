#include "streams.h"

#include "ct.h"
#include "interleave.h"
#include "loose_word.h"

#define HASH_LANES (MLDSA_HASH_BYTES / 8)
#define RATE SPONGE_SHAKE256_LANES

/* Absorb and pad seed | nonce, with a nonce of two bytes. */
static OWN_FRAME void start_stream(sponge *s, const sponge_lane *seed, unsigned nonce)
{
    for (unsigned i = 0; i < HASH_LANES; i++)
        s->lane[i] = seed[i];
    s->lane[HASH_LANES] = lane_interleave(nonce | SPONGE_NONCE2(0, 0), 0);
    sponge_clear_from(s, HASH_LANES + 1);
    s->lane[RATE - 1].odd = 0x80000000;
}

/* Four fields, from the low nibbles of four bytes. A field is eta - s: b mod 5, or b itself. */
static NO_FRAME uint32_t four_fields(const uint8_t *bytes)
{
    uint32_t b = *(const loose_word *)bytes & 0x0F0F0F0F;
    if (MLDSA_ETA == 2)
        b -= 5 * (13 * b >> 6 & 0x03030303);
    b = (b | b >> (8 - MLDSA_S_BITS)) & ((1 << 2 * MLDSA_S_BITS) - 1) * 0x10001;
    return (b | b >> (16 - 2 * MLDSA_S_BITS)) & ((1 << 4 * MLDSA_S_BITS) - 1);
}

static OWN_FRAME void pack_secret(uint8_t *out, const uint8_t *nibbles)
{
    FOR_EACH (i, MLDSA_N / 8) {
        const uint8_t *bytes = nibbles + 8 * i;
        uint32_t fields = four_fields(bytes) | four_fields(bytes + 4) << 4 * MLDSA_S_BITS;
        for (unsigned at = 0; at < MLDSA_S_BITS; at++)
            *out++ = (uint8_t)(fields >> 8 * at);
    }
}

OWN_FRAME void sample_secret(uint8_t *out, uint8_t *scratch, sponge *s, const sponge_lane *seed,
                             unsigned nonce)
{
    const uint8_t *enough = scratch + MLDSA_N;
    start_stream(s, seed, nonce);
    for (uint8_t *next = scratch; next < enough; next = keep_nibbles(next, enough, s))
        sponge_permute(s, SPONGE_ALL);
    pack_secret(out, scratch);
}

OWN_FRAME void sample_mask(uint8_t *out, sponge *s, const sponge_lane *seed, unsigned nonce)
{
    const unsigned last_lanes = MLDSA_Z_BYTES / 8 - 4 * RATE;
    start_stream(s, seed, nonce);
    FOR_EACH (block, 4) {
        sponge_permute(s, SPONGE_ALL);
        sponge_read(out, s->lane, RATE);
        out += 8 * RATE;
    }
    sponge_permute(s, last_lanes);
    sponge_read(out, s->lane, last_lanes);
}

OWN_FRAME void sample_challenge(poly *c, sponge *s, const uint8_t *seed, int32_t factor)
{
    sponge_load(s->lane, seed, MLDSA_CHALLENGE_BYTES / 8);
    sponge_clear_from(s, MLDSA_CHALLENGE_BYTES / 8);
    sponge_finish(s, SPONGE_SHAKE256, MLDSA_CHALLENGE_BYTES, SPONGE_ALL);
    ct_wipe(c, sizeof *c);

    uint64_t signs = lane_value(s->lane[0]);
    for (unsigned i = MLDSA_N - MLDSA_TAU, lane = 1; i < MLDSA_N; lane++) {
        if (lane == RATE) {
            sponge_permute(s, SPONGE_ALL);
            lane = 0;
        }
        uint8_t bytes[8];
        sponge_read(bytes, s->lane + lane, 1);
        FOR_EACH (n, sizeof bytes)
            if (bytes[n] <= i && i < MLDSA_N) {
                c->c[i++] = c->c[bytes[n]];
                c->c[bytes[n]] = signs & 1 ? -factor : factor;
                signs >>= 1;
            }
    }
}

void commitment_start(sponge *s, const uint8_t *mu)
{
    sponge_load(s->lane, mu, HASH_LANES);
    sponge_clear_from(s, HASH_LANES);
}

static NO_FRAME size_t position(unsigned row)
{
    return (MLDSA_HASH_BYTES + row * MLDSA_W1_BYTES) % (8 * RATE);
}

OWN_FRAME void commitment_add(sponge *s, unsigned row, const poly *w, uint8_t *scratch)
{
    pack_high(scratch, w);
    for (size_t at = position(row) / 8, left = MLDSA_W1_BYTES / 8; left; at = 0) {
        size_t lanes = left < RATE - at ? left : RATE - at;
        sponge_add(s->lane + at, scratch, lanes);
        scratch += 8 * lanes;
        left -= lanes;
        if (at + lanes == RATE)
            sponge_permute(s, SPONGE_ALL);
    }
}

void commitment_finish(uint8_t *seed, sponge *s)
{
    sponge_finish(s, SPONGE_SHAKE256, position(MLDSA_K), MLDSA_CHALLENGE_BYTES / 8);
    sponge_read(seed, s->lane, MLDSA_CHALLENGE_BYTES / 8);
}
