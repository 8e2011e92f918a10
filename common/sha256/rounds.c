/* SHA-256's rounds in portable C (FIPS 180-4, section 6.2.2). */
#include "sha256_rounds.h"

static inline uint32_t rotate(uint32_t x, unsigned n)
{
    return x >> n | x << (32 - n);
}

/* Round i, with the working variables a to h in v[-i % 8] onwards, so that none has to move. */
static inline __attribute__((always_inline)) void step(uint32_t v[8], unsigned i, uint32_t input)
{
    const uint32_t a = v[-i % 8], b = v[(1 - i) % 8], c = v[(2 - i) % 8];
    const uint32_t e = v[(4 - i) % 8], f = v[(5 - i) % 8], g = v[(6 - i) % 8];
    const uint32_t t =
        v[(7 - i) % 8] + input + rotate(e ^ rotate(e, 5) ^ rotate(e, 19), 6) + (g ^ (e & (f ^ g)));
    v[(3 - i) % 8] += t;
    v[(7 - i) % 8] = t + rotate(a ^ rotate(a, 11) ^ rotate(a, 20), 2) + (b ^ ((a ^ b) & (b ^ c)));
}

void sha256_rounds(uint32_t out[8], const uint32_t state[8], uint32_t w[64])
{
    uint32_t v[8];
    for (unsigned i = 16; i < 64; i++) {
        const uint32_t x = w[i - 15], y = w[i - 2];
        w[i] = w[i - 16] + (rotate(x, 7) ^ rotate(x, 18) ^ x >> 3) + w[i - 7] +
               (rotate(y, 17) ^ rotate(y, 19) ^ y >> 10);
    }
    for (unsigned i = 0; i < 8; i++)
        v[i] = state[i];
    for (unsigned i = 0; i < 64; i += 8) {
#pragma GCC unroll 8
        for (unsigned j = 0; j < 8; j++)
            step(v, j, w[i + j] + sha256_round_constants[i + j]);
    }
    for (unsigned i = 0; i < 8; i++)
        out[i] = state[i] + v[i];
}
