/* The steps of the Fujisaki-Okamoto transform that ML-KEM and round-2 Kyber have in common.
 * H is SHA3-256, G is SHA3-512 and J is SHAKE256. */
#ifndef KYBER_TRANSFORM_H
#define KYBER_TRANSFORM_H

#include <string.h>

#include "crypto_declassify.h"
#include "fips202.h"
#include "pke.h"
#include "scrub.h"

/* The hashes are never inlined, even at link time, so that their state is off the stack during
 * encryption. Output may overlap input. */
static __attribute__((noinline)) void hash_h(uint8_t *out, const uint8_t *in, size_t length)
{
    sha3_256(out, in, length);
}

static __attribute__((noinline)) void hash_g(uint8_t *out, const uint8_t *in, size_t length)
{
    sha3_512(out, in, length);
}

/* The secrets of one key generation: first d | z, which G turns into rho | sigma in place. */
typedef struct __attribute__((aligned(4))) {
    uint8_t rho[KYBER_SEED_BYTES];
    uint8_t sigma[KYBER_SEED_BYTES];
} key_seeds;

/* From d to rho and sigma, with rho written to pk too. G hashes d and, for ML-KEM, the rank. */
static inline void derive_seeds(uint8_t *pk, key_seeds *seeds)
{
    seeds->sigma[0] = KYBER_K;
    hash_g((uint8_t *)seeds, (uint8_t *)seeds, KYBER_SEED_BYTES + KYBER_FIPS203);

    /* rho is published in pk, and the matrix is sampled from it by rejection. */
    crypto_declassify(seeds->rho, KYBER_SEED_BYTES);
    memcpy(pk + KYBER_PK_RHO, seeds->rho, KYBER_SEED_BYTES);
}

/* The secrets of one encapsulation. `key` first holds H(pk), so that G reads message | H(pk) and
 * writes key | coins with no second buffer. */
typedef struct __attribute__((aligned(4))) {
    uint8_t message[KYBER_SEED_BYTES];
    uint8_t key[KYBER_SEED_BYTES];
    uint8_t coins[KYBER_SEED_BYTES];
} session;

static inline void derive_key_and_coins(session *s)
{
    uint8_t *bytes = (uint8_t *)s;
    hash_g(bytes + KYBER_SEED_BYTES, bytes, 2 * KYBER_SEED_BYTES);
}

/* Encrypt s->message, and set s->key. */
static inline void encapsulate(uint8_t *ct, session *s, const uint8_t *pk, scrub_mark *deepest)
{
    hash_h(s->key, pk, KYBER_PK_BYTES);
    derive_key_and_coins(s);
    pke_encrypt(ct, pk, s->message, s->coins, deepest);
}

/* Set s->key from the message in ct. Returns a secret 1 if ct must be rejected, else 0. */
static inline uint32_t decapsulate(session *s, const uint8_t *ct, const uint8_t *sk,
                                   scrub_mark *deepest)
{
    const uint8_t *pk = sk + KYBER_SK_PK;
    pke_decrypt(s->message, ct, sk, deepest);
    memcpy(s->key, sk + KYBER_SK_HASH, KYBER_SEED_BYTES);
    derive_key_and_coins(s);

    /* The secret key holds a copy of the public key, whose rho steers rejection sampling. */
    crypto_declassify(pk + KYBER_PK_RHO, KYBER_SEED_BYTES);
    return pke_encryption_differs(ct, pk, s->message, s->coins, deepest);
}

#endif
