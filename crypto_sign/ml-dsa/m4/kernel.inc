// What every assembly file of the family starts from. tuned/kernels.h says what each function does.
// Instructions that also have a 16-bit form carry .w, so that loops stay word-aligned.
#include "function.inc"
#include "loop.inc"
#include "params.h"

#define Q MLDSA_Q
#define MINUS_Q_INVERSE 0xFC7FDFFF // modulo 2^32
#define POLY_SIZE (4 * MLDSA_N)

.macro load_word reg, value
    movw    \reg, #(\value) & 0xFFFF
    movt    \reg, #(\value) >> 16
.endm

// Montgomery's reduction of the signed number x in hi:lo. Needs the registers q and q_inverse.
// out: hi = x / 2^32 mod q, at most q/2 + |x| / 2^32 in size; lo = 0      clobbers: t
.macro reduce lo, hi, t
    mul     \t, \lo, q_inverse
    smlal   \lo, \hi, \t, q
.endm
