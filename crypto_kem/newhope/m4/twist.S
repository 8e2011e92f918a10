// The end of the inverse transform, merged with what reads its result.
//
// After inverse_ntt_start, word rev(i) has the two values that make coefficients i and i + n/2.
// One SMUAD with a row of twist_rows does the last layer, the twist and the division by n, and
// gives the coefficient times SCALE. A product with 1/q modulo 2^32 turns that into its fraction.
// The error is the SMUAD's result over q: under the bound of an entry, which is 3 q/2.
// Walking the words in the order of i is all the bit reversal there is.
#include "newhope_m4.inc"
#include "scale.inc"
#include "twist_tables.inc"

#define GROUP_ROWS 68 // bytes of the table for eight words

    ptr .req r0;  table .req r1;  unscale .req r2;  word .req r3;  low .req r12;  high .req lr

// Where word k of a group lies.
#define WORD_AT(k) (((k) % 2 * 4 + ((k) & 2) + (k) / 4) * N / 4)

// Load word k of the group, for the copy of the message that is 256 * `copy` further on.
.macro load_word k, copy=0
    ldr.w   word, [ptr, #WORD_AT(\k) + 4 * \copy]
.endm

// low, high = the two coefficients of that word, times SCALE.
.macro twist k, copy=0
    ldr.w   low, [table, #32 * GROUP_ROWS * \copy + 8 * \k]
    ldr.w   high, [table, #32 * GROUP_ROWS * \copy + 8 * \k + 4]
    smuad   low, low, word
    smuad   high, high, word
.endm

.macro next_group
    ldr.w   word, [table, #GROUP_ROWS - 4]
    add.w   ptr, ptr, word
.endm

// ---- The coefficients themselves ----------------------------------------------------------------

    q .req r4

.macro finish_group
    .irp k, 0, 1, 2, 3, 4, 5, 6, 7
    load_word \k
    twist   \k
    mul     low, low, unscale
    mul     high, high, unscale
    smmulr  low, low, q
    smmulr  high, high, q
    pkhbt   low, low, high, lsl #16
    str.w   low, [ptr, #WORD_AT(\k)]
    .endr
    next_group
.endm

// regs: 8 of 14; 12 bytes of stack
function inverse_ntt_finish
    push.w  {r4, r5, lr}
    point_at table, twist_rows
    load_constant unscale, UNSCALE
    movw    q, #Q
    movw    r5, #N / 16
1:  finish_group
    add.w   table, table, #GROUP_ROWS
    subs.w  r5, r5, #1
    bne.w   1b
    pop     {r4, r5, pc}
endfunction inverse_ntt_finish
    unreq   q

// ---- Compressing v ------------------------------------------------------------------------------

    noise .req r4;  recip .req r5;  half_q .req r6;  bits .req r7
    e0 .req r8;  e1 .req r9;  out0 .req r10;  out1 .req r11

// Rounding adds 1/16 to the fraction and keeps its top bits. No residue lies within 1/16q of a
// boundary, which is 21,843 units: more than the error.
// in: s0 = the next message byte, s1 = the next output
.macro compress_group
    vmov    word, s0
    add.w   low, word, #1
    ldrb.w  bits, [word]
    vmov    s0, low
    .irp k, 0, 1, 2, 3, 4, 5, 6, 7
    load_word \k
    ldrsb.w e0, [noise, #\k]
    ldrsb.w e1, [noise, #\k + 64]
    twist   \k
    sbfx    word, bits, #\k, #1
    and.w   word, word, half_q
    add.w   word, word, #1 << 28
    mla     e0, e0, recip, word
    mla     e1, e1, recip, word
    mla     low, low, unscale, e0
    mla     high, high, unscale, e1
    append_top out0, low, V_BITS, \k
    append_top out1, high, V_BITS, \k
    .endr
    vmov    low, s1
    next_group
    store_fields out0, low, 0
    store_fields out1, low, 64
    add.w   low, low, #V_BITS
    vmov    s1, low
    add.w   table, table, #GROUP_ROWS
.endm

// regs: all 14, s0, s1, s15; 36 bytes of stack
saving_function pair_compress, r4-r11
    mov.w   noise, r0
    vmov    s1, r0
    and     low, r3, #3                 // the message repeats every four blocks
    add     low, r2, low, lsl #3
    vmov    s0, low
    rbit    low, r3
    add     ptr, r1, low, lsr #29 - N / 512  // word rev(64 pair)
    point_at table, twist_rows
    movw    low, #8 * GROUP_ROWS
    mla     table, r3, low, table
    load_constant unscale, UNSCALE
    load_constant recip, RECIPROCAL
    load_constant half_q, FRACTION(Q/2)
    sweep   8, noise, 8, word, s15, compress_group
restore_and_end
    unreq   noise, recip, half_q, bits, e0, e1, out0, out1

// ---- Reading the message ------------------------------------------------------------------------

    step .req r4;  turn .req r5;  sum .req r6;  byte .req r7
    y0 .req r8;  y1 .req r9;  y2 .req r10;  y3 .req r11

#define COPY_BYTES (256 * V_BITS / 8)

.macro add_word k, copy, v_low, v_high
    load_word \k, \copy
    twist   \k, \copy
    add_distance sum, low, unscale, \v_low, (V_FIRST_BIT+V_BITS*\k), step, turn, word
    add_distance sum, high, unscale, \v_high, (V_FIRST_BIT+V_BITS*\k), step, turn, word
.endm

// in: s0 = the next message byte, s1 = the next fields of v, s2 = DISTANCE_START
.macro decode_group
    vmov    word, s1
    add.w   low, word, #V_BITS
    load_fields y0, word, 0
    load_fields y1, word, COPY_BYTES
#if N == 1024
    load_fields y2, word, (2*COPY_BYTES)
    load_fields y3, word, (3*COPY_BYTES)
#endif
    vmov    s1, low
    .irp k, 0, 1, 2, 3, 4, 5, 6, 7
    vmov    sum, s2
#if N == 512
    add_word \k, 0, y0, y1
#else
    add_word \k, 0, y0, y2
    add_word \k, 1, y1, y3
#endif
    append_top byte, sum, 1, \k
    .endr
    vmov    low, s0
    next_group
    strb    byte, [low], #1
    vmov    s0, low
.endm

// regs: all 14, s0 to s2, s15; 36 bytes of stack
saving_function poly_decode, r4-r11
    vmov    s0, r0
    vmov    s1, r2
    mov.w   ptr, r1
    point_at table, twist_rows
    load_constant sum, DISTANCE_START
    vmov    s2, sum
    load_constant unscale, UNSCALE
    load_constant step, MINUS_STEP
    load_constant turn, MINUS_HALF
    sweep   32, table, GROUP_ROWS, word, s15, decode_group
restore_and_end
