/* SHA-256's compression function in portable C. */
#include "sha256_rounds.h"

#include <string.h>

/* Extend the 16 words in w, and run the rounds from `first` on, which is 0 or 4. */
static void rounds(uint32_t working[8], uint32_t w[64], unsigned first)
{
    uint32_t v[8];
    for (unsigned i = 16; i < 64; i++) {
        const uint32_t x = w[i - 15], y = w[i - 2];
        w[i] = w[i - 16] + (sha256_rotate(x, 7) ^ sha256_rotate(x, 18) ^ x >> 3) + w[i - 7] +
               (sha256_rotate(y, 17) ^ sha256_rotate(y, 19) ^ y >> 10);
    }
    memcpy(v, working, sizeof v);
    for (unsigned i = 0; i < 64; i += 8) {
        if (i >= first) {
#pragma GCC unroll 4
            for (unsigned j = 0; j < 4; j++)
                sha256_round(v, j, w[i + j] + sha256_round_constants[i + j]);
        }
#pragma GCC unroll 4
        for (unsigned j = 4; j < 8; j++)
            sha256_round(v, j, w[i + j] + sha256_round_constants[i + j]);
    }
    memcpy(working, v, sizeof v);
}

void sha256_compress(uint8_t state[32], const uint8_t *in, size_t nblocks)
{
    for (; nblocks > 0; nblocks--, in += 64) {
        uint32_t w[64], v[8];
        for (unsigned i = 0; i < 16; i++)
            w[i] = sha2_load32(in + 4 * i);
        for (unsigned i = 0; i < 8; i++)
            v[i] = sha2_load32(state + 4 * i);
        rounds(v, w, 0);
        for (unsigned i = 0; i < 8; i++)
            sha2_store32(state + 4 * i, sha2_load32(state + 4 * i) + v[i]);
    }
}

void sha256_resume(uint32_t out[8], const uint32_t state[8], const uint32_t block[16],
                   const uint32_t early[8])
{
    uint32_t w[64];
    memcpy(w, block, 16 * sizeof *w);
    memcpy(out, early, 8 * sizeof *out);
    rounds(out, w, SHA256_EARLY_ROUNDS);
    for (unsigned i = 0; i < 8; i++)
        out[i] += state[i];
}
