// The forward transform of noise, whose first three layers need no reduction.
//
// Read the 128 words as 8 rows x0 to x7 of 16. After three layers, rows 2p and 2p + 1 are
//     (x0 + z^2 x2 + z^4 x4 + z^6 x6) +- (z x1 + z^3 x3 + z^5 x5 + z^7 x7),
// for z = psi, psi^5, psi^3, psi^7, where psi^8 = -1. The centred powers of psi sum to under 6000
// in size, so with |x| <= eta a row fits 16 bits, and one MLA serves both lanes of a word.
// MLA reads a word as low + 2^16 high, so a negative low lane borrows from the high one. A bias
// on the low lane prevents that.
#include "thumb2.inc"
#include "tuned/noise.inc"
#include "tables.inc"
    power_tables

    ptr .req r0;  t  .req lr
    psi1  .req r1;  psi3 .req r2;  psi5 .req r3;  psi7 .req r12          // |psi^k|
    sum0 .req r4; sum1 .req r5; sum2 .req r6; sum3 .req r7       // the even rows' sum, for each z
    x0  .req r8;  x1 .req r9;  x2 .req r10; x3 .req r11          // the even rows, then the odd
    psi4  .req sum0; psi2 .req t;  psi6 .req x0

// For eta = 2 the bias is a multiple of q, and stays. For 3 none fits, so 2^15 is taken off again.
// With KYBER_UNSIGNED both lanes get the bias that the later layers need.
#ifdef KYBER_UNSIGNED
#include "tuned/unsigned.h"
#define LOW_BIAS BOTH_LANES(NOISE_BIAS)
#elif KYBER_ETA1 == 2
#define LOW_BIAS (4 * Q)
#else
#define LOW_BIAS 0x8000
#endif
#define FIELD_BIAS (KYBER_ETA1 * 0x00010001)

.macro load_power k
    .if PSI_\k < 0
    movw    psi\k, #-PSI_\k
    .else
    movw    psi\k, #PSI_\k
    .endif
.endm

// out = from + psi^exponent x
.macro add_term out, from, x, exponent
    .irp k, 1, 2, 3, 4, 5, 6, 7
    .if (\exponent) % 8 == \k
    .if (PSI_\k < 0) == ((\exponent) % 16 >= 8)
    mla     \out, \x, psi\k, \from
    .else
    mls     \out, \x, psi\k, \from
    .endif
    .endif
    .endr
.endm

// Turn words of `noise` into the two coefficients that each has in this column.
.macro extract column, mask, words:vararg
    .irp x, \words
    and.w   \x, \mask, \x, lsr #SHIFT(\column)
    sub     \x, \x, #FIELD_BIAS
    .endr
.endm

.macro store_row x, column, row
    .if LOW_BIAS % Q
    eor     \x, \x, #LOW_BIAS
    .endif
    str.w   \x, [ptr, #4 * \column + 64 * (\row)]
.endm

// Rows 2p and 2p + 1, for z = psi^e. The difference is twice the even part less the sum.
.macro two_rows column, p, e
    add_term t, sum\p, x0, \e
    add_term t, t, x1, (3 * \e)
    add_term t, t, x2, (5 * \e)
    add_term t, t, x3, (7 * \e)
    rsb     sum\p, t, sum\p, lsl #1
    store_row t, \column, (2 * \p)
    store_row sum\p, \column, (2 * \p + 1)
.endm

// in: s0 = the noise word of row 0, s1 = LOW_BIAS - FIELD_BIAS
.macro whole_column column
    recall  t, s0
    mov     sum2, #FIELDS
    load_power 4
    strided ldr, t, 0, (2 * NOISE_ROW), x0, x1, x2, x3
    recall  t, s1
    and.w   x0, sum2, x0, lsr #SHIFT(\column)
    add.w   x0, x0, t
    extract \column, sum2, x1, x2, x3
    add_term sum1, x0, x2, 4
    add_term sum3, x0, x2, 12
    load_power 2
    load_power 6
    add_term sum0, sum1, x1, 2
    add_term sum0, sum0, x3, 6
    add_term sum2, sum3, x1, 6
    add_term sum2, sum2, x3, 18
    recall  t, s0
    rsb     sum1, sum0, sum1, lsl #1
    rsb     sum3, sum2, sum3, lsl #1
    strided ldr, t, NOISE_ROW, (2 * NOISE_ROW), x0, x1, x2, x3
    mov     t, #FIELDS
    extract \column, t, x0, x1, x2, x3
    two_rows \column, 0, 1
    two_rows \column, 1, 5
    two_rows \column, 2, 3
    two_rows \column, 3, 7
.endm

// The four columns that share their words of noise.
.macro whole_columns
    whole_column 0
    whole_column 1
    whole_column 2
    whole_column 3
    recall  t, s0
    add.w   t, t, #4
    park    s0, t
    add.w   ptr, ptr, #16
.endm

// regs: all 14, s0, s1, s15 and those of ntt_finish; 36 bytes of stack
hot_function poly_ntt_noise
    enter   r4-r11
    park    s0, r1
    load_constant t, (LOW_BIAS - FIELD_BIAS)
    park    s1, t
    .irp k, 1, 3, 5, 7
    load_power \k
    .endr
    set_end s15, ptr, 64, t
    repeat_until ptr, s15, t, 4, whole_columns
    sub     ptr, ptr, #64
    set_end s15, ptr, POLY_SIZE, t
    movs    r1, #0
    b       ntt_finish
endfunction poly_ntt_noise
