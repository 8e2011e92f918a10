// The negative-wrapped transform and its inverse, from natural order to natural order.
//
// A word holds an even and an odd coefficient, which share their twiddles in every layer but the
// last. Two passes work in place. The third does two more such layers, then the one between the
// halves of each word, and stores each value at its natural index: nothing is ever bit-reversed.
// The inverse is the same code with other twiddles, and a twist.
//
// Only the unmultiplied side of a butterfly carries its bound on, and 16 bits hold five products
// for Q = 12289 and eight for 7681. So pass 2 first reduces x0 and x1, and pass 3 x0 if Q = 12289.
#include "function.inc"
#include "loop.inc"
#include "modq.inc"
#include "ntt_tables.inc"
#include "params.h"

#define Q RINGLWE_Q
#define POLY_SIZE (2 * RINGLWE_N)
#define EIGHTH (POLY_SIZE / 8)
#define MIDDLE_LAYERS (2 + RINGLWE_N / 512)

    table .req r0;  ptr .req r1;  w  .req r2;  q  .req r3;  half .req r12; t .req lr
    x0    .req r4;  x1  .req r5;  x2 .req r6;  x3 .req r7
    x4    .req r8;  x5  .req r9;  x6 .req r10; x7 .req r11

// Butterflies with one twiddle, a register, on the pairs of registers listed.
.macro butterflies twiddle, a, b, rest:vararg
    ct_butterfly \a, \b, \twiddle, q, half, t
    .ifnb \rest
    butterflies \twiddle, \rest
    .endif
.endm

// The same with the twiddle in an FP register.
.macro parked_butterflies twiddle, pairs:vararg
    vmov    w, \twiddle
    butterflies w, \pairs
.endm

// Load or store (op) x0 to x7, `stride` bytes apart from ptr + at.
.macro column op, at, stride
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    \op\().w x\i, [ptr, #\at + \i * (\stride)]
    .endr
.endm

// Two or three layers on the column at ptr in polynomial `poly`, with their twiddles in s0 to s6.
.macro upper_layers poly, stride, layers, reduce
    column  ldr, (\poly*POLY_SIZE), \stride
    .if \reduce
    vmov    w, s7
    modq_multiply x0, w, q, half, t
    modq_multiply x1, w, q, half, t
    .endif
    parked_butterflies s0, x0, x4, x1, x5, x2, x6, x3, x7
    parked_butterflies s1, x0, x2, x1, x3
    parked_butterflies s2, x4, x6, x5, x7
    .if \layers == 3
    parked_butterflies s3, x0, x1
    parked_butterflies s4, x2, x3
    parked_butterflies s5, x4, x5
    parked_butterflies s6, x6, x7
    .endif
    column  str, (\poly*POLY_SIZE), \stride
.endm

// The last layer on one word: x's low half plus and minus twiddle times its high half, stored half
// a polynomial apart. Clobbers the twiddle.
.macro last_layer x, twiddle, at
    smulwt  t, \twiddle, \x
    smlabb  t, t, q, half
    add     \twiddle, \x, t, asr #16
    sub     \x, \x, t, asr #16
    strh.w  \twiddle, [out, #\at]
    strh.w  \x, [out, #\at + POLY_SIZE / 2]
.endm

// The last three layers on the four words at ptr in polynomial `poly`. `table` has their three
// twiddles, the step to the next four words, and the four twiddles of the last layer.
.macro lower_layers poly
    .set    .Lat, \poly * POLY_SIZE
    .irp i, 0, 1, 2, 3
    ldr.w   x\i, [ptr, #.Lat + 4 * \i]
    .endr
    .if Q == 12289
    vmov    x7, s7
    modq_multiply x0, x7, q, half, t
    .endif
    ldm     table, {x4-x6}
    butterflies x4, x0, x2, x1, x3
    butterflies x5, x0, x1
    butterflies x6, x2, x3
    .irp i, 4, 5, 6, 7
    ldr.w   x\i, [table, #4 * \i]
    .endr
    last_layer x0, x4, .Lat
    last_layer x1, x5, (.Lat + 2 * EIGHTH)
    last_layer x2, x6, (.Lat + EIGHTH)
    last_layer x3, x7, (.Lat + 3 * EIGHTH)
.endm

// A function (out, in, table) that transforms `count` adjacent polynomials in the same passes.
// regs: all 14, s0 to s10; 36 bytes of stack
.macro transform_function name, count
local_function \name
    push    {r4-r11, lr}
    vmov    s8, r0
    mov.w   table, r2
    modq_constants q, half, Q
    load_constant t, MODQ_RECIPROCAL(Q)
    vmov    s7, t

    vldm    table!, {s0-s6}
    vmov    s9, table
    add.w   table, ptr, #EIGHTH         // here, where the loop ends
1:  for_each \count, upper_layers, EIGHTH, 3, 0
    add.w   ptr, ptr, #4
    teq     ptr, table
    bne.w   1b

    sub.w   ptr, ptr, #EIGHTH
    vmov    table, s9
    add.w   t, ptr, #POLY_SIZE
    vmov    s9, t
2:  .if MIDDLE_LAYERS == 3
    vldm    table!, {s0-s6}
    .else
    vldm    table!, {s0-s2}
    .endif
    add.w   t, ptr, #EIGHTH / 8
    vmov    s10, t
3:  for_each \count, upper_layers, (EIGHTH / 8), MIDDLE_LAYERS, 1
    add.w   ptr, ptr, #4
    loop_until ptr, s10, t, 3b
    add.w   ptr, ptr, #EIGHTH - EIGHTH / 8
    loop_until ptr, s9, t, 2b

    out .req w
    sub.w   ptr, ptr, #POLY_SIZE
    vmov    out, s8
4:  for_each \count, lower_layers
    add.w   out, out, #2
    ldr.w   t, [table, #12]
    add.w   ptr, ptr, t
    add.w   table, table, #32
    teq     t, #0                       // the last step is 0
    bne.w   4b
    pop     {r4-r11, pc}
    unreq   out
endfunction \name
.endm

    transform_function transform, 1
    transform_function transform_three, 3

function poly_ntt
    ldr     r2, =forward_twiddles
    b       transform
endfunction poly_ntt

function poly_ntt3
    ldr     r2, =forward_twiddles
    b       transform_three
endfunction poly_ntt3

// x = its halves times the twiddles low and high, reduced.
.macro twist x, low, high
    smulwb  \low, \low, \x
    smulwt  \x, \high, \x
    modq_finish \x, \low, \x, q, half
.endm

function poly_inverse_ntt
    push    {r0, r4-r11, lr}
    ldr     r2, =inverse_twiddles
    bl      transform
    pop     {ptr}
    ldr     table, =twists
    modq_constants q, half, Q
    add     t, ptr, #POLY_SIZE
    .balign 4
1:  ldm.w   ptr, {x0-x3}
    ldm     table!, {x4-x7}
    twist   x0, x4, x5
    twist   x1, x6, x7
    ldm     table!, {x4-x7}
    twist   x2, x4, x5
    twist   x3, x6, x7
    stm.w   ptr!, {x0-x3}
    teq     ptr, t
    bne.w   1b
    pop     {r4-r11, pc}
endfunction poly_inverse_ntt
