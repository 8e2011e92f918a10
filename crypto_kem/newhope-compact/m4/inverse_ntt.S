// The inverse transform. Each half of a row is a cyclic transform of length 64 and a twist, which
// need no reduction but one in the first pass. The last pass merges the sixth layer, the twists,
// the scale factor and the joining of the halves, so both rings take the same code.
#include "newhope_m4.inc"
#include "radix4.inc"
#include "inverse_tables.inc"

#define PLANES (N / 256)

// Coefficients i and i + 64, from entry i of both halves and four twiddles. Stores the first.
.macro join_halves at, u, v, second
    sum_of_products wc, xe, \u, wb0, \v, wd0
    str.w   wc, [ptr, #\at]
    modq_product wc, xe, \u, wb1, q, half
    modq_add_product wc, xe, \v, wd1
    modq_finish \second, wc, xe, q, half
.endm

// The last word stays in xe, for the next group to store.
.macro last_group at
    ldm.w   table!, {wc, wb0, wd0, wb1, wd1}
    load_four xa, xb, xc, xd, \at, 128, 256
    settle  xe, ptr
    ct_butterfly xa, xb, wc, q, half, xe
    ct_butterfly xc, xd, wc, q, half, xe
    join_halves \at, xa, xc, xa
    ldm.w   table!, {wb0, wd0, wb1, wd1}
    str.w   xa, [ptr, #\at + 256]
    join_halves (\at+128), xb, xd, xe
    .set    .Lowed, \at + 384
.endm

.macro last_pass
    sweep   8, ptr, 16, xb, s15, owing_steps 4, 4, last_group, xe, ptr
    advance ptr, -128
    advance table, (-32*36)
.endm

// Each pass's comment is the bound after it.
// regs: all 14, s10 to s15; 36 bytes of stack
saving_function poly_inverse_ntt, r4-r11
    modq_constants q, half, Q
    cyclic8_constants EIGHTH_ROOT, Q
    cyclic8_pass 4, 8, 16, (16*PLANES), 32                      // 4 inputs and a product
    point_at table, inverse_twiddles
    radix4_pass 32, 64, 8, 4, 4, 128, PLANES, 512               // 4 inputs and 3 products
    sweep   PLANES, ptr, 512, xb, s13, last_pass                // 1 more within it, then 1
restore_and_end
