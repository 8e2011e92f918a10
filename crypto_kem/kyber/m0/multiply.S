// Products in the transform domain. A word is a0 + a1 X modulo X^2 - root, so
//     a b = (a0 b0 + a1 (root b1)) + (a0 b1 + a1 b0) X.
#include "kernel.inc"
    multiply_tables

    q   .req r0;  pa    .req r1;  pb .req r2;  t  .req r3
    low .req r4;  cross .req r5;  b0 .req r6;  b1 .req r7
    table .req r8;  sum .req r9;  ratio .req r12;  end .req lr

// Barrett, with b0 = 2^27 / q rounded down and b1 = sum. Each of the three roundings down leaves
// more: under 2^13, 8113 and q.      in: x < 448,000,000      out: x <= 19633
.macro reduce_into at, x
    ldrh    t, [b1, #\at]
    adds    \x, t
    lsrs    t, \x, #13
    muls    t, b0, t
    lsrs    t, #14
    muls    t, q, t
    subs    \x, t
    strh    \x, [b1, #\at]
.endm

.macro add_word word
    mov     low, table
    ldr     low, [low, #4 * \word]
    ldrh    b1, [pb, #4 * \word + 2]
    muls    low, b1, low
    to_residue low, q
    ldrh    cross, [pa, #4 * \word + 2]
    muls    low, cross, low
    ldrh    b0, [pb, #4 * \word]
    muls    cross, b0, cross
    ldrh    t, [pa, #4 * \word]
    muls    b0, t, b0
    muls    b1, t, b1
    adds    low, b0
    adds    cross, b1
    mov     b0, ratio
    mov     b1, sum
    reduce_into (4 * \word), low
    reduce_into (4 * \word + 2), cross
.endm

// in: a, b <= 54582, one of them below 2^12; any sum      out: x <= 19633
// regs: r0 to r9, r12, lr; 28 bytes of stack
function quarter_multiply_add
    push    {r4-r7, lr}
    mov     r4, r8
    mov     r5, r9
    push    {r4, r5}
    lsls    r3, #7
    adds    r0, r3
    mov     sum, r0
    ldr     r4, =roots
    adds    r4, r3
    mov     table, r4
    load_q  q
    load_high ratio, ((1 << 27) / Q), t
    set_end end, pa, (POLY_SIZE / 4), t
1:  .irp word, 0, 1, 2, 3, 4, 5, 6, 7
    add_word \word
    .endr
    movs    t, #32
    .irp pointer, sum, pa, pb, table
    add     \pointer, t
    .endr
    cmp     pa, end
    repeat_unless eq, 1b
    pop     {r4, r5}
    mov     r8, r4
    mov     r9, r5
    pop     {r4-r7, pc}
endfunction quarter_multiply_add
