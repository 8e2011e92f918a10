// The forward transform, in four passes of two layers.
#include "kernel.inc"
#include "passes.inc"
#include "tables.inc"

    ptr .req r0;  x0 .req r1;  x1 .req r2;  x2 .req r3;  x3 .req r4;  t .req r11
    w1  .req r5;  g1 .req r6;  w2 .req r7;  g2 .req r8;  w3 .req r9;  g3 .req r10
    q   .req r12; table .req lr

    .equ    PENDING_ROW, 2

.macro twiddles
    ldm     table!, {w1, g1, w2, g2, w3, g3}
.endm

// y = x - z y, by Barrett's product: w = -z, and g is the nearest integer to 2^32 w / q.
// The product's size is at most (1/2 + |y| / 2^33) q. Clobbers t.
.macro difference x, y, w, g
    smmulr  t, \y, \g
    mla     \y, \y, \w, \x
    mls     \y, t, q, \y
.endm

.macro butterfly x, y, w, g
    difference \x, \y, \w, \g
    rsb     \x, \y, \x, lsl #1
.endm

.macro group at, stride
    butterfly x0, x2, w1, g1
    butterfly x1, x3, w1, g1
    butterfly x0, x1, w2, g2
    str.w   x0, [ptr, #\at]
    str.w   x1, [ptr, #\at + \stride]
    difference x2, x3, w3, g3
    str.w   x3, [ptr, #\at + 3 * \stride]
    rsb     t, x3, x2, lsl #1
.endm

// void poly_ntt(poly *a)
// Each layer adds less than 0.504q.
// regs: all 14, no FPU; 44 bytes of stack
hot_function poly_ntt
    enter   ntt_twiddles
    wide_pass 256, group
    wide_pass 64, group
    narrow_pass 16, group, group
    narrow_pass 4, group, group
    leave
endfunction poly_ntt

    ntt_tables
