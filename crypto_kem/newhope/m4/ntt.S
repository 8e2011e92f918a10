// The forward transform, by decimation in time. The scheme reads noise in bit-reversed order, so
// this gives the order of the wire with no permutation.
//
// Entries p and p + n/2 have the same twiddle in every layer but the last, so they share a word.
// The words of even p fill the first half of the polynomial, and those of odd p the second. The
// last pass trades lanes between the halves, which leaves every entry in its natural place.
// An int16 holds five products of 6144.
#include "newhope_m4.inc"
#include "radix4.inc"
#include "forward_tables.inc"

#define HALF_SIZE N // bytes

// ---- From noise: one layer for n = 512, two for 1024 --------------------------------------------

    noise .req table

// x, y = x0 + i x1, x0 - i x1, where each lane of x has the bytes x0, x1. The fourth root i is in
// the top half of q, and is small enough for this to need no reduction: |x|, |y| <= 1480 * 16.
.macro first_layer x, y, t
    sxtb16  \y, \x, ror #8
    smulbt  \t, \y, q
    smultt  \y, \y, q
    pkhbt   \t, \t, \y, lsl #16
    sxtb16  \x, \x
    plain_butterfly \x, \t, \y
.endm

// Entries `at` to `at` + 3. The last word stays in xe.
.macro noise_group at
    ldr.w   xc, [noise, #\at]
    ldr.w   xd, [noise, #\at + 64]
    settle  xe, ptr
    pkhbt   xa, xc, xd, lsl #16
    pkhtb   xb, xd, xc, asr #16
    first_layer xa, xc, xd
#if N == 512
    str.w   xa, [ptr, #2 * \at]
    str.w   xc, [ptr, #HALF_SIZE + 2 * \at]
    first_layer xb, xe, xd
    str.w   xb, [ptr, #2 * \at + 4]
#else
    sxtb16  xd, xb, ror #8              // one more product: 29,824 at most
    sxtb16  xb, xb
    sum_of_products wc, xe, xb, wb0, xd, wd0
    store_butterfly xa, wc, xe, (2*\at), 4
    sum_of_products wc, xe, xb, wd0, xd, wb0
    sadd16  xe, xc, wc
    str.w   xe, [ptr, #HALF_SIZE + 2 * \at]
    ssub16  xe, xc, wc
#endif
    .set    .Lowed, HALF_SIZE + 2 * \at + 4
.endm

.macro noise_groups
    owing_steps 4, 4, noise_group, xe, ptr
    add.w   noise, noise, #16
.endm

// regs: 12 of 14, s15; 28 bytes of stack
saving_function ntt_start, r4-r6, r9-r11
    add     ptr, ptr, r2, lsl #7
    load_constant q, (Q+(FOURTH_ROOT<<16))
#if N == 1024
    movw    half, #0x8000
    load_constant wb0, FRACTION(EIGHTH_ROOT)
    load_constant wd0, FRACTION(EIGHTH_ROOT*FOURTH_ROOT)
#endif
    sweep   4, ptr, 32, xb, s15, noise_groups
restore_and_end

// ---- The other eight layers ---------------------------------------------------------------------

#define NEAR (N / 128) // bytes between the words that the first of them pairs

// Each pass ends at five products. The groups that feed the a of the next are reduced, and end at
// three. In the first pass those are also scaled, and the second pass's twiddles scale the rest.
// The other groups of the first pass may start at three products, which noise of width 8 keeps to.
#ifdef NEWHOPE_NOISE_OF_8
#define FIRST_REDUCED 0
#else
#define FIRST_REDUCED 1
#endif
.macro six_layers
    load_constant xa, FRACTION(SCALE)
    vmov    s12, xa
    radix4_pass NEAR, (2*NEAR), (NEAR/4), 4, 8, (16*NEAR), scaled=1
    load_constant xa, RECIPROCAL
    vmov    s12, xa
    advance ptr, (4*NEAR)
    radix4_pass NEAR, (2*NEAR), (NEAR/4), 4, 8, (16*NEAR), 3, (4*NEAR), scaled=FIRST_REDUCED
    advance ptr, (-4*NEAR)
    radix4_pass (4*NEAR), (8*NEAR), NEAR, 4, 8, (16*NEAR), scaled=4
    radix4_pass (16*NEAR), (32*NEAR), (4*NEAR), 4, 2, (64*NEAR), scaled=2
.endm

// The last pass is a radix-4 pass with a twiddle for each lane, and ends at five products. In the
// terms of radix4_group, xa has the a and b of an even p, and xc its c and d; xb and xd have those
// of p + 1. Each twiddle is used once, and then its register takes the product.
.macro lane_sums out, wb_even, wb_odd, wd_even, wd_odd
    smulwt  \wb_even, \wb_even, xa
    smulwt  \wb_odd, \wb_odd, xb
    smlawt  \wb_even, \wd_even, xc, \wb_even
    smlawt  \wb_odd, \wd_odd, xd, \wb_odd
    modq_finish \out, \wb_even, \wb_odd, q, half
.endm

// The last word stays in xe, for the next group to store.
.macro last_group at
    load_four xa, xc, xb, xd, \at, (HALF_SIZE/2), HALF_SIZE
    settle  xe, ptr
    ldm.w   table!, {wc, wb0, wd0, wb1, wd1, xe}
    smulwb  wc, wc, xc
    smulwb  wb0, wb0, xd
    modq_finish wc, wc, wb0, q, half
    lane_sums wb0, wd0, wb1, wd1, xe
    ldm.w   table!, {wd0, wb1, wd1, xe}
    lane_sums wd0, wd0, wb1, wd1, xe
    pkhbt   xa, xa, xb, lsl #16
    plain_butterfly xa, wc, xc
    store_butterfly xa, wb0, xe, \at, HALF_SIZE
    sadd16  xe, xc, wd0
    str.w   xe, [ptr, #\at + HALF_SIZE / 2]
    ssub16  xe, xc, wd0
    .set    .Lowed, \at + 3 * HALF_SIZE / 2
.endm

// regs: all 14, s9 and s12 to s15; 36 bytes of stack
saving_function ntt_finish, r4-r11
    modq_constants q, half, Q
    point_at table, forward_twiddles
    sweep   2, ptr, HALF_SIZE, xb, s9, six_layers
    advance ptr, (-2*HALF_SIZE)
    sweep   (N/32), ptr, 16, xb, s15, owing_steps 4, 4, last_group, xe, ptr
restore_and_end
