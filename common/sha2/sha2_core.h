/* The compression functions, and the constants that gen_constants.py derives. */
#ifndef SHA2_CORE_H
#define SHA2_CORE_H

#include <stddef.h>
#include <stdint.h>

/* Update a big-endian chaining value with nblocks blocks (possibly none), at any alignment. */
void sha256_compress(uint8_t state[32], const uint8_t *in, size_t nblocks);
void sha512_compress(uint8_t state[64], const uint8_t *in, size_t nblocks);

extern const uint32_t sha256_round_constants[64], sha256_initial_words[8];
extern const uint64_t sha512_round_constants[80];
extern const uint8_t sha224_initial[32], sha256_initial[32], sha384_initial[64], sha512_initial[64];

static inline uint32_t sha2_load32(const uint8_t *in)
{
    return (uint32_t)in[0] << 24 | (uint32_t)in[1] << 16 | (uint32_t)in[2] << 8 | in[3];
}

static inline uint64_t sha2_load64(const uint8_t *in)
{
    return (uint64_t)sha2_load32(in) << 32 | sha2_load32(in + 4);
}

static inline void sha2_store32(uint8_t *out, uint32_t x)
{
    out[0] = (uint8_t)(x >> 24);
    out[1] = (uint8_t)(x >> 16);
    out[2] = (uint8_t)(x >> 8);
    out[3] = (uint8_t)x;
}

static inline void sha2_store64(uint8_t *out, uint64_t x)
{
    sha2_store32(out, (uint32_t)(x >> 32));
    sha2_store32(out + 4, (uint32_t)x);
}

#endif
