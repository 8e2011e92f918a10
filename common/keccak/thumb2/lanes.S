// Whole lanes to and from bytes with Thumb-2; sponge.h has the contracts.
// time: constant for a given length. Byte pointers may have any alignment, so they get no LDRD.
#include "function.inc"
#include "sponge.inc"

    out .req r0;  in   .req r1;  count .req r2
    low .req r3;  high .req r12; even  .req lr;  odd .req r4;  old_even .req r5

// void sponge_clear(sponge *s)
hot_function sponge_clear
    movs    r1, #0
    b.w     sponge_clear_from
endfunction sponge_clear

// void sponge_clear_from(sponge *s, size_t first)
hot_function sponge_clear_from
    movs    r2, #0
    lsls    r1, #3                      // a lane takes 8 bytes of code
    add     pc, r1
    nop
    .set    offset, 0
    .rept   2 * SPONGE_ALL
    str.w   r2, [r0, #offset]
    .set    offset, offset + 4
    .endr
    bx      lr
endfunction sponge_clear_from

// A run of loads costs a cycle less if a store ends it. So each lane's macro finds its input in
// low and high, and fetches the next lane's (if `more`) just before it stores.
.macro fetch at
    ldr.w   low, [in, #\at]
    ldr.w   high, [in, #\at + 4]
.endm

.macro store first, second, at, more
    .if \more
    fetch   \at + 8
    .endif
    str.w   \first, [out, #\at]
    str.w   \second, [out, #\at + 4]
.endm

.macro load_lane at, more
    lane_from_pair even, odd, low, high
    store   even, odd, \at, \more
.endm

.macro read_lane at, more
    lane_to_pair even, odd, low, high
    store   even, odd, \at, \more
.endm

// This one also finds the state's even word in old_even.
.macro add_lane at, more
    lane_from_pair even, odd, low, high
    eor.w   even, even, old_even
    ldr.w   r6, [out, #\at + 4]
    .if \more
    ldr.w   old_even, [out, #\at + 8]
    fetch   \at + 8
    .endif
    str.w   even, [out, #\at]
    eor.w   odd, odd, r6
    str.w   odd, [out, #\at + 4]
.endm

// Do `lane` count times, count > 0. Every rate is a multiple of four lanes, plus one.
.macro each_lane lane
    fetch   0
    sub.w   count, count, #1
1:  tst     count, #3
    beq.w   2f
    \lane   0, 1
    adds    in, #8
    adds    out, #8
    sub.w   count, count, #1
    b.w     1b
2:  cmp.w   count, #0
    beq.w   4f
3:  \lane   0, 1
    \lane   8, 1
    \lane   16, 1
    \lane   24, 1
    adds    in, #32
    adds    out, #32
    subs.w  count, count, #4
    bne.w   3b
4:  \lane   0, 0
.endm

.macro return_if_none
    cbnz    count, 9f
    bx      lr
9:
.endm

// void sponge_load(sponge_lane *out, const uint8_t *in, size_t count)
hot_function sponge_load
    return_if_none
    push.w  {r4, lr}
    each_lane load_lane
    pop     {r4, pc}
endfunction sponge_load

// void sponge_read(uint8_t *out, const sponge_lane *in, size_t count)
hot_function sponge_read
    return_if_none
    push.w  {r4, lr}
    each_lane read_lane
    pop     {r4, pc}
endfunction sponge_read

// void sponge_add(sponge_lane *out, const uint8_t *in, size_t count)
hot_function sponge_add
    return_if_none
    push    {r4-r6, lr}
    ldr     old_even, [out]
    each_lane add_lane
    pop     {r4-r6, pc}
endfunction sponge_add

    unreq   out, in, count, low, high, even, odd, old_even
