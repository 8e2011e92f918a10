// A decision is a word. Bit 31: add f to g. Bit 30: subtract it instead. Bits 0 to 15: then take
// the old g as f. Bit 16 is set, so that one UASX of the word carries twice or not at all.
#include "function.inc"

// void mod3_divsteps(chunk *top, size_t count, const uint32_t decisions[32])
// Apply 32 division steps to `count` chunks, from top[0] down. invert.c has the formats.
// time: constant. SEL swaps, and no address or branch depends on the data
// regs: all 14, with one decision in each FP register; 108 bytes of stack

f_even .req r0; f_even_sign .req r1; f_odd .req r2;  f_odd_sign .req r3
g_even .req r4; g_even_sign .req r5; g_odd .req r6;  g_odd_sign .req r7
signs  .req r8; nonzeros    .req r9  // bits that cross from a chunk to the one below, one a step
decision .req r10; negate .req r11; t .req r12; u .req lr

// (f, g) = (g if GE else f, g + cf), on 32 coefficients. A zero may have either sign bit.
.macro eliminate f, f_sign, g, g_sign
    and     t, \f, decision, asr #31
    eor     u, \f_sign, negate
    eor     u, \g_sign
    eor     u, \g
    and     u, t                        // where g's sign changes; there the sum is not zero
    sel     \f, \g, \f
    sel     \f_sign, \g_sign, \f_sign
    eor     \g_sign, u
    eor     \g, t
    orr     \g, u
.endm

// Dividing by x renames g's odd half as the even one, and shifts the other. One ring through the
// carry flag shifts both planes, so the two registers of crossing bits trade roles in 32 steps.
.macro step source, even, even_sign, odd, odd_sign
    vmov    decision, s\source
    uasx    t, decision, decision       // all GE flags = swap
    sbfx    negate, decision, #30, #1
    eliminate f_even, f_even_sign, \even, \even_sign
    eliminate f_odd, f_odd_sign, \odd, \odd_sign
    rrxs    \even, \even
    rrxs    signs, signs
    rrxs    \even_sign, \even_sign
    rrxs    nonzeros, nonzeros
.endm

.macro steps first, second, rest:vararg
    step    \first, g_even, g_even_sign, g_odd, g_odd_sign
    step    \second, g_odd, g_odd_sign, g_even, g_even_sign
    .ifnb \rest
    steps   \rest
    .endif
.endm

saving_function mod3_divsteps, r4-r11
    vpush   {s16-s31}
    vldm    r2, {s0-s31}
    sub     u, r0, r1, lsl #5
    mov     t, r0
    push    {t, u}
    mov     signs, #0
    mov     nonzeros, #0
    .balign 4
1:  ldm     t, {r0-r7}
    movs    u, signs, lsr #1
    mov.w   signs, nonzeros
    mov.w   nonzeros, u
    steps   0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    steps   16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
    ldrd    t, u, [sp]
    stm     t, {r0-r7}
    sub     t, #32
    str     t, [sp]
    teq     t, u
    bne     1b
    add     sp, #8
    vpop    {s16-s31}
restore_and_end

// int32_t mod3_decide(uint32_t *decisions, size_t steps, const slice fg[2], int32_t delta)
// Run 1 to 32 steps on one slice, whose upper half has the odd coefficients. Returns delta.
// time: constant

out .req r0; count .req r1; minus_delta .req r3; swap .req r2
f .req r4; f_sign .req r5; g .req r6; g_sign .req r7

saving_function mod3_decide, r4-r11
    ldm     r2, {f, f_sign, g, g_sign}
    negs    minus_delta, minus_delta
    .balign 4
1:  sbfx    decision, g, #0, #1
    eor     t, f_sign, g_sign
    and     t, #1
    sub     negate, t, #1               // equal signs: subtract
    and     swap, decision, minus_delta, asr #31
    uadd8   t, swap, swap               // all GE flags = swap
    mvn     t, minus_delta
    sub     minus_delta, minus_delta, #1
    sel     minus_delta, t, minus_delta // delta = 1 - delta, or delta + 1
    eliminate f, f_sign, g, g_sign
    bfi     decision, negate, #30, #1
    orr     decision, #0x10000
    pkhbt   decision, swap, decision
    str     decision, [out], #4
    lsl     t, g, #15                   // the eliminated bit drops out
    pkhtb   g, t, g, asr #16
    lsl     t, g_sign, #15
    pkhtb   g_sign, t, g_sign, asr #16
    subs    count, #1
    bne     1b
    negs    r0, minus_delta
restore_and_end
