// Products without carries, and the permutation of bits, for mod2.c.
#include "function.inc"
#include "params.h"

// multiply_words: r1:r0 = r0 * r1. Keeps only r9 and sp.
// Each operand is cut into four, with a bit in every nibble. A product of two parts has sums of at
// most 8 in its nibbles, so their low bits are right, and a second product may be added to those.

a_0 .req r2; a_1 .req r3; a_2 .req r4; a_3 .req r5
b_0 .req r6; b_1 .req r7; b_2 .req r8; b_3 .req r12
low .req r10; high .req r11

// The bits of the result at `mask`: the low bits of a_0 w + a_1 x + a_2 y + a_3 z.
.macro gather mask, w, x, y, z, to_low, to_high
    umull   \to_low, \to_high, a_0, \w
    keep    \mask, \to_low, \to_high
    umlal   \to_low, \to_high, a_1, \x
    keep    \mask, \to_low, \to_high
    umlal   \to_low, \to_high, a_2, \y
    keep    \mask, \to_low, \to_high
    umlal   \to_low, \to_high, a_3, \z
    keep    \mask, \to_low, \to_high
    .ifnc \to_low, r0
    orrs    r0, \to_low
    orrs    r1, \to_high
    .endif
.endm

.macro keep mask, x, y
    and     \x, #\mask
    and     \y, #\mask
.endm

local_function multiply_words
    .irp i, 0, 1, 2, 3
    and     a_\i, r0, #0x11111111 << \i
    and     b_\i, r1, #0x11111111 << \i
    .endr
    gather  0x11111111, b_0, b_3, b_2, b_1, r0, r1
    gather  0x22222222, b_1, b_0, b_3, b_2, low, high
    gather  0x44444444, b_2, b_1, b_0, b_3, low, high
    gather  0x88888888, b_3, b_2, b_1, b_0, low, high
    bx      lr
endfunction multiply_words

// Push the product of words i of the two operands, or of the sums of their words i and j.
// The operands are in s0 to s2 and s3 to s5.
.macro push_product a_i, b_i, a_j, b_j
    vmov    r0, \a_i
    vmov    r1, \b_i
    .ifnb \a_j
    vmov    r2, \a_j
    vmov    r3, \b_j
    eors    r0, r2
    eors    r1, r3
    .endif
    bl      multiply_words
    push.w  {r0, r1}
.endm

// void mod2_product_2(uint32_t out[4], const uint32_t a[2], const uint32_t b[2])
saving_function mod2_product_2, r4-r11
    mov.w   r9, r0
    vldm    r1, {s0, s1}
    vldm    r2, {s3, s4}
    push_product s0, s3, s1, s4
    push_product s1, s4
    push_product s0, s3
    pop     {r0-r5}                     // p0, p1, p01
    eors    r1, r2
    eor     r2, r1, r3
    eors    r2, r5
    eors    r1, r0
    eors    r1, r4
    stm     r9, {r0-r3}
restore_and_end

// void mod2_product_3(uint32_t out[6], const uint32_t a[3], const uint32_t b[3])
// With y = x^32 it is (p0 + p1 y + p2 y^2)(1 + y + y^2) + p01 y + p02 y^2 + p12 y^3.
saving_function mod2_product_3, r4-r11
    mov.w   r9, r0
    vldm    r1, {s0-s2}
    vldm    r2, {s3-s5}
    push_product s1, s4, s2, s5
    push_product s0, s3, s2, s5
    push_product s0, s3, s1, s4
    push_product s2, s5
    push_product s1, s4
    push_product s0, s3
    pop     {r0-r8, r10-r12}            // p0, p1, p2, p01, p02, p12
    eors    r2, r1
    eors    r3, r4                      // the first factor is r0, r2, r3, r5
    eor     r1, r0, r2
    eor     r4, r3, r5
    eors    r3, r1
    eors    r2, r4
    eors    r1, r6
    eor     r4, r12
    eor     r7, r8
    eor     r10, r11
    eors    r7, r3
    eor     r3, r2, r10
    mov     r2, r7
    stm     r9, {r0-r5}
restore_and_end

// void mod2_gather(uint32_t *out, const uint32_t *a, size_t step, size_t words)
// Bit i of out is bit -i step mod n of a, for 0 <= step < n. The indices are public.
a .req r1; step .req r2; n .req r12; word .req r8

.macro retreat to, from
    subs    \to, \from, step
    it      mi
    addmi   \to, n
.endm

function mod2_gather
    push    {r4-r8}
    movw    n, #NTRU_N
    movs    r4, #0
1:  .irp k, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30
    lsrs    r6, r4, #5
    retreat r5, r4
    lsrs    r7, r5, #5
    ldr     r6, [a, r6, lsl #2]
    ldr     r7, [a, r7, lsl #2]
    rors    r6, r4
    rors    r7, r5
    bfi     word, r6, #\k, #1
    bfi     word, r7, #\k + 1, #1
    retreat r4, r5
    .endr
    str     word, [r0], #4
    subs    r3, #1
    bne     1b
    pop     {r4-r8}
    bx      lr
endfunction mod2_gather
