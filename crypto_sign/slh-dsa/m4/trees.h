/* What signing and verifying share: the numbers in a digest, and the parent of two nodes. */
#ifndef TREES_H
#define TREES_H

#include "hash.h"

/* `count` bits, at most 17, from bit `first` of a big-endian string that goes on behind them. */
static inline uint32_t bits_at(const uint8_t *bytes, unsigned first, unsigned count)
{
    const uint8_t *b = bytes + first / 8;
    const uint32_t window = (uint32_t)b[0] << 16 | (uint32_t)b[1] << 8 | b[2];
    return window >> (24 - count - first % 8) & ((1u << count) - 1);
}

/* The leaf that a digest picks in FORS tree i, counted across all the trees. */
static inline uint32_t fors_index(const uint8_t *digest, unsigned i)
{
    return i << SLH_FORS_HEIGHT | bits_at(digest, i * SLH_FORS_HEIGHT, SLH_FORS_HEIGHT);
}

/* Address the tree of layer 0 that a digest picks, and return the leaf in it. */
static inline unsigned enter_bottom_tree(hasher *h, const uint8_t *digest)
{
    const uint8_t *next = digest + SLH_FORS_DIGEST_BYTES;
    uint64_t tree = 0;
    unsigned leaf = 0;
    for (size_t i = 0; i < SLH_TREE_BYTES; i++)
        tree = tree << 8 | *next++;
    for (size_t i = 0; i < SLH_LEAF_BYTES; i++)
        leaf = leaf << 8 | *next++;
    h->layer = 0;
    h->tree = tree & UINT64_MAX >> (64 - SLH_TREE_BITS);
    return leaf % (1u << SLH_HEIGHT);
}

/* Address the tree above, and return the leaf that signs the one just left. */
static inline unsigned enter_next_layer(hasher *h)
{
    const unsigned leaf = (unsigned)(h->tree % (1u << SLH_HEIGHT));
    h->layer++;
    h->tree >>= SLH_HEIGHT;
    return leaf;
}

/* A node and its checksum: nibble i says where a signature on it stands in chain i. */
typedef struct {
    uint8_t bytes[SLH_N + 2];
} positions;

static inline void append_checksum(positions *p)
{
    unsigned sum = 2 * SLH_N * SLH_CHAIN_STEPS;
    for (size_t i = 0; i < SLH_N; i++)
        sum -= (p->bytes[i] >> 4) + (p->bytes[i] & 15u);
    p->bytes[SLH_N] = (uint8_t)(sum >> 4);
    p->bytes[SLH_N + 1] = (uint8_t)(sum << 4);
}

static inline unsigned position(const positions *p, unsigned chain)
{
    return p->bytes[chain / 2] >> (chain % 2 ? 0 : 4) & 15u;
}

/* Node `index` at `height`, from its two children side by side. The output may overlap them. */
static __attribute__((noinline)) void parent(uint8_t *out, const hasher *h, const uint8_t *children,
                                             unsigned height, uint32_t index)
{
    stream s;
    hash_start(&s, h, height, index);
    stream_add(&s, children, 2 * SLH_N);
    stream_finish(&s, out, SLH_N);
}

#endif
