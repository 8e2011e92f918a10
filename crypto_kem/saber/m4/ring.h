/* Sums of products of public polynomials and secrets, modulo x^256 + 1: the interface between
 * pke.c and a multiplier, which is ring_ntt.c or, if SABER_TOOM is defined, ring_toom.c.
 *
 * Public polynomials and results are packed bytes of any alignment. Everything is constant-time. */
#ifndef SABER_RING_H
#define SABER_RING_H

#include <stdbool.h>
#include <stdint.h>

#include "fields.h"

/* A secret or a sum, in the multiplier's own form. */
typedef struct __attribute__((aligned(4), may_alias)) {
#ifdef SABER_TOOM
    uint16_t c[SABER_N];
#else
    int32_t c[SABER_N];
#endif
} poly;

/* Coefficients must lie in [-SABER_MU/2, SABER_MU/2], or later results are undefined values. */
void secret_from_fields(poly *s, const uint32_t fields[FIELD_WORDS]);
void secret_from_key(poly *s, const uint8_t packed[SABER_Q_BYTES]);

/* sum = a s if `first`, else sum += a s. A sum has at most SABER_L terms. */
void multiply_q(poly *sum, const uint8_t a[SABER_Q_BYTES], const poly *s, bool first);
void multiply_p(poly *sum, const uint8_t a[SABER_P_BYTES], const poly *s, bool first);

/* The three ends of a sum, which each may clobber. They write, from coefficient x, the top bits of
 * (x + H1) mod q, of (x + H1 - m p/2) mod p, and of (x + H2 - c p/T) mod p. */
void finish_round(uint8_t out[SABER_P_BYTES], poly *sum);
void finish_encrypt(uint8_t c[SABER_T_BYTES], poly *sum, const uint8_t m[SABER_SEED_BYTES]);
void finish_decrypt(uint8_t m[SABER_SEED_BYTES], poly *sum, const uint8_t c[SABER_T_BYTES]);

/* The stack of these functions, which is more than that of the hashing beside them. */
#ifdef SABER_TOOM
#define RING_STACK (3 * sizeof(poly) + 1200)
#else
#define RING_STACK (sizeof(poly) + 96)
#endif

#endif
