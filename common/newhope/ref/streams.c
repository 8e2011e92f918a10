/* The SHAKE streams that the portable samplers read. */
#include <string.h>

#include "fips202.h"
#include "newhope_ref.h"

void uniform_block(uint16_t out[64], const uint8_t *rho, uint8_t block)
{
    uint8_t input[NEWHOPE_SEED_BYTES + 1], bytes[SHAKE128_RATE];
    memcpy(input, rho, NEWHOPE_SEED_BYTES);
    input[NEWHOPE_SEED_BYTES] = block;

    shake128ctx stream;
    shake128_absorb(&stream, input, sizeof input);
    for (unsigned kept = 0; kept < 64;) {
        shake128_squeezeblocks(bytes, 1, &stream);
        for (unsigned i = 0; i < sizeof bytes && kept < 64; i += 2) {
            uint16_t t = (uint16_t)(bytes[i] | bytes[i + 1] << 8);
            if (t < NEWHOPE_UNIFORM_BOUND)
                out[kept++] = t;
        }
    }
    shake128_ctx_release(&stream);
}

void noise_block(uint8_t out[128], const uint8_t *seed, uint8_t nonce, uint8_t block)
{
    uint8_t input[NEWHOPE_SEED_BYTES + 2];
    memcpy(input, seed, NEWHOPE_SEED_BYTES);
    input[NEWHOPE_SEED_BYTES] = nonce;
    input[NEWHOPE_SEED_BYTES + 1] = block;
    shake256(out, 128, input, sizeof input);
}
