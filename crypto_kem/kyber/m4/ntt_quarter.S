// One quarter of the transform of noise: the two rows of one z of thumb2/ntt_noise.S.
#include "kernel.inc"
#include "tuned/noise.inc"
#include "tables.inc"
    quarter_tables

    ptr    .req r0;  t    .req lr
    sum0   .req r4;  sum1 .req r5;  sum2   .req r6;  sum3 .req r7
    source .req r1;  mask .req r2;  factor .req r3;  word .req r12
    odd0   .req r8;  odd1 .req r9;  odd2   .req r10; odd3 .req r11

// Add a row, times the FP register `power`, to four columns' sums; or to `start`, if given.
// The coefficients keep their bias, which the two starting values cancel.
.macro add_row sum, fields, power, start
    vmov    factor, \power
    .irp i, 0, 1, 2, 3
    and.w   t, mask, \fields, lsr #SHIFT(\i)
    .ifb \start
    mla     \sum\i, t, factor, \sum\i
    .else
    mla     \sum\i, t, factor, \start
    .endif
    .endr
.endm

// in: s0, s1 = where the even and odd sums start; s2 to s8 = z to z^7
// Both sums carry 2^15 in the low lane, which their lane-wise sum and difference lose.
.macro quarter_columns
    strided ldr, source, 0, (2 * NOISE_ROW), odd0, odd1, odd2, odd3
    ldr.w   word, [source, #NOISE_ROW]
    vmov    factor, s0
    .irp i, 0, 1, 2, 3
    and.w   t, mask, odd0, lsr #SHIFT(\i)
    add.w   sum\i, factor, t
    .endr
    add_row sum, odd1, s3
    add_row sum, odd2, s5
    add_row sum, odd3, s7
    vmov    odd3, s1
    add_row odd, word, s2, odd3
    ldr.w   word, [source, #3 * NOISE_ROW]
    add_row odd, word, s4
    ldr.w   word, [source, #5 * NOISE_ROW]
    add_row odd, word, s6
    ldr.w   word, [source, #7 * NOISE_ROW]
    add_row odd, word, s8
    .irp i, 0, 1, 2, 3
    plain_butterfly sum\i, odd\i, t
    strided str, ptr, (4 * \i), 64, sum\i, t
    .endr
    add.w   source, source, #4
    add.w   ptr, ptr, #16
.endm

// regs: all 14, s0 to s9, s15; 36 bytes of stack
hot_function quarter_ntt_noise
    push    {r4-r11, lr}
#if KYBER_ETA1 == 2
    load_address t, quarter_constants_eta2
#else
    load_address t, quarter_constants_eta3
#endif
    add     r3, r2, r2, lsl #3
    add     r3, t, r3, lsl #2
    lsls    r2, r2, #1
    vmov    s9, r2
    vldm    r3, {s0-s8}
    mov     mask, #FIELDS
    set_end s15, ptr, 64, t
    repeat_until ptr, s15, t, 4, quarter_columns
    sub     ptr, ptr, #64
    set_end s15, ptr, (POLY_SIZE / 4), t
    vmov    r1, s9
    b       ntt_finish
endfunction quarter_ntt_noise
