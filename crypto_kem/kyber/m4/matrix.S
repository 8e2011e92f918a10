// Rejection sampling of the matrix, straight from the bit-interleaved Keccak state.
#include "kernel.inc"
#include "thumb2/matrix.inc"

.macro load_constants
    lane_select_constants nibbles
    movw    q, #Q
#if KYBER_FIPS203
    movw    twelve_bits, #0xFFF
#else
    movw    limit, #19 * Q
    load_constant recip, (MODQ_RECIPROCAL(Q) + 1)
#endif
.endm

#if KYBER_FIPS203
// ---- ML-KEM: 16 candidates of 12 bits in three lanes --------------------------------------------

    twelve_bits .req r12

// A candidate that lies in one register.
.macro whole word, at
    ubfx    e2, \word, #\at, #12
    keep    e2, e2, q
.endm

// One that spans two halfwords of a lane, which `join` puts side by side.
.macro joined at, join:vararg
    \join
    whole   e2, \at
.endm

// One that has `bits` bits at the top of a lane, from bit `at` of `word`, and the rest in `next`.
.macro carried word, at, bits, next
    ubfx    e2, \word, #\at, #\bits
    bfi     e2, \next, #\bits, #12 - \bits
    keep    e2, e2, q
.endm

// Each line's comment is the candidate's first bit in its lane.
.macro three_lanes
    ldm     lane!, {e0, o0, e1, o1, e2, o2}
    lane_to_halfwords_rotated t, e0, o0, nibbles
    lane_to_halfwords_rotated e0, e1, o1, nibbles
    lane_to_halfwords_rotated e1, e2, o2, nibbles
    whole   t, 0                                // 0
    joined  12, pkhbt e2, t, o0, lsl #8         // 12
    joined  8, pkhtb e2, t, o0, asr #8          // 24
    whole   t, 20                               // 36
    and     e2, twelve_bits, o0, ror #24        // 48
    keep    e2, e2, q
    carried o0, 4, 4, e0                        // 60

    joined  8, pkhbt e2, e0, o1, lsl #8         // 8
    whole   o1, 12                              // 20
    whole   e0, 16                              // 32
    ror.w   t, o1, #8
    joined  12, pkhtb e2, t, e0, asr #16        // 44
    carried o1, 0, 8, e1                        // 56

    whole   e1, 4                               // 4
    whole   o2, 8                               // 16
    joined  12, pkhtb e2, e1, o2, asr #8        // 28
    ror.w   t, o2, #8
    joined  8, pkhtb e2, t, e1, asr #16         // 40
    whole   t, 20                               // 52
.endm

    define_sample_whole

#else
// ---- Round 2: 12 candidates of 16 bits in three lanes -------------------------------------------

    limit .req r12;  recip .req o2;  reduced .req e2

// The reciprocal is rounded up, which makes the quotient of any 16-bit value exact.
.macro candidate word, rotation, raw
    uxth.w  \raw, \word, ror #\rotation
    smmul   reduced, \raw, recip
    mls     reduced, reduced, q, \raw
    keep    reduced, \raw, limit
.endm

.macro four_candidates e, o
    candidate t, 0, \e
    candidate \o, 8, \e
    candidate t, 16, \e
    candidate \o, 24, \e
.endm

.macro three_lanes
    ldm.w   lane!, {e0, o0, e1, o1}
    lane_to_halfwords_rotated t, e0, o0, nibbles
    four_candidates e0, o0
    lane_to_halfwords_rotated t, e1, o1, nibbles
    ldm.w   lane!, {e0, o0}
    four_candidates e1, o1
    lane_to_halfwords_rotated t, e0, o0, nibbles
    four_candidates e0, o0
.endm
#endif

// regs: up to 14; 40 bytes of stack
function sample_uniform
    push    {r2, r4-r11, lr}
    ldr     lane, [r2]
    load_constants
    .balign 4
1:  three_lanes
    cmp.n   out, enough
    it      lo
    cmplo.w lane, end
    blo.w   1b
    pop     {r3, r4-r11, lr}
    str     lane, [r3]
    bx      lr
endfunction sample_uniform
