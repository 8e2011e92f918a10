// Binomial noise straight from the bit-interleaved Keccak state. Entry i of a lane is the count of
// ones in its byte 2i less that in byte 2i + 1. Those are the low and the high nibble of byte i, in
// the even word and in the odd word alike, so the lane needs no conversion.
#include "newhope_m4.inc"

    out .req r0;  lane .req r1;  even .req r2;  odd .req r3;  t .req r4;  result .req r5
    ones .req r6;  twos .req r7;  fours .req r12;  three .req lr

.macro noise_lane at
    ldr.w   even, [lane, #2 * \at]
    ldr.w   odd, [lane, #2 * \at + 4]
    settle  result, out
    .irp word, even, odd                // counts of two bits
    and     t, ones, \word, lsr #1
    sub.w   \word, \word, t
    .endr
    add.w   result, even, odd           // each nibble's upper counts weigh 4 here, so take off 3
    and     even, twos, even, lsr #2
    and     odd, twos, odd, lsr #2
    add.w   t, even, odd
    mls     result, t, three, result
    and     t, fours, result, lsr #4
    and.w   result, result, fours
    ssub8   result, result, t
    .set    .Lowed, \at
.endm

// regs: 10 of 14; 20 bytes of stack
function noise_from_lanes
    push.w  {r4-r7, lr}
    mov     ones, #0x55555555
    mov     twos, #0x33333333
    mov     fours, #0x0F0F0F0F
    mov.w   three, #3
    owing_steps 16, 4, noise_lane, result, out
    pop     {r4-r7, pc}
endfunction noise_from_lanes
