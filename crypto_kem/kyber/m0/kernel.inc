// What the kernels for ARMv6-M start from. They need the one-cycle multiplier to be fast, and read
// and write byte strings a byte at a time, so that those may have any alignment.
#include "armv6m.inc"
#include "tuned/unsigned.h"
#include "tables.inc"

#define Q KYBER_Q
#define POLY_SIZE (2 * KYBER_N)

// reg += bytes, for |bytes| <= 765.
.macro advance reg, bytes
    .set    .Lleft, \bytes
    .rept   3
    .if .Lleft > 255
    adds    \reg, #255
    .set    .Lleft, .Lleft - 255
    .elseif .Lleft < -255
    subs    \reg, #255
    .set    .Lleft, .Lleft + 255
    .elseif .Lleft > 0
    adds    \reg, #.Lleft
    .set    .Lleft, 0
    .elseif .Lleft < 0
    subs    \reg, #-.Lleft
    .set    .Lleft, 0
    .endif
    .endr
.endm

// The high register end = ptr + length, through the low register t.
.macro set_end end, ptr, length, t
    .if \length < 256
    movs    \t, #\length
    .else
    movs    \t, #\length / 4
    lsls    \t, #2
    .endif
    add     \t, \ptr
    mov     \end, \t
.endm

.macro load_q reg
    movs    \reg, #Q >> 8
    lsls    \reg, #8
    adds    \reg, #Q & 0xFF
.endm

// x = the residue, in [0, q), of the fraction x. The rounding lets any 16-bit value through.
.macro to_residue x, q
    lsrs    \x, #12
    adds    \x, #1
    muls    \x, \q, \x
    lsrs    \x, #20
.endm
