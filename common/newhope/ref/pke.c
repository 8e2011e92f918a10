/* The encryption scheme of NewHope and NewHope-Compact in portable C, over either one's ring. */
#include <string.h>

#include "ct.h"
#include "newhope_pke.h"
#include "newhope_ref.h"

#define N NEWHOPE_N
#define Q NEWHOPE_Q
#define HALF (Q / 2)
#define V_BITS NEWHOPE_V_BITS

/* The stack of the deepest helpers, which hash into a buffer. */
#define HELPERS_STACK (SCRUB_HASH + 512)

/* Sample a secret from the seed, and pack a times that secret, plus an error. */
static void sample_and_mask(uint8_t *out, poly *secret, const uint8_t *rho, const uint8_t *seed,
                            scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    poly sum, error;
    transformed_noise(secret, seed, NONCE_SECRET);
    transformed_noise(&error, seed, NONCE_ERROR);
    poly_uniform(&sum, rho);
    poly_multiply(&sum, secret);
    poly_add(&sum, &error);
    poly_pack(out, &sum, NEWHOPE_Q_BITS);
}

void pke_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *sigma, scrub_mark *deepest)
{
    poly s;
    sample_and_mask(pk, &s, pk + NEWHOPE_PK_RHO, sigma, deepest);
    if (NEWHOPE_SHORT_SK)
        memcpy(sk, sigma, NEWHOPE_SEED_BYTES);
    else
        poly_pack(sk, &s, NEWHOPE_Q_BITS);
}

/* secret = the inverse transform of its product with a packed polynomial. */
static void shared_value(poly *secret, const uint8_t *packed, scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    poly other;
    poly_unpack(&other, packed, NEWHOPE_Q_BITS);
    poly_multiply(secret, &other);
    poly_inverse(secret);
}

void pke_encrypt(uint8_t *ct, const uint8_t *pk, const uint8_t *message, const uint8_t *coins,
                 scrub_mark *deepest)
{
    poly v, error;
    sample_and_mask(ct, &v, pk + NEWHOPE_PK_RHO, coins, deepest);
    shared_value(&v, pk, deepest);
    poly_noise(&error, coins, NONCE_V_ERROR);
    poly_add(&v, &error);
    for (unsigned i = 0; i < N; i++) {
        uint32_t bit = message[i % 256 / 8] >> i % 8 & 1;
        uint32_t x = residue(v.c[i] + (HALF & ct_barrier(0u - bit)));
        v.c[i] = quotient((x << V_BITS) + HALF) & ((1u << V_BITS) - 1);
    }
    poly_pack(ct + NEWHOPE_CT_V, &v, V_BITS);
}

uint32_t pke_encryption_differs(const uint8_t *ct, const uint8_t *pk, const uint8_t *message,
                                const uint8_t *coins, scrub_mark *deepest)
{
    uint8_t again[NEWHOPE_CT_TAG];
    pke_encrypt(again, pk, message, coins, deepest);
    uint32_t differs = ct_differs(ct, again, sizeof again);
    return differs;
}

static uint32_t distance_from_half(uint32_t x)
{
    uint32_t negative = ct_barrier(0u - ((x - HALF) >> 31));
    return ((x - HALF) ^ negative) - negative;
}

void pke_decrypt(uint8_t *message, const uint8_t *ct, const uint8_t *sk, scrub_mark *deepest)
{
    poly w, v;
    if (NEWHOPE_SHORT_SK)
        transformed_noise(&w, sk, NONCE_SECRET);
    else
        poly_unpack(&w, sk, NEWHOPE_Q_BITS);
    shared_value(&w, ct, deepest);
    poly_unpack(&v, ct + NEWHOPE_CT_V, V_BITS);

    memset(message, 0, NEWHOPE_SEED_BYTES);
    for (unsigned i = 0; i < 256; i++) {
        uint32_t sum = 0;
        for (unsigned j = i; j < N; j += 256) {
            uint32_t decompressed = ((uint32_t)v.c[j] * Q + (1u << (V_BITS - 1))) >> V_BITS;
            sum += distance_from_half(residue((uint32_t)w.c[j] + Q - decompressed));
        }
        message[i / 8] |= (uint8_t)((sum - NEWHOPE_THRESHOLD) >> 31 << i % 8);
    }
}
