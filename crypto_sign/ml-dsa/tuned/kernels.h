/* All that the tuned C asks of a core. A port supplies these functions and shares the rest.
 *
 * A coefficient is any word of the right residue, within the range that the C promises here; each
 * kernel states beside its code what it can take. A "product" carries a constant factor of the
 * port's choice (2^-32 on the Cortex-M4), which poly_inverse_ntt removes. Byte pointers may have
 * any alignment. Time depends on no coefficient, only on what the samplers drop. */
#ifndef MLDSA_KERNELS_H
#define MLDSA_KERNELS_H

#include <stdint.h>

#include "expanded.h"
#include "sponge.h"

/* The most stack that a kernel takes, beside that of a permutation which it calls. */
#ifndef KERNEL_STACK
#define KERNEL_STACK 48
#endif

typedef struct {
    int32_t c[MLDSA_N];
} poly;

/* A polynomial in signed 24-bit numbers. Where a kernel takes the two planes apart, as bytes, they
 * may lie anywhere. */
typedef struct __attribute__((aligned(4), may_alias)) {
    uint8_t low[2 * MLDSA_N]; /* little-endian halfwords */
    uint8_t high[MLDSA_N];
} slim;

/* The whole matrix, by coefficient, so that one pass over it multiplies a vector. */
typedef dsa_matrix matrix;

/* Arithmetic ---------------------------------------------------------------------------------- */

/* in: up to 2^19 in size. */
void poly_ntt(poly *a);

/* in: a sum of up to L + 1 products. out: up to 0.54q in size, so any result below 0.46q is exact.
 */
void poly_inverse_ntt(poly *a);

/* The product of two transforms. r may be a or b. */
void poly_multiply(poly *r, const poly *a, const poly *b);
void poly_multiply_slim(poly *a, const slim *b);
int32_t coefficient_multiply(int32_t entry, int32_t transformed);

/* v[0..K) = the product of the matrix and the transforms v[0..L). */
void matrix_multiply(poly *v, const matrix *a);

/* slim_store reduces, so it takes any polynomial. */
void slim_store(slim *r, const poly *a);
void slim_load(poly *r, const uint8_t *low, const uint8_t *high);

/* 1 if any coefficient, as it stands, has at least this size, else 0. */
uint32_t poly_reaches(const poly *a, int32_t bound);

/* The matrix ---------------------------------------------------------------------------------- */

/* `stream` holds an entry's first block. Each of these goes through its first 256 candidates and
 * returns how many were below q; matrix.h does the rest. They leave the fifth block in `stream`,
 * made with MATRIX_LAST_LANES. */
#define MATRIX_LAST_LANES 15
unsigned sample_store(sponge *stream, int32_t *first); /* into a `matrix` */
unsigned sample_multiply_add(sponge *stream, const poly *b, poly *sum);
unsigned sample_multiply_add_slim(sponge *stream, const poly *b, uint8_t *low, uint8_t *high);

/* The secrets --------------------------------------------------------------------------------- */

/* Append the nibbles of a SHAKE256 block that are below 15, or below 9 if eta is 4, each as the low
 * half of a byte. Stops after the lane that reaches `enough`, and returns the new end. Its time may
 * depend on which nibbles it drops. */
uint8_t *keep_nibbles(uint8_t *out, const uint8_t *enough, const sponge *s);

/* Encodings ----------------------------------------------------------------------------------- */

/* Each gives the signed values that the bytes stand for. The bytes of z may be the last of r. */
void unpack_z(poly *r, const uint8_t *in);
void unpack_t0(poly *r, const uint8_t *in);
void unpack_t1(poly *r, const uint8_t *in);
void unpack_secret(poly *r, const uint8_t *in);

/* r = radix r + the secret. */
void append_secret(poly *r, const uint8_t *in, int32_t radix);

/* Power2Round, packed. in: less than q in size. */
void pack_t(uint8_t *t1, uint8_t *t0, const poly *t);

/* HighBits, packed. in: less than 2q in size. `out` may be the start of w. */
void pack_high(uint8_t *out, const poly *w);

/* Signing ------------------------------------------------------------------------------------- */

/* Several products c s are the digits of one polynomial (see secrets.h). One of them is the integer
 * nearest to radix t / 2^32, where t is the signed word p * multiplier. */
typedef struct {
    int32_t multiplier, radix;
} digit;

/* w -= the digit. Returns 1 if LowBits of any result reaches gamma2 - beta, else 0. */
uint32_t subtract_and_test(poly *w, const poly *p, digit d);
uint32_t subtract_and_test_slim(slim *w, const poly *p, digit d);

/* Add the digit to a packed mask. Returns 1 if any result reaches gamma1 - beta, else 0, and only
 * then are the bytes those of z. */
uint32_t respond_and_test(uint8_t *z, const poly *p, digit d);

/* Bit n is set where HighBits of r and of r + ct0 differ. `bits` may be the start of r. */
void make_hints(uint32_t bits[MLDSA_N / 32], const poly *ct0, const poly *r);
void make_hints_slim(uint32_t bits[MLDSA_N / 32], const poly *ct0, const slim *r);

#endif
