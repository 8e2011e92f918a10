// What every assembly file of the family starts from. poly.h has the functions' contracts.
// Instructions that also have a 16-bit form carry .w, so that loops stay word-aligned.
#include "function.inc"
#include "modq.inc"
#include "params.h"

#define Q KYBER_Q
#define POLY_SIZE (2 * KYBER_N)

// Run the macro `body`, which advances ptr, until ptr reaches end. If t is given, end is an FP
// register and t is scratch. UNROLL=1 runs `copies` bodies per branch.
.macro repeat_until ptr, end, t, copies, body:vararg
    .balign 4
.Lrepeat\@:
    .rept 1 + UNROLL * (\copies - 1)
    \body
    .endr
    .ifb \t
    teq     \ptr, \end
    .else
    vmov    \t, \end
    teq     \ptr, \t
    .endif
    bne.w   .Lrepeat\@
.endm

// A literal pool would be out of reach of the unrolled functions.
.macro load_address reg, symbol
    movw    \reg, #:lower16:\symbol
    movt    \reg, #:upper16:\symbol
.endm

// FP register end = ptr + length. Clobbers t.
.macro set_end end, ptr, length, t
    add     \t, \ptr, #\length
    vmov    \end, \t
.endm

// Load or store (op) the registers at ptr + first, ptr + first + stride, and so on.
.macro strided op, ptr, first, stride, registers:vararg
    .set    .Loffset, \first
    .irp register, \registers
    wide_access \op, \register, \ptr, .Loffset
    .set    .Loffset, .Loffset + \stride
    .endr
.endm

// out = a c + b d, for twiddles c and d and the joint constant k.
// Clobbers lo and hi; hi may be a or c.
.macro two_products out, lo, hi, a, b, c, d, k
    modq_product \lo, \hi, \a, \c, \k, \k
    modq_add_product \lo, \hi, \b, \d
    modq_finish \out, \lo, \hi, \k, \k
.endm
