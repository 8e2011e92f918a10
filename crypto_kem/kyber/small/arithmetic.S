// Transforms and products; poly.h has the ranges. Twiddles are made as they are needed, each from
// the one before, so it is the addresses that go in bit-reversed order.
#include "kernel.inc"

// regs: r0 to r2; no stack
function poly_reset
    ldr     r1, =BOTH_LANES(5 * Q)
    movs    r2, #KYBER_N / 2
1:  stm     r0!, {r1}
    subs    r2, #1
    bne     1b
    bx      lr
endfunction poly_reset

// ---- Transforms: seven layers of Cooley-Tukey butterflies on 128 words --------------------------

    ptr .req r0;  distance .req r1;  w .req r2;  q .req r3
    x   .req r4;  y        .req r5;  t .req r6;  left .req r7
    base .req r8;  table .req r9;  index .req r10;  turns .req r11;  inverse .req r12
    stride .req lr

// Each layer's first twiddle, and the ratio of the next to it, as powers of 17.
.macro layers first, ratio, rest:vararg
    .short  SCALED(\first), SCALED(\ratio)
    .ifnb \rest
    layers  \rest
    .endif
.endm

// The inverse is a cyclic transform. Its twiddles serve a column each, and the others a block.
function poly_untwisted_inverse
    adr     r3, 1f
    movs    distance, #4
    movs    r2, #8
    b       transform
    .balign 4
1:  layers  1, 1, 1, 1600, 1, 40, 1, 2481, 1, 1583, 1, 2508, 1, 2419
endfunction poly_untwisted_inverse

function poly_ntt
    adr     r3, 1f
    movw    distance, #POLY_SIZE / 2
    movs    r2, #4
    b       transform
    .balign 4
1:  layers  1729, 1, 2580, 1729, 2642, 2580, 1062, 2642, 296, 1062, 289, 296, 17, 289
endfunction poly_ntt

// in: r2 = the bytes between butterflies that share a twiddle, which is 4 only going forward;
//     r3 = the layers
// regs: all 14; 36 bytes of stack
local_function transform
    push    {r4-r11, lr}
    mov     base, r0
    mov     stride, r2
    mov     table, r3
    movw    q, #Q
    ldr     inverse, =Q_INVERSE
    mov     turns, #64
1:  mov     index, #0
    ldrh    w, [table], #4
2:  mul     w, w, inverse
    adds    w, #EXCESS
    rbit    ptr, index
    cmp     stride, #4
    ite     eq
    addeq   ptr, base, ptr, lsr #23
    addne   ptr, base, index, lsl #2
    mov     left, turns
3:  ldr     y, [ptr, distance]
    ldr     x, [ptr]
    uxth    t, y
    lsrs    y, #16
    .irp lane, t, y
    muls    \lane, w, \lane
    asrs    \lane, #16
    muls    \lane, q, \lane
    .endr
    bfc     y, #0, #16
    add     y, y, t, asr #16
    subs    t, x, y
    adds    x, y
    str     x, [ptr]
    str     t, [ptr, distance]
    add     ptr, stride
    subs    left, #1
    bne     3b
    ldrh    t, [table, #-2]
    add     index, #1
    multiply w, t, q
    mul     t, index, turns
    cmp     t, #64
    bne     2b
    cmp     stride, #4
    itee    eq
    lsreq   distance, #1
    lslne   distance, #1
    addne   stride, stride
    lsrs    turns, #1
    bne     1b
    pop     {r4-r11, pc}
endfunction transform
    unreq   distance, w, x, y, left, base, table, index, turns, inverse, stride

    c .req r1;  step .req r2;  x .req r4;  inverse .req r5;  left .req r7

// regs: r0 to r7; 20 bytes of stack
function poly_twist
    push    {r4-r7, lr}
    movw    q, #Q
    ldr     inverse, =Q_INVERSE
    movs    left, #KYBER_N / 2
1:  muls    c, inverse, c
    ldrh    x, [ptr]
    ldrh    t, [ptr, #2]
    multiply x, c, q
    multiply t, c, q
    adds    x, q
    adds    t, q
    strh    x, [ptr]
    strh    t, [ptr, #2]
    adds    ptr, #4
    multiply c, step, q
    subs    left, #1
    bne     1b
    pop     {r4-r7, pc}
endfunction poly_twist
    unreq   ptr, c, step, x, t, inverse, left

// ---- Products -----------------------------------------------------------------------------------

// A word is x0 + x1 X modulo X^2 - root, so x y = (x0 y0 + x1 (root y1)) + (x0 y1 + x1 y0) X.

    low .req r0;  cross .req r1;  t .req r2;  x0 .req r4;  y0 .req r5;  y1 .req r6;  root .req r7
    sum .req r8;  pa .req r9;  pb .req r10;  index .req r11;  inverse .req r12;  at .req lr

// regs: all 14; 36 bytes of stack
function poly_multiply_add
    push    {r4-r11, lr}
    mov     sum, r0
    mov     pa, r1
    mov     pb, r2
    movw    q, #Q
    ldr     inverse, =Q_INVERSE
    movw    root, #SCALED(17)
    mov     index, #0                   // in its top seven bits but two
1:  rbit    at, index
    mul     root, root, inverse
    ldr     y1, [pb, at]
    ldr     cross, [pa, at]
    uxth    y0, y1
    uxth    x0, cross
    lsrs    y1, #16
    lsrs    cross, #16
    movs    low, y1
    multiply low, root, q
    muls    low, cross, low
    muls    cross, y0, cross
    mla     low, x0, y0, low
    mla     cross, x0, y1, cross
    mov     t, inverse
    multiply low, t, q
    multiply cross, t, q
    ldr     t, [sum, at]
    adds    t, low
    add     t, t, cross, lsl #16
    str     t, [sum, at]
    movw    t, #SCALED(17 * 17)
    multiply root, t, q
    add     index, index, #1 << 23
    lsrs    t, index, #30
    beq     1b
    pop     {r4-r11, pc}
endfunction poly_multiply_add
