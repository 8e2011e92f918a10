// Both transforms, from Cooley-Tukey butterflies on whole words, two layers to a pass. The inverse
// is a cyclic transform and a twist: word n is multiplied by zeta^-n / 128.
// Whatever is multiplied here must be at least 221.
#include "kernel.inc"
#include "tuned/noise.inc"
    ntt_tables

    ptr .req r0;  table .req r1;  q  .req r2;  t  .req r3
    w   .req r4;  x1    .req r5;  x2 .req r6;  x3 .req r7
    inner_end .req r12;  outer_end .req lr

// x = w x in both lanes, as low + 2^16 high with both in [-1665, 1664]. Clobbers t.
.macro product x
    uxth    t, \x
    lsrs    \x, #16
    .irp lane, t, \x
    muls    \lane, w, \lane
    asrs    \lane, #12
    muls    \lane, q, \lane
    asrs    \lane, #20
    .endr
    lsls    \x, #16
    adds    \x, t
.endm

.macro sum_and_difference sum, difference, a, b
    adds    \sum, \a, \b
    subs    \difference, \a, \b
.endm

// Load or store a word up to 252 bytes on. An offset reaches 124, so ptr runs ahead by .Lahead.
.macro access op, x, at
    advance ptr, ((\at) / 128 * 128 - .Lahead)
    .set    .Lahead, (\at) / 128 * 128
    \op     \x, [ptr, #(\at) - .Lahead]
.endm

// Two layers on the words 0 to 3, at ptr + 0, a1, a2, a3, which are left in t, w, x1 and x2.
// The first layer pairs 0 with 2, and 1 with 3. Adds two products to the range of word 0.
.macro radix4 a1, a2, a3
    .set    .Lahead, 0
    ldr     w, [table]
    access  ldr, x2, \a2
    access  ldr, x3, \a3
    product x2
    product x3
    access  ldr, t, \a1
    sum_and_difference x1, x3, t, x3
    ldr     w, [table, #4]
    product x1
    ldr     w, [table, #8]
    product x3
    access  ldr, t, 0
    sum_and_difference w, x2, t, x2
    sum_and_difference t, w, w, x1
    sum_and_difference x1, x2, x2, x3
.endm

// A pass over `sets` sets of twiddles, `leap` bytes apart. Each serves `turns` butterflies, `step`
// bytes apart. ptr ends where it began.
.macro pass a1, a2, a3, sets, leap, turns, step
    set_end outer_end, table, (12 * \sets), t
.Lset\@:
    set_end inner_end, ptr, (\turns * \step), t
.Lturn\@:
    radix4  \a1, \a2, \a3
    access  str, t, 0
    .if \a1 < \a2
    access  str, w, \a1
    access  str, x1, \a2
    .else
    access  str, x1, \a2
    access  str, w, \a1
    .endif
    access  str, x2, \a3
    advance ptr, (\step - .Lahead)
    cmp     ptr, inner_end
    bne     .Lturn\@
    advance ptr, (\leap - \turns * \step)
    adds    table, #12
    cmp     table, outer_end
    bne     .Lset\@
    advance ptr, (-\sets * \leap)
.endm

// ---- Forward ------------------------------------------------------------------------------------

// Layers 4 to 7 of the 32 words at r0, which are quarter r1. Moves r0 past them, and clobbers r1 to
// r7 and r12.
local_function finish_quarter
    push    {lr}
    movs    t, #4 * 30
    muls    table, t, table
    ldr     t, =last_twiddles
    adds    table, t
    load_q  q
    pass    16, 32, 48, 2, 64, 4, 4
    set_end inner_end, ptr, 128, t
1:  radix4  4, 8, 12
    stm     ptr!, {t, w, x1, x2}
    adds    table, #12
    cmp     ptr, inner_end
    bne     1b
    pop     {pc}
endfunction finish_quarter

// in: 5q <= x < 6q      out: 4990 <= x <= 31628
// regs: r0 to r7, r12, lr; 24 bytes of stack
function poly_ntt
    push    {r4-r7, lr}
    load_q  q
    ldr     table, =first_twiddles
    ldm     table!, {w}
    set_end inner_end, ptr, 256, x3
1:  ldr     x2, [x3]
    product x2
    ldr     t, [ptr]
    sum_and_difference x1, x2, t, x2
    stm     ptr!, {x1}
    stm     x3!, {x2}
    cmp     ptr, inner_end
    bne     1b
    advance ptr, -256
    pass    64, 128, 192, 2, 256, 16, 4
    .irp i, 0, 1, 2, 3
    movs    r1, #\i
    bl      finish_quarter
    .endr
    pop     {r4-r7, pc}
endfunction poly_ntt

// ---- Inverse ------------------------------------------------------------------------------------

    sum_bias .req r12;  difference_bias .req lr;  bias .req lr

// in: x <= 19633      out: 1664 <= x <= 4993      before the twist: 3326 <= x <= 62913
// regs: r0 to r7, r12, lr; 20 bytes of stack
function poly_inverse_ntt
    push    {r4-r7, lr}
    load_q  q

    // Layers 1 and 2. The first only adds and subtracts, and raises each result to mid-range.
    load_high sum_bias, BOTH_LANES(4 * Q), t
    load_high difference_bias, BOTH_LANES(10 * Q), t
    movs    table, ptr
    advance table, POLY_SIZE
1:  ldr     x3, [ptr, #8]
    ldr     t, [ptr, #12]
    sum_and_difference x2, x3, x3, t
    add     x2, sum_bias
    add     x3, difference_bias
    ldr     w, =ONE
    product x2
    ldr     w, =FOURTH_ROOT
    product x3
    ldr     w, [ptr]
    ldr     t, [ptr, #4]
    sum_and_difference x1, w, w, t
    add     x1, sum_bias
    add     w, difference_bias
    sum_and_difference t, x2, x1, x2
    sum_and_difference x1, x3, w, x3
    stm     ptr!, {t, x1, x2, x3}
    cmp     ptr, table
    bne     1b
    advance ptr, -POLY_SIZE

    ldr     table, =inverse_twiddles
    pass    32, 16, 48, 4, 4, 8, 64
    pass    128, 64, 192, 16, 4, 2, 256

    // Layer 7 and the twist, on the words at ptr and x3.
    load_high bias, BOTH_LANES(Q), t
    set_end inner_end, ptr, 256, x3
2:  ldm     table!, {w}
    ldr     x2, [x3]
    product x2
    ldr     t, [ptr]
    sum_and_difference x1, x2, t, x2
    ldm     table!, {w}
    product x1
    add     x1, bias
    stm     ptr!, {x1}
    ldm     table!, {w}
    product x2
    add     x2, bias
    stm     x3!, {x2}
    cmp     ptr, inner_end
    bne     2b
    pop     {r4-r7, pc}
endfunction poly_inverse_ntt
    unreq   ptr, table, q, w, x1, x2, x3

// ---- Noise --------------------------------------------------------------------------------------

// Its first three layers need no reduction. Read the 128 words as 8 rows x0 to x7 of 16. The two
// rows of a quarter are then (x0 + z^2 x2 + z^4 x4 + z^6 x6) +- (z x1 + z^3 x3 + z^5 x5 + z^7 x7),
// for one z of order 16, whose centred powers sum to under 6000 in size.

    word .req r0;  factor .req r1;  mask .req r2
    sum0 .req r4;  sum1   .req r5;  sum2 .req r6;  sum3 .req r7
    source .req r12;  factors .req lr;  out .req r8;  end .req r9

.macro load_factor index
    mov     factor, factors
    ldr     factor, [factor, #4 * \index]
.endm

// Add a row, times its power of z, to four columns' sums. Row 0 starts them, from a constant that
// adds NOISE_BIAS and cancels the bias of the even rows' coefficients.
.macro add_row row
    mov     word, source
    ldr     word, [word, #NOISE_ROW * \row]
    load_factor \row
    .irp i, 1, 2, 3
    lsrs    t, word, #SHIFT(\i)
    add_field sum\i, t, \row
    .endr
    add_field sum0, word, \row
.endm

.macro add_field sum, field, row
    ands    \field, mask
    .if \row
    muls    \field, factor, \field
    adds    \sum, \field
    .else
    adds    \sum, \field, factor
    .endif
.endm

// sum = the even rows less the odd, from their total and the even rows.
.macro to_difference sum, even
    adds    \even, \even
    subs    \sum, \even, \sum
.endm

// after three layers: |x - 9q| <= 17961      out: 5340 <= x <= 54582
// regs: r0 to r9, r12, lr; 52 bytes of stack
function quarter_ntt_noise
    push    {r4-r7, lr}
    mov     r4, r8
    mov     r5, r9
    push    {r0, r2, r4, r5}
    mov     out, r0
    set_end end, r0, 64, t
    mov     source, r1
    movs    t, #4 * 9
    muls    r2, t, r2
    ldr     t, =noise_factors
    adds    t, r2
    mov     factors, t
1:  ldr     mask, =FIELDS
    .irp row, 0, 2, 4, 6
    add_row \row
    .endr
    push    {sum0, sum1, sum2, sum3}
    load_factor 8                       // cancels the bias of the odd rows
    .irp sum, sum0, sum1, sum2, sum3
    adds    \sum, factor
    .endr
    .irp row, 1, 3, 5, 7
    add_row \row
    .endr
    mov     t, out
    stm     t!, {sum0, sum1, sum2, sum3}
    mov     out, t
    pop     {r0, r1, r2}
    to_difference sum0, r0
    to_difference sum1, r1
    to_difference sum2, r2
    pop     {r0}
    to_difference sum3, r0
    adds    t, #48
    stm     t!, {sum0, sum1, sum2, sum3}
    movs    t, #4
    add     source, t
    cmp     out, end
    repeat_unless eq, 1b
    pop     {r0, r1, r4, r5}
    mov     r8, r4
    mov     r9, r5
    bl      finish_quarter
    pop     {r4-r7, pc}
endfunction quarter_ntt_noise

// out: 5340 <= x <= 54582
// 68 bytes of stack
function poly_ntt_noise
    push    {r4-r6, lr}
    movs    r4, r1
    movs    r5, #0
1:  movs    r1, r4
    movs    r2, r5
    bl      quarter_ntt_noise           // which leaves r0 at the next quarter
    adds    r5, #1
    cmp     r5, #4
    bne     1b
    pop     {r4-r6, pc}
endfunction poly_ntt_noise
