/* The kernels that m4fspeed and m4fstack are built from. All take constant time.
 *
 * Plane i of a polynomial is its rows 2i and 2i + 1, interleaved so that a word holds one column of
 * both. An entry is a signed representative of its residue, and contracts.py has the ranges of
 * transforms and products. Byte pointers may have any alignment. The manifest defines:
 *
 *   NEWHOPE_BATCH            how many planes ntt_finish takes at once
 *   NEWHOPE_OPERAND_COLUMNS  how many columns apart the planes of columns_multiply's b lie */
#ifndef NEWHOPE_COMPACT_M4_POLY_H
#define NEWHOPE_COMPACT_M4_POLY_H

#include "newhope_m4.h"
#include "params.h"

#define PLANES (NEWHOPE_ROWS / 2)
#define PLANE_BYTES (256 * NEWHOPE_Q_BITS / 8)
#define PLANE_V_BYTES (256 * NEWHOPE_V_BITS / 8)

typedef struct __attribute__((aligned(4), may_alias)) {
    entry c[256];
} plane;

typedef struct __attribute__((may_alias)) {
    plane p[PLANES];
} poly;

/* Transforms ---------------------------------------------------------------------------------- */

/* The forward transform of noise: start each plane from its 16 lanes, then finish a batch. */
void ntt_start(plane *a, const sponge_lane *lanes);
void ntt_finish(plane *batch);

/* The inverse transform, times 2^16. */
void poly_inverse_ntt(poly *a);

/* a = a b / 2^16, in `count` columns from `first` on: both multiples of 32. b points to the first
 * of its own columns. */
void columns_multiply(poly *a, const entry *b, unsigned first, unsigned count);

/* Keys ---------------------------------------------------------------------------------------- */

/* Pack the residues in [0, q) of a, or of a + e; or compare with `packed`, and return 0 only if
 * they match. */
void plane_pack(uint8_t *out, const plane *a);
void plane_pack_sum(uint8_t *out, const plane *a, const plane *e);
uint32_t plane_sum_differs(const uint8_t *packed, const plane *a, const plane *e);

/* Unpack a multiple of 32 columns of one plane, from the first one's place in its first row. */
void columns_unpack(entry *out, const uint8_t *in, unsigned count);

/* Messages. For n = 512, what reads v also loads the byte before it. -------------------------- */

/* Compress a plus the noise of 16 lanes plus the message; or compare that with v, and return 0 only
 * if they match.      in: from poly_inverse_ntt */
void plane_compress(uint8_t *v, const plane *a, const sponge_lane *lanes, const uint8_t *message);
uint32_t plane_compress_differs(const uint8_t *v, const plane *a, const sponge_lane *lanes,
                                const uint8_t *message);

/* Read the message from a less the compressed v.      in: from poly_inverse_ntt */
void poly_decode(uint8_t *message, const poly *a, const uint8_t *v);

#endif
