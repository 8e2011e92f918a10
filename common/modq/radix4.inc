// Cooley-Tukey passes over words whose two lanes share their twiddles, for any odd q <= 13107.
// Bounds are in products: one product is at most (q - 1)/2 in size.
//
// A radix-4 pass does two layers on groups of four words. Its five twiddles stay in registers for a
// whole block of groups, which makes it cheaper for each layer than a pass that merges more.
// regs: all 14, under the names below, and s10 to s15
#ifndef RADIX4_INC
#define RADIX4_INC
#include "loop.inc"
#include "modq.inc"

    ptr .req r0;  table .req r1;  q   .req r2;  half .req r3             // see modq_constants
    wc  .req r4;  wb0   .req r5;  wd0 .req r6;  wb1  .req r7;  wd1 .req r8
    xa  .req r9;  xb    .req r10; xc  .req r11; xd   .req r12; xe  .req lr

// out = wx x + wy y, which is one product in size. Clobbers hi, which may be x.
.macro sum_of_products out, hi, x, wx, y, wy
    modq_product \out, \hi, \x, \wx, q, half
    modq_add_product \out, \hi, \y, \wy
    modq_finish \out, \out, \hi, q, half
.endm

// Load the words at `at`, `near` and `far` beyond it, and beyond it by both.
.macro load_four a, b, c, d, at, near, far
    ldr.w   \a, [ptr, #\at]
    ldr.w   \b, [ptr, #\at + \near]
    ldr.w   \c, [ptr, #\at + \far]
    ldr.w   \d, [ptr, #\at + \far + \near]
.endm

// Store x + y at `at`, and x - y `distance` further on. Clobbers x and t.
.macro store_butterfly x, y, t, at, distance
    plain_butterfly \x, \y, \t
    str.w   \x, [ptr, #\at]
    str.w   \t, [ptr, #\at + \distance]
.endm

// ---- Two layers ---------------------------------------------------------------------------------

// radix4_pass, at the end of this part, leaves its arguments in .L symbols for the macros before
// it.

// The words a, c, b, d lie at `at` plus 0, .Lfirst, .Lsecond and both. They become
//     a, b = (a + wc c) +- (wb0 b + wd0 d)        c, d = (a - wc c) +- (wb1 b + wd1 d)
// so only a is not multiplied, and the results exceed its bound by two products. If the register
// `scale` is given, a is multiplied too, by s12. Then any input gives at most three products.
//
// c and d stay in xa and xe, owed (see `settle`) until the next group's loads or radix4_settle.
.macro radix4_group at, scale
    ldr.w   xb, [ptr, #\at + .Lsecond]
    ldr.w   xd, [ptr, #\at + .Lfirst + .Lsecond]
    .if .Lowed >= 0
    str.w   xa, [ptr, #.Lowed]
    .endif
    sum_of_products xa, xc, xb, wb0, xd, wd0
    modq_product xc, xb, xb, wb1, q, half
    modq_add_product xc, xb, xd, wd1
    modq_finish xb, xc, xb, q, half
    ldr.w   xc, [ptr, #\at + .Lfirst]
    ldr.w   xd, [ptr, #\at]
    .if .Lowed >= 0
    str.w   xe, [ptr, #.Lowed + .Lsecond]
    .endif
    .ifc \scale, wb0
    vmov    wb0, s12
    .endif
    .ifnb \scale
    modq_multiply xd, \scale, q, half, xe
    .endif
    ct_butterfly xd, xc, wc, q, half, xe
    store_butterfly xd, xa, xe, \at, .Lsecond
    ssub16  xe, xc, xb
    sadd16  xa, xc, xb
    .set    .Lowed, \at + .Lfirst
.endm

.macro radix4_settle
    str.w   xa, [ptr, #.Lowed]
    str.w   xe, [ptr, #.Lowed + .Lsecond]
    .set    .Lowed, -1
.endm

// A block of one group takes its scale into a spent twiddle's register. A longer one keeps it in
// `table`, whose address then waits in s14.
.macro radix4_twiddles
    .if .Lscale_in_table
    vmov    table, s14
    .endif
    ldm.w   table!, {wc, wb0, wd0, wb1, wd1}
    .if .Lscale_in_table
    vmov    s14, table
    vmov    table, s12
    .endif
.endm

.macro radix4_groups at
    .set    .Lgroup, 0
    .rept .Lgroups
    .set    .Lat, \at + .Lgroup * .Lgroup_step
    .if !.Lscaled
    radix4_group .Lat
    .elseif .Lgroup % .Lscaled
    radix4_group .Lat
    .elseif .Lscale_in_table
    radix4_group .Lat, table
    .else
    radix4_group .Lat, wb0
    .endif
    .set    .Lgroup, .Lgroup + 1
    .endr
.endm

.macro radix4_round
    radix4_groups 0
    radix4_settle
.endm

.macro radix4_long_block rounds, step
    radix4_twiddles
    sweep   \rounds, ptr, \step, xb, s13, radix4_round
    advance ptr, (-\rounds*\step)
.endm

.macro radix4_short_blocks step
    .set    .Lblock, 0
    .rept .Lshare
    radix4_twiddles
    radix4_groups .Lblock
    .set    .Lblock, .Lblock + \step
    .endr
    radix4_settle
.endm

// A pass whose layers pair words that are `first` and `second` bytes apart. It has `blocks` blocks,
// each with the next row of `table` (from mupq.gen.radix4). A block is `rounds` turns of a loop
// over `groups` groups. Each count is followed by its step, in bytes. Leaves ptr as it was, and
// `table` after the last row.
//
// With scaled=k, a is multiplied by s12 in every k-th group from the first. The next pass takes its
// a from one group in four, and only that one needs to be small.
.macro radix4_pass first, second, blocks, step, groups, group_step, rounds=1, round_step=0, scaled=0
    .set    .Lfirst, \first
    .set    .Lsecond, \second
    .set    .Lgroups, \groups
    .set    .Lgroup_step, \group_step
    .set    .Lscaled, \scaled
    .set    .Lscale_in_table, \scaled && \groups * \rounds > 1
    .set    .Lshare, (3 + \groups) / \groups    // short blocks share a turn, up to four groups
    .if .Lscale_in_table
    vmov    s14, table
    .endif
    .if \rounds > 1
    sweep   \blocks, ptr, \step, xb, s15, radix4_long_block \rounds, \round_step
    .else
    sweep   (\blocks/.Lshare), ptr, (.Lshare*\step), xb, s15, radix4_short_blocks \step
    .endif
    .if .Lscale_in_table
    vmov    table, s14
    .endif
    advance ptr, (-\blocks*\step)
.endm

// ---- The first three layers of a cyclic transform -----------------------------------------------

// Their twiddles are 1, w^2, w and w^3, for an eighth root of unity w.
.macro cyclic8_constants w, modulus
    load_constant wb0, MODQ_PLANTARD(1,\modulus)
    vmov    s10, wb0
    load_constant wb0, MODQ_PLANTARD(\w*\w,\modulus)
    vmov    s11, wb0
    load_constant wb0, MODQ_PLANTARD(\w,\modulus)
    load_constant wd0, MODQ_PLANTARD(\w*\w*\w,\modulus)
.endm

    y0 .req table;  y1 .req wc;  y2 .req wb1;  y3 .req wd1

// Layers 1, 2 and 3 pair words that are l1, l2 and l3 bytes apart. The last word stays in xe, owed.
// in: |x| <= B      out: |x| <= the larger of 4B plus one product and 2B plus two
.macro cyclic8_group at, l1, l2, l3
    load_four y0, y1, y2, y3, (\at+\l3), \l1, \l2
    settle  xe, ptr
    plain_butterfly y0, y1, xa
    plain_butterfly y2, y3, xb
    plain_butterfly y0, y2, y1
    vmov    y2, s10
    modq_multiply y0, y2, q, half, y3   // or eight inputs would add up
    vmov    y2, s11
    modq_multiply y1, y2, q, half, y3
    sum_of_products y2, y3, xa, wb0, xb, wd0
    sum_of_products y3, xa, xa, wd0, xb, wb0

    load_four xa, xb, xc, xd, \at, \l1, \l2
    plain_butterfly xa, xb, xe
    plain_butterfly xc, xd, xb
    plain_butterfly xa, xc, xd
    store_butterfly xa, y0, xc, \at, \l3
    store_butterfly xd, y1, xc, (\at+\l2), \l3
    vmov    y0, s11
    ct_butterfly xe, xb, y0, q, half, y1
    store_butterfly xe, y2, xc, (\at+\l1), \l3
    sadd16  xe, xb, y3
    str.w   xe, [ptr, #\at + \l1 + \l2]
    ssub16  xe, xb, y3
    .set    .Lowed, \at + \l1 + \l2 + \l3
.endm

.macro cyclic8_round l1, l2, l3, step
    cyclic8_group 0, \l1, \l2, \l3
    cyclic8_group \step, \l1, \l2, \l3
    settle  xe, ptr
.endm

// An even count of groups, `step` bytes apart. Leaves ptr as it was, and clobbers `table`.
.macro cyclic8_pass l1, l2, l3, groups, step
    sweep   (\groups/2), ptr, (2*\step), xb, s15, cyclic8_round \l1, \l2, \l3, \step
    advance ptr, (-\groups*\step)
.endm
#endif
