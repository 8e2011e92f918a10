// What the assembly files of the transform share. contracts.py has the functions' bounds.
// Instructions that also have a 16-bit form carry .w, so that all stay word-aligned.
#include "fields.h"
#include "function.inc"
#include "loop.inc"
#include "modq.inc"
#include "ntt.h"
#include "twiddles.inc"

#define POLY_SIZE (4 * SABER_N)

// With SABER_QUARTERS, the forward functions take one quarter of a polynomial, and its number.
#ifdef SABER_QUARTERS
#define QUARTERS 1
#else
#define QUARTERS 4
#endif

// Point to the twiddles of the quarter whose number is in `quarter`, which may be `reg`.
.macro point_at_quarter reg, name, bytes_each, quarter, t
#ifdef SABER_QUARTERS
    movw    \t, #\bytes_each
    mul     \t, \t, \quarter
    point_at \reg, \name
    add.w   \reg, \reg, \t
#else
    point_at \reg, \name
#endif
.endm

// x = base + w x mod M, by Barrett's method, with w_over_m = round(2^32 w / M). Clobbers t.
// The product's part has size at most M (1/2 + |x| / 2^33), for any x.
.macro multiply_onto x, base, w, w_over_m, modulus, t
    smmulr  \t, \x, \w_over_m
    mla     \x, \x, \w, \base
    mls     \x, \t, \modulus, \x
.endm
