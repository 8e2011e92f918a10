// Apply the matrix of one hop to a run of words, each of which holds a term of f and of g.
#include "function.inc"
#include "jump_sizes.h"
#include "modq.inc"
#include "params.h"

#if HOP != 5
#error "the registers hold five taps"
#endif

#define UNROLLED_BITS 4
#define UNROLLED (1 << UNROLLED_BITS)
#define WORD_CODE 36                    // bytes of code for each word
#define DISTANCE (4 * BUFFER_WORDS)

    ptr .req r0;  x  .req r1;  out .req r2;  recip .req r3;  k .req lr
    t0  .req r4;  t1 .req r5;  t2  .req r6;  t3 .req r7;  t4 .req r8
    due1 .req r9;  due2 .req r10;  due3 .req r11;  due4 .req r12

// One row of the matrix, as a transposed filter: dueN is the sum so far of the output N words on.
// in:  s0 = ptr, s1 = the row's taps, s2 = k, s3 = bytes of code to skip in the first pass
//      s4 = the first word; k has -q in its low half and the count of further passes in its top half
// Ten products of lanes within 2q/3 stay below 2^27, so the quotient fits a halfword. gen_jump.py
// checks that the result is within 2q/3 again.
.macro filter_row from, to
    vmov    x, s1
    ldm.w   x!, {t0-t4}
    vmov    s1, x
    vmov    ptr, s0
    vmov    k, s2
    vmov    out, s3
    .irp due, due1, due2, due3, due4
    mov.w   \due, #0
    .endr
    adr.w   x, 1f + 1
    add.w   out, out, x
    vmov    x, s4
    bx      out
    .balign 4
1:  .set    .Lat, 0
    .rept UNROLLED
    smlad   out, t0, x, due1
    smlad   due1, t1, x, due2
    smlad   due2, t2, x, due3
    smlad   due3, t3, x, due4
    smuad   due4, t4, x
    smmulr  x, out, recip
    smlabb  out, x, k, out
    ldr.w   x, [ptr, #\from + .Lat + 4]
    strh.w  out, [ptr, #\to + .Lat]
    .set    .Lat, .Lat + 4
    .endr
    add.w   ptr, ptr, #4 * UNROLLED
    subs.w  k, k, #0x10000
    bcs.w   1b
.endm

// void NAME(uint32_t buffers[2][BUFFER_WORDS], const uint32_t taps[2][HOP], size_t n)
// Low lane i of the output is the sum of taps[0][t] . in[i - t], for i < n. Top lane i + 1 is
// that with taps[1]. in[n] is read but not used.
// time: depends on n alone.  regs: all 14, s0-s4; 36 bytes of stack
.macro filter name, from, to
saving_function \name, r4-r11
    ldr.w   r3, [r0, #\from]
    vmov    s4, r3
    vmov    s1, r1
    rsb.w   r3, r2, #0
    and.w   r3, r3, #UNROLLED - 1       // words that the first pass leaves out
    sub.w   r0, r0, r3, lsl #2
    vmov    s0, r0
    mov.w   r4, #WORD_CODE
    mul     r3, r3, r4
    vmov    s3, r3
    sub.w   r2, r2, #1
    lsr.w   r2, r2, #UNROLLED_BITS
    movw    k, #0x10000 - NTRUP_Q
    pkhbt   k, k, r2, lsl #16
    vmov    s2, k
    load_constant recip, MODQ_RECIPROCAL(NTRUP_Q)
    filter_row \from, \to
    filter_row \from, (\to + 6)
restore_and_end
.endm

    filter  hop_filter_up, 0, DISTANCE
    filter  hop_filter_down, DISTANCE, 0
