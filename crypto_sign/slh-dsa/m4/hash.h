/* The hashes inside the trees: F, H, T and PRF. sha2.c and shake.c each give all of them. */
#ifndef HASH_H
#define HASH_H

#include "slh.h"
#include "stream.h"

/* The most stack that a call below takes. */
#define HASH_STACK (STREAM_STACK + sizeof(stream) + 128)

/* The public seed, made ready for hashing, and the address of the next hash. */
typedef struct {
    uint64_t tree;
    uint8_t layer, type;
    uint16_t leaf;
#if SLH_SHAKE
    sponge_lane seed[SLH_N / 8];
#else
    uint32_t seeded_words[8]; /* SHA-256 after the seed's block */
    uint8_t seeded_stream[STREAM_HASH_BYTES];
#endif
} hasher;

void hash_seed(hasher *h, const uint8_t seed[SLH_N]);

/* Below, b and c are the last two words of the address: a chain and a step, or a height and an
 * index. b is below 256. */

/* Hash x in place with each c from `from` up to `to`. More than one step stays below c = 16. */
void hash_chain(const hasher *h, uint8_t x[SLH_N], unsigned b, uint32_t from, uint32_t to);

/* Begin a hash of several nodes. */
void hash_start(stream *s, const hasher *h, unsigned b, uint32_t c);

#endif
