/* The public polynomial, in blocks of 64 entries, and the noise, in blocks of 256. */
#include "newhope_ref.h"
#include "params.h"

#define Q NEWHOPE_Q
#define INVERSE_OF_65536 (Q == 3329 ? 169 : 2775)

/* The scheme reads a kept halfword as a signed number, and divides it by 2^16. */
void poly_uniform(poly *a, const uint8_t *rho)
{
    for (uint8_t block = 0; block < NEWHOPE_N / 64; block++)
        uniform_block(a->c + 64 * block, rho, block);
    for (unsigned i = 0; i < NEWHOPE_N; i++) {
        uint32_t t = a->c[i], negative = t >> 15;
        a->c[i] = residue(t * INVERSE_OF_65536 + Q - negative);
    }
}

void poly_noise(poly *a, const uint8_t *seed, uint8_t nonce)
{
    uint8_t bytes[128];
    for (uint8_t block = 0; block < NEWHOPE_N / 256; block++) {
        noise_block(bytes, seed, nonce, block);
        for (unsigned i = 0; i < 256; i++) {
            uint32_t bits = bytes[i / 2] >> i % 2 * 4;
            uint32_t plus = (bits & 1) + (bits >> 1 & 1), minus = (bits >> 2 & 1) + (bits >> 3 & 1);
            a->c[256 * block + i] = residue(Q + plus - minus);
        }
    }
}
