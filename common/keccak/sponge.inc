// Converting one Keccak lane between its interleaved words and plain bytes, with Thumb-2.
// Lane i of a sponge has its even bits at byte offset 8i and its odd bits at 8i + 4.
// Each macro works in place, with t as scratch, and leaves the flags alone.
// Only lane_select_constants and lane_to_halfwords_rotated need the DSP extension.
#ifndef SPONGE_INC
#define SPONGE_INC
#include "sponge.h"

// Exchange the bits of o under mask with the bits of e that lie distance higher. 4 instructions.
.macro lane_exchange e, o, t, distance, mask
    eor     \t, \o, \e, lsr #\distance
    and     \t, \t, #\mask
    eor     \e, \e, \t, lsl #\distance  // first, since it comes late on the M33
    eor.w   \o, \o, \t
.endm

// out: e = nibbles 0, 2, ..., 14 of the lane, o = nibbles 1, 3, ..., 15. 8 instructions.
.macro lane_to_nibbles e, o, t
    lane_exchange \e, \o, \t, 1, 0x55555555
    lane_exchange \e, \o, \t, 2, 0x33333333
.endm

// out: e = bytes 0, 2, 4, 6 of the lane, o = bytes 1, 3, 5, 7. 12 instructions.
.macro lane_to_bytes e, o, t
    lane_to_nibbles \e, \o, \t
    lane_exchange \e, \o, \t, 4, 0x0F0F0F0F
.endm

// out: e = halfwords 0 and 2 of the lane, o = halfwords 1 and 3. 16 instructions.
.macro lane_to_halfwords e, o, t
    lane_to_bytes \e, \o, \t
    lane_exchange \e, \o, \t, 8, 0x00FF00FF
.endm

// Set up for lane_to_halfwords_rotated: a mask, and GE flags that make SEL take bytes 0 and 2 from
// its first operand.
.macro lane_select_constants nibbles
    mov     \nibbles, #0x00FF00FF
    uadd8   \nibbles, \nibbles, \nibbles
    mov     \nibbles, #0x0F0F0F0F
.endm

// out: even = halfwords 0 and 2; o = halfwords 1 and 3, rotated left by 8; e is clobbered. The
// exchange of nibbles rotates o at no cost, which lines its bytes up for SEL. 14 instructions.
.macro lane_to_halfwords_rotated even, e, o, nibbles
    lane_to_nibbles \e, \o, \even
    eor     \even, \o, \e, lsr #4
    and     \even, \nibbles, \even, ror #24
    eor     \e, \e, \even, ror #4
    eor     \o, \even, \o, ror #24
    sel     \even, \e, \o
    sel     \o, \o, \e
.endm

// For cores without PKH: exchange the top half of a with the bottom half of b.
.macro lane_exchange_halves a, b, t
    lsr.w   \t, \a, #16
    bfi     \a, \b, #16, #16
    bfi     \b, \t, #0, #16
.endm

// out: low = bytes 0 to 3 of the lane, high = bytes 4 to 7; e and o are clobbered, but high may
// be o. 18 instructions, or 19 without the DSP extension.
.macro lane_to_pair low, high, e, o
#ifdef __ARM_FEATURE_DSP
    lane_to_halfwords \e, \o, \low
    pkhbt   \low, \e, \o, lsl #16
    pkhtb   \high, \o, \e, asr #16
#else
    lane_to_bytes \e, \o, \low
    eor     \low, \o, \e, lsr #8
    and     \low, \low, #0x00FF00FF
    eor.w   \high, \o, \low
    eor     \low, \e, \low, lsl #8
    lane_exchange_halves \low, \high, \e
#endif
.endm

.macro lane_to_words low, e, o
    lane_to_pair \low, \o, \e, \o
.endm

// The inverse of lane_to_halfwords.
.macro lane_from_halfwords e, o, t
    lane_exchange \e, \o, \t, 8, 0x00FF00FF
    lane_exchange \e, \o, \t, 4, 0x0F0F0F0F
    lane_exchange \e, \o, \t, 2, 0x33333333
    lane_exchange \e, \o, \t, 1, 0x55555555
.endm

// The inverse of lane_to_pair; low and high are clobbered, but o may be high.
.macro lane_from_pair e, o, low, high
#ifdef __ARM_FEATURE_DSP
    pkhbt   \e, \low, \high, lsl #16
    pkhtb   \o, \high, \low, asr #16
    lane_exchange \e, \o, \low, 8, 0x00FF00FF
#else
    lane_exchange_halves \low, \high, \e
    eor     \e, \high, \low, lsr #8
    and     \e, \e, #0x00FF00FF
    eor.w   \o, \high, \e
    eor     \e, \low, \e, lsl #8
#endif
    lane_exchange \e, \o, \low, 4, 0x0F0F0F0F
    lane_exchange \e, \o, \low, 2, 0x33333333
    lane_exchange \e, \o, \low, 1, 0x55555555
.endm

.macro lane_from_words e, low, o
    lane_from_pair \e, \o, \low, \o
.endm
#endif
