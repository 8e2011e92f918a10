/* The steps of X-Wing that are the same whether or not a key is expanded. A public key and a
 * ciphertext are ML-KEM's, and then a point. */
#ifndef X_WING_STEPS_H
#define X_WING_STEPS_H

#include <string.h>

#include "api.h"
#include "fips202.h"
#include "ml_kem.h"
#include "scrub.h"
#include "x25519.h"

/* What the secret key stands for. */
typedef struct {
    uint8_t seed[ML_KEM_KEYPAIRCOINBYTES];
    uint8_t scalar[X25519_BYTES];
} secrets;

/* What the shared secret is the hash of. The points are as they were sent, even if unreduced. */
typedef struct {
    uint8_t lattice_secret[ML_KEM_BYTES];
    uint8_t curve_secret[X25519_BYTES];
    uint8_t sender[X25519_BYTES];
    uint8_t receiver[X25519_BYTES];
    uint8_t label[6];
} transcript;

/* The hashes are never inlined, so that their state is off the stack during ML-KEM. */
static __attribute__((noinline)) void derive_secrets(secrets *out, const uint8_t *sk)
{
    shake256((uint8_t *)out, sizeof *out, sk, CRYPTO_SECRETKEYBYTES);
}

/* Finish, given t->lattice_secret and t->receiver. `peer` is the point of the other party. */
static __attribute__((noinline)) int combine(uint8_t *ss, transcript *t, const uint8_t *ct,
                                             const uint8_t *scalar, const uint8_t *peer)
{
    int is_zero = x25519(t->curve_secret, scalar, peer);
    (void)is_zero; /* no error here, since both points are hashed */
    memcpy(t->sender, ct + ML_KEM_CIPHERTEXTBYTES, X25519_BYTES);
    memcpy(t->label, "\\.//^\\", sizeof t->label);
    sha3_256(ss, (const uint8_t *)t, sizeof *t);
    return 0;
}

/* The rest of encapsulation after ML-KEM's, which took the first of the coins. */
static inline int finish_enc(uint8_t *ct, uint8_t *ss, transcript *t, const uint8_t *receiver,
                             const uint8_t *coins)
{
    const uint8_t *scalar = coins + ML_KEM_ENCCOINBYTES;
    x25519_base(ct + ML_KEM_CIPHERTEXTBYTES, scalar);
    memcpy(t->receiver, receiver, X25519_BYTES);
    return combine(ss, t, ct, scalar, receiver);
}

/* The stack below a worker: the small frames above, and a hash. */
#define STEPS_STACK (SCRUB_HASH + 32)

#endif
