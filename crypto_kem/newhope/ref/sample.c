/* The public polynomial and the noise, both in blocks of 64 entries. */
#include "newhope_ref.h"

void poly_uniform(poly *a, const uint8_t *rho)
{
    for (uint8_t block = 0; block < NEWHOPE_N / 64; block++)
        uniform_block(a->c + 64 * block, rho, block);
    for (unsigned i = 0; i < NEWHOPE_N; i++)
        a->c[i] = residue(a->c[i]);
}

static uint32_t count_ones(uint32_t byte)
{
    byte -= byte >> 1 & 0x55;
    byte = (byte & 0x33) + (byte >> 2 & 0x33);
    return (byte + (byte >> 4)) & 0x0F;
}

void poly_noise(poly *a, const uint8_t *seed, uint8_t nonce)
{
    uint8_t bytes[128];
    uint16_t *out = a->c;
    for (uint8_t block = 0; block < NEWHOPE_N / 64; block++) {
        noise_block(bytes, seed, nonce, block);
        for (unsigned i = 0; i < sizeof bytes; i += 2)
            *out++ = residue(NEWHOPE_Q + count_ones(bytes[i]) - count_ones(bytes[i + 1]));
    }
}
