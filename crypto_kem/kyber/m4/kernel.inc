// What the kernels that need the DSP instructions start from.
#include "thumb2/thumb2.inc"

// out = a c + b d, for twiddles c and d and the joint constant k.
// Clobbers lo and hi; hi may be a or c.
.macro two_products out, lo, hi, a, b, c, d, k
    modq_product \lo, \hi, \a, \c, \k, \k
    modq_add_product \lo, \hi, \b, \d
    modq_finish \out, \lo, \hi, \k, \k
.endm
