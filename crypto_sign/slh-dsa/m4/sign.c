/* Making whole trees, leaf by leaf. A signature is the values that pass by on the way, so nothing
 * is computed twice. Branches and addresses follow the digest and the roots, which are public. */
#include "crypto_declassify.h"
#include "trees.h"

#define TALLEST (SLH_HEIGHT > SLH_FORS_HEIGHT ? SLH_HEIGHT : SLH_FORS_HEIGHT)

typedef struct {
    hasher h;
    const uint8_t *secret;
    scrub_mark *deepest;
    positions signed_node; /* what the next one-time key signs */
} signer;

/* Make leaf `index`. Unless `opened` is null, what a signature shows of the leaf goes there. */
typedef void leaf_maker(uint8_t *leaf, signer *s, uint32_t index, uint8_t *opened);

static void fors_leaf(uint8_t *leaf, signer *s, uint32_t index, uint8_t *opened)
{
    scrub_reach(s->deepest, HASH_STACK);
    memcpy(leaf, s->secret, SLH_N);
    s->h.type = FORS_PRF;
    hash_chain(&s->h, leaf, 0, index, index + 1);
    if (opened)
        memcpy(opened, leaf, SLH_N);
    s->h.type = FORS_TREE;
    hash_chain(&s->h, leaf, 0, index, index + 1);
}

static void one_time_leaf(uint8_t *leaf, signer *s, uint32_t index, uint8_t *opened)
{
    hasher *h = &s->h;
    stream ends;
    scrub_reach(s->deepest, HASH_STACK);
    h->leaf = (uint16_t)index;
    h->type = WOTS_PK;
    hash_start(&ends, h, 0, 0);
    for (unsigned i = 0; i < SLH_CHAINS; i++) {
        unsigned step = 0;
        memcpy(leaf, s->secret, SLH_N);
        h->type = WOTS_PRF;
        hash_chain(h, leaf, i, 0, 1);
        h->type = WOTS_HASH;
        if (opened) {
            step = position(&s->signed_node, i);
            hash_chain(h, leaf, i, 0, step);
            memcpy(opened + i * SLH_N, leaf, SLH_N);
        }
        hash_chain(h, leaf, i, step, SLH_CHAIN_STEPS);
        stream_add(&ends, leaf, SLH_N);
    }
    stream_finish(&ends, leaf, SLH_N);
    h->leaf = 0;
    h->type = TREE;
}

/* The root of the tree that holds leaf `chosen`. A leaf maker leaves the address ready for the
 * nodes above. Unless `sig` is null, it gets `shown` nodes of that leaf and then its path. */
static void make_tree(uint8_t *root, signer *s, leaf_maker *make_leaf, unsigned top,
                      uint32_t chosen, uint8_t *sig, size_t shown)
{
    uint8_t waiting[(TALLEST + 1) * SLH_N], *node = waiting; /* for their right siblings */
    const uint32_t first = chosen >> top << top;
    for (uint32_t leaf = first; leaf < first + (1u << top); leaf++, node += SLH_N) {
        make_leaf(node, s, leaf, leaf == chosen ? sig : NULL);
        for (unsigned height = 0; height < top; height++) {
            const uint32_t index = leaf >> height;
            if (sig && (index ^ 1) == chosen >> height)
                memcpy(sig + (shown + height) * SLH_N, node, SLH_N);
            if (index % 2 == 0)
                break;
            node -= SLH_N;
            parent(node, &s->h, node, height + 1, index / 2);
        }
    }
    memcpy(root, waiting, SLH_N);
}

static void start_signer(signer *s, const uint8_t *sk, scrub_mark *deepest)
{
    s->secret = sk + SLH_SK_SECRET;
    s->deepest = deepest;
    hash_seed(&s->h, sk + SLH_SK_SEED);
}

void slh_make_root(uint8_t root[SLH_N], const uint8_t *sk, scrub_mark *deepest)
{
    signer s;
    start_signer(&s, sk, deepest);
    s.h.layer = SLH_LAYERS - 1;
    s.h.tree = 0;
    make_tree(root, &s, one_time_leaf, SLH_HEIGHT, 0, NULL, 0);
}

void slh_sign_digest(uint8_t *sig, const uint8_t digest[SLH_DIGEST_BYTES], const uint8_t *sk,
                     scrub_mark *deepest)
{
    signer s;
    stream roots;
    start_signer(&s, sk, deepest);
    uint8_t *const root = s.signed_node.bytes;
    unsigned leaf = enter_bottom_tree(&s.h, digest);

    s.h.leaf = (uint16_t)leaf;
    s.h.type = FORS_ROOTS;
    hash_start(&roots, &s.h, 0, 0);
    for (unsigned i = 0; i < SLH_FORS_TREES; i++, sig += (1 + SLH_FORS_HEIGHT) * SLH_N) {
        make_tree(root, &s, fors_leaf, SLH_FORS_HEIGHT, fors_index(digest, i), sig, 1);
        stream_add(&roots, root, SLH_N);
    }
    stream_finish(&roots, root, SLH_N);

    for (; s.h.layer < SLH_LAYERS; leaf = enter_next_layer(&s.h), sig += SLH_XMSS_BYTES) {
        crypto_declassify(root, SLH_N); /* a verifier computes it from the signature */
        append_checksum(&s.signed_node);
        make_tree(root, &s, one_time_leaf, SLH_HEIGHT, leaf, sig, SLH_CHAINS);
    }
}
