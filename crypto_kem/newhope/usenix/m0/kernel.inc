// What every assembly file here starts from. poly.h has the functions' contracts.
//
// MULS keeps only the low word of a product, which is all that Plantard's method needs. With a
// constant c stored as w = round(2^32 c / Q), the word w x is the fraction of c x / Q, off by at
// most |x| / 2. Its top half, raised a little and multiplied by Q, has c x mod Q in its top half.
// The raise must outweigh that error and the truncation, and stay below 2^16 / Q = 5.3.
#include "armv6m.inc"
#include "loop.inc"
#include "modq.inc"
#include "params.h"

#define Q NEWHOPE_Q
#define POLY_SIZE (2 * NEWHOPE_N)
#define RECIPROCAL MODQ_RECIPROCAL(Q)
#define RAISE 2

// x = the residue of the fraction x, from -(Q - 1)/2 to (Q - 1)/2.
// in: x is off by less than 2^16 either way
.macro centred_residue x, q
    asrs    \x, \x, #16
    adds    \x, #RAISE
    muls    \x, \q, \x
    asrs    \x, \x, #16
.endm

// The same from 0 to Q - 1. Raising first keeps 0 from wrapping round. raise = RAISE << 16.
.macro least_residue x, q, raise
    add     \x, \raise
    lsrs    \x, \x, #16
    muls    \x, \q, \x
    lsrs    \x, \x, #16
.endm
