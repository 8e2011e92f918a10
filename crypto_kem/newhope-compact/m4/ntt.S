// The forward transform of noise. A word holds one column of two rows, which share every twiddle.
#include "newhope_m4.inc"
#include "noise.inc"
#include "radix4.inc"
#include "forward_tables.inc"

// ---- Three layers with no reduction -------------------------------------------------------------
//
// Read a plane as eight stretches x0 to x7 of 16 words. Three layers replace stretches 2p and
// 2p + 1 by the value of x0 + x1 z + ... + x7 z^7 at z = Zp_1 and at its negative. The centred
// powers sum to at most 6262 in size, so noise gives at most 12,524, and one MLA serves both lanes.
// For that a word must be low + 2^16 high as an integer, where a negative low lane borrows. Adding
// 4q to the low lane repays that, and both lanes still fit.

    lane .req table

.macro spread_columns e, o, first
    count_bits \e, \o, xb
    .irp column, 0, 1, 2, 3, 4, 5, 6, 7
    noise_column xe, \column, \e, \o, q
    sub     xe, xe, #0x00020002
    str.w   xe, [ptr, #4 * (\first + \column)]
    .endr
.endm

// One stretch, from its two lanes.
.macro spread_lanes
    ldr.w   wc, [lane]
    ldr.w   wb0, [lane, #4]
    ldr.w   xc, [lane, #64]
    ldr.w   xd, [lane, #68]
    pkhbt   xa, wc, xc, lsl #16
    pkhbt   half, wb0, xd, lsl #16
    pkhtb   xc, xc, wc, asr #16
    pkhtb   xd, xd, wb0, asr #16
    add.w   lane, lane, #8
    spread_columns xa, half, 0
    spread_columns xc, xd, 8
.endm

    power0 .req table;  power1 .req q;  power2 .req half;  power3 .req wc
    sum0 .req wb0;  sum1 .req wd0;  sum2 .req wb1;  sum3 .req wd1

.macro signed_term out, from, x, size, c
    .if \c > 0
    mla     \out, \x, \size, \from
    .else
    mls     \out, \x, \size, \from
    .endif
.endm

// out = from + c x. Four sizes of c are kept in registers; any other passes through xe.
.macro term out, from, x, c
    .set    .Lsize, \c
    .if \c < 0
    .set    .Lsize, -\c
    .endif
    .irp i, 0, 1, 2, 3
    .if .Lsize == RESIDENT\i
    signed_term \out, \from, \x, power\i, \c
    .set    .Lsize, 0
    .endif
    .endr
    .if .Lsize
    movw    xe, #.Lsize
    signed_term \out, \from, \x, xe, \c
    .endif
.endm

// The even powers' sums for p and for the next root, whose square is the negative of this one's.
.macro even_terms p, next
    term    sum\next, xa, xc, Z\p\()_4
    term    sum\p, sum\next, xb, Z\p\()_2
    term    sum\p, sum\p, xd, Z\p\()_6
    rsb     sum\next, sum\p, sum\next, lsl #1
.endm

// Leaves stretch 2p + 1 in its sum's register. Only z^3 may need xe, so it comes first.
.macro odd_terms p, at
    term    xe, sum\p, xb, Z\p\()_3
    term    xe, xe, xa, Z\p\()_1
    term    xe, xe, xc, Z\p\()_5
    term    xe, xe, xd, Z\p\()_7
    str.w   xe, [ptr, #\at + 128 * \p]
    rsb     sum\p, xe, sum\p, lsl #1
.endm

// The last word stays in sum3, for the next column to store.
.macro three_layers at
    load_four xa, xb, xc, xd, \at, 128, 256
    settle  sum3, ptr
    movw    xe, #4 * Q
    add.w   xa, xa, xe
    even_terms 0, 1
    even_terms 2, 3
    load_four xa, xb, xc, xd, (\at+64), 128, 256
    .irp p, 0, 1, 2
    odd_terms \p, \at
    str.w   sum\p, [ptr, #\at + 128 * \p + 64]
    .endr
    odd_terms 3, \at
    .set    .Lowed, \at + 448
.endm

// regs: all 14, s15; 36 bytes of stack
saving_function ntt_start, r4-r11
    mov     q, #NIBBLES
    sweep   8, ptr, 64, xb, s15, spread_lanes
    advance ptr, -512
    .irp i, 0, 1, 2, 3
    movw    power\i, #RESIDENT\i
    .endr
    sweep   4, ptr, 16, xb, s15, owing_steps 4, 4, three_layers, sum3, ptr
restore_and_end

// ---- The other four layers ----------------------------------------------------------------------

// Each pass's comment is the bound after it. The short products of n = 512 allow a larger result,
// for which it is enough to reduce the groups that feed the last pass's a.
// regs: all 14, s12 to s15; 36 bytes of stack
saving_function ntt_finish, r4-r11
    modq_constants q, half, Q
    point_at table, forward_twiddles
    load_constant xa, RECIPROCAL
    vmov    s12, xa
#if N == 512
    radix4_pass 32, 16, 8, 64, 4, 4, NEWHOPE_BATCH, 512, scaled=4       // the input and 2 products
    radix4_pass 8, 4, 32, 16, NEWHOPE_BATCH, 512                        // 5 products
#else
    radix4_pass 32, 16, 8, 64, 4, 4, NEWHOPE_BATCH, 512                 // the input and 2 products
    radix4_pass 8, 4, 32, 16, NEWHOPE_BATCH, 512, scaled=1              // 3 products
#endif
restore_and_end
