/* The kernels of `small`: one loop for each job, and next to no tables.
 *
 * A coefficient is an unsigned representative of its residue, as in tuned/unsigned.h. Every
 * polynomial starts as 5q, which is 0, and has its terms added. A product of two variables carries
 * the scale factor R = -2^-32, so a constant c is given as SCALED(c) = c / R. Byte pointers may
 * have any alignment. All but sample_uniform take constant time. */
#ifndef KYBER_SMALL_POLY_H
#define KYBER_SMALL_POLY_H

#include "params.h"

#define SCALED(c) ((c) * 1976 % KYBER_Q)

#ifndef __ASSEMBLER__
#include <stddef.h>
#include <stdint.h>

typedef struct __attribute__((aligned(4))) {
    uint16_t c[KYBER_N];
} poly;

/* out: x = 5q */
void poly_reset(poly *a);

/* The transform, and its inverse but for poly_twist(a, SCALED(1 / 128), SCALED(1 / 17)).
 * in: 5q - 3 <= x <= 9q      out: the range grows by 11655 at each end */
void poly_ntt(poly *a);
void poly_untwisted_inverse(poly *a);

/* Multiply the coefficients 2n and 2n + 1 by c step^n.      in: any      out: q <= x < 2q */
void poly_twist(poly *a, uint32_t c, uint32_t step);

/* sum += R a b.      in: a b <= 2^30      out: x grows by q at most */
void poly_multiply_add(poly *sum, const poly *a, const poly *b);

/* Add the noise of 64 eta bytes. Reads one byte beyond them.      in: eta <= x < 2^16 - eta */
void poly_add_noise2(poly *a, const uint8_t *in);
void poly_add_noise3(poly *a, const uint8_t *in);

/* Add values of d bits, decompressed unless d is 12.      out: x grows by less than q, or 2^12 */
void poly_add_decoded(poly *a, const uint8_t *in, unsigned d);

/* Write each residue in d bits, compressed unless d is 12. If `compare` is set, only read the
 * bytes, and return 0 if they match.      in: any */
uint32_t poly_encode(uint8_t *bytes, const poly *a, unsigned d, int compare);

/* Append those 12-bit values of `length` bytes, a multiple of 6, that are below q.
 * Returns the new `out`. */
uint16_t *sample_uniform(uint16_t *out, const uint8_t *in, size_t length);

#endif
#endif
