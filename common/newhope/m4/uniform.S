// Rejection sampling of the public polynomial, straight from the bit-interleaved Keccak state.
// The stream is public, so stores and branches may depend on it.
#include "newhope_m4.inc"
#include "sponge.inc"

    out .req r0;  lane .req r1;  limit .req r2;  t .req r3;  enough .req r12;  nibbles .req lr
    e0  .req r4;  o0 .req r5;  e1 .req r6;  o1 .req r7;  e2 .req r8;  o2 .req r9
    e3  .req r10; o3 .req r11

// Store the halfword of `word` at bit `at` if it is below the limit. IT is free after a 16-bit CMP.
.macro candidate word, at, x
    uxth.w  \x, \word, ror #\at
    cmp.n   \x, limit
    it      lo
    strhlo  \x, [out], #2 * NEWHOPE_UNIFORM_STEP
.endm

.macro candidates e, o
    lane_to_halfwords_rotated t, \e, \o, nibbles
    candidate t, 0, \e
    candidate \o, 8, \e
    candidate t, 16, \e
    candidate \o, 24, \e
.endm

.macro four_lanes
    ldm.w   lane, {e0-o3}
    candidates e0, o0
    candidates e1, o1
    candidates e2, o2
    candidates e3, o3
.endm

// Sixteen lanes cannot give too many, and two more are nearly always enough.
// regs: all 14, s15; 36 bytes of stack
saving_function uniform_from_lanes, r4-r11
    lane_select_constants nibbles
    movw    limit, #NEWHOPE_UNIFORM_BOUND
    add.w   enough, out, #64 * 2 * NEWHOPE_UNIFORM_STEP
    sweep   4, lane, 32, t, s15, four_lanes
    add.w   e1, lane, #8 * (SPONGE_SHAKE128_LANES - 16)
1:  ldrd    e0, o0, [lane], #8
    candidates e0, o0
    cmp.n   out, enough
    it      lo
    cmplo.w lane, e1
    blo.w   1b
    subs.w  r0, out, enough
restore_and_end
