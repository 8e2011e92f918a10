/* randombytes that gives the same bytes on every run, for test vectors. NEVER use it for keys.
 *
 * It is SUPERCOP's SURF stream, as in pqm4: keyed with the first 32 digits of pi, eight bytes a
 * block, and the same however the calls divide it. */
#include "randombytes.h"

#define BLOCK_BYTES 8
#define GOLDEN_RATIO 0x9E3779B9u

static const uint8_t pi[32] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3,
                               2, 3, 8, 4, 6, 2, 6, 4, 3, 3, 8, 3, 2, 7, 9, 5};

/* The bench finds it by name, to give a run its seed. */
static uint64_t insecure_stream_position;
static uint8_t block[BLOCK_BYTES];

static void make_block(uint64_t number)
{
    static const uint8_t rotations[4] = {5, 7, 9, 13};
    uint32_t t[12];
    for (int i = 0; i < 12; i++)
        t[i] = pi[12 + i];
    t[0] ^= (uint32_t)number;
    t[1] ^= (uint32_t)(number >> 32);
    for (int i = 0; i < BLOCK_BYTES; i++)
        block[i] = pi[31 - i];

    uint32_t x = t[11];
    for (uint32_t round = 1; round <= 32; round++) {
        for (int i = 0; i < 12; i++) {
            unsigned r = rotations[i % 4];
            x = t[i] += ((x ^ pi[i]) + round * GOLDEN_RATIO) ^ (x << r | x >> (32 - r));
        }
        for (int i = 0; round % 16 == 0 && i < BLOCK_BYTES; i++)
            block[i] ^= (uint8_t)t[11 - i];
    }
}

int randombytes(uint8_t *out, size_t n)
{
    for (; n > 0; n--, insecure_stream_position++) {
        if (insecure_stream_position % BLOCK_BYTES == 0)
            make_block(insecure_stream_position / BLOCK_BYTES + 1);
        *out++ = block[insecure_stream_position % BLOCK_BYTES];
    }
    return 0;
}
