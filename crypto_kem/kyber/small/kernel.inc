// What the kernels of `small` start from. They keep to 16-bit instructions where they can, and use
// no long multiply, whose time on the Cortex-M3 depends on its operands.
#include "function.inc"
#include "small/poly.h"
#include "tuned/unsigned.h"

#define Q KYBER_Q
#define POLY_SIZE (2 * KYBER_N)

// SCALED(c) times this, modulo 2^32, is a Plantard word for c with an excess below 1. With EXCESS
// added it needs no rounding, for values from 3641 on.
#define Q_INVERSE 0x6BA8F301
#define EXCESS 18

// x = the residue, in [0, q), of the fraction x, which may be up to 2^32 / q - 2^16 too high.
.macro to_residue x, q
    lsrs    \x, #16
    adds    \x, #1
    muls    \x, \q, \x
    lsrs    \x, #16
.endm

// x = c x mod q, for the Plantard word w of c. All three are low registers.
.macro multiply x, w, q
    muls    \x, \w, \x
    to_residue \x, \q
.endm
