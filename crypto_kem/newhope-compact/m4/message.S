// The message into v, and out of it.
#include "newhope_m4.inc"
#include "noise.inc"

#define PLANES (N / 256)
#define ROW_V_BYTES (16 * V_BITS)

// ---- Compressing --------------------------------------------------------------------------------

    pv .req r0;  lane .req r1;  x .req r2;  t .req r3;  mask .req r12;  ones .req lr
    e .req r4;  o .req r5;  bits .req r6;  half_q .req r7;  factor .req r8;  offset .req r9
    early .req r10;  late .req r11

// An entry becomes a fraction of 16 + V_BITS bits, in error by under 2. Rounding adds half a step
// and keeps the top bits, and no residue lies within 9 of a boundary. The offset also takes off the
// noise's 2.
#define FACTOR (((1<<(32+V_BITS))+Q/2)/Q)
#define OFFSET ((1<<15)-(FACTOR>>15))

// Append a column to the lanes of `out`, which have room for four.
.macro compress_column out, at, column
    noise_column x, \column, e, o, mask
    and.w   t, ones, bits, lsr #\column
    mla     t, t, half_q, x
    ldr.w   x, [pv, #\at + 4 * \column]
    sadd16  x, x, t
    smlawb  t, factor, x, offset
    smlawt  x, factor, x, offset
    pkhtb   x, x, t, asr #16
    .if \column % 4
    and     x, x, #((1 << V_BITS) - 1) * 0x00010001
    orr     \out, \out, x, lsl #V_BITS * (\column % 4)
    .else
    and     \out, x, #((1 << V_BITS) - 1) * 0x00010001
    .endif
.endm

// The first or second eight columns of a lane.
// in: s0 = the lane's message bytes, s1 = the next fields of v, s2 = the differences so far
.macro compress_eight second, compare
    vmov    bits, s0
    ldrh.w  e, [lane, #2 * \second]
    ldrh.w  x, [lane, #2 * \second + 64]
    ldrh.w  o, [lane, #2 * \second + 4]
    ldrh.w  t, [lane, #2 * \second + 68]
    ldrb.w  early, [bits, #\second]
    ldrb.w  late, [bits, #\second + 16]
    .if \second
    add.w   bits, bits, #2
    vmov    s0, bits
    .endif
    pkhbt   e, e, x, lsl #16
    pkhbt   o, o, t, lsl #16
    pkhbt   bits, early, late, lsl #16
    count_bits e, o, t
    .irp column, 0, 1, 2, 3
    compress_column early, (32*\second), \column
    .endr
    .irp column, 4, 5, 6, 7
    compress_column late, (32*\second), \column
    .endr
    vmov    x, s1                       // e, o = the eight fields of each row
#if V_BITS == 4
    pkhbt   e, early, late, lsl #16
    pkhtb   o, late, early, asr #16
#else
    uxth.w  e, early
    bfi     e, late, #12, #12
    lsr.w   o, early, #16
    lsr.w   late, late, #16
    orr     o, o, late, lsl #12
#endif
    .if \compare
    load_fields early, x, 0
    load_fields late, x, ROW_V_BYTES
    vmov    t, s2
    eor.w   e, e, early, lsr #V_FIRST_BIT
    eor.w   o, o, late, lsr #V_FIRST_BIT
    orr.w   t, t, e
    orr.w   t, t, o
    vmov    s2, t
    .else
    store_fields e, x, 0
    store_fields o, x, ROW_V_BYTES
    .endif
    add.w   x, x, #V_BITS
    vmov    s1, x
.endm

.macro compress_lane compare
    compress_eight 0, \compare
    compress_eight 1, \compare
    add.w   lane, lane, #8
.endm

// regs: all 14, s0 to s2, s15; 36 bytes of stack
.macro compressor name, compare
saving_function \name, r4-r11
    vmov    s1, r0
    vmov    s0, r3
    mov.w   pv, r1
    mov.w   lane, r2
    mov     mask, #NIBBLES
    mov     ones, #0x00010001
    movw    half_q, #Q / 2
    load_constant factor, FACTOR
    load_constant offset, OFFSET
    .if \compare
    mov.w   t, #0
    vmov    s2, t
    .endif
    sweep   8, pv, 64, t, s15, compress_lane \compare
    .if \compare
    vmov    r0, s2
    .endif
restore_and_end
.endm

    compressor plane_compress, 0
    compressor plane_compress_differs, 1
    unreq   pv, lane, x, t, mask, ones, e, o, bits, half_q, factor, offset, early, late

// ---- Reading the message ------------------------------------------------------------------------

    x0 .req r0;  pw .req r1;  pv .req r2;  x1 .req r3;  t .req r12;  recip .req lr
    step .req r4;  turn .req r5;  sum .req r6;  byte .req r7
    y0 .req r8;  y1 .req r9;  y2 .req r10;  y3 .req r11

// The copies of a bit that are in one plane or two.
.macro add_planes column, plane, first, second
    ldrsh.w x0, [pw, #4 * \column + 512 * \plane]
    .if \plane + 1 < PLANES
    ldrsh.w x1, [pw, #4 * \column + 512 * \plane + 512]
    .endif
    add_distance sum, x0, recip, \first, (V_FIRST_BIT+V_BITS*\column), step, turn, t
    .if \plane + 1 < PLANES
    add_distance sum, x1, recip, \second, (V_FIRST_BIT+V_BITS*\column), step, turn, t
    .endif
.endm

// in: s0 = the next message byte, s2 = DISTANCE_START
.macro decode_byte
    .irp plane, 0, 1, 2, 3
    .if \plane < PLANES
    load_fields y\plane, pv, (2*ROW_V_BYTES*\plane)
    .endif
    .endr
    .irp column, 0, 1, 2, 3, 4, 5, 6, 7
    add_planes \column, 0, y0, y1
    .if PLANES > 2
    add_planes \column, 2, y2, y3
    .endif
    append_top byte, sum, 1, \column
    vmov    sum, s2
    .endr
    vmov    t, s0
    add.w   pv, pv, #V_BITS
    strb    byte, [t], #1
    vmov    s0, t
.endm

.macro decode_row
    sweep   16, pw, 32, t, s15, decode_byte
    advance pw, -512
.endm

// regs: all 14, s0, s2, s14, s15; 36 bytes of stack
saving_function poly_decode, r4-r11
    vmov    s0, r0
    load_constant sum, DISTANCE_START
    vmov    s2, sum
    load_constant recip, RECIPROCAL
    load_constant step, MINUS_STEP
    load_constant turn, MINUS_HALF
    sweep   2, pw, 2, t, s14, decode_row
restore_and_end
