/* How the KEMs derive their seeds. Every hash is SHAKE256, and gives a multiple of 8 bytes. Each
 * function that has a sponge keeps it in a frame of its own, off the stack of the encryption
 * scheme. */
#ifndef NEWHOPE_SEEDS_H
#define NEWHOPE_SEEDS_H

#include <string.h>

#include "crypto_declassify.h"
#include "newhope_pke.h"
#include "sponge.h"

#define SEED NEWHOPE_SEED_BYTES
#define SEED_LANES (SEED / 8)

enum { DOMAIN_KEYS = 1, DOMAIN_CPA_COINS = 2, DOMAIN_MESSAGE = 4, DOMAIN_CCA_COINS = 8 };

/* Seeds are hashed where they lie. The last byte of `lead` comes just before `first`. */
typedef struct __attribute__((aligned(4))) {
    uint8_t lead[4];
    uint8_t first[SEED];
    uint8_t second[SEED];
} seed_pair;

/* Where a hash's input starts: at the domain's byte if the scheme has such bytes, else at `first`.
 */
static inline const uint8_t *with_domain(seed_pair *s, uint8_t domain)
{
    s->lead[3] = domain;
    return (uint8_t *)s + sizeof s->lead - NEWHOPE_DOMAIN_BYTES;
}

/* Hash 32 bytes and a SPONGE_NONCEn, which takes the shorter first round. */
static __attribute__((noinline)) void hash_short(uint8_t *out, size_t length, const uint8_t *in,
                                                 uint32_t tail)
{
    sponge s;
    sponge_load(s.lane, in, SEED_LANES);
    sponge_start256(&s, s.lane, tail, length / 8);
    sponge_read(out, s.lane, length / 8);
}

/* Replace the first one or two seeds by the hash of s->first. */
static inline void hash_seed(seed_pair *s, size_t seeds, uint8_t domain)
{
    const uint8_t *in = with_domain(s, domain);
    hash_short((uint8_t *)s + sizeof s->lead, seeds * SEED, in,
               NEWHOPE_DOMAIN_BYTES ? SPONGE_NONCE1((uint32_t)in[SEED]) : SPONGE_NONCE0);
}

/* Write pk and the secret at the front of sk, from the randomness in s->first. */
static inline void generate_inner_keys(uint8_t *pk, uint8_t *sk, seed_pair *s, scrub_mark *deepest)
{
    hash_seed(s, 2, DOMAIN_KEYS);

    /* rho is published in pk, and the polynomial a is sampled from it by rejection. */
    crypto_declassify(s->first, SEED);
    memcpy(pk + NEWHOPE_PK_RHO, s->first, SEED);
    pke_keypair(pk, sk, s->second, deepest);
}

#endif
