// Transforms and products; poly.h has the ranges. A transform's twiddles are made as they are
// needed, each from the one before, so it is the addresses that go in bit-reversed order.
#include "kernel.inc"
#include "tables.inc"
    arithmetic_tables

// regs: r0 to r3; no stack
function poly_reset
    ldr     r1, =BOTH_LANES(5 * Q)
    movs    r2, r1
    movs    r3, #KYBER_N / 8
1:  stm     r0!, {r1, r2}
    stm     r0!, {r1, r2}
    subs    r3, #1
    bne     1b
    bx      lr
endfunction poly_reset

// ---- Transforms: seven layers of Cooley-Tukey butterflies on 128 words --------------------------

    ptr .req r0;  distance .req r1;  w .req r2;  q .req r3
    x   .req r4;  y        .req r5;  t .req r6;  left .req r7
    base .req r8;  table .req r9;  index .req r10;  turns .req r11;  inverse .req r12
    stride .req lr

// The inverse is a cyclic transform. Its twiddles serve a column each, and the others a block.
function poly_untwisted_inverse
    ldr     r3, =inverse_layers
    movs    distance, #4
    movs    r2, #8
    b       transform
endfunction poly_untwisted_inverse

function poly_ntt
    ldr     r3, =forward_layers
    movw    distance, #POLY_SIZE / 2
    movs    r2, #4
    b       transform
endfunction poly_ntt

// in: r2 = the bytes between butterflies that share a twiddle, which is 4 only going forward;
//     r3 = each layer's first twiddle, and the ratio of the next to it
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

    c .req r1;  step .req r2;  x .req r4;  inverse .req r5;  left .req r7;  one .req r12

// regs: r0 to r7, r12; 20 bytes of stack
function poly_twist
    push    {r4-r7, lr}
    movw    q, #Q
    ldr     inverse, =Q_INVERSE
    mov     one, #1
    movs    left, #KYBER_N / 2
1:  muls    c, inverse, c
    ldrh    x, [ptr]
    ldrh    t, [ptr, #2]
    .irp lane, x, t
    muls    \lane, c, \lane
    add     \lane, one, \lane, lsr #16
    muls    \lane, q, \lane
    add     \lane, q, \lane, lsr #16
    strh    \lane, [ptr], #2
    .endr
    multiply c, step, q
    subs    left, #1
    bne     1b
    pop     {r4-r7, pc}
endfunction poly_twist
    unreq   ptr, c, step, x, t, inverse, left, one

// ---- Products -----------------------------------------------------------------------------------

// A word is x0 + x1 X modulo X^2 - root, so x y = (x0 y0 + root x1 y1) + (x0 y1 + x1 y0) X.

    sum .req r0;  pa .req r1;  pb .req r2;  x0 .req r4;  x1 .req r5;  y0 .req r6;  y1 .req r7
    root .req r8;  table .req r9;  inverse .req r10;  two .req r11;  first .req r12;  end .req lr

// The top half of x = R x, in [0, q].      in: -2^27 < x < 2^31 + 2^27
.macro reduce x
    mul     \x, \x, inverse
    add     \x, two, \x, lsr #16
    muls    \x, q, \x
.endm

// Roots come in opposite pairs, so `add_root` is MLA or MLS.
.macro add_word at, add_root
    ldrh    x0, [pa, #\at]
    ldrh    x1, [pa, #\at + 2]
    ldrh    y0, [pb, #\at]
    ldrh    y1, [pb, #\at + 2]
    mul     first, x0, y1
    muls    x0, y0, x0
    mla     y0, x1, y0, first
    muls    x1, y1, x1
    reduce  x1
    lsrs    x1, #16
    \add_root x0, x1, root, x0
    reduce  x0
    reduce  y0
    ldr     x1, [sum, #\at]
    lsrs    y0, #16
    add     x1, x1, x0, lsr #16
    add     x1, x1, y0, lsl #16
    str     x1, [sum, #\at]
.endm

// regs: all 14; 36 bytes of stack
function poly_multiply_add
    push    {r4-r11, lr}
    movw    q, #Q
    ldr     inverse, =Q_INVERSE
    ldr     table, =roots
    mov     two, #2
    add     end, sum, #POLY_SIZE
1:  ldrsh   root, [table], #2
    add_word 0, mla
    add_word 4, mls
    adds    sum, #8
    adds    pa, #8
    adds    pb, #8
    cmp     sum, end
    bne     1b
    pop     {r4-r11, pc}
endfunction poly_multiply_add
