// The forward transform: seven Cooley-Tukey layers on 128 words, in passes of three and four.
// Each layer adds at most one product, 1833, to the bound. Nothing else is ever reduced.
#include "kernel.inc"
#include "tables.inc"
    ntt_tables

    ptr .req r0;  table .req r1;  w  .req r2;  w2 .req r3;  k  .req r12; t  .req lr
    x0  .req r4;  x1    .req r5;  x2 .req r6;  x3 .req r7
    x4  .req r8;  x5    .req r9;  x6 .req r10; x7 .req r11

.macro butterfly a, b, twiddle
    ct_butterfly \a, \b, \twiddle, k, k, t
.endm

// Layers 1 to 3 on one column: the words 16 apart from ptr, which moves to the next column.
// in: twiddle 1 in w2, twiddle 2 in `table`, twiddles 3 to 7 in s3 to s7
.macro first_layers
    strided ldr, ptr, 0, 64, x0, x1, x2, x3, x4, x5, x6, x7
    butterfly x0, x4, w2
    butterfly x1, x5, w2
    butterfly x2, x6, w2
    butterfly x3, x7, w2
    butterfly x0, x2, table
    butterfly x1, x3, table
    recall  w, s3
    butterfly x4, x6, w
    butterfly x5, x7, w
    recall  w, s4
    butterfly x0, x1, w
    recall  w, s5
    butterfly x2, x3, w
    recall  w, s6
    butterfly x4, x5, w
    recall  w, s7
    butterfly x6, x7, w
    strided str, ptr, 64, 64, x1, x2, x3, x4, x5, x6, x7
    str     x0, [ptr], #4
.endm

.macro store x, word
    str.w   \x, [ptr, #4 * \word]
.endm

// Layer 5 would multiply both results of layer 4 on words a and b. Each product is taken as one
// sum of two instead, which saves a reduction: `lower` for words 0 to 7, and t for words 8 to 15.
.macro merged_products lower, a, b
    two_products \lower, \lower, t, \a, \b, x0, x1, k
    two_products t, t, \a, \a, \b, x2, x3, k
.endm

// Finish layer 5, then do layers 6 and 7, on the 8 words from `word`. Leaves x4, x6 and x7
// to be stored.
// in: the first four words in x0 to x3, and their products in x5, x6, x7, w2
.macro eight_words word, from
    plain_butterfly x0, x5, x4
    plain_butterfly x1, x6, x5
    plain_butterfly x2, x7, x6
    plain_butterfly x3, w2, x7
    strided ldr, table, \from, 4, w, w2
    butterfly x0, x2, w
    butterfly x1, x3, w
    modq_product t, x1, x1, w2, k, k
    modq_finish t, t, x1, k, k
    ssub16  x1, x0, t
    store   x1, (\word + 1)
    sadd16  t, x0, t
    strided ldr, table, (\from + 8), 4, x0, x1, w, w2
    store   t, \word
    butterfly x2, x3, x0
    store   x2, (\word + 2)
    store   x3, (\word + 3)
    butterfly x4, x6, x1
    butterfly x5, x7, x1
    butterfly x4, x5, w
    store   x5, (\word + 5)
    butterfly x6, x7, w2
.endm

// Layers 4 to 7 on the 16 words at ptr, with the 17 twiddles at table. Advances both.
// What words 8 to 15 need later waits in their own places. A store costs nothing straight after a
// load from RAM, so stores are held back for one where a register allows.
.macro last_layers
    strided ldr, table, 0, 4, x0, x1, x2, x3
    strided ldr, ptr, 16, 32, w, x4
    strided ldr, ptr, 20, 32, x7, w2
    merged_products x5, w, x4
    store   t, 12
    merged_products x6, x7, w2
    strided ldr, ptr, 24, 32, w, x4
    store   t, 13
    merged_products x7, w, x4
    strided ldr, ptr, 28, 32, w, x4
    store   t, 14
    merged_products w2, w, x4

    ldr.w   w, [table, #16]
    strided ldr, ptr, 0, 32, x0, x2
    strided ldr, ptr, 4, 32, x1, x3
    store   t, 15
    butterfly x0, x2, w
    store   x2, 8
    butterfly x1, x3, w
    strided ldr, ptr, 8, 32, x2, x4
    store   x3, 9
    butterfly x2, x4, w
    strided ldr, ptr, 12, 32, x3, t
    store   x4, 10
    ct_butterfly x3, t, w, k, k, x4
    store   t, 11

    eight_words 0, 20
    store   x6, 6
    store   x7, 7
    add.w   table, table, #68
    strided ldr, ptr, 32, 4, x0, x1, x2, x3, x5, x6, x7, w2
    store   x4, 4
    eight_words 8, -24
    store   x4, 12
    store   x6, 14
    store   x7, 15
    add.w   ptr, ptr, #64
.endm

// regs: all 14 (8 data, 3 twiddles, pointer, constant, scratch), s0 to s7, s15; 36 bytes of stack
hot_function poly_ntt
    enter   r4-r11
    modq_constants k, k, Q
    load_address table, first_twiddles
    park_eight s0, s7, table
    recall  w2, s1
    recall  table, s2
    set_end s15, ptr, 64, t
    repeat_until ptr, s15, t, 8, first_layers
    sub     ptr, ptr, #64
    set_end s15, ptr, POLY_SIZE, t
    movs    r1, #0
    b       ntt_finish
endfunction poly_ntt

// The second pass of every forward transform, reached by a branch after `enter r4-r11`.
// in: r0 = the first block of 16 words, r1 = its index, s15 = the end of an even number of blocks
hot_function ntt_finish
    load_address t, last_twiddles
    add     r1, r1, r1, lsl #4
    add     table, t, r1, lsl #2
    modq_constants k, k, Q
    repeat_until ptr, s15, t, 2, last_layers
    leave   r4-r11
endfunction ntt_finish
