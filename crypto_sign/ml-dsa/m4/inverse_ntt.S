// The inverse transform, in four passes of two layers. Two products share each reduction, so a
// group of four takes 17 instructions where four butterflies would take 20.
#include "kernel.inc"
#include "passes.inc"
#include "tables.inc"

    ptr .req r0;  x0 .req r1;  x1 .req r2;  x2 .req r3;  x3 .req r4;  t .req r11
    w0  .req r5;  w1 .req r6;  w2 .req r7;  w3 .req r8;  w4 .req r9
    q   .req r12; q_inverse .req r10; table .req lr;  scale .req lr

    .equ    PENDING_ROW, 3

.macro twiddles
    ldm     table!, {w0, w1, w2, w3, w4}
.endm

.macro sum_and_difference x, y
    add.w   \x, \x, \y
    sub     \y, \x, \y, lsl #1
.endm

// With inputs of size B, the sum in row 0 has size 4B, and the other rows q/2 + 2Bq / 2^32.
// `finish_sum` may reduce that sum.
.macro group at, stride, finish_sum
    sum_and_difference x0, x1
    sum_and_difference x2, x3
    sum_and_difference x0, x2
    \finish_sum
    str.w   x0, [ptr, #\at]
    smull   t, x2, x2, w0
    reduce  t, x2, x0
    str.w   x2, [ptr, #\at + 2 * \stride]
    smull   t, x2, x1, w1
    smlal   t, x2, x3, w2
    reduce  t, x2, x0
    str.w   x2, [ptr, #\at + \stride]
    smull   x2, t, x1, w3
    smlal   x2, t, x3, w4
    reduce  x2, t, x0
.endm

// in: |x0| <= 128q      out: |x0| <= 1.13q
.macro shrink
    asr.w   t, x0, #23
    mls     x0, t, q, x0
.endm

.macro shrinking_group at, stride
    group   \at, \stride, shrink
.endm

// No register is left for the reduction, so it takes that of the factor, which is loaded again.
.macro rescale
    smull   t, x0, x0, scale
    reduce  t, x0, scale
.endm

.macro load_scale
    ldr.w   scale, [sp, #SLOT_TABLE]
.endm

.macro last_group at, stride
    group   \at, \stride, rescale
.endm

// void poly_inverse_ntt(poly *a)
// Sums reach 32q in the first pass, and 128q in the second, which shrinks those 16. The rest are
// then below 2.2q, so the third pass reaches 8.6q and the fourth 35q.
// regs: all 14, no FPU; 44 bytes of stack
hot_function poly_inverse_ntt
    enter   inverse_twiddles
    load_word q_inverse, MINUS_Q_INVERSE
    narrow_pass 4, group, group
    narrow_pass 16, shrinking_group, group
    wide_pass 64, group

    twiddles
    ldr.w   scale, [table]
    add     t, ptr, #POLY_SIZE / 4
    strd    t, scale, [sp, #SLOT_END]
1:  load_scale
    groups_to_end 32, 8, 4, 256, last_group, last_group, load_scale
    bne.w   1b
    leave
endfunction poly_inverse_ntt

    inverse_tables
