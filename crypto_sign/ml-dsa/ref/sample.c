/* The matrix, the secrets, the mask and the challenge: FIPS 204, section 7.3. */
#include <string.h>

#include "crypto_declassify.h"
#include "fips202.h"
#include "poly.h"

void poly_matrix_entry(poly *r, const uint8_t *rho, unsigned row, unsigned column)
{
    uint8_t input[MLDSA_SEED_BYTES + 2], block[SHAKE128_RATE];
    memcpy(input, rho, MLDSA_SEED_BYTES);
    input[MLDSA_SEED_BYTES] = (uint8_t)column;
    input[MLDSA_SEED_BYTES + 1] = (uint8_t)row;
    shake128ctx stream;
    shake128_absorb(&stream, input, sizeof input);

    for (unsigned n = 0; n < MLDSA_N;) {
        shake128_squeezeblocks(block, 1, &stream);
        for (const uint8_t *b = block; b < block + sizeof block && n < MLDSA_N; b += 3) {
            uint32_t candidate = b[0] | (uint32_t)b[1] << 8 | (uint32_t)(b[2] & 0x7F) << 16;
            if (candidate < MLDSA_Q)
                r->c[n++] = candidate;
        }
    }
}

/* SHAKE256 of a 64-byte seed and a two-byte nonce. */
static void start_stream(shake256ctx *stream, const uint8_t *seed, unsigned nonce)
{
    uint8_t input[MLDSA_HASH_BYTES + 2];
    memcpy(input, seed, MLDSA_HASH_BYTES);
    input[MLDSA_HASH_BYTES] = (uint8_t)nonce;
    input[MLDSA_HASH_BYTES + 1] = (uint8_t)(nonce >> 8);
    shake256_absorb(stream, input, sizeof input);
}

void poly_secret(poly *r, const uint8_t *seed, unsigned nonce)
{
    uint8_t block[SHAKE256_RATE];
    shake256ctx stream;
    start_stream(&stream, seed, nonce);

    for (unsigned n = 0; n < MLDSA_N;) {
        shake256_squeezeblocks(block, 1, &stream);
        for (unsigned i = 0; i < 2 * sizeof block && n < MLDSA_N; i++) {
            uint32_t b = block[i / 2] >> i % 2 * 4 & 15;
            uint32_t kept = is_less(b, MLDSA_ETA == 2 ? 15 : 9);

            /* Which nibbles are dropped says nothing about those that are kept. */
            crypto_declassify(&kept, sizeof kept);
            if (MLDSA_ETA == 2)
                b -= 5 * (is_less(4, b) + is_less(9, b));
            if (kept)
                r->c[n++] = subtract_mod_q(MLDSA_ETA, b);
        }
    }
}

void poly_mask(poly *r, const uint8_t *seed, unsigned nonce)
{
    uint8_t blocks[5 * SHAKE256_RATE];
    _Static_assert(sizeof blocks >= MLDSA_Z_BYTES, "five blocks hold a mask");
    shake256ctx stream;
    start_stream(&stream, seed, nonce);
    shake256_squeezeblocks(blocks, 5, &stream);
    poly_unpack_signed(r, blocks, MLDSA_Z_BITS, MLDSA_GAMMA1);
}

void poly_challenge(poly *r, const uint8_t *seed)
{
    uint8_t signs[8], j;
    shake256incctx stream;
    shake256_inc_init(&stream);
    shake256_inc_absorb(&stream, seed, MLDSA_CHALLENGE_BYTES);
    shake256_inc_finalize(&stream);
    shake256_inc_squeeze(signs, sizeof signs, &stream);

    memset(r, 0, sizeof *r);
    for (unsigned n = 0, i = MLDSA_N - MLDSA_TAU; i < MLDSA_N; n++, i++) {
        do
            shake256_inc_squeeze(&j, 1, &stream);
        while (j > i);
        r->c[i] = r->c[j];
        r->c[j] = signs[n / 8] >> n % 8 & 1 ? MLDSA_Q - 1 : 1;
    }
}
