/* Verifying as the signature is read: nodes are hashed as they appear, and none is kept. */
#include "trees.h"

/* Read a path, and turn the leaf at the start of `pair` into the root of its tree. */
static inline __attribute__((always_inline)) void climb(uint8_t pair[2 * SLH_N], const hasher *h,
                                                        reader *sig, uint32_t index, unsigned top)
{
    for (unsigned height = 1; height <= top; height++, index /= 2) {
        if (index % 2)
            memcpy(pair + SLH_N, pair, SLH_N);
        reader_copy(sig, index % 2 ? pair : pair + SLH_N, SLH_N);
        parent(pair, h, pair, height, index / 2);
    }
}

void slh_implied_root(uint8_t root[SLH_N], reader *sig, const uint8_t digest[SLH_DIGEST_BYTES],
                      const uint8_t seed[SLH_N])
{
    uint8_t node[2 * SLH_N];
    stream joined;
    hasher h;
    hash_seed(&h, seed);
    unsigned leaf = enter_bottom_tree(&h, digest);

    h.leaf = (uint16_t)leaf;
    h.type = FORS_ROOTS;
    hash_start(&joined, &h, 0, 0);
    h.type = FORS_TREE;
    for (unsigned i = 0; i < SLH_FORS_TREES; i++) {
        const uint32_t index = fors_index(digest, i);
        reader_copy(sig, node, SLH_N);
        hash_chain(&h, node, 0, index, index + 1);
        climb(node, &h, sig, index, SLH_FORS_HEIGHT);
        stream_add(&joined, node, SLH_N);
    }
    stream_finish(&joined, node, SLH_N);

    for (; h.layer < SLH_LAYERS; leaf = enter_next_layer(&h)) {
        positions signed_node;
        memcpy(signed_node.bytes, node, SLH_N);
        append_checksum(&signed_node);
        h.leaf = (uint16_t)leaf;
        h.type = WOTS_PK;
        hash_start(&joined, &h, 0, 0);
        h.type = WOTS_HASH;
#pragma GCC unroll 1
        for (unsigned i = 0; i < SLH_CHAINS; i++) {
            reader_copy(sig, node, SLH_N);
            hash_chain(&h, node, i, position(&signed_node, i), SLH_CHAIN_STEPS);
            stream_add(&joined, node, SLH_N);
        }
        stream_finish(&joined, node, SLH_N);
        h.leaf = 0;
        h.type = TREE;
        climb(node, &h, sig, leaf, SLH_HEIGHT);
    }
    memcpy(root, node, SLH_N);
}
