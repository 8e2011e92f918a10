// The matrix's entries for the Cortex-M3, used as they are cut from the bit-interleaved Keccak
// state. Three lanes are eight candidates. The stream is public, so a refusal is a branch.
#include "function.inc"
#include "params.h"
#include "sponge.inc"

    a    .req r0;  y   .req r1;  sum .req r2;  t .req r3;  e .req r12; o .req lr;  rest .req r8
    lane .req r4;  out .req r5;  in  .req r6;  q .req r7
    stop .req r9;  blocks .req r10;  kept .req r11

#define LAST_LANES 15 // MATRIX_LAST_LANES of kernels.h
#define BLOCK_BYTES (8 * SPONGE_SHAKE128_LANES)
#define LAST_BYTES (3 * MLDSA_N - 4 * BLOCK_BYTES)

// out: e = halfwords 0 and 2 of the next lane, o = halfwords 1 and 3
.macro next_lane
    ldr     e, [lane], #8
    ldr     o, [lane, #-4]
    lane_to_halfwords e, o, t
.endm

// Hand candidate number n of the eight, which is in a, to the macro `use`.
.macro offer use, n
    cmp.n   a, q
    bhs     .Lrefused_\use\n
    \use
.Lafter_\use\n:
.endm

.macro refusals use, numbers:vararg
    .irp    n, \numbers
.Lrefused_\use\n:
    sub     kept, kept, #1
    b.w     .Lafter_\use\n
    .endr
.endm

// The body of each function, after it has pushed ten registers.
.macro sampler use
    mov     lane, r0
    movw    q, #MLDSA_Q & 0xFFFF
    movt    q, #MLDSA_Q >> 16
    movw    kept, #MLDSA_N
    mov     blocks, #4
    add     stop, lane, #BLOCK_BYTES
    b       .Lturn\@
    refusals \use, 0, 1, 2, 3
    .balign 4
.Lturn\@:
    next_lane
    uxth.w  a, e
    bfi     a, o, #16, #7
    offer   \use, 0
    ubfx    a, e, #8, #23
    lsr.w   t, o, #8
    bfi     a, t, #0, #8
    offer   \use, 1
    lsr.w   a, o, #16
    next_lane
    bfi     a, e, #16, #7
    offer   \use, 2
    ubfx    a, e, #8, #8
    bfi     a, o, #8, #15
    offer   \use, 3
    lsr.w   a, e, #16
    lsr.w   rest, o, #16
    bfi     a, rest, #16, #7
    offer   \use, 4
    next_lane
    lsr.w   a, rest, #8
    bfi     a, e, #8, #15
    offer   \use, 5
    ubfx    a, e, #0, #23
    bfi     a, o, #0, #16
    offer   \use, 6
    ubfx    a, o, #8, #23
    lsr.w   t, e, #24
    bfi     a, t, #0, #8
    offer   \use, 7
    teq     lane, stop
    bne.w   .Lturn\@
    b       .Lblock\@
    refusals \use, 4, 5, 6, 7

.Lblock\@:
    subs    blocks, #1
    bmi     .Ldone\@
    sub     lane, lane, #BLOCK_BYTES
    mov     r0, lane
    itee    ne
    movne   r1, #SPONGE_ALL
    moveq   r1, #LAST_LANES
    addeq   stop, lane, #LAST_BYTES
    bl      sponge_permute
    b       .Lturn\@
.Ldone\@:
    mov     r0, kept
    pop     {r3-r11, pc}
.endm

.macro store
    str     a, [out], #4 * MLDSA_K * MLDSA_L
.endm

// unsigned sample_store(sponge *stream, int32_t *first)
// out:  0 <= each coefficient < q
// regs: 12 of 14; 40 bytes of stack, and the permutation's
function sample_store
    push    {r3-r11, lr}
    mov     out, r1
    sampler store
endfunction sample_store

// The product is that of narrow/modq.h.
.macro accumulate
    ldr     y, [in], #4
    ldr.n   sum, [out]
    mla     sum, a, y, sum
    lsrs.n  a, #7
    lsrs.n  y, #8
    muls.n  a, y
    lsrs.n  y, a, #8
    add     a, y, a, lsr #18
    mls     sum, a, q, sum
    lsrs.n  t, sum, #23
    mls     sum, t, q, sum
    str     sum, [out], #4
.endm

// unsigned sample_multiply_add(sponge *stream, const poly *b, poly *sum)
// in:   0 <= b[i] <= 1.04q; 0 <= sum[i] <= 13q
// out:  0 <= sum[i] < 1.48q
// regs: all 14; 40 bytes of stack, and the permutation's
function sample_multiply_add
    push    {r3-r11, lr}
    mov     in, r1
    mov     out, r2
    sampler accumulate
endfunction sample_multiply_add
