// The inner product in the transform domain. A word is a0 + a1 X modulo X^2 - root, so
//     a b = (a0 b0 + root a1 b1) + (a0 b1 + a1 b0) X.
// The three sums `low`, `high` (of a1 b1) and `cross` stay in 32 bits over all terms. A sum that
// large takes a Plantard word with next to no excess. That is 1 / q modulo 2^32, which stands for
// the constant -2^-32: the scale factor of the result.
#include "kernel.inc"
    multiply_tables

    pa  .req r0;  pb   .req r1;  table .req r2;  end .req r3
    x0  .req r4;  x1   .req r5;  y0    .req r6;  y1  .req r7
    low .req r8;  high .req r9;  cross .req r10; q   .req r11;  inverse .req r12;  two .req lr

// The top half of x = -2^-32 x, in [-1665, 1664].      in: -2^27 < x < 2^31
.macro reduce x
    mul     \x, \x, inverse
    add     \x, two, \x, asr #16
    mul     \x, \x, q
.endm

.macro load_term word, term
    load_coefficients pa, (2 * \word + \term * KYBER_N), x0, x1
    load_coefficients pb, (2 * \word + \term * KYBER_N), y0, y1
.endm

// Roots come in opposite pairs, so `add_root` is MLA or MLS. The table undoes one scale factor.
// The last half of the word before is stored behind the loads, which hides their extra cycle.
.macro dot_word word, add_root
    load_term \word, 0
    .if \word
    strh.w  cross, [pa, #4 * \word - 2]
    .endif
    mul     low, x0, y0
    mul     high, x1, y1
    mul     cross, x0, y1
    mla     cross, x1, y0, cross
    .irp term, 1, 2, 3
    .if \term < KYBER_K
    load_term \word, \term
    mla     low, x0, y0, low
    mla     high, x1, y1, high
    mla     cross, x0, y1, cross
    mla     cross, x1, y0, cross
    .endif
    .endr
    ldrsh.w x0, [table, #\word / 2 * 2]
    reduce  high
    asr.w   high, high, #16
    \add_root low, high, x0, low
    reduce  low
    add     low, q, low, asr #16
    strh.w  low, [pa, #4 * \word]
    reduce  cross
    add     cross, q, cross, asr #16
.endm

.macro dot_words
    dot_word 0, mla
    dot_word 1, mls
    dot_word 2, mla
    dot_word 3, mls
    strh.w  cross, [pa, #14]
    add.w   pa, pa, #16
    add.w   pb, pb, #16
    add.w   table, table, #4
.endm

// in: a b <= 4095 * 54582      out: 1664 <= x <= 4993, scaled by -2^-32
// regs: all 14; 36 bytes of stack
function poly_dot
    push    {r4-r11, lr}
    movw    q, #Q
    load_constant inverse, Q_INVERSE
    mov     two, #2
    load_address table, roots
    add     end, pa, #POLY_SIZE
    repeat_until pa, end, , 4, dot_words
    pop     {r4-r11, pc}
endfunction poly_dot
