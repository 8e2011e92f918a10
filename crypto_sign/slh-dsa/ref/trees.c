/* WOTS+, XMSS, the hypertree and FORS, as in FIPS 205, sections 5 to 8. */
#include "crypto_declassify.h"
#include "hash.h"

#include <string.h>

#define N SLH_N

static address retyped(const address *at, uint32_t type, uint32_t key_pair,
                       uint32_t chain_or_height, uint32_t step_or_index)
{
    return (address){at->layer, at->tree, type, key_pair, chain_or_height, step_or_index};
}

/* Algorithm 4: the first `count` numbers of b bits. */
static void base_2b(uint32_t *out, const uint8_t *in, unsigned b, unsigned count)
{
    memset(out, 0, count * sizeof *out);
    for (unsigned i = 0, bit = 0; i < count; i++)
        for (unsigned j = 0; j < b; j++, bit++)
            out[i] = out[i] << 1 | (in[bit / 8] >> (7 - bit % 8) & 1);
}

static uint64_t to_int(const uint8_t *in, size_t bytes, unsigned bits)
{
    uint64_t number = 0;
    for (size_t i = 0; i < bytes; i++)
        number = number << 8 | in[i];
    return number << (64 - bits) >> (64 - bits);
}

/* WOTS+ ---------------------------------------------------------------------------------------- */

/* Algorithm 5. */
static void chain(uint8_t x[N], const keys *k, const address *key, uint32_t i, uint32_t from,
                  uint32_t to)
{
    for (uint32_t j = from; j < to; j++) {
        const address at = retyped(key, WOTS_HASH, key->key_pair, i, j);
        hash_nodes(x, k, &at, x, 1);
    }
}

static void chain_from_secret(uint8_t x[N], const keys *k, const address *key, uint32_t i,
                              uint32_t to)
{
    const address at = retyped(key, WOTS_PRF, key->key_pair, i, 0);
    hash_nodes(x, k, &at, k->secret, 1);
    chain(x, k, key, i, 0, to);
}

static void chain_lengths(uint32_t lengths[SLH_CHAINS], const uint8_t message[N])
{
    uint32_t sum = 0;
    base_2b(lengths, message, 4, 2 * N);
    for (unsigned i = 0; i < 2 * N; i++)
        sum += SLH_CHAIN_STEPS - lengths[i];
    for (unsigned i = 0; i < 3; i++)
        lengths[2 * N + i] = sum >> (8 - 4 * i) & 15;
}

/* Algorithm 6. */
static __attribute__((noinline)) void wots_pk_gen(uint8_t pk[N], const keys *k, const address *key)
{
    uint8_t ends[SLH_CHAINS * N];
    const address at = retyped(key, WOTS_PK, key->key_pair, 0, 0);
    for (uint32_t i = 0; i < SLH_CHAINS; i++)
        chain_from_secret(ends + i * N, k, key, i, SLH_CHAIN_STEPS);
    hash_nodes(pk, k, &at, ends, SLH_CHAINS);
}

/* Algorithm 7. */
static void wots_sign(uint8_t *sig, const uint8_t message[N], const keys *k, const address *key)
{
    uint32_t lengths[SLH_CHAINS];
    chain_lengths(lengths, message);
    for (uint32_t i = 0; i < SLH_CHAINS; i++)
        chain_from_secret(sig + i * N, k, key, i, lengths[i]);
}

/* Algorithm 8, from the message in x to the key. */
static void wots_pk_from_sig(uint8_t x[N], reader *sig, const keys *k, const address *key)
{
    uint8_t ends[SLH_CHAINS * N];
    uint32_t lengths[SLH_CHAINS];
    const address at = retyped(key, WOTS_PK, key->key_pair, 0, 0);
    chain_lengths(lengths, x);
    for (uint32_t i = 0; i < SLH_CHAINS; i++) {
        reader_copy(sig, ends + i * N, N);
        chain(ends + i * N, k, key, i, lengths[i], SLH_CHAIN_STEPS);
    }
    hash_nodes(x, k, &at, ends, SLH_CHAINS);
}

/* The trees of XMSS and of FORS, as the type of `tree` says ------------------------------------ */

/* Algorithm 14. */
static void fors_sk_gen(uint8_t out[N], const keys *k, const address *tree, uint32_t index)
{
    const address at = retyped(tree, FORS_PRF, tree->key_pair, 0, index);
    hash_nodes(out, k, &at, k->secret, 1);
}

/* Algorithms 9 and 15. */
static void node(uint8_t out[N], const keys *k, const address *tree, uint32_t z, uint32_t i)
{
    const address at = retyped(tree, tree->type, tree->key_pair, z, i);
    if (z > 0) {
        uint8_t children[2 * N];
        node(children, k, tree, z - 1, 2 * i);
        node(children + N, k, tree, z - 1, 2 * i + 1);
        hash_nodes(out, k, &at, children, 2);
    } else if (tree->type == FORS_TREE) {
        fors_sk_gen(out, k, tree, i);
        hash_nodes(out, k, &at, out, 1);
    } else {
        const address key = retyped(tree, WOTS_HASH, i, 0, 0);
        wots_pk_gen(out, k, &key);
    }
}

static void write_path(uint8_t *sig, const keys *k, const address *tree, uint32_t leaf,
                       uint32_t height)
{
    for (uint32_t z = 0; z < height; z++)
        node(sig + z * N, k, tree, z, (leaf >> z) ^ 1);
}

static void climb(uint8_t x[N], reader *sig, const keys *k, const address *tree, uint32_t leaf,
                  uint32_t height)
{
    for (uint32_t z = 0; z < height; z++) {
        uint8_t children[2 * N];
        const address at = retyped(tree, tree->type, tree->key_pair, z + 1, leaf >> (z + 1));
        const size_t side = leaf >> z & 1;
        memcpy(children + side * N, x, N);
        reader_copy(sig, children + (1 - side) * N, N);
        hash_nodes(x, k, &at, children, 2);
    }
}

/* Algorithm 10. */
static void xmss_sign(uint8_t *sig, const uint8_t message[N], const keys *k, const address *key)
{
    const address tree = retyped(key, TREE, 0, 0, 0);
    wots_sign(sig, message, k, key);
    write_path(sig + SLH_CHAINS * N, k, &tree, key->key_pair, SLH_HEIGHT);
}

/* Algorithm 11, from the message in x to the root. */
static void xmss_pk_from_sig(uint8_t x[N], reader *sig, const keys *k, const address *key)
{
    const address tree = retyped(key, TREE, 0, 0, 0);
    wots_pk_from_sig(x, sig, k, key);
    climb(x, sig, k, &tree, key->key_pair, SLH_HEIGHT);
}

/* Algorithm 16. */
static void fors_sign(uint8_t *sig, const uint8_t *digest, const keys *k, const address *key)
{
    uint32_t indices[SLH_FORS_TREES];
    const address tree = retyped(key, FORS_TREE, key->key_pair, 0, 0);
    base_2b(indices, digest, SLH_FORS_HEIGHT, SLH_FORS_TREES);
    for (uint32_t i = 0; i < SLH_FORS_TREES; i++, sig += (1 + SLH_FORS_HEIGHT) * N) {
        const uint32_t leaf = (i << SLH_FORS_HEIGHT) + indices[i];
        fors_sk_gen(sig, k, &tree, leaf);
        write_path(sig + N, k, &tree, leaf, SLH_FORS_HEIGHT);
    }
}

/* Algorithm 17. */
static void fors_pk_from_sig(uint8_t pk[N], reader *sig, const uint8_t *digest, const keys *k,
                             const address *key)
{
    uint8_t roots[SLH_FORS_TREES * N];
    uint32_t indices[SLH_FORS_TREES];
    const address joined = retyped(key, FORS_ROOTS, key->key_pair, 0, 0);
    base_2b(indices, digest, SLH_FORS_HEIGHT, SLH_FORS_TREES);
    for (uint32_t i = 0; i < SLH_FORS_TREES; i++) {
        const uint32_t leaf = (i << SLH_FORS_HEIGHT) + indices[i];
        const address at = retyped(key, FORS_TREE, key->key_pair, 0, leaf);
        reader_copy(sig, roots + i * N, N);
        hash_nodes(roots + i * N, k, &at, roots + i * N, 1);
        climb(roots + i * N, sig, k, &at, leaf, SLH_FORS_HEIGHT);
    }
    hash_nodes(pk, k, &joined, roots, SLH_FORS_TREES);
}

/* The whole scheme ----------------------------------------------------------------------------- */

static address bottom_key(const uint8_t *digest)
{
    const uint8_t *tree = digest + SLH_FORS_DIGEST_BYTES, *leaf = tree + SLH_TREE_BYTES;
    return (address){.tree = to_int(tree, SLH_TREE_BYTES, SLH_TREE_BITS),
                     .key_pair = (uint32_t)to_int(leaf, SLH_LEAF_BYTES, SLH_HEIGHT)};
}

static address key_above(const address *key)
{
    return (address){.layer = key->layer + 1,
                     .tree = key->tree >> SLH_HEIGHT,
                     .key_pair = (uint32_t)(key->tree % (1u << SLH_HEIGHT))};
}

/* Algorithm 18. */
void slh_make_root(uint8_t root[N], const uint8_t *sk, scrub_mark *deepest)
{
    const address top = {.layer = SLH_LAYERS - 1, .type = TREE};
    keys k;
    prepare_keys(&k, sk + SLH_SK_SECRET, sk + SLH_SK_SEED, deepest);
    node(root, &k, &top, SLH_HEIGHT, 0);
}

/* Algorithms 19 and 12, which read each part back to find what the next one signs. */
void slh_sign_digest(uint8_t *sig, const uint8_t digest[SLH_DIGEST_BYTES], const uint8_t *sk,
                     scrub_mark *deepest)
{
    const crypto_source written = source_in_memory(sig, SLH_SIGNATURE_BYTES - N);
    reader back = {&written, 0, 0};
    address key = bottom_key(digest);
    uint8_t x[N];
    keys k;
    prepare_keys(&k, sk + SLH_SK_SECRET, sk + SLH_SK_SEED, deepest);
    fors_sign(sig, digest, &k, &key);
    fors_pk_from_sig(x, &back, digest, &k, &key);
    for (; key.layer < SLH_LAYERS; key = key_above(&key)) {
        crypto_declassify(x, N); /* a verifier computes it from the signature */
        xmss_sign(sig + back.offset, x, &k, &key);
        xmss_pk_from_sig(x, &back, &k, &key);
    }
}

/* Algorithms 20 and 13. */
void slh_implied_root(uint8_t root[N], reader *sig, const uint8_t digest[SLH_DIGEST_BYTES],
                      const uint8_t seed[N])
{
    address key = bottom_key(digest);
    scrub_mark unused = 0;
    keys k;
    prepare_keys(&k, NULL, seed, &unused);
    fors_pk_from_sig(root, sig, digest, &k, &key);
    for (; key.layer < SLH_LAYERS; key = key_above(&key))
        xmss_pk_from_sig(root, sig, &k, &key);
}
