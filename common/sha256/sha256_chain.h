/* The hash chains of SLH-DSA and LMS. A step hashes a head and then the value, in one block. Only
 * the head's last byte changes, so the early rounds are done once and the value stays in words. */
#ifndef SHA256_CHAIN_H
#define SHA256_CHAIN_H

#include "sha256_rounds.h"

/* Replace x, `steps` times, by the first n bytes of SHA-256(prefix || head || x), adding one to the
 * head after each step. Its last byte must not overflow.
 *
 * state:  the chaining value after the prefix, which has prefix_bytes, a multiple of 64
 * block:  the head as big-endian words, zero-padded to six; the rest is scratch
 * sizes:  head_bytes is 21, 22 or 23; n is a multiple of 4, at most 32. Give them as constants.
 * time:   depends on `steps` alone */
static inline __attribute__((always_inline)) void
sha256_chain(uint8_t *x, size_t n, const uint32_t state[8], size_t prefix_bytes, uint32_t block[16],
             size_t head_bytes, unsigned steps)
{
    const unsigned right = head_bytes % 4 * 8, left = 32 - right;
    uint32_t early[8], value[8], tail = block[5];
    for (size_t i = 0; i < 8; i++)
        early[i] = state[i];
#pragma GCC unroll 4
    for (unsigned i = 0; i < SHA256_EARLY_ROUNDS; i++)
        sha256_round(early, i, block[i] + sha256_round_constants[i]);
    for (size_t i = 6 + n / 4; i < 15; i++)
        block[i] = 0;
    block[15] = (uint32_t)(8 * (prefix_bytes + head_bytes + n));
    for (size_t i = 0; i < n / 4; i++)
        value[i] = sha2_load32(x + 4 * i);

    for (; steps > 0; steps--, tail += 1u << left) {
        uint32_t carried = tail;
        for (size_t i = 0; i < n / 4; i++) {
            block[5 + i] = carried | value[i] >> right;
            carried = value[i] << left;
        }
        block[5 + n / 4] = carried | 0x80000000u >> right;
        sha256_resume(value, state, block, early);
    }
    for (size_t i = 0; i < n / 4; i++)
        sha2_store32(x + 4 * i, value[i]);
}

#endif
