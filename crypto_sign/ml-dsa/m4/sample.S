// The matrix's entries, used as they are cut from the bit-interleaved Keccak state. Three lanes are
// eight candidates, and they are tested four at a time. The stream is public, and only one
// candidate in 1,024 is refused, so four that hold such a one go a slow way of their own.
#include "kernel.inc"
#include "sponge.inc"

    x0   .req r0;  x1  .req r1;  x2 .req r2;  x3 .req r3;  t .req r12;  u .req lr
    lane .req r4;  out .req r5;  in .req r6;  q  .req r7;  q_inverse .req r8;  rest .req r9

#define LAST_LANES 15 // MATRIX_LAST_LANES of kernels.h
#define BLOCK_BYTES (8 * SPONGE_SHAKE128_LANES)
#define LAST_BYTES (3 * MLDSA_N - 4 * BLOCK_BYTES)

// The frame: where this block's candidates end; in halfwords, how many blocks follow, and 256 less
// the refusals so far; and a place for `rest`.
#define SLOT_END 0
#define SLOT_BLOCKS 4
#define SLOT_KEPT 6
#define SLOT_REST 8

// After lane_to_halfwords_rotated, a lane's bytes stand as 0 1 4 5 and 7 2 3 6.
// out: x0 to x3; rest = the second lane's upper half
.macro first_four mask=nibbles
    ldm.w   lane!, {x0, x1, x2, x3}
    lane_to_halfwords_rotated t, x0, x1, \mask
    lane_to_halfwords_rotated u, x2, x3, \mask
    pkhbt   x0, t, x1, lsl #8
    ubfx    x0, x0, #0, #23
    uxth    x2, x1, ror #24
    bfi     x2, u, #16, #7
    pkhtb   x1, t, x1, asr #8
    ubfx    x1, x1, #8, #23
    ror.w   t, x3, #8
    pkhtb   rest, t, u, asr #16
    pkhbt   x3, u, x3, lsl #8
    ubfx    x3, x3, #8, #23
.endm

// in: rest, and the third lane in x2 and x3
.macro second_four mask=nibbles
    lane_to_halfwords_rotated t, x2, x3, \mask
    ubfx    x0, rest, #0, #23
    lsr.w   x1, rest, #24
    bfi     x1, t, #8, #15
    pkhtb   x2, t, x3, asr #8
    ubfx    x2, x2, #0, #23
    ror.w   x3, x3, #8
    pkhtb   x3, x3, t, asr #16
    ubfx    x3, x3, #8, #23
.endm

.macro load_third_lane
    ldr.w   x3, [lane, #4]
    ldr     x2, [lane], #8
.endm

.macro if_any_refused label
    cmp.n   x0, q
    ittt    lo
    cmplo.n x1, q
    cmplo.n x2, q
    cmplo.w x3, q
    bhs.w   \label
.endm

.macro one_by_one kind
1:  cmp     x0, q
    blo     2f
    ldrh    t, [sp, #SLOT_KEPT]
    sub     t, t, #1
    strh    t, [sp, #SLOT_KEPT]
    b       3f
2:  \kind\()_one
3:  movs    x0, x1
    mov     x1, x2
    mov     x2, x3
    mvn     x3, #0                      // which ends the loop when it has moved down to x0
    bpl     1b
.endm

// The body of each function. A kind has these macros:
//   _one    uses x0
//   _four   uses x0 to x3, and does `loads` before its last store; they fill x2 and x3
//   _first  and _second cut out the candidates
.macro sampler kind, mask=nibbles
    mov     lane, r0
    load_word q, Q
    movw    r1, #MLDSA_N
    strh    r1, [sp, #SLOT_KEPT]
    movs    r1, #4
    add     r2, lane, #BLOCK_BYTES
.Lblock\@:
    str     r2, [sp, #SLOT_END]
    strh    r1, [sp, #SLOT_BLOCKS]
    lane_select_constants \mask
    .balign 4
.Lturn\@:
    \kind\()_first
    if_any_refused .Lslow_first\@
    \kind\()_four load_third_lane
.Lsecond\@:
    \kind\()_second
    if_any_refused .Lslow_second\@
    \kind\()_four ldr.w x3, [sp, #SLOT_END]
.Ltested\@:
    teq     lane, x3
    bne.w   .Lturn\@

    ldrh    rest, [sp, #SLOT_BLOCKS]
    subs    rest, #1
    bmi     .Ldone\@
    sub     lane, lane, #BLOCK_BYTES
    mov     r0, lane
    ite     ne
    movne   r1, #SPONGE_ALL
    moveq   r1, #LAST_LANES
    bl      sponge_permute
    movs    r1, rest
    ite     ne
    addne   r2, lane, #BLOCK_BYTES
    addeq   r2, lane, #LAST_BYTES
    b       .Lblock\@

.Ldone\@:
    ldrh    r0, [sp, #SLOT_KEPT]
    add     sp, #12
    pop     {r4-r11, pc}

.Lslow_first\@:
    one_by_one \kind
    load_third_lane
    b       .Lsecond\@
.Lslow_second\@:
    one_by_one \kind
    ldr     x3, [sp, #SLOT_END]
    b       .Ltested\@
.endm

.macro enter
    push    {r1-r11, lr}
.endm

// ---- Storing ------------------------------------------------------------------------------------

    nibbles .req r10

#define STRIDE (4 * MLDSA_K * MLDSA_L)

.macro store_first
    first_four
.endm

.macro store_second
    second_four
.endm

.macro store_one
    str     x0, [out], #STRIDE
.endm

.macro store_four loads:vararg
    str.w   x0, [out]
    str.w   x1, [out, #STRIDE]
    str.w   x2, [out, #2 * STRIDE]
    str.w   x3, [out, #3 * STRIDE]
    addw    out, out, #4 * STRIDE
    \loads
.endm

// unsigned sample_store(sponge *stream, int32_t *first)
// out:  0 <= each coefficient < q
// regs: 12 of 14, no FPU; 48 bytes of stack, and the permutation's
hot_function sample_store
    enter
    mov     out, r1
    sampler store
endfunction sample_store

// ---- Multiplying into words ---------------------------------------------------------------------

    zero .req r11

// sum += candidate t / 2^32. Each reduction leaves the low word 0, ready for the next.
.macro accumulate sum, candidate
    smlal   zero, \sum, \candidate, t
    reduce  zero, \sum, \candidate
.endm

.macro words_first
    first_four
.endm

.macro words_second
    second_four
.endm

.macro words_load sum
    ldr     \sum, [out], #4
    ldr     t, [in], #4
.endm

.macro words_one
    words_load u
    accumulate u, x0
    str     u, [out, #-4]
.endm

.macro words_four loads:vararg
    words_load u
    accumulate u, x0
    words_load x0
    str     u, [out, #-8]
    accumulate x0, x1
    words_load u
    str     x0, [out, #-8]
    accumulate u, x2
    words_load x0
    str     u, [out, #-8]
    accumulate x0, x3
    \loads
    str     x0, [out, #-4]
.endm

// unsigned sample_multiply_add(sponge *stream, const poly *b, poly *sum)
// in:   |b[i]| <= 4.1q; |sum[i]| <= 200q
// out:  |sum[i]| has grown by at most 0.51q
// regs: all 14, no FPU; 48 bytes of stack, and the permutation's
hot_function sample_multiply_add
    enter
    mov     in, r1
    mov     out, r2
    mov     zero, #0
    load_word q_inverse, MINUS_Q_INVERSE
    sampler words
endfunction sample_multiply_add

// ---- Multiplying into 24 bits -------------------------------------------------------------------

    unreq   nibbles
    high .req r10;  radix .req r11

#define RADIX 4193792 // 2^32 mod q

.macro slim_first
    mov     rest, #0x0F0F0F0F
    first_four rest
    str.w   rest, [sp, #SLOT_REST]
.endm

.macro slim_second
    mov     u, #0x0F0F0F0F
    second_four u
.endm

.macro slim_load
    ldrh    u, [out], #2
    ldrsb   rest, [high], #1
    ldr     t, [in], #4
.endm

// The old sum goes through the reduction too, times `radix`, which keeps it in 24 bits.
// out: the low halfword is stored, and x0 has the high byte
.macro slim_update candidate
    orr     u, u, rest, lsl #16
    smull   rest, t, \candidate, t
    smlal   rest, t, u, radix
    reduce  rest, t, u
    strh    t, [out, #-2]
    asr.w   x0, t, #16
.endm

.macro slim_one
    slim_load
    slim_update x0
    strb    x0, [high, #-1]
    ldr     rest, [sp, #SLOT_REST]
.endm

.macro slim_four loads:vararg
    slim_load
    slim_update x0
    .irp candidate, x1, x2, x3
    slim_load
    strb    x0, [high, #-2]
    slim_update \candidate
    .endr
    .ifc "\loads", "load_third_lane"
    ldr.w   rest, [sp, #SLOT_REST]
    .endif
    \loads
    strb    x0, [high, #-1]
.endm

// unsigned sample_multiply_add_slim(sponge *stream, const poly *b, uint8_t *low, uint8_t *high)
// in:   |b[i]| <= 4.1q; any sum of 24 bits
// out:  |sum[i]| <= 0.51q
// regs: all 14, no FPU; 48 bytes of stack, and the permutation's
hot_function sample_multiply_add_slim
    enter
    mov     in, r1
    mov     out, r2
    mov     high, r3
    load_word radix, RADIX
    load_word q_inverse, MINUS_Q_INVERSE
    sampler slim, rest
endfunction sample_multiply_add_slim
