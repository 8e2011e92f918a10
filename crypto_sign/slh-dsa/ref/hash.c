#include "hash.h"

#include "fips202.h"

#include <string.h>

#define MOST_NODES SLH_CHAINS /* no set has more FORS trees than that */
#define SHA2_STACK 1024

static uint8_t *put(uint8_t *out, uint64_t number, size_t bytes)
{
    for (size_t i = bytes; i-- > 0; number >>= 8)
        out[i] = (uint8_t)number;
    return out + bytes;
}

/* Write an address, whole or compressed, and then the nodes. Returns where they end. */
static uint8_t *put_input(uint8_t *out, const address *at, const uint8_t *nodes, size_t count)
{
    out = put(out, at->layer, SLH_SHAKE ? 4 : 1);
    out = put(out, at->tree, SLH_SHAKE ? 12 : 8);
    out = put(out, at->type, SLH_SHAKE ? 4 : 1);
    out = put(out, at->key_pair, 4);
    out = put(out, at->chain_or_height, 4);
    out = put(out, at->step_or_index, 4);
    memcpy(out, nodes, count * SLH_N);
    return out + count * SLH_N;
}

#if SLH_SHAKE

void prepare_keys(keys *k, const uint8_t *secret, const uint8_t *seed, scrub_mark *deepest)
{
    *k = (keys){secret, seed, deepest};
}

void hash_nodes(uint8_t out[SLH_N], const keys *k, const address *at, const uint8_t *nodes,
                size_t count)
{
    uint8_t input[SLH_N + 32 + MOST_NODES * SLH_N];
    scrub_reach(k->deepest, SCRUB_HASH);
    memcpy(input, k->seed, SLH_N);
    shake256(out, SLH_N, input, (size_t)(put_input(input + SLH_N, at, nodes, count) - input));
}

#else

void prepare_keys(keys *k, const uint8_t *secret, const uint8_t *seed, scrub_mark *deepest)
{
    uint8_t block[128] = {0};
    *k = (keys){.secret = secret, .seed = seed, .deepest = deepest};
    memcpy(block, seed, SLH_N);
    sha256_inc_init(&k->seeded256);
    sha256_inc_blocks(&k->seeded256, block, 1);
    if (SLH_N > 16) {
        sha512_inc_init(&k->seeded512);
        sha512_inc_blocks(&k->seeded512, block, 1);
    }
}

void hash_nodes(uint8_t out[SLH_N], const keys *k, const address *at, const uint8_t *nodes,
                size_t count)
{
    uint8_t input[22 + MOST_NODES * SLH_N], digest[64];
    const size_t length = (size_t)(put_input(input, at, nodes, count) - input);
    scrub_reach(k->deepest, SHA2_STACK);
    if (SLH_N > 16 && count > 1) {
        sha512ctx state = k->seeded512;
        sha512_inc_finalize(digest, &state, input, length);
    } else {
        sha256ctx state = k->seeded256;
        sha256_inc_finalize(digest, &state, input, length);
    }
    memcpy(out, digest, SLH_N);
}

#endif
