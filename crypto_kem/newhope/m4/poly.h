/* The kernels that m4fspeed and m4fstack are built from. All take constant time.
 *
 * An entry is a signed representative of its residue, and contracts.py has the ranges that each
 * function takes and gives. A "scaled" entry is the residue times -2^32, which the reduction of a
 * product divides out again. "Packed" entries have 14 bits, and any value as input. Byte pointers
 * may have any alignment. A block is 64 entries. */
#ifndef NEWHOPE_M4_POLY_H
#define NEWHOPE_M4_POLY_H

#include "newhope_m4.h"

#define BLOCKS (NEWHOPE_N / 64)
#define BLOCK_BYTES (64 * NEWHOPE_Q_BITS / 8)

typedef struct __attribute__((aligned(4), may_alias)) {
    entry c[NEWHOPE_N];
} poly;

/* Pair i of a noise polynomial is its blocks i and i + PAIRS. */
#define PAIRS (BLOCKS / 2)
typedef struct __attribute__((aligned(4), may_alias)) {
    int8_t block[2][64];
} noise_pair;

void noise_from_lanes(int8_t block[64], const sponge_lane lanes[16]);

/* Transforms ---------------------------------------------------------------------------------- */

/* The forward transform of noise, scaled: start it for each pair, then finish it. */
void ntt_start(poly *a, const noise_pair *e, unsigned pair);
void ntt_finish(poly *a);

/* The inverse transform, but for what inverse_ntt_finish, pair_compress or poly_decode does. */
void inverse_ntt_start(poly *a);

/* Leaves coefficient i in entry rev(i), which undoes the forward transform. */
void inverse_ntt_finish(poly *a);

/* Add a pair of noise and the message to a started inverse, and compress those two blocks. The 24
 * bytes of each replace the start of its noise. */
#define BLOCK_V_BYTES (64 * NEWHOPE_V_BITS / 8)
void pair_compress(noise_pair *e, const poly *a, const uint8_t *message, unsigned pair);

/* Read the message from a started inverse, less the compressed v. Also loads the byte before v. */
void poly_decode(uint8_t *message, const poly *a, const uint8_t *v);

/* Products and packing ------------------------------------------------------------------------ */

/* a = a b.      in: a scaled      out: not scaled */
void poly_multiply_packed(poly *a, const uint8_t *b);

/* out = a b, for inverse_ntt_start. */
void poly_product_of_packed(poly *out, const uint8_t *a, const uint8_t *b);

/* Pack the residues in [0, q).      in: scaled */
void poly_pack(uint8_t *out, const poly *a);

/* Pack a s + e, or compare that with `packed` and return 0 only if they match. `out` may overlap e
 * if it starts no later.      in: a unsigned, as sampled; s and e scaled */
void block_mask(uint8_t *out, const entry *s, const entry *a, const entry *e);
uint32_t block_mask_differs(const uint8_t *packed, const entry *s, const entry *a, const entry *e);

/* s = a s - packed. Returns 0 only if every packed value is below q.
 * in: as for block_mask      out: not scaled */
uint32_t block_unmask(entry *s, const uint8_t *packed, const entry *a);

#endif
