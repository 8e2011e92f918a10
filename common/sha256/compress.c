/* SHA-256's compression function and chains of it, for a core that has only the rounds. */
#include "sha256_chain.h"
#include "sha256_rounds.h"

void sha256_compress(uint8_t state[32], const uint8_t *in, size_t nblocks)
{
    uint32_t w[64], words[8];
    for (unsigned i = 0; i < 8; i++)
        words[i] = sha2_load32(state + 4 * i);
    for (; nblocks > 0; nblocks--, in += 64) {
        for (unsigned i = 0; i < 16; i++)
            w[i] = sha2_load32(in + 4 * i);
        sha256_rounds(words, words, w);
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
        sha256_rounds(value, state, w);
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
