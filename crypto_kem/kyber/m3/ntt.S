// Both transforms, from Cooley-Tukey butterflies on whole words, two layers to a pass. The inverse
// is a cyclic transform and a twist: word n is multiplied by zeta^-n / 128.
// Whatever is multiplied here must be at least 3724.
#include "kernel.inc"
    ntt_tables

    ptr .req r0;  table .req r1;  end .req r2;  q  .req r3
    x0  .req r4;  x1    .req r5;  x2  .req r6;  x3 .req r7;  t .req lr
    wa  .req r8;  wb    .req r9;  wc  .req r10; wd .req r11; w .req r12

// lo, x = the two lanes of x.
.macro split lo, x
    uxth.w  \lo, \x
    lsr.w   \x, \x, #16
.endm

// hi = the residues of the two fractions, as lo + 2^16 hi with both in [-1665, 1664].
.macro finish lo, hi
    asr.w   \lo, \lo, #16
    asr.w   \hi, \hi, #16
    mul     \lo, \lo, q
    mul     \hi, \hi, q
    bfc     \hi, #0, #16
    add     \hi, \hi, \lo, asr #16
.endm

// x = w x in both lanes. Clobbers t.
.macro product x
    split   t, \x
    mul     t, t, w
    mul     \x, \x, w
    finish  t, \x
.endm

// out = a c + b d, as a fraction. out may be a.
.macro two_products out, a, b, c, d
    mul     \out, \a, \c
    mla     \out, \b, \d, \out
.endm

.macro sum_and_difference sum, difference, a, b
    add.w   \sum, \a, \b
    sub.w   \difference, \a, \b
.endm

// The word at ptr = x, and ptr moves on.
.macro store_and_step x, step
    .if \step < 256
    str     \x, [ptr], #\step
    .else
    str.w   \x, [ptr]
    add.w   ptr, ptr, #\step
    .endif
.endm

// Two layers on the words 0 to 3, at ptr + 0, a1, a2, a3. The first pairs 0 with 2 and 1 with 3.
// The second would multiply both results of the latter, so each of its products is taken as one
// sum of two instead, which saves a reduction. Adds two products to the range of word 0.
.macro radix4 a1, a2, a3, step
    ldr.w   x1, [ptr, #\a1]
    ldr.w   x3, [ptr, #\a3]
    split   x0, x1
    split   x2, x3
    two_products t, x0, x2, wa, wb
    two_products x0, x0, x2, wc, wd
    two_products x2, x1, x3, wc, wd
    two_products x1, x1, x3, wa, wb
    finish  t, x1
    finish  x0, x2
    ldr.w   x3, [ptr, #\a2]
    ldr.w   x0, [ptr]
    product x3
    sum_and_difference t, x3, x0, x3
    sum_and_difference x0, x1, t, x1
    str.w   x1, [ptr, #\a1]
    sum_and_difference t, x3, x3, x2
    str.w   t, [ptr, #\a2]
    str.w   x3, [ptr, #\a3]
    store_and_step x0, \step
.endm

// `turns` butterflies, `step` bytes apart, that share their twiddles. ptr moves on by `leap`.
.macro twiddle_set a1, a2, a3, turns, step, leap
    ldm     table!, {wa, wb, wc, wd, w}
    .if \turns == 1
    radix4  \a1, \a2, \a3, \leap
    .else
    add.w   end, ptr, #\turns * \step
    repeat_until ptr, end, , 2, radix4 \a1, \a2, \a3, \step
    .if \leap > \turns * \step
    add.w   ptr, ptr, #\leap - \turns * \step
    .else
    sub.w   ptr, ptr, #\turns * \step - \leap
    .endif
    .endif
.endm

// A pass over the polynomial at ptr, which ends where it began. The forward one has a set of
// twiddles for each block, and the inverse for each column. `stride` is in bytes.
.macro forward_pass stride
    set_end s15, ptr, POLY_SIZE, t
    repeat_until ptr, s15, t, 1, twiddle_set \stride, (2 * \stride), (3 * \stride), (\stride / 4), 4, (4 * \stride)
    sub.w   ptr, ptr, #POLY_SIZE
.endm

.macro inverse_pass stride
    set_end s15, ptr, \stride, t
    repeat_until ptr, s15, t, 1, twiddle_set (2 * \stride), \stride, (3 * \stride), (128 / \stride), (4 * \stride), 4
    sub.w   ptr, ptr, #\stride
.endm

// ---- Forward ------------------------------------------------------------------------------------

.macro first_layer
    strided ldr, ptr, 0, 256, x0, x1
    strided ldr, ptr, 4, 256, x2, x3
    product x1
    product x3
    sum_and_difference t, x1, x0, x1
    sum_and_difference x0, x3, x2, x3
    strided str, ptr, 256, 4, x1, x3
    str.w   x0, [ptr, #4]
    store_and_step t, 8
.endm

// in: 5q <= x < 6q      out: 4990 <= x <= 31628
// regs: all 14, s15; 36 bytes of stack
function poly_ntt
    enter   r4-r11
    movw    q, #Q
    load_address table, first_twiddles
    ldr     w, [table], #4
    add     end, ptr, #256
    repeat_until ptr, end, , 2, first_layer
    sub     ptr, ptr, #256
    forward_pass 64
    b       ntt_finish
endfunction poly_ntt

// Layers 4 to 7 of the polynomial at r0, reached by a branch after `enter r4-r11`.
// For noise:      in: |x - 9q| <= 17961      out: 5340 <= x <= 54582
function ntt_finish
    movw    q, #Q
    load_address table, last_twiddles
    forward_pass 16
    forward_pass 4
    leave   r4-r11
endfunction ntt_finish

// ---- Inverse ------------------------------------------------------------------------------------

// Layers 1 and 2, where three twiddles in four are 1. wa = 6q in both lanes.
// in: 1664 <= x <= 4993      out: 13316 <= x <= 39946
.macro first_layers
    strided ldr, ptr, 0, 4, x0, x1, x2, x3
    add.w   x0, x0, wa
    sum_and_difference wb, x1, x0, x1
    sum_and_difference wc, x3, x2, x3
    add.w   x3, x3, wa
    product x3
    sum_and_difference x0, x2, wb, wc
    sum_and_difference t, x3, x1, x3
    strided str, ptr, 4, 4, t, x2, x3
    store_and_step x0, 16
.endm

// One coefficient of the result, raised by q.
.macro output at, a, b, c, d
    two_products t, \a, \b, \c, \d
    asr.w   t, t, #16
    mul     t, t, q
    add     t, q, t, asr #16
    strh.w  t, [ptr, #\at]
.endm

// Layer 7 and the twist, on the words at ptr and ptr + 256.
.macro last_layer
    ldm     table!, {wa, wb, wc, wd}
    load_coefficients ptr, 0, x0, x1
    load_coefficients ptr, 128, x2, x3
    output  0, x0, x2, wa, wb
    output  2, x1, x3, wa, wb
    output  256, x0, x2, wc, wd
    output  258, x1, x3, wc, wd
    add.w   ptr, ptr, #4
.endm

// Takes off the scale factor of poly_dot.
// in: 1664 <= x <= 4993      out: the same      before the last layer: 6656 <= x <= 46606
// regs: all 14, s15; 36 bytes of stack
function poly_inverse_ntt
    enter   r4-r11
    movw    q, #Q
    load_constant wa, BOTH_LANES(6 * Q)
    load_address table, inverse_twiddles
    ldr     w, [table], #4
    add     end, ptr, #POLY_SIZE
    repeat_until ptr, end, , 4, first_layers
    sub     ptr, ptr, #POLY_SIZE
    inverse_pass 16
    inverse_pass 64
    add     end, ptr, #256
    repeat_until ptr, end, , 4, last_layer
    leave   r4-r11
endfunction poly_inverse_ntt
