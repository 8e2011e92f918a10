// Binomial noise, straight from the bit-interleaved Keccak state.
#include "thumb2.inc"

// out = the low halves of a and b. out may be a.
.macro low_halves out, a, b
#ifdef __ARM_FEATURE_DSP
    pkhbt   \out, \a, \b, lsl #16
#else
    .ifnc \out, \a
    mov.w   \out, \a
    .endif
    bfi     \out, \b, #16, #16
#endif
.endm

// a = the top halves of a and b. Clobbers b.
.macro top_halves a, b
#ifdef __ARM_FEATURE_DSP
    pkhtb   \a, \b, \a, asr #16
#else
    bfc     \b, #0, #16
    orr     \a, \b, \a, lsr #16
#endif
.endm

// ---- Width 2 ------------------------------------------------------------------------------------

    out .req r0;  lane .req r1;  u .req r2;  t .req r3;  ones .req r12;  twos .req lr
    e0  .req r4;  o0 .req r5;  e1 .req r6;  o1 .req r7

// A coefficient is b0 + b1 - b2 - b3. The even word has its b0 and b2 side by side, and the odd
// word b1 and b3. Counting b2 and b3 inverted adds the bias of 2.
.macro count_pairs x
    bic     t, ones, \x, lsr #1
    and.w   \x, \x, ones
    add.w   \x, \x, t
.endm

// e, o = the two words of a `noise` that this lane makes.
.macro noise_lane e, o
    count_pairs \e
    count_pairs \o
    and     t, twos, \e, lsr #2
    and.w   \e, \e, twos
    and     u, twos, \o, lsr #2
    and.w   \o, \o, twos
    add.w   t, t, u                     // the odd coefficients
    add.w   \o, \o, \e                  // the even ones
    low_halves \e, \o, t
    top_halves \o, t
.endm

.macro noise_lanes
    .irp at, 0, 16
    strided ldr, lane, \at, 4, e0, o0, e1, o1
    noise_lane e0, o0
    strided str, out, \at, 4, e0, o0
    noise_lane e1, o1
    strided str, out, (\at + 8), 4, e1, o1
    .endr
    add.w   lane, lane, #32
    add.w   out, out, #32
.endm

// regs: 10 of 14, s15; 20 bytes of stack
hot_function noise2_from_lanes
    enter   r4-r7
    mov     ones, #0x55555555
    mov     twos, #0x33333333
    set_end s15, out, (KYBER_N / 2), t
    repeat_until out, s15, t, 4, noise_lanes
    leave   r4-r7
endfunction noise2_from_lanes
    unreq   u, ones, twos

// ---- Width 3 ------------------------------------------------------------------------------------

    end .req r2;  sums .req r8;  e2 .req r9;  o2 .req r10;  lowest .req r12;  alternate .req lr

// sums = a word of `noise`, from the 24 bits at bit `at` of the even and the odd stream.
// A coefficient is b0 + b1 + b2 - b3 - b4 - b5, of which the even stream has b0, b2 and b4.
// Counting the last three inverted adds the bias of 3.
.macro eight_coefficients e, o, at
    and.w   sums, lowest, \e, lsr #\at
    and.w   t, lowest, \o, lsr #\at
    add.w   sums, sums, t
    and     t, lowest, \e, lsr #\at + 1
    add.w   sums, sums, t
    bic     t, lowest, \o, lsr #\at + 1
    add.w   sums, sums, t
    bic     t, lowest, \e, lsr #\at + 2
    add.w   sums, sums, t
    bic     t, lowest, \o, lsr #\at + 2
    add.w   sums, sums, t
    and     t, alternate, sums, lsr #3  // coefficients 1, 3, 5, 7, six bits apart
    and.w   sums, sums, alternate       // and 0, 2, 4, 6
    orr     t, t, t, lsr #9             // the last two move into the gaps
    orr     sums, sums, sums, lsr #9
    low_halves sums, sums, t
.endm

// x = the bits of x from `at` on, continued by `next`.
.macro continue x, next, at
    lsr.w   \x, \x, #\at
    orr     \x, \x, \next, lsl #32 - \at
.endm

.macro three_lanes
    ldm     lane!, {e0, o0, e1, o1, e2, o2}
    eight_coefficients e0, o0, 0
    str     sums, [out], #4
    continue e0, e1, 24
    continue o0, o1, 24
    eight_coefficients e0, o0, 0
    str     sums, [out], #4
    continue e1, e2, 16
    continue o1, o2, 16
    eight_coefficients e1, o1, 0
    str     sums, [out], #4
    eight_coefficients e2, o2, 8
    str     sums, [out], #4
.endm

// regs: 13 of 14; 32 bytes of stack
hot_function noise3_from_lanes
    push    {r4-r10, lr}
    load_constant lowest, 0x249249
    load_constant alternate, 0x1C71C7
    add     end, lane, r2, lsl #3
    repeat_until lane, end, , 1, three_lanes
    pop     {r4-r10, pc}
endfunction noise3_from_lanes
