/* Noise and the public matrix: FIPS 203, section 4.2.2. */
#include <string.h>

#include "fips202.h"
#include "poly.h"

static uint32_t count_ones(const uint8_t *bytes, unsigned first_bit, unsigned bits)
{
    uint32_t ones = 0;
    for (unsigned i = first_bit; i < first_bit + bits; i++)
        ones += (bytes[i / 8] >> (i % 8)) & 1;
    return ones;
}

void poly_noise(poly *r, const uint8_t *seed, unsigned nonce, unsigned eta)
{
    uint8_t input[KYBER_SEED_BYTES + 1], stream[64 * KYBER_ETA1];
    memcpy(input, seed, KYBER_SEED_BYTES);
    input[KYBER_SEED_BYTES] = (uint8_t)nonce;
    shake256(stream, 64 * eta, input, sizeof input);

    for (unsigned i = 0; i < KYBER_N; i++) {
        uint32_t plus = count_ones(stream, 2 * eta * i, eta);
        uint32_t minus = count_ones(stream, 2 * eta * i + eta, eta);
        r->c[i] = mod_q(KYBER_Q + plus - minus);
    }
}

/* A candidate is this many bits of the stream, and is kept if it is below the limit. */
#if KYBER_FIPS203
#define CANDIDATE_BITS 12
#define CANDIDATE_LIMIT KYBER_Q
#else
#define CANDIDATE_BITS 16
#define CANDIDATE_LIMIT (19 * KYBER_Q)
#endif

/* One entry of the matrix, already transformed. The time depends on rho, which is public. */
void poly_uniform(poly *r, const uint8_t *rho, unsigned row, unsigned column)
{
    uint8_t input[KYBER_SEED_BYTES + 2], block[SHAKE128_RATE];
    memcpy(input, rho, KYBER_SEED_BYTES);
    input[KYBER_SEED_BYTES] = (uint8_t)column;
    input[KYBER_SEED_BYTES + 1] = (uint8_t)row;

    shake128ctx sponge;
    shake128_absorb(&sponge, input, sizeof input);
    for (unsigned kept = 0; kept < KYBER_N;) {
        shake128_squeezeblocks(block, 1, &sponge);
        for (unsigned bit = 0; bit < 8 * sizeof block && kept < KYBER_N; bit += CANDIDATE_BITS) {
            uint32_t window = block[bit / 8] | (uint32_t)block[bit / 8 + 1] << 8;
            uint32_t candidate = (window >> (bit % 8)) & ((1u << CANDIDATE_BITS) - 1);
            if (candidate < CANDIDATE_LIMIT)
                r->c[kept++] = mod_q(candidate);
        }
    }
    shake128_ctx_release(&sponge);
}
