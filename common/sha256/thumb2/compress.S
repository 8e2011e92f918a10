// SHA-256's compression function, and chains of it, for any core with Thumb-2.
//
// The whole message schedule is made first, on the stack. The rounds then pop it, which spares
// them a pointer. Both are short loops, so that they stay in the cache of a flash with wait states.
// time:  constant for a given count of blocks or steps
// regs:  all 14, and no FPU
// stack: from sp up, the schedule, the rounds' return address, and the entry point's own frame
#include "function.inc"

#define SCHEDULE_BYTES (64 * 4)

    t0 .req r0;  t1 .req r1;  t2 .req r2;  t3 .req r3

// sum += x + y, given one = 1. UMAAL does it in one instruction.          clobbers: x
.macro add_two sum, x, y, one
#ifdef __ARM_FEATURE_DSP
    umaal   \sum, \x, \y, \one
#else
    add.w   \sum, \sum, \x
    add.w   \sum, \sum, \y
#endif
.endm

.macro swap_bytes registers:vararg
    .irp x, \registers
    rev.w   \x, \x
    .endr
.endm

// The message schedule ----------------------------------------------------------------------------

    next .req r12                       // word t - 16 of the turn's first t

.macro small_sigma result, x, i, j, shift
    ror.w   \result, \x, #\i
    eor     \result, \result, \x, ror #\j
    eor     \result, \result, \x, lsr #\shift
.endm

// Make word t, the i-th of a turn. Its store waits for the next word's load, and is free there.
// in:  w16, w7, w2, w1 = words t - 16, t - 7, t - 2 and t - 1             clobbers: w16, t2
// out: w = word t, w15 = word t - 15; word t - 1 is stored
.macro expand i, w, w16, w15, w7, w2, w1
    small_sigma \w, \w2, 17, 19, 10
    ldr.w   \w15, [next, #4 * (\i + 1)]
    str.w   \w1, [next, #4 * (\i + 15)]
    small_sigma t2, \w15, 7, 18, 3
    add_two \w, \w16, t2, t3
    add.w   \w, \w, \w7
.endm

// in:  words 0 to 14 at sp; words 8 to 15 in r4-r11                       clobbers: r0-r12
// out: all 64 words at sp
local_function sha256_schedule, pqcortex_hot.
    ldr.w   t0, [sp]
    mov.w   next, sp
    mov.w   t3, #1
.Lschedule_turn:
    expand  0, r4,  t0, t1, r5,  r10, r11
    expand  1, r5,  t1, t0, r6,  r11, r4
    expand  2, r6,  t0, t1, r7,  r4,  r5
    expand  3, r7,  t1, t0, r8,  r5,  r6
    expand  4, r8,  t0, t1, r9,  r6,  r7
    expand  5, r9,  t1, t0, r10, r7,  r8
    expand  6, r10, t0, t1, r11, r8,  r9
    expand  7, r11, t1, t0, r4,  r9,  r10
    add.w   t2, sp, #4 * 40
    teq     t2, next
    add.w   next, next, #4 * 8
    bne.w   .Lschedule_turn
    str     r11, [sp, #SCHEDULE_BYTES - 4]
    bx      lr
endfunction sha256_schedule

// The rounds --------------------------------------------------------------------------------------

    constants .req r12;  one .req lr

// sum += x rotated by i, j and k, XORed. The addition does the rotation that they share.
.macro add_big_sigma sum, x, i, j, k
    eor     t0, \x, \x, ror #\j - \i
    eor     t0, t0, \x, ror #\k - \i
    add     \sum, \sum, t0, ror #\i
.endm

// sum += Ch(e, f, g), whose two terms have no bit in common.
.macro add_choice sum, e, f, g
    and.w   t0, \e, \f
    bic.w   t1, \g, \e
    add_two \sum, t0, t1, one
.endm

// Two rounds. Both majorities are (a & b) + (x & (a ^ b)), with x the old c and then the new a.
// out: the next a to h in g, h, a, b, c, d, e, f                          clobbers: t0-t3
//      if `closing`, the carry is set after round 63: no other turn ends on so large a constant
.macro two_rounds a, b, c, d, e, f, g, h, closing=0
    add_choice \h, \e, \f, \g
    pop.w   {t0, t1}
    ldm.w   constants!, {t2, t3}
    .if \closing
    cmp     t3, #0xC6000000
    .endif
    add_two \h, t0, t2, one
    add_two \g, t1, t3, one
    add_big_sigma \h, \e, 6, 11, 25
    add.w   \d, \d, \h
    add_big_sigma \h, \a, 2, 13, 22
    and.w   t2, \a, \b
    eor.w   t3, \a, \b
    and.w   t0, t3, \c
    add_two \h, t0, t2, one

    add_choice \g, \d, \e, \f
    add_big_sigma \g, \d, 6, 11, 25
    add.w   \c, \c, \g
    add_big_sigma \g, \h, 2, 13, 22
    and.w   t3, t3, \h
    add_two \g, t3, t2, one
.endm

.macro enter_rounds first
    str.w   lr, [sp, #SCHEDULE_BYTES - 4 * \first]
    movw    constants, #:lower16:(sha256_round_constants + 4 * \first)
    movt    constants, #:upper16:(sha256_round_constants + 4 * \first)
    mov.w   one, #1
.endm

// in:  the working variables in r4-r11; the rounds' words at sp, and a free word above them
// out: the working variables after round 63; sp is above that word        clobbers: r0-r3, r12
local_function sha256_late_rounds, pqcortex_hot.
    enter_rounds 4
    b.w     .Lround_4
endfunction sha256_late_rounds

local_function sha256_all_rounds, pqcortex_hot.
    enter_rounds 0
1:  two_rounds r4,  r5,  r6,  r7,  r8,  r9,  r10, r11
    two_rounds r10, r11, r4,  r5,  r6,  r7,  r8,  r9
.Lround_4:
    two_rounds r8,  r9,  r10, r11, r4,  r5,  r6,  r7
    two_rounds r6,  r7,  r8,  r9,  r10, r11, r4,  r5, 1
    bcc.w   1b
    pop     {pc}
endfunction sha256_all_rounds

// Whole blocks ------------------------------------------------------------------------------------

// Load or store words at any alignment, from base + at on.
.macro each_word op, base, at, registers:vararg
    .set    offset, \at
    .irp x, \registers
    \op     \x, [\base, #offset]
    .set    offset, offset + 4
    .endr
.endm

// w, x, y, z += t0, t1, t2, t3
.macro add_four w, x, y, z
    add     \w, t0
    add     \x, t1
    add     \y, t2
    add     \z, t3
.endm

// void sha256_compress(uint8_t state[32], const uint8_t *in, size_t nblocks)
hot_function sha256_compress
    cbnz    r2, 1f
    bx      lr
1:  push    {r0-r2, r4-r11, lr}
2:  sub     sp, #SCHEDULE_BYTES + 4
    mov     r0, sp
    .irp at, 0, 32
    each_word ldr.w, r1, \at, r4, r5, r6, r7, r8, r9, r10, r11
    swap_bytes r4, r5, r6, r7, r8, r9, r10, r11
    stm     r0!, {r4-r11}
    .endr
    bl      sha256_schedule
    ldr     r0, [sp, #SCHEDULE_BYTES + 4]
    each_word ldr, r0, 0, r4, r5, r6, r7, r8, r9, r10, r11
    swap_bytes r4, r5, r6, r7, r8, r9, r10, r11
    bl      sha256_all_rounds

    ldr.w   r12, [sp]
    each_word ldr.w, r12, 0, t0, t1, t2, t3
    swap_bytes t0, t1, t2, t3
    add_four r4, r5, r6, r7
    each_word ldr.w, r12, 16, t0, t1, t2, t3
    swap_bytes t0, t1, t2, t3
    add_four r8, r9, r10, r11
    swap_bytes r4, r5, r6, r7, r8, r9, r10, r11
    ldrd    r1, r2, [sp, #4]
    each_word str.w, r12, 0, r4, r5, r6, r7, r8, r9, r10, r11
    adds    r1, #64
    subs    r2, #1
    strd    r1, r2, [sp, #4]
    bne     2b
    add     sp, #12
    pop     {r4-r11, pc}
endfunction sha256_compress

// Chains ------------------------------------------------------------------------------------------

// A chain's frame. Above it are x and the saved registers.
#define WORD_4 0
#define TAIL 4                          // the head's last word, which holds the count
#define LAST_TAIL 8                     // what TAIL is after the last step
#define BITS 12
#define STATE 16
#define FOLDED 20                       // word t + sigma0(word t + 1), for t from 0 to 3
#define EARLY 36                        // the working variables after four rounds
#define CHAIN_BYTES 68
#define IN_STEP (SCHEDULE_BYTES + 4)    // how far above sp the frame is during a step

#include "sha256_chain_steps.inc"

.macro fold t, word, following
    small_sigma t0, \following, 7, 18, 3
    add.w   t0, t0, \word
    str.w   t0, [sp, #FOLDED + 4 * \t]
.endm

// Fill the frame at sp.
// in:  r1 = state, r2 = start, r3 = the steps, shifted to the count's place   clobbers: r0-r12
local_function sha256_prepare_chain, pqcortex_hot.
    ldm.w   r2, {r4-r10}
    add.w   r3, r3, r9
    strd    r8, r9, [sp, #WORD_4]
    strd    r3, r10, [sp, #LAST_TAIL]
    str.w   r1, [sp, #STATE]
    fold    0, r4, r5
    fold    1, r5, r6
    fold    2, r6, r7
    fold    3, r7, r8
    push.w  {r4-r7, lr}
    ldm.w   r1, {r4-r11}
    ldr.w   constants, =sha256_round_constants
    mov.w   one, #1
    two_rounds r4,  r5,  r6,  r7,  r8,  r9,  r10, r11
    two_rounds r10, r11, r4,  r5,  r6,  r7,  r8,  r9
    add     r0, sp, #4 + EARLY
    stm     r0, {r4-r11}
    pop     {pc}
endfunction sha256_prepare_chain

// The schedule's loop, from word 32 on.
local_function sha256_finish_schedule, pqcortex_hot.
    add.w   next, sp, #4 * 16
    b.w     .Lschedule_turn
endfunction sha256_finish_schedule

// A sha256_chain of sha256_chain.h, whose value is in the registers listed, from r4 on.
.macro chain name, head_bytes, n, value:vararg
hot_function \name
    .set    count_place, 32 - \head_bytes % 4 * 8
    push.w  {r0, r4-r11, lr}
    sub     sp, #CHAIN_BYTES
    lsls    r3, #count_place
    bl      sha256_prepare_chain
    ldr.w   r0, [sp, #CHAIN_BYTES]
    each_word ldr.w, r0, 0, \value
    swap_bytes \value
    ldm.w   sp, {r0-r3}
1:  sub.w   sp, sp, #IN_STEP - 64
    start_step_\head_bytes\()_\n
    bl      sha256_finish_schedule
    add     r0, sp, #IN_STEP + EARLY
    add     sp, #4 * 4
    ldm.w   r0, {r4-r11}
    bl      sha256_late_rounds

    ldr.w   r12, [sp, #STATE]
    ldm.w   r12!, {t0-t3}
    add_four r4, r5, r6, r7
    .if \n > 16
    ldm.w   r12, {t0-t3}
    add_four r8, r9, r10, r11
    .endif
    ldm.w   sp, {r0-r3}
    add.w   r1, r1, #1 << count_place
    cmp.w   r1, r2
    str.w   r1, [sp, #TAIL]
    bne.w   1b

    add     sp, #CHAIN_BYTES
    pop     {r0}
    swap_bytes \value
    each_word str.w, r0, 0, \value
    pop     {r4-r11, pc}
endfunction \name
.endm

    chain   sha256_chain_22_16, 22, 16, r4, r5, r6, r7
    chain   sha256_chain_22_24, 22, 24, r4, r5, r6, r7, r8, r9
    chain   sha256_chain_22_32, 22, 32, r4, r5, r6, r7, r8, r9, r10, r11
    chain   sha256_chain_23_24, 23, 24, r4, r5, r6, r7, r8, r9
    chain   sha256_chain_23_32, 23, 32, r4, r5, r6, r7, r8, r9, r10, r11

    unreq   t0, t1, t2, t3, next, constants, one
