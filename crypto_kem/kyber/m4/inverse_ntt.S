// The inverse transform, as a cyclic Cooley-Tukey transform followed by a twist: word n is
// multiplied by zeta^-n / 128. Nearly half the butterflies of the first four layers then have the
// twiddle 1, and the twist, which is merged with layer 7, leaves every output reduced.
#include "kernel.inc"
#include "tables.inc"
    inverse_tables

    ptr .req r0;  w  .req r2;  u  .req r3;  k  .req r12; t  .req lr
    x0  .req r4;  x1 .req r5;  x2 .req r6;  x3 .req r7
    x4  .req r8;  x5 .req r9;  x6 .req r10; x7 .req r11
    root4 .req r1 // first pass: the fourth root of unity
    table .req r1 // second pass

    // Twiddle j of layer 4 is zeta^(-16 j), in s<8 + j>. Numbers 4 and 6 stay in core registers.

.macro butterfly a, b, twiddle, scratch=t
    ct_butterfly \a, \b, \twiddle, k, k, \scratch
.endm

// Layers 1 to 3 on the 8 words at ptr + at, left in x0 to x7. A plain butterfly moves its second
// word to the free register, so the words are loaded where those moves bring them home.
// in:  |x| <= q; u, root4, w = twiddles 2, 4, 6 of layer 4
// out: |x0|, |x4| <= 8q; the rest <= 4q + 1833
.macro three_layers at
    strided ldr, ptr, \at, 4, x0, x3, x6, x5, t, x7, x4, x2
    plain_butterfly x0, x3, x1
    plain_butterfly x6, x5, x3
    plain_butterfly t, x7, x5
    plain_butterfly x4, x2, x7

    plain_butterfly x0, x6, x2
    plain_butterfly t, x4, x6
    butterfly x1, x3, root4, x4
    butterfly x5, x7, root4, x4

    plain_butterfly x0, t, x4
    butterfly x1, x5, u
    butterfly x2, x6, root4
    butterfly x3, x7, w
.endm

// Layer 4 on word j, which is parked in s<j>, and word j + 8. The twiddle may come from a slot.
.macro fourth_layer j, twiddle, slot
    .ifnb \slot
    recall  \twiddle, \slot
    .endif
    recall  u, s\j
    butterfly u, x\j, \twiddle
    strided str, ptr, (4 * \j), 32, u, x\j
.endm

// Layers 1 to 4 on the 16 words at ptr, which moves on. Word 8 is multiplied by its twiddle of 1,
// since 16q would not fit.                 out: |x| <= 8q + 1833
.macro first_layers
    recall  u, s10
    three_layers 0
    .irp j, 0, 1, 2, 3, 4, 5, 6, 7
    park    s\j, x\j
    .endr
    three_layers 32
    fourth_layer 6, w
    fourth_layer 4, root4
    fourth_layer 0, x4, s8
    fourth_layer 1, x4, s9
    fourth_layer 2, x4, s10
    fourth_layer 3, x4, s11
    fourth_layer 5, x4, s13
    fourth_layer 7, x4, s15
    add.w   ptr, ptr, #64
.endm

// Layer 7 and the twist: one row of the result, from two rows and two twiddles.
.macro output out, a, b, c, d
    two_products \out, \out, \c, \a, \b, \c, \d, k
.endm

.macro store x, row
    str.w   \x, [ptr, #64 * \row]
.endm

// Layers 5 to 7 on one column: the words 16 apart from ptr. Advances ptr and table.
//
// Layer 6 would multiply what layer 5 makes of rows 2 and 3, and of rows 6 and 7. Each of those
// results is taken as one sum of two products instead, which saves a reduction. The registers are
// chosen so that the plain butterflies leave row i in x<i>.
// Before the twist, |x| <= 8q + 3 * 1833 < 2^15.
.macro last_layers
    strided ldr, table, 0, 4, x0, x1, x4, x5, w
    strided ldr, ptr, (64 * 2), 64, x6, x7
    strided ldr, ptr, (64 * 6), 64, x3, x2
    two_products t, t, u, x3, x2, x4, x5, k    // for rows 5 and 7
    two_products x2, u, x3, x3, x2, x0, x1, k  // for rows 4 and 6
    two_products x3, x3, u, x6, x7, x0, x1, k  // for rows 0 and 2
    two_products x7, u, x6, x6, x7, x4, x5, k  // for rows 1 and 3

    strided ldr, ptr, 0, 64, x0, x1
    strided ldr, ptr, (64 * 4), 64, x4, x5
    butterfly x0, x1, w, u
    butterfly x4, x5, w, u
    plain_butterfly x4, x2, x6
    plain_butterfly x0, x3, x2
    plain_butterfly x1, x7, x3
    plain_butterfly x5, t, x7

    // Twiddles come in ever longer runs, as rows free their registers.
    strided ldr, table, 20, 4, u, w
    output  t, x1, x5, u, w
    strided ldr, table, 28, 4, u, w
    store   t, 1
    output  t, x1, x5, u, w
    strided ldr, table, 36, 4, u, w, x1, x5
    store   t, 5
    output  t, x2, x6, u, w
    store   t, 2
    output  t, x2, x6, x1, x5
    strided ldr, table, 52, 4, u, w, x1, x5, x2, x6
    store   t, 6
    output  t, x3, x7, u, w
    store   t, 3
    output  t, x3, x7, x1, x5
    strided ldr, table, 76, 4, u, w
    store   t, 7
    output  t, x0, x4, x2, x6
    store   t, 4
    output  t, x0, x4, u, w
    str     t, [ptr], #4
    add.w   table, table, #4 * 21
.endm

// regs: all 14, s0 to s15; 36 bytes of stack
hot_function poly_inverse_ntt
    enter   r4-r11
    modq_constants k, k, Q
    load_address t, cyclic_twiddles
    park_eight s8, s15, t
    recall  root4, s12
    recall  w, s14
    set_end s12, ptr, POLY_SIZE, t
    repeat_until ptr, s12, t, 4, first_layers
    sub     ptr, ptr, #POLY_SIZE
    load_address table, twisting_twiddles
    set_end s12, ptr, 64, t
    repeat_until ptr, s12, t, 8, last_layers
    leave   r4-r11
endfunction poly_inverse_ntt
