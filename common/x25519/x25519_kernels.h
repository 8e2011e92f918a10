/* What the tuned X25519 is built from. All take constant time, and words must be aligned.
 *
 * Any 256-bit number stands for its residue modulo p = 2^255 - 19. A tight one is below
 * 2^255 + 2^242. Every result is tight but that of x25519_subtract. */
#ifndef X25519_KERNELS_H
#define X25519_KERNELS_H

/* The largest frame of the assembly. */
#define X25519_KERNEL_STACK 448

#ifndef __ASSEMBLER__
#include <stdint.h>

#define X25519_WORDS 8

typedef struct {
    uint32_t word[X25519_WORDS];
} x25519_element;

/* `out` may be a or b. The b of a subtraction must be tight. */
void x25519_add(x25519_element *out, const x25519_element *a, const x25519_element *b);
void x25519_subtract(x25519_element *out, const x25519_element *a, const x25519_element *b);
void x25519_multiply(x25519_element *out, const x25519_element *a, const x25519_element *b);

/* In place, `times` >= 1 times over. */
void x25519_square(x25519_element *a, unsigned times);

/* The 32 bytes of a / b, fully reduced, or zeros if b is 0. */
void x25519_divide(uint8_t *out, const x25519_element *a, const x25519_element *b);

/* Montgomery's ladder, on two points with tight z whose difference is u. For each of the bits 254
 * to 0 of `choices`, the first point becomes the double of itself (0) or of the second (1), and the
 * second becomes their sum. Only the first is written back. */
typedef struct {
    x25519_element x, z, x2, z2, u;
} x25519_ladder_state;
void x25519_ladder(x25519_ladder_state *state, const x25519_element *choices);

/* The point (x/z, y/z) of the Edwards curve, with a tight x and t = xy/z, and an entry of a comb:
 * (y + x)/2, (y - x)/2 and dxy of another point. */
typedef struct {
    x25519_element x, y, z, t, entry[3];
} x25519_comb_state;
void x25519_select(x25519_element entry[3], const uint32_t *comb, uint32_t index);

/* Add the entry to the point if bit 0 of `plus` is set, and otherwise subtract it. */
void x25519_add_entry(x25519_comb_state *state, uint32_t plus);

#endif
#endif
