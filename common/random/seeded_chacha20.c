/* Each ChaCha20 block gives 32 bytes of output and the next key, so a later theft of the state
 * tells nothing about earlier output. */
#include "seeded_chacha20.h"

#include <string.h>

#include "chacha20.h"
#include "ct.h"
#include "randombytes.h"
#include "scrub.h"

static uint8_t key[CHACHA20_KEY_BYTES];
static int seeded;

int randombytes_add_seed(const uint8_t seed[RANDOMBYTES_SEED_BYTES])
{
    if (!ct_differs(seed, seed + 1, RANDOMBYTES_SEED_BYTES - 1))
        return -1;
    for (size_t i = 0; i < sizeof key; i++)
        key[i] ^= seed[i];
    seeded = 1;
    return randombytes(NULL, 0); /* a new key, or the same seed again would undo this one */
}

static SCRUB_WORKER int generate(uint8_t *out, size_t n, scrub_mark *deepest)
{
    scrub_reach(deepest, CHACHA20_STACK);
    if (!seeded)
        return -1;
    chacha20 stream;
    uint32_t block[CHACHA20_BLOCK_WORDS];
    do {
        size_t part = n < sizeof block - sizeof key ? n : sizeof block - sizeof key;
        chacha20_start(&stream, key, 0);
        chacha20_blocks(block, &stream, 1);
        memcpy(key, block, sizeof key);
        for (size_t i = 0; i < part; i++)
            *out++ = ((uint8_t *)block)[sizeof key + i];
        n -= part;
    } while (n > 0);
    return 0;
}

int randombytes(uint8_t *out, size_t n)
{
    return SCRUBBED(generate, out, n);
}
