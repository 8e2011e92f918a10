// The inverse transform is a cyclic one, followed by a twist. Cooley-Tukey butterflies need far
// fewer reductions than their inverses would, and the first twiddles are mostly 1. This file has
// every layer but the last, which twist.S merges with the twist.
#include "newhope_m4.inc"
#include "radix4.inc"
#include "inverse_tables.inc"

// The first two layers of n = 512, whose only twiddle is in wc. The last word stays in xe.
.macro cyclic4_group at
    load_four xa, xb, xc, xd, \at, 256, 512
    settle  xe, ptr
    plain_butterfly xa, xc, wb0
    plain_butterfly xb, xd, wd0
    store_butterfly xa, xb, xe, \at, 256
    modq_multiply wd0, wc, q, half, xe
    sadd16  xe, wb0, wd0
    str.w   xe, [ptr, #\at + 512]
    ssub16  xe, wb0, wd0
    .set    .Lowed, \at + 768
.endm

// Each pass's comment is the bound after it.
// regs: all 14, s10 to s15; 36 bytes of stack
saving_function inverse_ntt_start, r4-r11
    modq_constants q, half, Q
#if N == 512
    load_constant wc, FRACTION(EIGHTH_ROOT*EIGHTH_ROOT)
    sweep   8, ptr, 32, xb, s15, owing_steps 8, 4, cyclic4_group, xe, ptr    // 4 inputs
    advance ptr, -256
#else
    cyclic8_constants EIGHTH_ROOT, Q
    cyclic8_pass 1024, 512, 256, 64, 4                          // 4 inputs and a product
#endif
    point_at table, inverse_twiddles
    load_constant xa, RECIPROCAL
    vmov    s12, xa
    radix4_pass 128, 64, (N/128), 256, 8, 4, 2, 32, scaled=1    // 3 products
    radix4_pass 32, 16, (N/32), 64, 4, 4                        // 5 products
    radix4_pass 8, 4, (N/8), 16, 1, 0, scaled=1                 // 3 products
restore_and_end
