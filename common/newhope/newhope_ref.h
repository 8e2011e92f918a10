/* The ring of the portable implementations. Each family supplies the poly_ functions, and
 * ref/pke.c builds the encryption scheme from them. */
#ifndef NEWHOPE_REF_H
#define NEWHOPE_REF_H

#include <stdint.h>

#include "ct.h"
#include "newhope_layout.h"

/* Every entry is in [0, q). */
typedef struct {
    uint16_t c[NEWHOPE_N];
} poly;

/* floor(x / q) with no division, which could take a time that depends on x. The product is at most
 * one too small, and the remainder's sign bit mends that. */
static inline uint32_t quotient(uint32_t x)
{
    uint32_t estimate = (uint32_t)(ct_multiply(x, UINT32_MAX / NEWHOPE_Q) >> 32);
    return estimate + ((NEWHOPE_Q - 1 - (x - estimate * NEWHOPE_Q)) >> 31);
}

static inline uint16_t residue(uint32_t x)
{
    return (uint16_t)(x - quotient(x) * NEWHOPE_Q);
}

/* The first 64 halfwords of SHAKE128(rho | block) that are below the bound. */
void uniform_block(uint16_t out[64], const uint8_t *rho, uint8_t block);

/* SHAKE256(seed | nonce | block) */
void noise_block(uint8_t out[128], const uint8_t *seed, uint8_t nonce, uint8_t block);

/* The transform of noise, and the inverse as the scheme defines it. */
void poly_forward(poly *a);
void poly_inverse(poly *a);

/* a = a b, for transformed polynomials. */
void poly_multiply(poly *a, const poly *b);

/* The public polynomial, already transformed. Its running time depends on rho. */
void poly_uniform(poly *a, const uint8_t *rho);

void poly_noise(poly *a, const uint8_t *seed, uint8_t nonce);

/* Not `inline`: the compiler is to weigh these as it does any other function. */
#define RING_HELPER static __attribute__((unused))

/* Write each entry as `width` bits, least significant first. */
RING_HELPER void poly_pack(uint8_t *out, const poly *a, unsigned width)
{
    uint32_t bits = 0;
    for (unsigned i = 0, held = 0; i < NEWHOPE_N; i++) {
        bits |= (uint32_t)a->c[i] << held;
        for (held += width; held >= 8; held -= 8, bits >>= 8)
            *out++ = (uint8_t)bits;
    }
}

/* A value of q or more counts as its residue. */
RING_HELPER void poly_unpack(poly *a, const uint8_t *in, unsigned width)
{
    uint32_t bits = 0;
    for (unsigned i = 0, held = 0; i < NEWHOPE_N; i++, held -= width, bits >>= width) {
        for (; held < width; held += 8)
            bits |= (uint32_t)*in++ << held;
        a->c[i] = residue(bits & ((1u << width) - 1));
    }
}

RING_HELPER void poly_add(poly *a, const poly *b)
{
    for (unsigned i = 0; i < NEWHOPE_N; i++)
        a->c[i] = residue((uint32_t)a->c[i] + b->c[i]);
}

RING_HELPER void transformed_noise(poly *a, const uint8_t *seed, uint8_t nonce)
{
    poly_noise(a, seed, nonce);
    poly_forward(a);
}

#endif
