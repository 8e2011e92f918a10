// Products in the transform domain. A word is a0 + a1 X modulo X^2 - root, so
//     a b = (a0 b0 + root a1 b1) + (a0 b1 + a1 b0) X.
// The three sums `low`, `high` (of a1 b1) and `cross` stay in 32 bits over all terms.
#include "kernel.inc"
#include "tables.inc"
    multiply_tables

    pa   .req r0;  pb   .req r1;  table .req r2;  recip .req r12; k  .req lr
    low .req r3;  high .req r4; root  .req r5
    x0  .req r6;  y0  .req r7;  x1 .req r8;  y1 .req r9;  x2 .req r10; y2 .req r11

// k = -q in the top half, for the reductions, and 2^15 in the low half. `high` starts from it.
.macro load_constants
    load_constant recip, MODQ_RECIPROCAL(Q)
    load_constant k, (0x8000 - (Q << 16))
.endm

.macro add_term cross, x, y
    smlabb  low, \x, \y, low
    smlatt  high, \x, \y, high
    smladx  \cross, \x, \y, \cross
.endm

// low = the finished word. Once the 2^15 that `high` started from is flipped away, its halves are
// signed digits in base 2^16, and `root` holds root and 2^16 root: one SMLAD multiplies them in.
// The two halves of modq_reduce_word on `cross` fill the waits of a core with late results.
// Clobbers y0.
.macro finish cross
    eor     high, high, #0x8000
    smmulr  y0, \cross, recip
    smlad   low, high, root, low
    smlabt  \cross, y0, k, \cross
    modq_reduce_word low, recip, k, high
    pkhbt   low, low, \cross, lsl #16
.endm

// Roots come in opposite pairs. The low half is never 0, so negating it always borrows.
.macro next_root word
    .if \word % 2
    rsb     root, root, #0x10000
    .else
    ldr     root, [table], #4
    .endif
.endm

// ---- The inner product of two vectors -----------------------------------------------------------

.macro load_term x, y, word, term
    ldr.w   \x, [pa, #4 * \word + \term * POLY_SIZE]
    ldr.w   \y, [pb, #4 * \word + \term * POLY_SIZE]
.endm

// The word before is stored behind the loads, which hides their extra cycle.
.macro dot_word word
    next_root \word
    load_term x0, y0, \word, 0
    load_term x1, y1, \word, 1
    .if KYBER_K > 2
    load_term x2, y2, \word, 2
    .endif
    .if \word
    str.w   low, [pa, #4 * \word - 4]
    .endif
    smulbb  low, x0, y0
    smlatt  high, x0, y0, k
    smuadx  x0, x0, y0
    add_term x0, x1, y1
    .if KYBER_K > 2
    add_term x0, x2, y2
    .endif
    .if KYBER_K > 3
    load_term x1, y1, \word, 3
    add_term x0, x1, y1
    .endif
    finish  x0
.endm

.macro dot_words
    .irp word, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    dot_word \word
    .endr
    str.w   low, [pa, #60]
    add.w   pa, pa, #64
    add.w   pb, pb, #64
.endm

// regs: all 14, s15; 36 bytes of stack
hot_function poly_dot
    enter   r4-r11
    load_constants
    load_address table, roots
    set_end s15, pa, POLY_SIZE, high
    repeat_until pa, s15, high, 4, dot_words
    leave   r4-r11
endfunction poly_dot

// ---- One more term for a quarter of a sum -------------------------------------------------------

    sum .req x1;  end .req y1;  cross .req x2

.macro add_word word
    next_root \word
    ldrsh.w high, [sum, #4 * \word]
    ldrsh.w cross, [sum, #4 * \word + 2]
    load_term x0, y0, \word, 0
    .if \word
    str.w   low, [sum, #4 * \word - 4]
    .endif
    smlabb  low, x0, y0, high
    smlatt  high, x0, y0, k
    smladx  cross, x0, y0, cross
    finish  cross
.endm

.macro add_words
    .irp word, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    add_word \word
    .endr
    str     low, [sum, #60]
    .irp pointer, sum, pa, pb
    add.w   \pointer, \pointer, #64
    .endr
.endm

// regs: 13 of 14; 32 bytes of stack
hot_function quarter_multiply_add
    push    {r4-r10, lr}
    add     sum, r0, r3, lsl #7
    mov     pa, r1
    mov     pb, r2
    load_address table, roots
    add     table, table, r3, lsl #6
    load_constants
    add     end, pa, #POLY_SIZE / 4
    repeat_until pa, end, , 2, add_words
    pop     {r4-r10, pc}
endfunction quarter_multiply_add

// ---- Reduction ----------------------------------------------------------------------------------

.macro reduce_words
    strided ldr, pa, 0, 4, r3, r4, r5, r6
    .irp x, r3, r4, r5, r6
    modq_multiply \x, recip, k, k, r2
    .endr
    strided str, pa, 4, 4, r4, r5, r6
    str     r3, [pa], #16
.endm

// regs: 9 of 14; 16 bytes of stack
function poly_reduce
    push    {r4-r6, lr}
    load_constant recip, MODQ_RECIPROCAL(Q)
    modq_constants k, k, Q
    add     r1, pa, #POLY_SIZE
    repeat_until pa, r1, , 8, reduce_words
    pop     {r4-r6, pc}
endfunction poly_reduce
