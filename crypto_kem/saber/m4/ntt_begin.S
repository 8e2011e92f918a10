// Unpacking, joined with layers 1 and 2.
//
// With r = 72, the four outputs are x0 +- r^2 x2 + (+-r x1 +- r^3 x3 or +-r^3 x1 +- r x3), from
// coefficients 64 apart. None is reduced: 4096 (1 + r + r^2 + r^3) fits a word.
// time: constant. regs: all 14, and s0. Input may have any alignment.
#include "kernel.inc"

    out .req r0;  in .req r1;   owed .req lr
    w0 .req r2;   w1 .req r3;   w2 .req r4;   w3 .req r5     // the open word of each quarter
    x0 .req r6;   x1 .req r7;   x2 .req r8;   x3 .req r9
    root .req r10;  root2 .req r11;  root3 .req r12

.macro fetch word, quarter
    .irp k, 0, 1, 2, 3
    ldr.w   w\k, [in, #4 * \word + \k * \quarter]
    .endr
    settle  owed, out
.endm

// x0 to x3 = the signed field at that bit of that word, in each quarter of the input.
.macro extract word, bit, width, quarter
    .if \bit == 0
    fetch   \word, \quarter
    .endif
    .if \bit + \width <= 32
    settle  owed, out
    .irp k, 0, 1, 2, 3
    sbfx    x\k, w\k, #\bit, #\width
    .endr
    .else
    .irp k, 0, 1, 2, 3
    lsr.w   x\k, w\k, #\bit
    .endr
    fetch   (\word + 1), \quarter
    .irp k, 0, 1, 2, 3
    orr     x\k, x\k, w\k, lsl #32 - \bit
    sbfx    x\k, x\k, #0, #\width
    .endr
    .endif
.endm

#ifdef SABER_QUARTERS
// One of the four outputs. The three roots have its signs, and root and root3 its order.
.macro first_layers at
    mla     x0, x1, root, x0
    mla     x0, x2, root2, x0
    mla     owed, x3, root3, x0
    .set    .Lowed, \at
.endm

.macro load_roots
    point_at owed, quarter_roots
    add.w   r2, r2, r2, lsl #1
    add.w   owed, owed, r2, lsl #2
    ldm     owed, {root, root2, root3}
.endm

    quarter_roots_table
#else
.macro load_roots
    movw    root, #NTT_ROOT8
    movw    root2, #NTT_ROOT8 * NTT_ROOT8
    mul     root3, root, root2
.endm

.macro first_layers at
    mla     owed, x2, root2, x0
    mls     x0, x2, root2, x0
    mla     x2, x1, root, owed
    mla     x2, x3, root3, x2
    rsb     owed, x2, owed, lsl #1
    str.w   x2, [out, #\at]
    str.w   owed, [out, #\at + POLY_SIZE / 4]
    mla     x2, x1, root3, x0
    mla     x2, x3, root, x2
    str.w   x2, [out, #\at + POLY_SIZE / 2]
    rsb     owed, x2, x0, lsl #1
    .set    .Lowed, \at + 3 * POLY_SIZE / 4
.endm
#endif

// A round of the loop takes `span` fields from `words` words of each quarter. Fields follow each
// other without gaps, unless `per_word` says how many a word holds.
.macro begin name, width, span, words, per_word=0
saving_function \name, r4-r11
    load_roots
    mark_end s0, out, (POLY_SIZE / 4), owed
1:  .set    .Lfield, 0
    .rept   \span
    .if \per_word
    .set    .Lposition, 32 * (.Lfield / \per_word) + \width * (.Lfield % \per_word)
    .else
    .set    .Lposition, \width * .Lfield
    .endif
    extract (.Lposition / 32), (.Lposition % 32), \width, (4 * \words * 64 / \span)
    first_layers (4 * .Lfield)
    .set    .Lfield, .Lfield + 1
    .endr
    settle  owed, out
    add.w   in, in, #4 * \words
    add.w   out, out, #4 * \span
    loop_until out, s0, owed, 1b
restore_and_end
.endm

    begin   ntt_begin_q, SABER_EQ, 32, SABER_EQ
    begin   ntt_begin_p, SABER_EP, 16, (SABER_EP / 2)
#ifdef SABER_QUARTERS
    begin   ntt_begin_kept, (KEPT_BITS), 16, 2, 8
#else
    begin   ntt_begin_fields, (FIELD_BITS), FIELD_SPAN, (WORDS_PER_SPAN), FIELDS_PER_WORD
#endif
