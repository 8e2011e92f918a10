/* The public polynomial from SHAKE128, and noise from ChaCha20. */
#include "chacha20.h"
#include "fips202.h"
#include "poly.h"

void poly_uniform(poly *a, const uint8_t *rho)
{
    shake128incctx stream;
    shake128_inc_init(&stream);
    shake128_inc_absorb(&stream, rho, NEWHOPE_SEED_BYTES);
    shake128_inc_finalize(&stream);
    for (unsigned kept = 0; kept < N;) {
        uint8_t pair[2];
        shake128_inc_squeeze(pair, 2, &stream);
        uint32_t t = pair[0] | (uint32_t)pair[1] << 8;
        if (t < 5 * Q)
            a->c[kept++] = residue(t);
    }
}

void poly_noise(poly *e, const uint8_t *key, uint8_t nonce)
{
    chacha20 stream;
    uint32_t block[CHACHA20_BLOCK_WORDS] = {0};
    chacha20_start(&stream, key, nonce);
    for (unsigned start = 0; start < N; start += CHACHA20_BLOCK_WORDS) {
        chacha20_blocks(block, &stream, 1);
        for (unsigned i = 0; i < CHACHA20_BLOCK_WORDS; i++) {
            uint32_t sum = Q;
            for (unsigned bit = 0; bit < 16; bit++)
                sum += (block[i] >> bit & 1) - (block[i] >> (16 + bit) & 1);
            e->c[start + i] = residue(sum);
        }
    }
}
