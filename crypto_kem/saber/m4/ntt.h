/* The number-theoretic transform behind ring_ntt.c, for C and assembly.
 *
 * A sum of products has integer coefficients of size at most L 256 (q/2) (MU/2) <= 12,582,912, so
 * it can be computed modulo any M above twice that. M = 72^4 + 1 = 1409 * 19073 has a root psi with
 * psi^64 = -1 and psi^16 = 72. Six layers split x^256 + 1 into 64 factors x^4 - zeta, and the
 * twiddles of the first two are 72, 72^2 and 72^3: small enough to need no reduction.
 *
 * Values are signed words, and contracts.py has their bounds after each stage. */
#ifndef SABER_NTT_H
#define SABER_NTT_H

#include "fields.h"

#define NTT_ROOT8 72
#define NTT_MODULUS (NTT_ROOT8 * NTT_ROOT8 * NTT_ROOT8 * NTT_ROOT8 + 1)

/* A secret as m4fstack keeps it: eight fields to a word. */
#if FIELD_BITS < 4
#define KEPT_BITS FIELD_BITS
#else
#define KEPT_BITS 4
#endif
#define KEPT_WORDS (SABER_N / 8)

#ifndef __ASSEMBLER__
#include "ring.h"

#ifdef SABER_QUARTERS
/* Layers 1 and 2 leave four quarters that never meet again. These give or take number k alone, with
 * the same values as the functions on whole polynomials. */
typedef int32_t quarter[SABER_N / 4];
void ntt_begin_q(quarter a, const uint8_t packed[SABER_Q_BYTES], unsigned k);
void ntt_begin_p(quarter a, const uint8_t packed[SABER_P_BYTES], unsigned k);
void ntt_begin_kept(quarter a, const uint8_t *kept, unsigned k);
void ntt_middle(quarter a, unsigned k);
void ntt_end(quarter a, unsigned k);
void ntt_end_multiply(quarter sum, const quarter a, const quarter s, unsigned k);
void ntt_end_multiply_add(quarter sum, const quarter a, const quarter s, unsigned k);
#else
/* Unpack, taking coefficients as signed, and apply layers 1 and 2. */
void ntt_begin_q(poly *a, const uint8_t packed[SABER_Q_BYTES]);
void ntt_begin_p(poly *a, const uint8_t packed[SABER_P_BYTES]);
void ntt_begin_fields(poly *a, const uint32_t fields[FIELD_WORDS]);

/* Layers 3 and 4, and layers 5 and 6. */
void ntt_middle(poly *a);
void ntt_end(poly *a);

/* sum = or += ntt_end(a) s / 2^32, in each of the 64 factors. */
void ntt_end_multiply(poly *sum, const poly *a, const poly *s);
void ntt_end_multiply_add(poly *sum, const poly *a, const poly *s);
#endif

/* The six inverse layers. Coefficient i still lacks its factor psi^-(i/4) 2^32 / 64. */
void ntt_inverse(poly *sum);

/* Apply that factor, and end as the finish_ functions of ring.h do. */
void ntt_finish_round(uint8_t out[SABER_P_BYTES], const poly *sum);
void ntt_finish_encrypt(uint8_t c[SABER_T_BYTES], const poly *sum, const uint8_t *m);
void ntt_finish_decrypt(uint8_t *m, const poly *sum, const uint8_t c[SABER_T_BYTES]);
#endif

#endif
