// SHA-512's compression function for the Cortex-M4. A 64-bit value is a pair of registers, and a
// macro that takes the pair `x` finds its halves under the names x_lo and x_hi.
//
// The whole message schedule is made first, on the stack. The rounds then consume and erase it,
// moving sp up, which spares them a pointer. UMAAL by one adds three words at once.
#include "function.inc"

#define SCHEDULE_BYTES (80 * 8)

// Twelve registers in six pairs, which both phases pass around instead of moving values.
    p0_lo .req r0;  p0_hi .req r1;  p1_lo .req r2;  p1_hi .req r3;  p2_lo .req r4;   p2_hi .req r5
    p3_lo .req r6;  p3_hi .req r7;  p4_lo .req r8;  p4_hi .req r9;  p5_lo .req r10;  p5_hi .req r11
    tmp   .req r12; one   .req lr

#define STATE s12
#define INPUT s13
#define BLOCKS s14
#define CONSTANTS s15

.macro add64 sum, lo, hi
    adds.w  \sum\()_lo, \sum\()_lo, \lo
    adc.w   \sum\()_hi, \sum\()_hi, \hi
.endm

// sum += x + y, in one instruction. The carry, up to 2, replaces x.
.macro add_two sum, x, y
    umaal   \sum, \x, \y, one
.endm

.macro op64 op, result, x, y
    \op\().w \result\()_lo, \x\()_lo, \y\()_lo
    \op\().w \result\()_hi, \x\()_hi, \y\()_hi
.endm

// Load a big-endian value from any alignment.
.macro load_big lo, hi, base, offset
    ldr.w   \hi, [\base, #\offset]
    ldr.w   \lo, [\base, #\offset + 4]
    rev.w   \hi, \hi
    rev.w   \lo, \lo
.endm

// The message schedule ----------------------------------------------------------------------------

// p4 = (hi, lo) rotated left by k, given power = 2^k. The two products have no bit in common.
.macro rotate_left lo, hi, power
    umull   p4_lo, p4_hi, \lo, \power
    umlal   p4_hi, p4_lo, \hi, \power
.endm

// p4 ^= (hi, lo) >> k
.macro xor_shifted lo, hi, k
    eor     p4_lo, p4_lo, \lo, lsr #\k
    eor     p4_lo, p4_lo, \hi, lsl #32 - \k
    eor     p4_hi, p4_hi, \hi, lsr #\k
.endm

// p4 = sigma0, given p5_lo = 2^24. The rotation by one takes a bit across in the carry.
.macro sigma0 lo, hi
    rotate_left \hi, \lo, p5_lo
    xor_shifted \lo, \hi, 7
    eors    p4_lo, p4_lo, \lo, lsr #1
    eor     p4_hi, p4_hi, \hi, rrx
    eor     p4_lo, p4_lo, \hi, lsl #31
.endm

// p4 = sigma1, given p5_hi = 2^3.
.macro sigma1 lo, hi
    rotate_left \lo, \hi, p5_hi
    xor_shifted \lo, \hi, 6
    xor_shifted \lo, \hi, 19
    eor     p4_hi, p4_hi, \lo, lsl #32 - 19
.endm

// Make word t, which belongs at tmp + at. Stores trail a step behind, to end the runs of loads.
// in:  w16, w2, w1 = words t - 16, t - 2 and t - 1                     clobbers: p3, p4
// out: w16 = word t, w2 = word t - 15; word t - 1 is stored
.macro expand at, w16, w2, w1
    sigma1  \w2\()_lo, \w2\()_hi
    wide_access ldr, p3_lo, tmp, \at - 7 * 8
    wide_access ldr, p3_hi, tmp, \at - 7 * 8 + 4
    wide_access ldr, \w2\()_lo, tmp, \at - 15 * 8
    wide_access ldr, \w2\()_hi, tmp, \at - 15 * 8 + 4
    wide_access str, \w1\()_lo, tmp, \at - 8
    wide_access str, \w1\()_hi, tmp, \at - 4
    add_two \w16\()_lo, p3_lo, p4_lo
    add_two \w16\()_hi, p3_hi, p4_hi
    sigma0  \w2\()_lo, \w2\()_hi
    umlal   \w16\()_lo, \w16\()_hi, p4_lo, one
    add_two \w16\()_hi, p3_lo, p4_hi
.endm

// Fill the 80 words at sp from the block at INPUT, and move INPUT on.
.macro make_schedule
    vmov    tmp, INPUT
    mov.w   p4_lo, sp
    .rept   4
    .set    offset, 0
    .irp half, p0_hi, p0_lo, p1_hi, p1_lo, p2_hi, p2_lo, p3_hi, p3_lo
    ldr.w   \half, [tmp, #offset]
    .set    offset, offset + 4
    .endr
    add.w   tmp, tmp, #32
    .irp half, p0_lo, p0_hi, p1_lo, p1_hi, p2_lo, p2_hi, p3_lo, p3_hi
    rev.w   \half, \half
    .endr
    stm.w   p4_lo!, {p0_lo-p3_hi}
    .endr
    vmov    INPUT, tmp
    ldrd    p0_lo, p0_hi, [sp]
    op64    orr, p1, p3, p3
    add.w   tmp, sp, #16 * 8
    mov.w   p5_lo, #1 << 24
    mov.w   p5_hi, #1 << 3
    expand  0, p0, p2, p1               // 64 words are one and seven turns of nine
1:  .irp at, 8, 32, 56
    expand  \at, p2, p1, p0
    expand  (\at+8), p1, p0, p2
    expand  (\at+16), p0, p2, p1
    .endr
    add.w   tmp, tmp, #9 * 8
    add.w   p3_lo, sp, #SCHEDULE_BYTES - 8
    teq     tmp, p3_lo
    bne.w   1b
    strd    p0_lo, p0_hi, [sp, #SCHEDULE_BYTES - 8]
.endm

// The rounds --------------------------------------------------------------------------------------

// The big Sigma functions XOR three rotations of x to the right, by i < 32, by j and by k.
.macro big_sigma_lo result, x, i, j, k
    lsr.w   \result, \x\()_lo, #\i
    eor     \result, \result, \x\()_hi, lsl #32 - \i
    .irp n, \j, \k
    .if \n < 32
    eor     \result, \result, \x\()_lo, lsr #\n
    eor     \result, \result, \x\()_hi, lsl #32 - \n
    .else
    eor     \result, \result, \x\()_hi, lsr #\n - 32
    eor     \result, \result, \x\()_lo, lsl #64 - \n
    .endif
    .endr
.endm

// The high half differs from the low one by the same rotations of x_lo ^ x_hi.   clobbers: tmp
.macro big_sigma_hi result, low, x, i, j, k
    eor.w   tmp, \x\()_lo, \x\()_hi
    eor     \result, \low, tmp, ror #\i
    eor     \result, \result, tmp, ror #\j % 32
    eor     \result, \result, tmp, ror #\k % 32
.endm

// One round, on the schedule's word at sp + at and the constant at CONSTANTS + at.
// in:  the pairs a, b, bc = b ^ c, e and f; the FP registers d, g and h; the pair t is free
// out: the next round's a, b, bc in bc, a, b, and its e, f in t, e; a and e saved in d and h
.macro round at, a, b, bc, e, f, t, d, g, h_lo, h_hi
    vmov    \t\()_lo, \t\()_hi, \g
    vmov    tmp, CONSTANTS
    op64    eor, \t, \t, \f             // t = Ch = f ^ ((f ^ g) & ~e); from then on f is scratch
    op64    bic, \t, \t, \e
    op64    eor, \t, \t, \f
    ldrd    \f\()_lo, \f\()_hi, [tmp, #\at]
    vmov    tmp, \h_lo
    add_two \t\()_lo, tmp, \f\()_lo
    add_two \t\()_hi, tmp, \f\()_hi
    ldr.w   \f\()_lo, [sp, #\at]
    ldr.w   \f\()_hi, [sp, #\at + 4]
    str.w   one, [sp, #\at]
    str.w   one, [sp, #\at + 4]
    vmov    tmp, \h_hi
    add_two \t\()_hi, tmp, \f\()_hi
    vmov    \h_lo, \h_hi, \e\()_lo, \e\()_hi
    big_sigma_lo \f\()_hi, \e, 14, 18, 41
    add_two \t\()_lo, \f\()_lo, \f\()_hi
    big_sigma_hi \f\()_hi, \f\()_hi, \e, 14, 18, 41
    add_two \t\()_hi, \f\()_lo, \f\()_hi

    op64    eor, \b, \b, \a             // bc = Maj = a ^ ((a ^ b) & ~(b ^ c))
    op64    bic, \bc, \b, \bc
    op64    eor, \bc, \bc, \a
    big_sigma_lo \f\()_lo, \a, 28, 34, 39
    big_sigma_hi \f\()_hi, \f\()_lo, \a, 28, 34, 39
    add_two \bc\()_lo, \f\()_lo, \t\()_lo
    add_two \bc\()_hi, \f\()_lo, \t\()_hi
    add.w   \bc\()_hi, \bc\()_hi, \f\()_hi
    vmov    \f\()_lo, \f\()_hi, \d
    add64   \t, \f\()_lo, \f\()_hi
    vmov    \d, \a\()_lo, \a\()_hi
.endm

// The names come full circle in three rounds. Before round_0, d0-d2 = d, c, b and d3-d5 = h, g, f.
.macro round_0 at
    round   \at, p0, p1, p2, p3, p4, p5, d0, d4, s6, s7
.endm
.macro round_1 at
    round   \at, p2, p0, p1, p5, p3, p4, d1, d5, s8, s9
.endm
.macro round_2 at
    round   \at, p1, p2, p0, p4, p5, p3, d2, d3, s10, s11
.endm

// Add a working variable to its word of the chaining value at tmp.   clobbers: p3
.macro feed_forward index, lo, hi
    load_big p3_lo, p3_hi, tmp, (8*\index)
    add64   p3, \lo, \hi
    rev.w   p3_hi, p3_hi
    rev.w   p3_lo, p3_lo
    str.w   p3_hi, [tmp, #8 * \index]
    str.w   p3_lo, [tmp, #8 * \index + 4]
.endm

.macro feed_forward_saved index, saved
    vmov    p5_lo, p5_hi, \saved
    feed_forward \index, p5_lo, p5_hi
.endm

// void sha512_compress(uint8_t state[64], const uint8_t *in, size_t nblocks)
// time: constant for a given length
// regs: all 14, and s0-s15; 676 bytes of stack
function sha512_compress
    cbnz    r2, 1f
    bx      lr
1:  push    {r4-r11, lr}
    vmov    STATE, INPUT, r0, r1
    mov.w   one, #1
.Lblock:
    vmov    BLOCKS, r2
    sub.w   sp, sp, #SCHEDULE_BYTES
    make_schedule

    vmov    tmp, STATE
    load_big p0_lo, p0_hi, tmp, 24
    vmov    d0, p0_lo, p0_hi
    load_big p0_lo, p0_hi, tmp, 56
    vmov    d3, p0_lo, p0_hi
    load_big p0_lo, p0_hi, tmp, 0
    load_big p1_lo, p1_hi, tmp, 8
    load_big p2_lo, p2_hi, tmp, 16
    load_big p3_lo, p3_hi, tmp, 32
    load_big p4_lo, p4_hi, tmp, 40
    load_big p5_lo, p5_hi, tmp, 48
    vmov    d1, p2_lo, p2_hi
    vmov    d2, p1_lo, p1_hi
    vmov    d4, p5_lo, p5_hi
    vmov    d5, p4_lo, p4_hi
    op64    eor, p2, p2, p1
    ldr.w   tmp, .Lconstants

2:  vmov    CONSTANTS, tmp              // 80 rounds are eight turns of nine, and eight more
    round_0 0
    round_1 8
    round_2 16
    round_0 24
    round_1 32
    round_2 40
    round_0 48
    round_1 56
    vmov    tmp, CONSTANTS
    ldr.w   p3_lo, .Llast_turn
    teq     tmp, p3_lo
    beq.w   3f
    round_2 64
    vmov    tmp, CONSTANTS
    add.w   tmp, tmp, #9 * 8
    add.w   sp, sp, #9 * 8
    b.w     2b
3:  add.w   sp, sp, #8 * 8

    vmov    tmp, STATE                  // the names are those of round_2
    feed_forward 0, p1_lo, p1_hi
    feed_forward 4, p4_lo, p4_hi
    feed_forward_saved 1, d1
    feed_forward_saved 2, d0
    feed_forward_saved 3, d2
    feed_forward_saved 5, d4
    feed_forward_saved 6, d3
    feed_forward_saved 7, d5
    vmov    r2, BLOCKS
    subs.w  r2, r2, #1
    bne.w   .Lblock
    pop     {r4-r11, pc}
.Lconstants:
    .word   sha512_round_constants
.Llast_turn:
    .word   sha512_round_constants + 72 * 8
endfunction sha512_compress
