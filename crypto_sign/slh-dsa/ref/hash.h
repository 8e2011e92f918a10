/* F, H, T and PRF (FIPS 205, section 11), which differ only in how many nodes they take. */
#ifndef HASH_H
#define HASH_H

#include "sha2.h"
#include "slh.h"

typedef struct {
    uint32_t layer;
    uint64_t tree;
    uint32_t type, key_pair;
    uint32_t chain_or_height, step_or_index;
} address;

typedef struct {
    const uint8_t *secret, *seed;
    scrub_mark *deepest;
#if !SLH_SHAKE
    sha256ctx seeded256; /* after the block that holds the seed */
    sha512ctx seeded512;
#endif
} keys;

void prepare_keys(keys *k, const uint8_t *secret, const uint8_t *seed, scrub_mark *deepest);

/* `out` may overlap `nodes`. */
void hash_nodes(uint8_t out[SLH_N], const keys *k, const address *at, const uint8_t *nodes,
                size_t count);

#endif
