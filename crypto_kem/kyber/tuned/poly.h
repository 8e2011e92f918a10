/* The kernels that pke_speed.c and pke_stack.c are built from.
 *
 * contracts.py has the range that each takes and gives, on each port. In m4/ a coefficient is a
 * signed representative of its residue with no scale factor. m3/ and m0/ work as unsigned.h says,
 * and have only what their flows call.
 *
 * Byte pointers may have any alignment. All but the matrix samplers take constant time. */
#ifndef KYBER_TUNED_POLY_H
#define KYBER_TUNED_POLY_H

#include <stdint.h>

#include "noise.h"
#include "params.h"
#include "sponge.h"

typedef struct __attribute__((aligned(4))) {
    int16_t c[KYBER_N];
} poly;

/* The coefficients 64 i to 64 i + 63 of a transformed polynomial. */
#define QUARTER (KYBER_N / 4)
#define QUARTER_BYTES (KYBER_POLY_BYTES / 4)

/* Transforms ---------------------------------------------------------------------------------- */

void poly_ntt(poly *a);

/* The transform of noise of width ETA1, or its quarter i. */
void poly_ntt_noise(poly *out, const noise *e);
void quarter_ntt_noise(int16_t out[QUARTER], const noise *e, unsigned i);

void poly_inverse_ntt(poly *a);

/* Arithmetic ---------------------------------------------------------------------------------- */

/* a[0] = the sum of all a[j] b[j]. */
void poly_dot(poly a[KYBER_K], const poly b[KYBER_K]);

/* Quarter i of sum += a b. */
void quarter_multiply_add(poly *sum, const int16_t a[QUARTER], const int16_t b[QUARTER],
                          unsigned i);

void poly_reduce(poly *a);

/* Keys ---------------------------------------------------------------------------------------- */

/* Pack the residues in [0, q) of a, or of a + b. */
void poly_pack(uint8_t *out, const poly *a);
void poly_pack_sum(uint8_t *out, const poly *a, const poly *b);

/* Unpack `count` >= 1 quarters. */
void quarters_unpack(int16_t *out, const uint8_t *in, unsigned count);

/* Ciphertexts and messages -------------------------------------------------------------------- */

/* Compress a + e, for noise of width 2, or compare that with ct and return 0 only if they match. */
void poly_compress_u(uint8_t *ct, const poly *a, const noise *e);
void poly_compress_v(uint8_t *ct, const poly *a, const noise *e);
uint32_t poly_compare_u(const uint8_t *ct, const poly *a, const noise *e);
uint32_t poly_compare_v(const uint8_t *ct, const poly *a, const noise *e);

void poly_decompress_u(poly *out, const uint8_t *ct);

/* Add (q + 1)/2 for each bit that is set. */
void poly_add_message(poly *a, const uint8_t *message);

/* Round v - a to a bit each, where ct is the compressed v. */
void poly_decode_message(uint8_t *message, const poly *a, const uint8_t *ct);

/* The matrix ---------------------------------------------------------------------------------- */

/* Append the matrix coefficients, in [0, q), of three lanes at a time from *lane on, until `out`
 * reaches `enough` or *lane reaches `end`. Advances *lane, and returns the new `out`, which may lie
 * up to UNIFORM_SLACK - 1 past `enough`. */
#define UNIFORM_SLACK 16
int16_t *sample_uniform(int16_t *out, const int16_t *enough, const sponge_lane **lane,
                        const sponge_lane *end);

/* ML-KEM only: the same for a whole entry, from the first block in *s and as many more as needed.
 */
void sample_whole(int16_t *out, sponge *s);

#endif
