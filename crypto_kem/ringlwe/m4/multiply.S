// Value-by-value arithmetic on transforms.
#include "function.inc"
#include "modq.inc"
#include "params.h"

#define Q RINGLWE_Q
#define POLY_SIZE (2 * RINGLWE_N)

    out .req r0;  left .req r1;  right .req r2;  addend .req r3
    x   .req r4;  y    .req r5;  z     .req r6;  low    .req r7;  t .req r8
    end .req r9;  recip .req r10;  minus_q .req r11;  both_q .req r12;  zero .req lr

// One word of out = addend + left right, or with `negate` addend - left right.
// Each sum is below 2^29 in size, and |Q recip - 2^32| < 4096, so Barrett's reduction leaves a
// small value. `freeze` then adds Q to the halves that are negative.
.macro multiply_word negate, freeze
    ldr     x, [left], #4
    ldr     y, [right], #4
    ldr     z, [addend], #4
    .if \negate
    ssub16  y, zero, y
    .endif
    sxth.w  low, z
    asr.w   z, z, #16
    smlabb  low, x, y, low
    smlatt  z, x, y, z
    modq_reduce_word low, recip, minus_q, t
    modq_reduce_word z, recip, minus_q, t
    pkhbt   z, low, z, lsl #16
    .if \freeze
    uadd16  t, z, both_q                // carries exactly where z is negative
    sel     z, t, z
    .endif
    str     z, [out], #4
.endm

// regs: all 14; 36 bytes of stack
.macro multiply_function name, negate, freeze
saving_function \name, r4-r11
    add     end, out, #POLY_SIZE
    load_constant recip, MODQ_RECIPROCAL(Q)
    load_constant minus_q, (-Q << 16)
    load_constant both_q, (Q << 16 | Q)
    mov.w   zero, #0
1:  .rept   4
    multiply_word \negate, \freeze
    .endr
    teq     out, end
    bne.w   1b
restore_and_end
.endm

    multiply_function poly_multiply_add, 0, 1
    multiply_function poly_multiply_subtract, 1, 1
    multiply_function poly_multiply_add_small, 0, 0

saving_function poly_freeze, r4-r10
    q .req r1;  turn .req r2;  rounding .req r3
    add     end, out, #POLY_SIZE
    load_constant recip, MODQ_RECIPROCAL(Q)
    movw    q, #Q
    load_constant turn, MODQ_FREEZE_TURN(Q)
    load_constant rounding, MODQ_FREEZE_ROUNDING(Q)
1:  ldm.w   out, {x, y, z, low}
    .irp word, x, y, z, low
    modq_freeze t, \word, \word, recip, q, turn, rounding
    pkhtb   \word, \word, t, asr #16
    .endr
    stm.w   out!, {x, y, z, low}
    teq     out, end
    bne.w   1b
restore_and_end
