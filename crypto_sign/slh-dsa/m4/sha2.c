#include "hash.h"
#include "sha256_chain.h"

#define ADDRESS_BYTES 22

static sha256_chain *const chain = SLH_N == 16   ? sha256_chain_22_16
                                   : SLH_N == 24 ? sha256_chain_22_24
                                                 : sha256_chain_22_32;

/* The compressed address as big-endian words. */
static inline void address_words(uint32_t w[6], const hasher *h, unsigned b, uint32_t c)
{
    w[0] = (uint32_t)h->layer << 24 | (uint32_t)(h->tree >> 40);
    w[1] = (uint32_t)(h->tree >> 8);
    w[2] = (uint32_t)h->tree << 24 | (uint32_t)h->type << 16;
    w[3] = (uint32_t)h->leaf << 16;
    w[4] = b << 16 | c >> 16;
    w[5] = c << 16;
}

void hash_seed(hasher *h, const uint8_t seed[SLH_N])
{
    uint8_t block[STREAM_BLOCK_BYTES] = {0}, *const state = h->seeded_stream;
    memcpy(block, seed, SLH_N);
    memcpy(state, sha256_initial, 32);
    sha256_compress(state, block, 1);
    for (size_t i = 0; i < 8; i++)
        h->seeded_words[i] = sha2_load32(state + 4 * i);
#if SLH_N > 16
    memcpy(state, sha512_initial, 64);
    sha512_compress(state, block, 1);
#endif
}

void hash_chain(const hasher *h, uint8_t x[SLH_N], unsigned b, uint32_t from, uint32_t to)
{
    sha256_chain_start start;
    if (from == to)
        return;
    address_words(start.head, h, b, from);
    start.bits = 8 * (64 + ADDRESS_BYTES + SLH_N);
    chain(x, h->seeded_words, &start, to - from);
}

void hash_start(stream *s, const hasher *h, unsigned b, uint32_t c)
{
    uint32_t w[6];
    address_words(w, h, b, c);
    for (size_t i = 0; i < 6; i++)
        sha2_store32(s->block + 4 * i, w[i]);
    memcpy(s->state, h->seeded_stream, sizeof s->state);
    s->count = STREAM_BLOCK_BYTES + ADDRESS_BYTES;
}
