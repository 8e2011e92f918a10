/* SHA-256's compression function in portable C (FIPS 180-4, section 6.2.2), and chains of it. */
#include "sha256_chain.h"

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

/* The block is the first 16 words of w, and stays there. `out` may be `state`. */
static void compress(uint32_t out[8], const uint32_t state[8], uint32_t w[64])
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

void sha256_compress(uint8_t state[32], const uint8_t *in, size_t nblocks)
{
    uint32_t w[64], words[8];
    for (unsigned i = 0; i < 8; i++)
        words[i] = sha2_load32(state + 4 * i);
    for (; nblocks > 0; nblocks--, in += 64) {
        for (unsigned i = 0; i < 16; i++)
            w[i] = sha2_load32(in + 4 * i);
        compress(words, words, w);
    }
    for (unsigned i = 0; i < 8; i++)
        sha2_store32(state + 4 * i, words[i]);
}

static inline void chain(uint8_t *x, const uint32_t state[8], const sha256_chain_start *start,
                         unsigned steps, unsigned head_bytes, unsigned words)
{
    const unsigned right = head_bytes % 4 * 8, left = 32 - right;
    uint32_t w[64], value[8], tail = start->head[5];
    for (unsigned i = 0; i < 15; i++)
        w[i] = i < 5 ? start->head[i] : 0;
    w[15] = start->bits;
    for (unsigned i = 0; i < words; i++)
        value[i] = sha2_load32(x + 4 * i);
    for (; steps > 0; steps--, tail += 1u << left) {
        uint32_t carried = tail;
        for (unsigned i = 0; i < words; i++) {
            w[5 + i] = carried | value[i] >> right;
            carried = value[i] << left;
        }
        w[5 + words] = carried | 0x80000000u >> right;
        compress(value, state, w);
    }
    for (unsigned i = 0; i < words; i++)
        sha2_store32(x + 4 * i, value[i]);
}

#define DEFINE_CHAIN(head_bytes, n)                                                                \
    void sha256_chain_##head_bytes##_##n(uint8_t *x, const uint32_t state[8],                      \
                                         const sha256_chain_start *start, unsigned steps)          \
    {                                                                                              \
        chain(x, state, start, steps, head_bytes, (n) / 4);                                        \
    }

DEFINE_CHAIN(22, 16)
DEFINE_CHAIN(22, 24)
DEFINE_CHAIN(22, 32)
DEFINE_CHAIN(23, 24)
DEFINE_CHAIN(23, 32)
