// What the matrix samplers share. Their stream is public, so stores and branches may depend on it.
#include "sponge.inc"

    out .req r0;  enough .req r1;  lane .req r2;  end .req r3;  t .req lr
    e0  .req r4;  o0 .req r5;  e1 .req r6;  o1 .req r7;  e2 .req r8;  o2 .req r9
    q   .req r10; nibbles .req r11

// Store x if `tested` is below `limit`. IT costs nothing after the 16-bit CMP.
.macro keep x, tested, limit
    cmp.n   \tested, \limit
    it      lo
    strhlo  \x, [out], #2
.endm

// ML-KEM's sample_whole, from the macros load_constants and three_lanes.      out: 0 <= x < q
// regs: 13 of 14; 40 bytes of stack, and the permutation's
.macro define_sample_whole
hot_function sample_whole
    push    {r3-r11, lr}                // r3 keeps the stack aligned
    mov     lane, r1
    add     enough, out, #POLY_SIZE
    .balign 4
1:  load_constants
    .rept SPONGE_SHAKE128_LANES / 3
    three_lanes
    cmp.w   out, enough
    bhs.w   2f
    .endr
    sub     r6, lane, #8 * SPONGE_SHAKE128_LANES
    mov     r4, out
    mov     r5, enough
    mov     r0, r6
    movs    r1, #SPONGE_ALL
    bl      sponge_permute
    mov     out, r4
    mov     enough, r5
    mov     lane, r6
    b       1b
2:  pop     {r3-r11, pc}
endfunction sample_whole
.endm
